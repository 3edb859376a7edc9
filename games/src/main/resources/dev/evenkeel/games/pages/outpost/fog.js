import { element } from "../dom.js";

/** @import { Board, Rules } from "./board.js" */

const DARK = "#090d1a";
const LIT = "#151e3f";
const PIXELS = 512;

/**
 * Draws the ground: lit as far as the player's buildings see, and dark beyond. It hides nothing, since the server sends
 * nothing that is out of sight. It is a small picture, painted again only when the player's buildings change.
 */
export class Fog {
  #picture = element("canvas");
  #board;
  #rules;
  /** @type {string | undefined} */
  #paintedFor;

  /**
   * @param {Board} board
   * @param {Rules} rules
   */
  constructor(board, rules) {
    this.#board = board;
    this.#rules = rules;
    Object.assign(this.#picture, { width: PIXELS, height: PIXELS });
    board.watch(() => {
      const sources = board.isInPlay ? board.own.map(({ handle }) => handle).join() : "";
      if (sources !== this.#paintedFor) {
        this.#paintedFor = sources;
        this.#paint();
      }
    });
  }

  /** @param {CanvasRenderingContext2D} pen */
  draw(pen) {
    pen.drawImage(this.#picture, 0, 0, this.#rules.width, this.#rules.height);
  }

  #paint() {
    const { width, height, sight } = this.#rules;
    const pen = /** @type {CanvasRenderingContext2D} */ (this.#picture.getContext("2d"));
    pen.setTransform(PIXELS / width, 0, 0, PIXELS / height, 0, 0);
    pen.fillStyle = this.#board.isInPlay ? DARK : LIT;
    pen.fillRect(0, 0, width, height);
    for (const { x, y } of this.#board.own) {
      const light = pen.createRadialGradient(x, y, 0.9 * sight, x, y, 1.04 * sight);
      light.addColorStop(0, LIT);
      light.addColorStop(1, `${LIT}00`);
      pen.fillStyle = light;
      pen.fillRect(x - 1.04 * sight, y - 1.04 * sight, 2.08 * sight, 2.08 * sight);
    }
  }
}
