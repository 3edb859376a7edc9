/** @import { Ground } from "./camera.js" */

const GRID_CELLS = 16;

/**
 * Fills the map with a color and a faint grid.
 * @param {CanvasRenderingContext2D} pen
 * @param {Ground} map
 * @param {string} color
 * @param {number} pixel the size of a CSS pixel on the map
 */
export function drawGround(pen, { width, height }, color, pixel) {
  const cell = Math.max(width, height) / GRID_CELLS;
  pen.fillStyle = color;
  pen.fillRect(0, 0, width, height);
  pen.fillStyle = "#ffffff0b";
  for (let x = cell; x < width; x += cell) {
    pen.fillRect(x, 0, pixel, height);
  }
  for (let y = cell; y < height; y += cell) {
    pen.fillRect(0, y, width, pixel);
  }
}
