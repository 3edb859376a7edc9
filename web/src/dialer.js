/** @import { BitWriter } from "./bits.js" */

/**
 * @typedef {object} Listener
 * @property {() => void} opened
 * @property {(data: unknown) => void} received
 * @property {(reason: string) => void} lost
 */

/**
 * The part of the browser's `WebSocket` that a client uses.
 * @typedef {object} Socket
 * @property {string} binaryType
 * @property {(type: any, listener: (event: any) => void) => void} addEventListener
 * @property {(message: Uint8Array<ArrayBuffer>) => void} send
 * @property {() => void} close
 */

const SILENCE_SECONDS = 10;
const FIRST_WAIT_MILLIS = 100;
const LONGEST_WAIT_MILLIS = 2000;

/**
 * Checks a room's address. In a browser, a path such as `/rooms/pond` is on the page's own server.
 * @param {string | URL} address
 */
export function roomAddress(address) {
  const page = globalThis.location?.href.replace(/^http/, "ws");
  const url = URL.canParse(String(address), page) ? new URL(address, page) : undefined;
  if (!url || !["ws:", "wss:"].includes(url.protocol) || url.href.includes("#")) {
    throw new RangeError(`A room's address looks like ws://HOST:PORT/rooms/NAME, but was ${address}`);
  }
  return url.href;
}

/** Keeps one socket open: dials, notices silence, and dials again with back-off. */
export class Dialer {
  #addresses;
  #Socket;
  #listener;
  /** @type {Socket | undefined} */
  #socket;
  /** @type {ReturnType<typeof setTimeout> | undefined} Watches the socket for silence, or waits to dial another. */
  #timer;
  #nextAddress = 0;
  #waitMillis = 0;
  #wasRedirected = false;

  /**
   * @param {string[]} addresses
   * @param {new (address: string) => Socket} Socket
   * @param {Listener} listener
   */
  constructor(addresses, Socket, listener) {
    this.#addresses = addresses;
    this.#Socket = Socket;
    this.#listener = listener;
  }

  dial(address = this.#addresses[this.#nextAddress++ % this.#addresses.length]) {
    const socket = new this.#Socket(address);
    this.#socket = socket;
    socket.binaryType = "arraybuffer";
    // Beats are counted, not timed, so that a page that was frozen reads what has arrived before it gives up.
    let silentSeconds = 0;
    this.#timer = setInterval(() => {
      if (++silentSeconds > SILENCE_SECONDS) {
        this.#listener.lost(`The server has been silent for ${SILENCE_SECONDS} seconds`);
      }
    }, 1000);
    /** @type {(type: string, listener: (event: any) => void) => void} Nothing from an old socket is news. */
    const on = (type, listener) => socket.addEventListener(type, (event) => this.#socket === socket && listener(event));
    on("open", () => this.#listener.opened());
    on("message", ({ data }) => {
      silentSeconds = 0;
      this.#listener.received(data);
    });
    on("error", () => this.#listener.lost(`The link to ${address} failed`));
    on("close", ({ reason }) => this.#listener.lost(reason || "The link was closed"));
  }

  /** @param {BitWriter} message */
  send(message) {
    this.#socket?.send(message.toBytes());
  }

  succeeded() {
    this.#waitMillis = 0;
    this.#wasRedirected = false;
  }

  hangUp() {
    const socket = this.#socket;
    this.#socket = undefined;
    clearInterval(this.#timer);
    socket?.close();
  }

  /**
   * Dials again, at once after a first failure or a first redirect. All addresses are tried within the longest wait.
   * @param {string} [address] where to, if not the next of the usual addresses
   */
  redial(address) {
    const delay = address && !this.#wasRedirected ? 0 : this.#backOff();
    this.#wasRedirected = Boolean(address);
    this.#timer = setTimeout(() => {
      try {
        this.dial(address);
      } catch (refusal) {
        this.#listener.lost(String(refusal));
      }
    }, delay);
  }

  /** Jitter keeps the clients of a server that has restarted from all coming back at once. */
  #backOff() {
    const wait = this.#waitMillis;
    this.#waitMillis = Math.min(LONGEST_WAIT_MILLIS / this.#addresses.length, Math.max(FIRST_WAIT_MILLIS, 2 * wait));
    return (wait * (1 + Math.random())) / 2;
  }
}
