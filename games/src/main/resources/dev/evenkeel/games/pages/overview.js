import { control } from "./dom.js";
import { Surface } from "./surface.js";

/** @import { Camera, Point } from "./camera.js" */

/** The whole map in small, with the camera's frame. */
export class Overview {
  #surface = new Surface(control("overview", HTMLCanvasElement));
  /** From the map to the surface. */
  #placement = new DOMMatrix();

  /** @param {(point: Point) => void} callback takes each point of the map that is pressed or dragged over */
  onPick(callback) {
    /** @param {PointerEvent} event */
    const pick = ({ buttons, offsetX, offsetY }) =>
      buttons === 1 && callback(this.#placement.inverse().transformPoint({ x: offsetX, y: offsetY }));
    this.#surface.canvas.addEventListener("pointerdown", pick);
    this.#surface.canvas.addEventListener("pointermove", pick);
  }

  /**
   * @param {Camera} camera
   * @param {(pen: CanvasRenderingContext2D, pixel: number) => void} drawMap draws in units of the map, of which a CSS
   *   pixel has `pixel`
   */
  draw({ x, y, reach, map }, drawMap) {
    const pen = this.#surface.clear();
    const { width, height } = this.#surface;
    const scale = 0.88 * Math.min(width / map.width, height / map.height);
    const [left, top] = [(width - scale * map.width) / 2, (height - scale * map.height) / 2];
    this.#placement = new DOMMatrix([scale, 0, 0, scale, left, top]);
    pen.transform(scale, 0, 0, scale, left, top);
    drawMap(pen, 1 / scale);
    pen.strokeStyle = "#5eead4";
    pen.lineWidth = 1 / scale;
    pen.strokeRect(x - reach.x, y - reach.y, 2 * reach.x, 2 * reach.y);
  }
}
