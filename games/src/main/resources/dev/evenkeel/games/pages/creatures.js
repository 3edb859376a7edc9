import { byId, showLegend } from "./dom.js";
import { drawRoom, joinRoom } from "./room.js";

/** @import { Entity } from "/evenkeel/index.js" */
/** @import { Camera } from "./camera.js" */

const MIN_RADIUS_PIXELS = 1.6;
const TALLY_MILLIS = 250;

/** @type {WeakMap<Entity, { x: number, y: number, heading?: number }>} */
const motions = new WeakMap();

export const client = joinRoom();
drawRoom(client, "#082231", draw);
setInterval(showCensus, TALLY_MILLIS);

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Camera} camera
 */
function draw(pen, camera) {
  let color;
  for (const creature of client.entities("creature")) {
    if (color !== creature.get("color")) {
      color = creature.get("color");
      pen.fillStyle = colorOf(creature);
    }
    const { x, y, heading } = follow(creature);
    const radius = Math.max(Math.sqrt(creature.get("size") / Math.PI), MIN_RADIUS_PIXELS / camera.scale);
    pen.beginPath();
    if (heading === undefined) {
      pen.arc(x, y, radius, 0, 2 * Math.PI);
    } else {
      const dx = radius * Math.cos(heading);
      const dy = radius * Math.sin(heading);
      pen.arc(x, y, radius, heading - 1.9, heading + 1.9);
      pen.lineTo(x - 4 * dx, y - 4 * dy);
    }
    pen.fill();
  }
}

/**
 * Where a creature is, and the way it last moved. One that has never moved has no heading.
 * @param {Entity} creature
 */
function follow(creature) {
  const { x, y } = creature;
  const motion = motions.get(creature) ?? { x, y };
  if (x !== motion.x || y !== motion.y) {
    motion.heading = Math.atan2(y - motion.y, x - motion.x);
    motion.x = x;
    motion.y = y;
  }
  motions.set(creature, motion);
  return motion;
}

/** @param {Entity} creature */
function colorOf(creature) {
  return `#${creature.get("color").toString(16).padStart(6, "0")}`;
}

function showCensus() {
  /** @type {Map<string, { color: string, count: number }>} */
  const census = new Map();
  for (const creature of client.isReady ? client.entities("creature") : []) {
    const species = census.get(creature.get("species")) ?? { color: colorOf(creature), count: 0 };
    species.count++;
    census.set(creature.get("species"), species);
  }
  const rows = [...census].map(([name, { color, count }]) => ({ name, color, value: count.toLocaleString("en") }));
  showLegend(
    byId("tally"),
    rows.sort((a, b) => a.name.localeCompare(b.name)),
  );
}
