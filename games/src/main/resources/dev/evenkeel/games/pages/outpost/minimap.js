import { Overview } from "../overview.js";
import { ORE } from "./asteroids.js";
import { colorOf, typeOf } from "./board.js";
import { RAIDER } from "./raiders.js";
import { ring } from "./shapes.js";

/** @import { Camera, Point } from "../camera.js" */
/** @import { Alarms } from "./alarms.js" */
/** @import { Board } from "./board.js" */
/** @import { Fog } from "./fog.js" */

const REDRAW_MILLIS = 80;
const PING_MILLIS = 800;

/** All that the player sees, in small, with a ping where a building is under attack. A press moves the camera. */
export class Minimap {
  #overview = new Overview();
  #parts;
  #drawnAt = -Infinity;

  /** @param {{ board: Board, fog: Fog, alarms: Alarms, camera: Camera }} parts */
  constructor(parts) {
    this.#parts = parts;
    this.#overview.onPick((point) => parts.camera.lookAt(point));
  }

  /** It has a canvas of its own, and needs only some render frames. */
  draw() {
    if (performance.now() - this.#drawnAt >= REDRAW_MILLIS) {
      this.#drawnAt = performance.now();
      this.#overview.draw(this.#parts.camera, (pen, pixel) => this.#drawMap(pen, pixel));
    }
  }

  /**
   * @param {CanvasRenderingContext2D} pen
   * @param {number} pixel
   */
  #drawMap(pen, pixel) {
    const { board, fog, alarms } = this.#parts;
    /** @type {(at: Point, pixels: number) => void} */
    const mark = ({ x, y }, pixels) =>
      pen.fillRect(x - (pixels * pixel) / 2, y - (pixels * pixel) / 2, pixels * pixel, pixels * pixel);
    fog.draw(pen);
    pen.fillStyle = `${ORE}99`;
    for (const asteroid of board.asteroids) {
      mark(asteroid, 1.5);
    }
    pen.fillStyle = RAIDER;
    for (const raider of board.raiders) {
      mark(raider, 1.2);
    }
    for (const building of board.buildings) {
      pen.fillStyle = colorOf(building);
      mark(building, typeOf(building) === "base" ? 6 : 2);
    }
    for (const building of alarms.underAttack) {
      ring(pen, building, 12 * pixel * ((this.#drawnAt / PING_MILLIS) % 1), "#ff5d6c", 1.5 * pixel);
    }
  }
}
