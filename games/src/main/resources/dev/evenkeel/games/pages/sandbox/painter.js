import { clamp } from "../camera.js";
import { cssColor } from "../dom.js";

/** @import { Client, Entity } from "/evenkeel/index.js" */
/** @import { Camera, Ground, Point } from "../camera.js" */

/**
 * A creature as last drawn. One that has never moved has no heading. Its trail runs from the newest point back.
 * @typedef {Point & { heading?: number, radius: number, trail: Point[] }} Sprite
 */

const MIN_RADIUS_PIXELS = 1.6;
const MARGIN_PIXELS = 40;
const TRAIL_POINTS_A_SECOND = 8;
const MAX_TRAIL_POINTS = 7;
/** Trails shorten in a crowd, so that a render frame has about this many segments. */
const SEGMENT_BUDGET = 8000;

/** Draws the creatures and their fading trails. Trails follow the room's time, so they stand still in a pause. */
export class Painter {
  #client;
  #ticksBetweenPoints;
  #lastPoint = 0;
  /** @type {WeakMap<Entity, Sprite>} */
  #sprites = new WeakMap();

  /**
   * @param {Client} client
   * @param {number} tickRate
   */
  constructor(client, tickRate) {
    this.#client = client;
    this.#ticksBetweenPoints = tickRate / TRAIL_POINTS_A_SECOND;
  }

  /**
   * @param {CanvasRenderingContext2D} pen
   * @param {Camera} camera
   */
  draw(pen, camera) {
    const progress = this.#client.renderTick / this.#ticksBetweenPoints;
    const point = Math.floor(progress);
    const byColor = this.#spritesInView(camera, point - this.#lastPoint);
    this.#lastPoint = point;
    const count = [...byColor.values()].reduce((sum, sprites) => sum + sprites.length, 0);
    const segments = clamp(Math.floor(SEGMENT_BUDGET / count), 2, MAX_TRAIL_POINTS);
    pen.lineWidth = 1 / camera.scale;
    for (const [color, sprites] of byColor) {
      pen.strokeStyle = cssColor(color);
      for (let age = 0; age < segments; age++) {
        pen.globalAlpha = 0.45 * (1 - (age + progress - point) / segments);
        drawSegments(pen, sprites, age);
      }
    }
    pen.globalAlpha = 1;
    for (const [color, sprites] of byColor) {
      pen.fillStyle = cssColor(color);
      for (const sprite of sprites) {
        drawBody(pen, sprite);
      }
    }
    for (const beacon of this.#client.entities("beacon")) {
      const creature = beacon.target("creature");
      if (creature) {
        drawRing(pen, camera, creature, creature.isMine ? "#ffffff" : "#ffffff55", 5);
      }
    }
  }

  /**
   * @param {Camera} camera
   * @param {number} pointsDue
   */
  #spritesInView(camera, pointsDue) {
    /** @type {Map<number, Sprite[]>} */
    const byColor = new Map();
    const { reach, scale } = camera;
    for (const creature of this.#client.entities("creature")) {
      const sprite = this.#follow(creature, pointsDue, camera.map);
      sprite.radius = radiusOf(creature, camera);
      const margin = sprite.radius + MARGIN_PIXELS / scale;
      if (Math.abs(sprite.x - camera.x) < reach.x + margin && Math.abs(sprite.y - camera.y) < reach.y + margin) {
        const color = creature.get("color");
        const alike = byColor.get(color) ?? [];
        alike.push(sprite);
        byColor.set(color, alike);
      }
    }
    return byColor;
  }

  /**
   * @param {Entity} creature
   * @param {number} pointsDue more than a trail's worth after the page was hidden
   * @param {Ground} map
   */
  #follow(creature, pointsDue, map) {
    const { x, y } = creature;
    let sprite = this.#sprites.get(creature);
    if (!sprite || pointsDue > MAX_TRAIL_POINTS || wrapped(sprite, x, y, map)) {
      sprite = { x, y, heading: sprite?.heading, radius: 0, trail: [] };
      this.#sprites.set(creature, sprite);
    }
    if (x !== sprite.x || y !== sprite.y) {
      sprite.heading = Math.atan2(y - sprite.y, x - sprite.x);
      sprite.x = x;
      sprite.y = y;
    }
    if (pointsDue > 0 && sprite.trail.unshift({ x, y }) > MAX_TRAIL_POINTS) {
      sprite.trail.pop();
    }
    return sprite;
  }
}

/** @type {(from: Point, x: number, y: number, map: Ground) => boolean} */
const wrapped = (from, x, y, map) => Math.abs(x - from.x) > map.width / 2 || Math.abs(y - from.y) > map.height / 2;

/**
 * Circles a creature.
 * @param {CanvasRenderingContext2D} pen
 * @param {Camera} camera
 * @param {Entity} creature
 * @param {string} color
 * @param {number} gapPixels
 */
export function drawRing(pen, camera, creature, color, gapPixels) {
  pen.strokeStyle = color;
  pen.lineWidth = 1.5 / camera.scale;
  pen.beginPath();
  pen.arc(creature.x, creature.y, radiusOf(creature, camera) + gapPixels / camera.scale, 0, 2 * Math.PI);
  pen.stroke();
}

/**
 * The radius at which a creature is drawn, in units of the map.
 * @param {Entity} creature
 * @param {Camera} camera
 */
export function radiusOf(creature, camera) {
  return Math.max(Math.sqrt(creature.get("size") / Math.PI), MIN_RADIUS_PIXELS / camera.scale);
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Sprite[]} sprites
 * @param {number} age which segment of each trail, counted from the creature
 */
function drawSegments(pen, sprites, age) {
  for (const sprite of sprites) {
    const to = sprite.trail[age];
    if (to) {
      const from = age === 0 ? sprite : sprite.trail[age - 1];
      pen.beginPath();
      pen.moveTo(from.x, from.y);
      pen.lineTo(to.x, to.y);
      pen.stroke();
    }
  }
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Sprite} sprite
 */
function drawBody(pen, { x, y, radius, heading }) {
  pen.beginPath();
  if (heading === undefined) {
    pen.arc(x, y, radius, 0, 2 * Math.PI);
  } else {
    pen.arc(x, y, radius, heading - 1.9, heading + 1.9);
    pen.lineTo(x - 3 * radius * Math.cos(heading), y - 3 * radius * Math.sin(heading));
  }
  pen.fill();
}
