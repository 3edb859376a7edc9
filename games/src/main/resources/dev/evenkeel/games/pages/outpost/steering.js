/** @import { Camera } from "../camera.js" */
/** @import { Board, Rules } from "./board.js" */

const PIXELS_A_SECOND = 800;

/** Moves the camera: by the arrow keys or WASD, and to the player's base when a match gives one, or on H. */
export class Steering {
  /** @type {Set<string>} */
  #held = new Set();
  #movedAt = 0;
  #camera;

  /** @param {{ board: Board, rules: Rules, camera: Camera }} parts */
  constructor({ board, rules, camera }) {
    this.#camera = camera;
    const goHome = () => {
      if (board.base) {
        camera.lookAt(board.base);
        camera.scale = Math.max(0.75, Math.min(innerWidth, innerHeight) / (1.8 * rules.sight));
      }
    };
    let home = 0;
    board.watch(() => {
      if (board.base && board.base.handle !== home) {
        home = board.base.handle;
        goHome();
      }
    });
    addEventListener("keydown", ({ code, ctrlKey, metaKey }) => {
      if (code === "KeyH") {
        goHome();
      } else if (!ctrlKey && !metaKey) {
        this.#held.add(code);
      }
    });
    addEventListener("keyup", ({ code }) => this.#held.delete(code));
    addEventListener("blur", () => this.#held.clear());
  }

  /** Call it once in each render frame. */
  move() {
    const camera = this.#camera;
    const now = performance.now();
    const step = (PIXELS_A_SECOND * (now - this.#movedAt)) / 1000 / camera.scale;
    /** @type {(...codes: string[]) => number} */
    const push = (...codes) => (codes.some((code) => this.#held.has(code)) ? step : 0);
    this.#movedAt = now;
    camera.lookAt({
      x: camera.x + push("ArrowRight", "KeyD") - push("ArrowLeft", "KeyA"),
      y: camera.y + push("ArrowDown", "KeyS") - push("ArrowUp", "KeyW"),
    });
  }
}
