import { Camera } from "./camera.js";
import { byId, control } from "./dom.js";
import { showConnection } from "./notice.js";
import { Surface } from "./surface.js";

/** @import { Options } from "/evenkeel/index.js" */
/** @import { Ground } from "./camera.js" */
/** @typedef {import("/evenkeel/index.js").Client} RoomClient */

/**
 * The server puts the client beside the pages, under whatever base path they have.
 * @type {typeof import("/evenkeel/index.js")}
 */
const { Client } = await import(new URL("evenkeel/index.js", import.meta.url).href);

/**
 * Joins what the page's address names, and shows the name and the connection. `?room=NAME` is that room, and
 * `?game=NAME` is any room of that game with a free seat.
 * @param {Options} [options]
 */
export function joinRoom(options) {
  const query = new URLSearchParams(location.search);
  const name = query.get("room") ?? query.get("game") ?? "";
  if (!name) {
    location.replace("./");
  }
  const client = new Client(`${query.has("room") ? "rooms" : "games"}/${encodeURIComponent(name)}`, options);
  byId("room").textContent = name;
  showConnection(client, byId("notice"));
  return client;
}

/**
 * Draws the room in every render frame, and gives the camera.
 * @param {RoomClient} client
 * @param {Ground} map
 * @param {(pen: CanvasRenderingContext2D, camera: Camera) => void} draw draws in units of the map
 */
export function drawRoom(client, map, draw) {
  const surface = new Surface(control("map", HTMLCanvasElement));
  const camera = new Camera(surface, map);
  requestAnimationFrame(function render() {
    client.update();
    const pen = surface.clear();
    camera.apply();
    draw(pen, camera);
    requestAnimationFrame(render);
  });
  return camera;
}
