import { colorOf, typeOf } from "./board.js";
import { between, disc, line } from "./shapes.js";

/** @import { Entity } from "/evenkeel/index.js" */
/** @import { Camera } from "../camera.js" */
/** @import { Board } from "./board.js" */
/** @typedef {(pen: CanvasRenderingContext2D, building: Entity, now: number, width: number) => void} Stroke */

const PULSE_MILLIS = 220;
const SHOT_MILLIS = 220;

/** Draws mining beams and shots. Both follow from a building's `target`, so they cost no traffic of their own. */
export class Beams {
  #board;
  /** @type {WeakMap<Entity, number>} When each asteroid last lost minerals. No frame says to whom, so all beams pulse. */
  #lastBurst = new WeakMap();
  /** @type {WeakMap<Entity, { raider: Entity, seenAt: number }>} A raider dies so fast that a shot has to linger. */
  #lastShot = new WeakMap();

  /** @param {Board} board */
  constructor(board) {
    this.#board = board;
    board.client.onChange("asteroid", (asteroid) => this.#lastBurst.set(asteroid, performance.now()));
  }

  /**
   * @param {CanvasRenderingContext2D} pen
   * @param {Camera} camera
   */
  draw(pen, camera) {
    const now = performance.now();
    const width = Math.max(1.2, 1 / camera.scale);
    for (const building of camera.shown(this.#board.buildings)) {
      if (typeOf(building) === "miner") {
        this.#drawMining(pen, building, now, width);
      } else {
        this.#drawShot(pen, building, now, width);
      }
    }
  }

  /** @type {Stroke} */
  #drawMining(pen, miner, now, width) {
    const asteroid = miner.target("target");
    if (asteroid) {
      line(pen, asteroid, miner, `${colorOf(miner)}77`, width);
      const part = (now - (this.#lastBurst.get(asteroid) ?? -Infinity)) / PULSE_MILLIS;
      if (part < 1) {
        disc(pen, between(asteroid, miner, part), Math.max(2.4, width), "#fff3c4");
      }
    }
  }

  /** @type {Stroke} */
  #drawShot(pen, turret, now, width) {
    const raider = turret.target("target");
    if (raider) {
      this.#lastShot.set(turret, { raider, seenAt: now });
    }
    const shot = this.#lastShot.get(turret);
    if (shot && now - shot.seenAt < SHOT_MILLIS) {
      // The golden ratio keeps neighbors from firing in step.
      const part = 0.75 * ((now / SHOT_MILLIS + 0.618 * (turret.handle % 1024)) % 1);
      line(pen, turret, shot.raider, `${colorOf(turret)}55`, 2 * width);
      line(pen, between(turret, shot.raider, part), between(turret, shot.raider, part + 0.25), "#ffffff", 1.6 * width);
    }
  }
}
