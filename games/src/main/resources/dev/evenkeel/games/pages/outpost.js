import { byId, showLegend } from "./dom.js";
import { drawRoom, joinRoom } from "./room.js";

/** @import { Entity } from "/evenkeel/index.js" */

const TEAM_COLORS = ["#ff7a70", "#5ab4ff", "#7ee08a", "#ffd35e", "#c79bff", "#5eead4", "#ff9ed2", "#ffa45e"];
const PULSE_MILLIS = 220;
const ROCK_RADIUS = 24;
const ROCK_CORNERS = 9;
/** Each corner as an angle from the heading and a distance from the middle. */
const ARROWHEAD = [
  [0, 1],
  [2.4, 1],
  [Math.PI, 0.3],
  [-2.4, 1],
];

/**
 * For each asteroid, the minerals that it had when first seen.
 * @type {WeakMap<Entity, number>}
 */
const firstSeen = new WeakMap();
/**
 * When each asteroid last lost minerals, in milliseconds. A frame does not say to whom, so all its beams pulse.
 * @type {WeakMap<Entity, number>}
 */
const lastBurst = new WeakMap();
/** @type {Map<string, string>} */
const teamColors = new Map();

export const client = joinRoom();
client.onAdd("asteroid", (asteroid) => firstSeen.set(asteroid, Number(asteroid.get("minerals"))));
client.onAdd("base", (base) => colorOf(base));
client.onChange("asteroid", (asteroid) => lastBurst.set(asteroid, performance.now()));
client.onFrame(showMinerals);
drawRoom(client, "#0b0f22", (pen, camera) => {
  const miners = client.entities("miner");
  for (const miner of miners) {
    drawBeam(pen, miner, 1 / camera.scale);
  }
  for (const asteroid of client.entities("asteroid")) {
    drawAsteroid(pen, asteroid);
  }
  for (const miner of miners) {
    drawMiner(pen, miner, 1 / camera.scale);
  }
});

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Entity} miner
 * @param {number} pixel the size of a CSS pixel on the map
 */
function drawBeam(pen, miner, pixel) {
  const asteroid = miner.target("target");
  if (!asteroid) {
    return;
  }
  const { x, y } = asteroid;
  pen.lineWidth = Math.max(1, pixel);
  pen.strokeStyle = `${colorOf(miner)}66`;
  pen.beginPath();
  pen.moveTo(x, y);
  pen.lineTo(miner.x, miner.y);
  pen.stroke();
  const progress = (performance.now() - (lastBurst.get(asteroid) ?? -Infinity)) / PULSE_MILLIS;
  if (progress < 1) {
    pen.fillStyle = "#fff3c4";
    pen.beginPath();
    pen.arc(x + (miner.x - x) * progress, y + (miner.y - y) * progress, Math.max(2.2, pixel), 0, 2 * Math.PI);
    pen.fill();
  }
}

/**
 * A rock whose shape follows from its handle, with a core that shrinks as it is mined.
 * @param {CanvasRenderingContext2D} pen
 * @param {Entity} asteroid
 */
function drawAsteroid(pen, asteroid) {
  const { x, y, handle } = asteroid;
  const left = Number(asteroid.get("minerals")) / (firstSeen.get(asteroid) || 1);
  /** @type {(color: string, radius: number, turn: number) => void} */
  const layer = (color, radius, turn) => {
    pen.fillStyle = color;
    pen.beginPath();
    for (let corner = 0; corner < ROCK_CORNERS; corner++) {
      const angle = turn + (2 * Math.PI * corner) / ROCK_CORNERS;
      const reach = radius * (1 + 0.16 * Math.sin(handle * (corner + 1) + corner * corner));
      pen.lineTo(x + reach * Math.cos(angle), y + reach * Math.sin(angle));
    }
    pen.fill();
  };
  layer("#3d4560", ROCK_RADIUS, 0);
  layer("#5a6484", 0.74 * ROCK_RADIUS, 0.5);
  layer("#f4cf72", 0.36 * ROCK_RADIUS * Math.sqrt(left), 2);
}

/**
 * An arrowhead that points at its asteroid.
 * @param {CanvasRenderingContext2D} pen
 * @param {Entity} miner
 * @param {number} pixel the size of a CSS pixel on the map
 */
function drawMiner(pen, miner, pixel) {
  const { x, y } = miner;
  const asteroid = miner.target("target");
  const heading = asteroid ? Math.atan2(asteroid.y - y, asteroid.x - x) : 0;
  const size = Math.max(7, 3 * pixel);
  pen.fillStyle = colorOf(miner);
  pen.beginPath();
  for (const [turn, reach] of ARROWHEAD) {
    pen.lineTo(x + size * reach * Math.cos(heading + turn), y + size * reach * Math.sin(heading + turn));
  }
  pen.fill();
}

/** @param {Entity} piece a base or a miner */
function colorOf(piece) {
  const team = piece.get("team");
  const color = teamColors.get(team) ?? TEAM_COLORS[teamColors.size % TEAM_COLORS.length];
  teamColors.set(team, color);
  return color;
}

function showMinerals() {
  const rows = client.entities("base").map((base) => ({
    name: base.get("team"),
    color: colorOf(base),
    value: base.get("minerals").toLocaleString("en"),
  }));
  showLegend(byId("tally"), rows);
}
