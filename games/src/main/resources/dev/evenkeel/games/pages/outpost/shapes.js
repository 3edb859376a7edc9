/** @import { Point } from "../camera.js" */
/** @import { BuildingType } from "./board.js" */
/** @typedef {CanvasRenderingContext2D} Pen */

/** How far each type of building reaches from its middle, in units of the map. */
export const RADIUS = { base: 26, miner: 11, turret: 13 };

const HULL = "#141c33";

/** @type {Record<BuildingType, (pen: Pen, color: string) => void>} Each has radius 1 and faces along the x axis. */
const SHAPES = {
  base(pen, color) {
    pen.lineWidth = 0.11;
    hull(pen, 6, 1);
    pen.strokeStyle = `${color}77`;
    hull(pen, 6, 0.68);
    disc(pen, { x: 0, y: 0 }, 0.36, color);
    disc(pen, { x: 0, y: 0 }, 0.16, "#ffffff");
  },
  miner(pen, color) {
    pen.fillStyle = color;
    pen.beginPath();
    pen.moveTo(1, 0);
    pen.lineTo(-0.75, 0.72);
    pen.lineTo(-0.35, 0);
    pen.lineTo(-0.75, -0.72);
    pen.fill();
  },
  turret(pen, color) {
    pen.lineWidth = 0.18;
    hull(pen, 8, 0.88);
    pen.fillStyle = "#f2f6ff";
    pen.fillRect(0, -0.16, 1.4, 0.32);
    disc(pen, { x: 0, y: 0 }, 0.44, color);
  },
};

/**
 * Draws a building: on the map, as a preview or in the menu.
 * @param {Pen} pen
 * @param {BuildingType} type
 * @param {Point} at
 * @param {{ color: string, heading?: number, radius?: number }} look
 */
export function drawShape(pen, type, { x, y }, { color, heading = 0, radius = RADIUS[type] }) {
  pen.save();
  pen.translate(x, y);
  pen.rotate(heading);
  pen.scale(radius, radius);
  pen.strokeStyle = color;
  SHAPES[type](pen, color);
  pen.restore();
}

/** @type {(pen: Pen, at: Point, radius: number, color: string) => void} */
export function disc(pen, { x, y }, radius, color) {
  pen.fillStyle = color;
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
  pen.fill();
}

/** @type {(pen: Pen, at: Point, radius: number, color: string, width: number) => void} */
export function ring(pen, { x, y }, radius, color, width) {
  pen.strokeStyle = color;
  pen.lineWidth = width;
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
  pen.stroke();
}

/** @type {(pen: Pen, from: Point, to: Point, color: string, width: number) => void} */
export function line(pen, from, to, color, width) {
  pen.strokeStyle = color;
  pen.lineWidth = width;
  pen.beginPath();
  pen.moveTo(from.x, from.y);
  pen.lineTo(to.x, to.y);
  pen.stroke();
}

/**
 * Centered text that has the same size at any zoom.
 * @type {(pen: Pen, text: string, at: Point, color: string, pixel: number) => void}
 */
export function label(pen, text, { x, y }, color, pixel) {
  pen.save();
  pen.transform(pixel, 0, 0, pixel, x, y);
  Object.assign(pen, { font: "600 13px system-ui, sans-serif", textAlign: "center", textBaseline: "middle" });
  Object.assign(pen, { fillStyle: color, strokeStyle: "#060b14", lineWidth: 4, lineJoin: "round" });
  pen.strokeText(text, 0, 0);
  pen.fillText(text, 0, 0);
  pen.restore();
}

/** @type {(from: Point, to: Point, part: number) => Point} */
export const between = (from, to, part) => ({ x: from.x + (to.x - from.x) * part, y: from.y + (to.y - from.y) * part });
/** @type {(from: Point, to: Point) => number} */
export const bearing = (from, to) => Math.atan2(to.y - from.y, to.x - from.x);

/** @type {(pen: Pen, corners: number, radius: number) => void} */
function hull(pen, corners, radius) {
  pen.fillStyle = HULL;
  pen.beginPath();
  for (let corner = 0; corner < corners; corner++) {
    const angle = (2 * Math.PI * (corner + 0.5)) / corners;
    pen.lineTo(radius * Math.cos(angle), radius * Math.sin(angle));
  }
  pen.closePath();
  pen.fill();
  pen.stroke();
}
