// Usage: node --expose-gc colyseus.js SCRIPT WARM_UP_MILLIS MEASURE_MILLIS
// Prints the bytes of all frames for all clients, and the median time of a frame, as JSON.
/** @import { Script } from "./script.js" */
import assert from "node:assert/strict";
import { Decoder } from "@colyseus/schema";
import { readScript, Truth } from "./script.js";
import { createState, Server } from "./server.js";

const buffer = new Uint8Array(16 << 20);

/**
 * Plays the script to real decoders, holds their state against the source, and returns the bytes after the join.
 * @param {Script} script
 */
function rehearse(script) {
  // Clients without views are all handed the same array, so one decoder speaks for them.
  const length = script.viewRadius > 0 ? script.clients : 1;
  const decoders = Array.from({ length }, () => new Decoder(createState(script)));
  let sent = 0;
  const server = new Server(script, (client, bytes) => {
    sent += bytes.length;
    decoders[client]?.decode(bytes);
  });
  sent = 0;
  const truth = new Truth(script);
  truth.apply(script.frames[0]);
  for (let frame = 1; frame <= script.length; frame++) {
    server.play(frame);
    truth.apply(script.frames[frame]);
    if ((script.length - frame) % script.checkInterval === 0) {
      for (const [client, { state }] of decoders.entries()) {
        check(state, truth, script.frames[frame].eyes.subarray(2 * client), script.viewRadius);
      }
    }
  }
  return sent;
}

/**
 * @param {ReturnType<typeof createState>} replica
 * @param {Truth} truth
 * @param {Int32Array} eye
 * @param {number} radius
 */
function check(replica, truth, [x, y], radius) {
  let visible = 0;
  for (let id = 0; id < truth.alive.length; id++) {
    if (truth.alive[id] && (radius === 0 || (truth.x[id] - x) ** 2 + (truth.y[id] - y) ** 2 <= radius ** 2)) {
      const mover = replica.movers.get(String(id));
      assert(mover?.x === truth.x[id] && mover.y === truth.y[id], `A replica is wrong about entity ${id}`);
      visible++;
    }
  }
  assert.equal(replica.movers.size, visible, "A replica holds entities that have left");
  const stocks = [...replica.players, ...replica.asteroids].map((holder) => holder.minerals);
  assert.deepEqual(stocks, [...truth.stocks]);
}

/**
 * Plays the script with no decoder, and returns the mean microseconds of a frame after the lead-in.
 * @param {Script} script
 * @param {number} expectedBytes
 */
function timePass(script, expectedBytes) {
  let sent = 0;
  const server = new Server(script, (_client, bytes) => {
    buffer.set(bytes);
    sent += bytes.length;
  });
  sent = 0;
  // The frames should not pay for the garbage of the join.
  globalThis.gc?.();
  for (let frame = 1; frame <= script.leadIn; frame++) server.play(frame);
  const start = performance.now();
  for (let frame = script.leadIn + 1; frame <= script.length; frame++) server.play(frame);
  const millis = performance.now() - start;
  assert.equal(sent, expectedBytes, "A timed pass sent other bytes than the checked one");
  return (1000 * millis) / (script.length - script.leadIn);
}

/**
 * Runs passes for so long, and at least one, and returns their median.
 * @param {number} millis
 * @param {() => number} pass
 */
function medianOver(millis, pass) {
  const end = performance.now() + millis;
  const results = [pass()];
  while (performance.now() < end) results.push(pass());
  return results.sort((a, b) => a - b)[(results.length - 1) >> 1];
}

const [file, warmUpMillis, measureMillis] = process.argv.slice(2);
const script = readScript(file);
const bytes = rehearse(script);
const pass = () => timePass(script, bytes);
medianOver(Number(warmUpMillis), pass);
console.log(JSON.stringify({ bytes, micros: medianOver(Number(measureMillis), pass) }));
