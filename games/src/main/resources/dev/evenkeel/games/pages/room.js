import { Camera } from "./camera.js";
import { byId, control } from "./dom.js";
import { chartFigures } from "./figures.js";
import { showConnection } from "./notice.js";
import { ask } from "./requests.js";
import { Surface } from "./surface.js";

/** @import { Ground } from "./camera.js" */
/** @typedef {import("/evenkeel/index.js").Client} RoomClient */

/**
 * The server puts the client beside the pages, under whatever base path they have.
 * @type {typeof import("/evenkeel/index.js")}
 */
const { Client } = await import(new URL("evenkeel/index.js", import.meta.url).href);

const GRID_CELLS = 16;

/** Joins the room that the page's address names, and shows its name, connection and figures. */
export function joinRoom({ chartsTickTime = true } = {}) {
  const name = new URLSearchParams(location.search).get("room") ?? "";
  if (!name) {
    location.replace("./");
  }
  const client = new Client(`rooms/${encodeURIComponent(name)}`);
  byId("room").textContent = name;
  showConnection(client, byId("notice"));
  chartFigures(client, byId("charts"), chartsTickTime);
  return client;
}

/**
 * Draws the room in every render frame, from when its map is known, and then gives the camera.
 * @param {RoomClient} client
 * @param {string} ground the map's color
 * @param {(pen: CanvasRenderingContext2D, camera: Camera) => void} draw draws in units of the map
 */
export async function drawRoom(client, ground, draw) {
  /** @type {Ground} */
  const map = await ask(client, "map");
  const surface = new Surface(control("map", HTMLCanvasElement));
  const camera = new Camera(surface, map);
  requestAnimationFrame(function render() {
    client.update();
    const pen = surface.clear();
    camera.apply();
    drawGround(pen, map, ground, 1 / camera.scale);
    draw(pen, camera);
    requestAnimationFrame(render);
  });
  return camera;
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Ground} map
 * @param {string} color
 * @param {number} pixel the size of a CSS pixel on the map
 */
function drawGround(pen, { width, height }, color, pixel) {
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
