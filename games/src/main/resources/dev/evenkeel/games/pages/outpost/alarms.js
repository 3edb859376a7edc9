/** @import { Entity } from "/evenkeel/index.js" */
/** @import { Board } from "./board.js" */

const ALARM_MILLIS = 2000;

/** Knows which of the player's buildings have just been hit. */
export class Alarms {
  #board;
  /** @type {WeakMap<Entity, { health: number, hitAt: number }>} */
  #known = new WeakMap();

  /** @param {Board} board */
  constructor(board) {
    this.#board = board;
    board.watch(() => {
      for (const building of board.own) {
        const health = building.get("health");
        const before = this.#known.get(building) ?? { health, hitAt: -Infinity };
        this.#known.set(building, { health, hitAt: health < before.health ? performance.now() : before.hitAt });
      }
    });
  }

  get underAttack() {
    const since = performance.now() - ALARM_MILLIS;
    return this.#board.own.filter((building) => (this.#known.get(building)?.hitAt ?? -Infinity) > since);
  }
}
