import { slotColor } from "./board.js";
import { RAIDER } from "./raiders.js";
import { disc, RADIUS, ring } from "./shapes.js";

/** @import { Client } from "/evenkeel/index.js" */
/** @import { Camera } from "../camera.js" */
/** @import { BuildingType } from "./board.js" */
/** @typedef {{ x: number, y: number, radius: number, color: string, millis: number }} Blast */

/** A hidden tab draws nothing, so nothing else would end its explosions. */
const MOST = 200;
const SHARDS = 7;

/** Draws an explosion for each building that is destroyed in view, and a small one for each raider. */
export class Explosions {
  /** @type {(Blast & { startedAt: number })[]} */
  #blasts = [];

  /** @param {Client} client */
  constructor(client) {
    client.onEvent("destroyed", ({ type, slot, x, y }) => {
      const radius = 5 * RADIUS[/** @type {BuildingType} */ (type)];
      this.#add({ x, y, radius, color: slotColor(slot), millis: 900 });
    });
    client.onRemove("raider", ({ x, y }, why) => {
      if (why === "died") {
        this.#add({ x, y, radius: 16, color: RAIDER, millis: 350 });
      }
    });
  }

  /**
   * @param {CanvasRenderingContext2D} pen
   * @param {Camera} camera
   */
  draw(pen, camera) {
    const now = performance.now();
    this.#blasts = this.#blasts.filter(({ startedAt, millis }) => now - startedAt < millis);
    for (const blast of camera.shown(this.#blasts)) {
      const { x, y, radius, color, startedAt, millis } = blast;
      const left = 1 - (now - startedAt) / millis;
      const reach = radius * (1 - left ** 3);
      pen.globalAlpha = left;
      disc(pen, blast, 0.45 * radius * left ** 2, "#fff3c4");
      ring(pen, blast, 0.7 * reach, color, 0.1 * radius * left);
      pen.fillStyle = color;
      for (let shard = 0; shard < SHARDS; shard++) {
        const angle = x + (2 * Math.PI * shard) / SHARDS;
        pen.fillRect(x + reach * Math.cos(angle), y + reach * Math.sin(angle), radius / 12, radius / 12);
      }
    }
    pen.globalAlpha = 1;
  }

  /** @param {Blast} blast */
  #add(blast) {
    if (this.#blasts.push({ ...blast, startedAt: performance.now() }) > MOST) {
      this.#blasts.shift();
    }
  }
}
