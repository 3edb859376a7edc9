// The input of a replication workload, as Script.java writes it. Positions are in sixteenths of a unit.
import { readFileSync } from "node:fs";

/**
 * @typedef {object} Frame The writes of one frame, flattened.
 * @property {Int32Array} despawns An id for each.
 * @property {Int32Array} spawns Id, x and y for each.
 * @property {Int32Array} moves Id, x and y for each.
 * @property {Int32Array} transfers The stock that gives, the stock that takes and the amount, for each.
 * @property {Int32Array} eyes X and y of the center of each client's view.
 */

/** @typedef {ReturnType<typeof readScript>} Script */

/** @param {string} file */
export function readScript(file) {
  const numbers = new Int32Array(new Uint8Array(readFileSync(file)).buffer);
  let at = 0;
  const next = () => {
    const start = at + 1;
    at = start + numbers[at];
    return numbers.subarray(start, at);
  };
  const [clients, viewRadius, ids, players, leadIn, checkInterval] = next();
  const stocks = next();
  /** @type {Frame[]} The writes before the clients join, then those of each frame. */
  const frames = [];
  while (at < numbers.length) {
    frames.push({ despawns: next(), spawns: next(), moves: next(), transfers: next(), eyes: next() });
  }
  return { clients, viewRadius, ids, players, leadIn, checkInterval, stocks, frames, length: frames.length - 1 };
}

/** The state that a script has reached, in plain arrays, to hold replicas against. */
export class Truth {
  /** @param {Script} script */
  constructor(script) {
    this.alive = new Uint8Array(script.ids);
    this.x = new Int32Array(script.ids);
    this.y = new Int32Array(script.ids);
    this.stocks = script.stocks.slice();
  }

  /** @param {Frame} frame */
  apply({ despawns, spawns, moves, transfers }) {
    for (const id of despawns) this.alive[id] = 0;
    for (const places of [spawns, moves]) {
      for (let i = 0; i < places.length; i += 3) {
        this.alive[places[i]] = 1;
        this.x[places[i]] = places[i + 1];
        this.y[places[i]] = places[i + 2];
      }
    }
    for (let i = 0; i < transfers.length; i += 3) {
      this.stocks[transfers[i]] -= transfers[i + 2];
      this.stocks[transfers[i + 1]] += transfers[i + 2];
    }
  }
}
