/** @import { Entity } from "/evenkeel/index.js" */
/** @import { Camera, Point } from "../camera.js" */
/** @import { Board } from "./board.js" */

export const RAIDER = "#a6f750";
const RADIUS = 5;
/** A dart that is smaller than this is drawn as a dot, which is much cheaper. */
const LEAST_PIXELS = 2;
const LEASH = 12;

/**
 * Draws raiders as darts. No heading is sent: each drags a point behind it on a leash and faces away from that, which
 * also hides how coarse its steps are.
 */
export class Raiders {
  #board;
  /** @type {WeakMap<Entity, Point>} */
  #tails = new WeakMap();

  /** @param {Board} board */
  constructor(board) {
    this.#board = board;
  }

  /**
   * @param {CanvasRenderingContext2D} pen
   * @param {Camera} camera
   */
  draw(pen, camera) {
    const pixel = 1 / camera.scale;
    pen.fillStyle = RAIDER;
    for (const raider of camera.shown(this.#board.raiders)) {
      if (RADIUS < LEAST_PIXELS * pixel) {
        pen.fillRect(raider.x - pixel, raider.y - pixel, 2 * pixel, 2 * pixel);
      } else {
        this.#drawDart(pen, raider);
      }
    }
  }

  /**
   * @param {CanvasRenderingContext2D} pen
   * @param {Entity} raider
   */
  #drawDart(pen, raider) {
    const { x, y } = raider;
    const tail = this.#dragTail(raider, x, y);
    const scale = RADIUS / (Math.hypot(x - tail.x, y - tail.y) || 1);
    const dx = (x - tail.x) * scale;
    const dy = (y - tail.y) * scale;
    pen.beginPath();
    pen.moveTo(x + dx, y + dy);
    pen.lineTo(x - dx - 0.6 * dy, y - dy + 0.6 * dx);
    pen.lineTo(x - dx + 0.6 * dy, y - dy - 0.6 * dx);
    pen.fill();
  }

  /**
   * @param {Entity} raider
   * @param {number} x
   * @param {number} y
   */
  #dragTail(raider, x, y) {
    let tail = this.#tails.get(raider);
    if (!tail) {
      tail = { x, y };
      this.#tails.set(raider, tail);
    }
    const pull = Math.max(0, 1 - LEASH / Math.hypot(x - tail.x, y - tail.y));
    tail.x += (x - tail.x) * pull;
    tail.y += (y - tail.y) * pull;
    return tail;
  }
}
