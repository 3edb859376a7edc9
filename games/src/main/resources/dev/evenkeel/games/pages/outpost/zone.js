import { isIdleMiner } from "./board.js";
import { disc, ring } from "./shapes.js";

/** @import { Camera } from "../camera.js" */
/** @import { Board, Rules } from "./board.js" */
/** @import { Menu } from "./menu.js" */

/** Shows where the menu's tool is of use. A touch screen has no hover, so this is all that it shows before a tap. */
export class Zone {
  #parts;

  /** @param {{ board: Board, rules: Rules, menu: Menu }} parts */
  constructor(parts) {
    this.#parts = parts;
  }

  /**
   * @param {CanvasRenderingContext2D} pen
   * @param {Camera} camera
   */
  draw(pen, camera) {
    const { board, rules, menu } = this.#parts;
    const pixel = 1 / camera.scale;
    if (menu.tool === "sell") {
      for (const miner of board.own.filter(isIdleMiner)) {
        ring(pen, miner, 16, "#ffffff88", pixel);
      }
    } else if (menu.tool) {
      // Opaque discs over slightly wider ones leave the outline of their union.
      for (const building of board.own) {
        disc(pen, building, rules.buildRange + 1.5 * pixel, "#5eead4");
      }
      for (const building of board.own) {
        disc(pen, building, rules.buildRange, "#1c2a55");
      }
    }
    if (menu.tool === "miner") {
      for (const asteroid of camera.shown(board.asteroids)) {
        ring(pen, asteroid, rules.miningRange, "#f4cf7255", pixel);
      }
    }
  }
}
