/** @import { Entity } from "/evenkeel/index.js" */
/** @import { Camera } from "../camera.js" */
/** @import { Board } from "./board.js" */

export const ORE = "#f4cf72";
export const ROCK_RADIUS = 22;
const CORNERS = 9;

/** Draws asteroids: each a rock whose shape follows from its handle, with a core that shrinks as it is mined. */
export class Asteroids {
  #board;
  #full;

  /**
   * @param {Board} board
   * @param {number} [full] the minerals of an untouched asteroid. The default is the most that any is seen to hold.
   */
  constructor(board, full = 1) {
    this.#board = board;
    this.#full = full;
  }

  /**
   * @param {CanvasRenderingContext2D} pen
   * @param {Camera} camera
   */
  draw(pen, camera) {
    for (const asteroid of camera.shown(this.#board.asteroids)) {
      const minerals = Number(asteroid.get("minerals"));
      this.#full = Math.max(this.#full, minerals);
      layer(pen, asteroid, "#3d4560", ROCK_RADIUS, 0);
      layer(pen, asteroid, "#5a6484", 0.74 * ROCK_RADIUS, 0.5);
      layer(pen, asteroid, ORE, ROCK_RADIUS * (0.08 + 0.38 * Math.sqrt(minerals / this.#full)), 2);
    }
  }
}

/** @type {(pen: CanvasRenderingContext2D, asteroid: Entity, color: string, radius: number, turn: number) => void} */
function layer(pen, { x, y, handle }, color, radius, turn) {
  pen.fillStyle = color;
  pen.beginPath();
  for (let corner = 0; corner < CORNERS; corner++) {
    const angle = turn + (2 * Math.PI * corner) / CORNERS;
    const reach = radius * (1 + 0.16 * Math.sin(handle * (corner + 1) + corner * corner));
    pen.lineTo(x + reach * Math.cos(angle), y + reach * Math.sin(angle));
  }
  pen.fill();
}
