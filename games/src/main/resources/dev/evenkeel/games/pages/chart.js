import { element, showLegend } from "./dom.js";
import { Surface } from "./surface.js";

const SAMPLES = 40;
const NUMBER = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });

/** A live line chart of the latest samples. Its series share one scale, which starts at zero. */
export class Chart {
  #surface = new Surface(element("canvas"));
  #legend = element("ul");
  #unit;
  #series;
  /** @type {number[][]} */
  #samples = [];

  /**
   * @param {HTMLElement} parent
   * @param {string} title
   * @param {string} unit what follows each number
   * @param {{ name: string, color: string }[]} series with colors as `#rrggbb`
   */
  constructor(parent, title, unit, series) {
    this.#unit = unit;
    this.#series = series;
    this.#legend.className = "legend";
    const figure = element("figure", element("figcaption", title), this.#surface.canvas, this.#legend);
    figure.className = "panel chart";
    parent.append(figure);
  }

  /** @param {number[]} sample a value for each series */
  add(sample) {
    this.#samples = [sample, ...this.#samples.slice(0, SAMPLES)];
    const rows = this.#series.map((series, index) => ({ ...series, value: NUMBER.format(sample[index]) + this.#unit }));
    showLegend(this.#legend, rows);
    this.#draw();
  }

  #draw() {
    const pen = this.#surface.clear();
    const { width, height } = this.#surface;
    const top = 1.1 * Math.max(...this.#samples.flat()) || 1;
    const stride = width / SAMPLES;
    pen.fillStyle = "#ffffff0a";
    pen.fillRect(0, 0, width, height);
    pen.lineWidth = 1.5;
    pen.lineJoin = "round";
    for (const [index, { color }] of this.#series.entries()) {
      pen.beginPath();
      for (const [age, sample] of this.#samples.entries()) {
        pen.lineTo(width - age * stride, (height - 1) * (1 - sample[index] / top));
      }
      pen.strokeStyle = color;
      pen.stroke();
      pen.lineTo(width - (this.#samples.length - 1) * stride, height);
      pen.lineTo(width, height);
      pen.fillStyle = `${color}22`;
      pen.fill();
    }
  }
}
