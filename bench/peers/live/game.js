// Usage: node game.js SCRIPT FRAMES_A_SECOND
// Runs a Colyseus server and a client of it for LiveColyseus.java, and talks with that in lines:
// it prints its port; reads the port to join through and prints "joined"; reads "play" and prints "written" after the
// last frame; and prints the timeline as JSON once the client shows that frame.
import assert from "node:assert/strict";
import { EventEmitter, once } from "node:events";
import { createInterface } from "node:readline";
import { Room, Server } from "@colyseus/core";
import { Encoder, schema, t } from "@colyseus/schema";
import { Client } from "@colyseus/sdk";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { readScript } from "../script.js";

const HOST = "127.0.0.1";
const PATIENCE_MILLIS = 30_000;

Encoder.BUFFER_SIZE = 1 << 20;

const Mover = schema({ x: t.uint16(), y: t.uint16() }, "Mover");
const State = schema({ frame: t.uint16(), movers: t.array(Mover) }, "State");

const script = readScript(process.argv[2]);
const framesASecond = Number(process.argv[3]);
const progress = new EventEmitter();
/** @type {number[]} */
const writtenMillis = [];
/** @type {{frame: number, millis: number}[]} */
const arrivals = [];

class Stage extends Room {
  state = new State({ frame: 0 });

  onCreate() {
    const { spawns } = script.frames[0];
    for (let i = 0; i < spawns.length; i += 3) {
      this.state.movers.push(new Mover({ x: spawns[i + 1], y: spawns[i + 2] }));
    }
    progress.once("play", () => {
      this.setFixedTimestep(() => this.#write(), framesASecond);
      // Each frame leaves as soon as it is written, instead of waiting for a second timer.
      this.patchRate = null;
    });
  }

  #write() {
    if (this.state.frame === script.length) return;
    writtenMillis.push(performance.now());
    const { moves } = script.frames[++this.state.frame];
    for (let i = 0; i < moves.length; i += 3) {
      const mover = this.state.movers[moves[i]];
      mover.x = moves[i + 1];
      mover.y = moves[i + 2];
    }
    this.broadcastPatch();
    if (this.state.frame === script.length) console.log("written");
  }
}

/** @param {InstanceType<typeof State>} replica */
function arrive({ frame, movers }) {
  if (frame > 0) arrivals.push({ frame, millis: performance.now() });
  const { moves } = script.frames[frame];
  for (let i = 0; i < moves.length; i += 3) {
    const { x, y } = movers[moves[i]];
    assert(x === moves[i + 1] && y === moves[i + 2], `In frame ${frame}, the client is wrong about entity ${moves[i]}`);
  }
  progress.emit(`frame ${frame}`);
}

/** @param {number} frame */
function shown(frame) {
  const signal = AbortSignal.timeout(Math.ceil(PATIENCE_MILLIS + (1000 * frame) / framesASecond));
  return once(progress, `frame ${frame}`, { signal });
}

const orders = createInterface({ input: process.stdin }).on("close", () => process.exit());

// Pings queue behind the state, so with them on, the server would drop a client that is some seconds behind.
const transport = new WebSocketTransport({ pingInterval: 0 });
const server = new Server({ transport, greet: false, gracefullyShutdown: false });
server.define("stage", Stage);
await server.listen(0, HOST);
console.log(String(transport.server.address().port));

const [port] = await once(orders, "line");
const room = await new Client(`ws://${HOST}:${port}`).joinOrCreate("stage", {}, State);
room.onStateChange(arrive);
await shown(0);
console.log("joined");

await once(orders, "line");
progress.emit("play");
await shown(script.length);
console.log(JSON.stringify({ writtenMillis, arrivals }));
