/** @import { Camera, Ground } from "../camera.js" */

const COUNT = 1500;

/** Draws stars, which show that the map moves even where nothing else is. */
export class Stars {
  #stars;

  /** @param {Ground} map */
  constructor({ width, height }) {
    this.#stars = Array.from({ length: COUNT }, () => ({
      x: width * Math.random(),
      y: height * Math.random(),
      pixels: 0.6 + 1.4 * Math.random() ** 3,
    }));
  }

  /**
   * @param {CanvasRenderingContext2D} pen
   * @param {Camera} camera
   */
  draw(pen, camera) {
    // From afar they would crowd out the asteroids.
    pen.fillStyle = `rgb(185 200 255 / ${0.6 * Math.min(1, camera.scale)})`;
    for (const { x, y, pixels } of camera.shown(this.#stars)) {
      pen.fillRect(x, y, pixels / camera.scale, pixels / camera.scale);
    }
  }
}
