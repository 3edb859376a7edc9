/** @import { Surface } from "./surface.js" */
/** @typedef {{ x: number, y: number }} Point */
/** @typedef {{ width: number, height: number }} Size */

const MAX_SCALE = 8;

/** The part of the map that a surface shows. Dragging pans it; the wheel and pinching zoom it. */
export class Camera {
  /** The point of the map at the middle of the surface. */
  x = 0;
  y = 0;
  /** CSS pixels to a unit of the map. */
  scale = 1;
  #surface;
  #map;
  /** @type {Map<number, Point>} */
  #pointers = new Map();

  /**
   * Starts with the map filling the surface.
   * @param {Surface} surface
   * @param {Size} map
   */
  constructor(surface, map) {
    this.#surface = surface;
    this.#map = map;
    this.#center(Math.max(surface.width / map.width, surface.height / map.height));
    const { canvas } = surface;
    canvas.addEventListener("pointerdown", (event) => {
      canvas.setPointerCapture(event.pointerId);
      this.#pointers.set(event.pointerId, pointOf(event));
    });
    canvas.addEventListener("pointermove", (event) => this.#drag(event));
    canvas.addEventListener("lostpointercapture", (event) => this.#pointers.delete(event.pointerId));
    canvas.addEventListener("dblclick", () => this.#center(this.#minScale));
    canvas.addEventListener("wheel", (event) => {
      event.preventDefault();
      this.#carry(pointOf(event), pointOf(event), Math.exp(-event.deltaY / 500));
    });
  }

  /** Makes the surface's pen draw in units of the map. */
  apply() {
    const { pen, width, height } = this.#surface;
    pen.transform(this.scale, 0, 0, this.scale, width / 2 - this.x * this.scale, height / 2 - this.y * this.scale);
  }

  /**
   * The point of the map under a point of the surface.
   * @param {Point} point
   */
  toMap({ x, y }) {
    const { width, height } = this.#surface;
    return { x: this.x + (x - width / 2) / this.scale, y: this.y + (y - height / 2) / this.scale };
  }

  get #minScale() {
    return 0.92 * Math.min(this.#surface.width / this.#map.width, this.#surface.height / this.#map.height);
  }

  /** @param {number} scale */
  #center(scale) {
    Object.assign(this, { x: this.#map.width / 2, y: this.#map.height / 2, scale });
  }

  /** @param {PointerEvent} event */
  #drag(event) {
    const from = this.#pointers.get(event.pointerId);
    if (!from) {
      return;
    }
    const to = pointOf(event);
    this.#pointers.set(event.pointerId, to);
    const other = [...this.#pointers.values()].find((point) => point !== to);
    if (other) {
      this.#carry(midpoint(from, other), midpoint(to, other), gap(to, other) / gap(from, other));
    } else {
      this.#carry(from, to, 1);
    }
  }

  /**
   * Zooms, and brings what was under one point of the surface under another.
   * @param {Point} from
   * @param {Point} to
   * @param {number} zoom
   */
  #carry(from, to, zoom) {
    const held = this.toMap(from);
    this.scale = clamp(this.scale * zoom, this.#minScale, Math.max(MAX_SCALE, this.scale));
    const reached = this.toMap(to);
    this.x = clamp(this.x + held.x - reached.x, 0, this.#map.width);
    this.y = clamp(this.y + held.y - reached.y, 0, this.#map.height);
  }
}

/** @type {(event: MouseEvent) => Point} */
const pointOf = (event) => ({ x: event.offsetX, y: event.offsetY });
/** @type {(a: Point, b: Point) => Point} */
const midpoint = (a, b) => ({ x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 });
/** @type {(a: Point, b: Point) => number} */
const gap = (a, b) => Math.max(1, Math.hypot(a.x - b.x, a.y - b.y));
/** @type {(value: number, min: number, max: number) => number} */
const clamp = (value, min, max) => Math.min(Math.max(value, min), max);
