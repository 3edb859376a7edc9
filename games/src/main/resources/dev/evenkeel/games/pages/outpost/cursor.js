import { pointOf } from "../camera.js";
import { byId } from "../dom.js";
import { watchStrokes } from "../strokes.js";
import { ORE, ROCK_RADIUS } from "./asteroids.js";
import { teamColor, typeOf } from "./board.js";
import { bearing, disc, drawShape, label, line, RADIUS, ring } from "./shapes.js";

/** @import { Camera, Point } from "../camera.js" */
/** @import { Board, Rules } from "./board.js" */
/** @import { Menu } from "./menu.js" */
/** @import { Orders } from "./orders.js" */
/** @typedef {CanvasRenderingContext2D} Pen */

const FORBIDDEN = "#ff5d6c";

/** Uses the menu's tool where the map is clicked or tapped, and shows beforehand what that would do. */
export class Cursor {
  #parts;
  /** @type {Point | undefined} Where the mouse or a finger is on the surface. */
  #pointer;

  /** @param {{ board: Board, rules: Rules, menu: Menu, orders: Orders, camera: Camera }} parts */
  constructor(parts) {
    this.#parts = parts;
    const canvas = byId("map");
    /** @param {PointerEvent} event */
    const follow = (event) => {
      this.#pointer = event.type === "pointerleave" ? undefined : pointOf(event);
    };
    canvas.addEventListener("pointerdown", follow);
    canvas.addEventListener("pointermove", follow);
    canvas.addEventListener("pointerleave", follow);
    watchStrokes(canvas, parts.camera, { tap: (point) => this.#use(parts.camera.confine(point)) });
  }

  /**
   * @param {Pen} pen
   * @param {Camera} camera
   */
  draw(pen, camera) {
    const { tool } = this.#parts.menu;
    if (!this.#pointer) {
      return;
    }
    const point = camera.confine(camera.toMap(this.#pointer));
    if (tool === "sell") {
      this.#previewSale(pen, point, 1 / camera.scale);
    } else if (tool) {
      this.#previewBuilding(pen, tool, point, 1 / camera.scale);
    }
  }

  /** @param {Point} point */
  #use(point) {
    const { menu, orders } = this.#parts;
    const building = orders.saleAt(point);
    if (menu.tool === "miner" || menu.tool === "turret") {
      orders.build(menu.tool, point);
    } else if (menu.tool === "sell" && building) {
      orders.sell(building);
    }
  }

  /**
   * @param {Pen} pen
   * @param {"miner" | "turret"} type
   * @param {Point} point
   * @param {number} pixel
   */
  #previewBuilding(pen, type, point, pixel) {
    const { board, rules, orders } = this.#parts;
    const objection = orders.objection(type, point);
    const color = objection ? "#8590a8" : `${teamColor(board.team)}aa`;
    const range = type === "miner" ? rules.miningRange : rules.turretRange;
    const asteroid = type === "miner" ? orders.asteroidFor(point) : undefined;
    disc(pen, point, range, "#ffffff0d");
    ring(pen, point, range, objection ? FORBIDDEN : "#ffffffaa", 1.5 * pixel);
    if (asteroid) {
      line(pen, point, asteroid, color, pixel);
      ring(pen, asteroid, 1.3 * ROCK_RADIUS, ORE, 1.5 * pixel);
    }
    drawShape(pen, type, point, { color, heading: asteroid && bearing(point, asteroid) });
    const worth = asteroid ? `◆ ${asteroid.get("minerals").toLocaleString("en")} to mine` : "";
    label(pen, objection || worth, above(point, pixel), objection ? FORBIDDEN : ORE, pixel);
  }

  /**
   * @param {Pen} pen
   * @param {Point} point
   * @param {number} pixel
   */
  #previewSale(pen, point, pixel) {
    const { orders } = this.#parts;
    const building = orders.saleAt(point);
    if (building) {
      ring(pen, building, 1.7 * RADIUS[typeOf(building)], ORE, 2 * pixel);
      label(pen, `Sell for ◆ ${orders.refundFor(building)}`, above(building, pixel), ORE, pixel);
    }
  }
}

/** @type {(point: Point, pixel: number) => Point} Clear of a finger. */
const above = ({ x, y }, pixel) => ({ x, y: y - RADIUS.turret - 28 * pixel });
