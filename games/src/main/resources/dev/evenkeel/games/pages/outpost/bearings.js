import { RAIDER } from "./raiders.js";
import { bearing, disc, label, line, ring } from "./shapes.js";

/** @import { Camera, Point } from "../camera.js" */
/** @import { Board } from "./board.js" */

const SECTORS = 8;
/** How far out the arrows are, as a part of the way from the middle of the screen to its edge. Panels lie beyond. */
const OUT = { x: 0.97, y: 0.72 };

/** Counts and points at the raiders that the player's buildings see and the screen does not show. */
export class Bearings {
  #board;

  /** @param {Board} board */
  constructor(board) {
    this.#board = board;
  }

  /**
   * @param {CanvasRenderingContext2D} pen
   * @param {Camera} camera
   */
  draw(pen, camera) {
    const { reach } = camera;
    const counts = new Array(SECTORS).fill(0);
    for (const raider of this.#board.isInPlay ? this.#board.raiders : []) {
      if (Math.abs(raider.x - camera.x) > reach.x || Math.abs(raider.y - camera.y) > reach.y) {
        counts[Math.round(SECTORS * (1 + bearing(camera, raider) / (2 * Math.PI))) % SECTORS]++;
      }
    }
    for (const [sector, count] of counts.entries()) {
      if (count > 0) {
        drawArrow(pen, camera, (2 * Math.PI * sector) / SECTORS, count);
      }
    }
  }
}

/** @type {(pen: CanvasRenderingContext2D, camera: Camera, angle: number, count: number) => void} */
function drawArrow(pen, { x, y, reach, scale }, angle, count) {
  const [cos, sin, pixel] = [Math.cos(angle), Math.sin(angle), 1 / scale];
  // The arrows lie on a rectangle with round corners.
  const out = ((cos / (OUT.x * reach.x)) ** 4 + (sin / (OUT.y * reach.y)) ** 4) ** -0.25;
  /** @type {(back: number, aside: number) => Point} In pixels from the arrow's tip. */
  const at = (back, aside) => ({
    x: x + cos * (out - back * pixel) - sin * aside * pixel,
    y: y + sin * (out - back * pixel) + cos * aside * pixel,
  });
  disc(pen, at(22, 0), 15 * pixel, "#0b1422cc");
  ring(pen, at(22, 0), 15 * pixel, RAIDER, pixel);
  line(pen, at(0, 0), at(6, 6), RAIDER, 2 * pixel);
  line(pen, at(0, 0), at(6, -6), RAIDER, 2 * pixel);
  label(pen, String(count), at(22, 0), RAIDER, pixel);
}
