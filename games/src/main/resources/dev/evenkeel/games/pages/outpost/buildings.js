import { colorOf, isIdleMiner, typeOf } from "./board.js";
import { bearing, drawShape, label, RADIUS } from "./shapes.js";

/** @import { Entity } from "/evenkeel/index.js" */
/** @import { Camera } from "../camera.js" */
/** @import { Board, Rules } from "./board.js" */

const LEAST_PIXELS = 3.5;

/** Draws buildings, each facing its target, with a bar under the damaged and a name over each base. */
export class Buildings {
  #board;
  #types;
  /** @type {WeakMap<Entity, number>} A building without a target faces where it last had one. */
  #headings = new WeakMap();

  /**
   * @param {Board} board
   * @param {Rules["types"]} [types] without these, nothing can be damaged
   */
  constructor(board, types) {
    this.#board = board;
    this.#types = types;
  }

  /**
   * @param {CanvasRenderingContext2D} pen
   * @param {Camera} camera
   */
  draw(pen, camera) {
    const pixel = 1 / camera.scale;
    const shown = camera.shown(this.#board.buildings);
    for (const building of shown) {
      const type = typeOf(building);
      const color = colorOf(building) + (isIdleMiner(building) ? "66" : "");
      const radius = Math.max(RADIUS[type], LEAST_PIXELS * pixel);
      drawShape(pen, type, building, { color, radius, heading: this.#turn(building) });
    }
    for (const building of shown) {
      this.#drawHealth(pen, building);
      if (typeOf(building) === "base") {
        const name = building === this.#board.base ? "Your base" : (building.target("team")?.get("name") ?? "");
        label(pen, name, { x: building.x, y: building.y - RADIUS.base - 12 * pixel }, colorOf(building), pixel);
      }
    }
  }

  /** @param {Entity} building */
  #turn(building) {
    const target = building.target("target");
    if (target && typeOf(building) !== "base") {
      this.#headings.set(building, bearing(building, target));
    }
    return this.#headings.get(building);
  }

  /**
   * @param {CanvasRenderingContext2D} pen
   * @param {Entity} building
   */
  #drawHealth(pen, building) {
    const type = typeOf(building);
    const left = this.#types ? building.get("health") / this.#types[type].health : 1;
    if (left < 1) {
      const [x, y, width] = [building.x - RADIUS[type], building.y + RADIUS[type] + 4, 2 * RADIUS[type]];
      pen.fillStyle = "#000000cc";
      pen.fillRect(x - 1, y - 1, width + 2, 5);
      pen.fillStyle = left > 0.6 ? "#e6eef6" : left > 0.3 ? "#fbbf24" : "#ff5d6c";
      pen.fillRect(x, y, width * left, 3);
    }
  }
}
