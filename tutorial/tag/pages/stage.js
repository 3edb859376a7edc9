export const SIZE = 20;
export const RADIUS = 0.5;
export const SPEED = 6;

/** Draws in meters. */
export const pen = /** @type {CanvasRenderingContext2D} */ (document.querySelector("canvas")?.getContext("2d"));
pen.scale(30, 30);

/** @type {(at: { x: number, y: number }, radius: number, color: string) => void} */
export const drawDisc = ({ x, y }, radius, color) => {
  pen.fillStyle = color;
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
  pen.fill();
};

/** @param {(direction: { dx: number, dy: number }) => void} steer */
export function onArrowKeys(steer) {
  const held = new Set();
  const axis = (less = "", more = "") => Number(held.has(more)) - Number(held.has(less));
  const report = () => steer({ dx: axis("ArrowLeft", "ArrowRight"), dy: axis("ArrowUp", "ArrowDown") });
  addEventListener("keydown", ({ key }) => held.add(key));
  addEventListener("keyup", ({ key }) => held.delete(key));
  addEventListener("blur", () => held.clear());
  for (const type of ["keydown", "keyup", "blur"]) addEventListener(type, report);
}
