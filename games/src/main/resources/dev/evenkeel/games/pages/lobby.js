import { byId, element } from "./dom.js";

/** @typedef {{ name: string, game: string, players: number }} Listing */

const BLURBS = new Map([
  ["creatures", "Creatures move on every tick, but take turns to think. Launch your own, and see what they remember."],
  ["outpost", "Miners drain asteroids in bursts: the same minerals, for a fraction of the updates."],
]);

/** @param {Listing} room */
function card({ name, game }) {
  const link = element("a", element("small", game), element("h2", name), element("p", BLURBS.get(game) ?? ""));
  link.classList.add("panel", "room", game);
  link.href = `${encodeURIComponent(game)}.html?${new URLSearchParams({ room: name })}`;
  return link;
}

try {
  /** @type {Listing[]} */
  const rooms = await (await fetch("rooms")).json();
  byId("rooms").replaceChildren(...rooms.map(card));
} catch (error) {
  byId("problem").textContent = `The server did not list its rooms. ${error}`;
}
