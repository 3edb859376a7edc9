/** @import { SchemaType } from "@colyseus/schema" */
/** @import { Frame, Script } from "./script.js" */
import { Encoder, StateView, schema, t } from "@colyseus/schema";
import { Interest } from "./interest.js";

// Large enough that the encoder never has to grow its buffer and start again.
Encoder.BUFFER_SIZE = 16 << 20;

const MoverSchema = schema({ x: t.uint16(), y: t.uint16() }, "Mover");
const Holder = schema({ minerals: t.int32() }, "Holder");
const OpenState = schema({ movers: t.map(MoverSchema), players: t.array(Holder), asteroids: t.array(Holder) }, "Open");
const ViewedState = schema(
  { movers: t.map(MoverSchema).view(), players: t.array(Holder), asteroids: t.array(Holder) },
  "Viewed",
);

/** @typedef {SchemaType<typeof MoverSchema>} Mover */
/** @typedef {(client: number, bytes: Uint8Array) => void} Send The bytes are reused once it returns. */

/**
 * An empty state. It is filtered only if the script has views, because filters cost time.
 * @param {Script} script
 */
export function createState(script) {
  return script.viewRadius > 0 ? new ViewedState() : new OpenState();
}

/** Plays a script through `@colyseus/schema`: one shared encoding for all clients, plus one for each view. */
export class Server {
  /**
   * Builds the state before the first frame, and sends it whole to every client.
   * @param {Script} script
   * @param {Send} send
   */
  constructor(script, send) {
    this.script = script;
    this.send = send;
    this.state = createState(script);
    this.encoder = new Encoder(this.state);
    /** @type {Mover[]} By id, so that a write needs no look-up in the map. */
    this.movers = [];
    this.holders = Array.from(script.stocks, (minerals) => new Holder({ minerals }));
    this.state.players.push(...this.holders.slice(0, script.players));
    this.state.asteroids.push(...this.holders.slice(script.players));
    const first = script.frames[0];
    this.#write(first);
    this.views = Array.from({ length: script.viewRadius > 0 ? script.clients : 0 }, () => new StateView());
    this.interest = script.viewRadius > 0 ? new Interest(this.movers, this.views, script.viewRadius) : undefined;
    this.#sendToAll(this.encoder.encodeAll());
    this.encoder.discardChanges();
    if (this.interest) {
      this.interest.update(first.spawns, first.eyes);
      this.#sendViews();
    }
  }

  /**
   * Makes the writes of one frame, and sends them.
   * @param {number} number
   */
  play(number) {
    const frame = this.script.frames[number];
    this.#write(frame);
    if (this.interest) {
      this.interest.update(frame.moves, frame.eyes);
      this.#sendViews();
    } else if (this.encoder.hasChanges) {
      this.#sendToAll(this.encoder.encode());
    }
    this.encoder.discardChanges();
  }

  /** @param {Frame} frame */
  #write({ despawns, spawns, moves, transfers }) {
    for (let i = 0; i < despawns.length; i++) this.state.movers.delete(String(despawns[i]));
    for (let i = 0; i < spawns.length; i += 3) {
      const mover = new MoverSchema({ x: spawns[i + 1], y: spawns[i + 2] });
      this.movers[spawns[i]] = mover;
      this.state.movers.set(String(spawns[i]), mover);
    }
    for (let i = 0; i < moves.length; i += 3) {
      const mover = this.movers[moves[i]];
      mover.x = moves[i + 1];
      mover.y = moves[i + 2];
    }
    for (let i = 0; i < transfers.length; i += 3) {
      this.holders[transfers[i]].minerals -= transfers[i + 2];
      this.holders[transfers[i + 1]].minerals += transfers[i + 2];
    }
  }

  /** @param {Uint8Array} bytes */
  #sendToAll(bytes) {
    for (let client = 0; client < this.script.clients; client++) this.send(client, bytes);
  }

  #sendViews() {
    const it = { offset: 0 };
    this.encoder.encode(it);
    const sharedOffset = it.offset;
    for (let client = 0; client < this.views.length; client++) {
      this.send(client, this.encoder.encodeView(this.views[client], sharedOffset, it));
    }
  }
}
