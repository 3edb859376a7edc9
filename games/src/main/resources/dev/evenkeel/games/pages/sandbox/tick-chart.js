import { byId, control } from "../dom.js";
import { Surface } from "../surface.js";

/** @typedef {[micros: number, turns: number, thinking: string]} Tick */

/** The ways of thinking, by the names that the room has for them. */
export const THINKING = new Map([
  ["EVERY_TICK", { label: "On every tick", color: "#fb7185" }],
  ["ALL_AT_ONCE", { label: "Every Nth, all at once", color: "#fbbf24" }],
  ["STAGGERED", { label: "Staggered", color: "#5eead4" }],
]);

const BARS = 150;
const SUMMARIZED_TICKS = 60;
const MILLIS = new Intl.NumberFormat("en", { maximumSignificantDigits: 2 });
const COUNT = new Intl.NumberFormat("en", { notation: "compact" });

/** The time and the turns of each of the latest ticks, as bars in the color of the way of thinking then. */
export class TickChart {
  #times = new Surface(control("time-bars", HTMLCanvasElement));
  #turns = new Surface(control("turn-bars", HTMLCanvasElement));

  /** @param {Tick[]} ticks oldest first */
  show(ticks) {
    const latest = ticks.at(-1);
    if (!latest) {
      return;
    }
    const colors = ticks.map(([, , thinking]) => THINKING.get(thinking)?.color ?? "");
    const times = ticks.map(([micros]) => micros);
    const turns = ticks.map(([, count]) => count);
    // One stray pause should not flatten the rest, so the few slowest bars may run off the top.
    const topTime = roundUp(1.1 * times.toSorted((a, b) => a - b)[Math.floor(0.96 * times.length)]);
    const topTurns = roundUp(Math.max(...turns));
    drawBars(this.#times, times, colors, topTime, inMillis(topTime));
    drawBars(this.#turns, turns, colors, topTurns, `${COUNT.format(topTurns)} turns`);
    const sinceFlip = ticks.slice(ticks.findLastIndex(([, , thinking]) => thinking !== latest[2]) + 1);
    summarize(sinceFlip.slice(-SUMMARIZED_TICKS));
  }
}

/**
 * @param {Surface} surface
 * @param {number[]} values
 * @param {string[]} colors
 * @param {number} top the value of a full bar
 * @param {string} label
 */
function drawBars(surface, values, colors, top, label) {
  const pen = surface.clear();
  const { width, height } = surface;
  const stride = width / BARS;
  pen.fillStyle = "#ffffff0a";
  pen.fillRect(0, 0, width, height);
  for (const [index, value] of values.entries()) {
    pen.fillStyle = colors[index];
    pen.fillRect(width - (values.length - index) * stride, height, stride, (-height * value) / top);
  }
  pen.font = "10px system-ui, sans-serif";
  pen.fillStyle = "#0b1422cc";
  pen.fillRect(0, 0, pen.measureText(label).width + 8, 14);
  pen.fillStyle = "#93a7bb";
  pen.fillText(label, 4, 10);
}

/** @param {Tick[]} ticks */
function summarize(ticks) {
  const times = ticks.map(([micros]) => micros);
  const turns = ticks.map(([, count]) => count);
  byId("tick-mean").textContent = inMillis(times.reduce((a, b) => a + b) / times.length);
  byId("tick-slowest").textContent = inMillis(Math.max(...times));
  const [fewest, most] = [Math.min(...turns), Math.max(...turns)].map(COUNT.format);
  byId("tick-turns").textContent = fewest === most ? most : `${fewest}–${most}`;
}

/**
 * The next round number, so that the scale holds still.
 * @param {number} value
 */
function roundUp(value) {
  const unit = 10 ** Math.floor(Math.log10(Math.max(1, value)));
  return unit * ([1, 2, 3, 5].find((factor) => factor * unit >= value) ?? 10);
}

/** @param {number} micros */
function inMillis(micros) {
  return `${MILLIS.format(micros / 1000)} ms`;
}
