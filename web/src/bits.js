import { atMost, ProtocolError } from "./protocol-error.js";

/** The most bits that fit a 32-bit window beside a partial byte. */
const WINDOW_BITS = 24;

const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
const encoder = new TextEncoder();
const scratch = new DataView(new ArrayBuffer(8));

/** @param {string} text */
export const utf8 = (text) => encoder.encode(text);

/**
 * Folds the sign into the lowest bit, so that small values of either sign are small.
 * @param {number} value
 */
export const zigzag = (value) => ((value << 1) ^ (value >> 31)) >>> 0;

/** @param {number} value */
export const unzigzag = (value) => (value >>> 1) ^ -(value & 1);

/**
 * @param {number} high
 * @param {number} low
 */
export function doubleOf(high, low) {
  scratch.setInt32(0, high);
  scratch.setInt32(4, low);
  return scratch.getFloat64(0);
}

/**
 * The high and the low 32 bits of a double.
 * @param {number} value
 */
export function halvesOf(value) {
  scratch.setFloat64(0, value);
  return Number.isNaN(value) ? [0x7ff8_0000, 0] : [scratch.getUint32(0), scratch.getUint32(4)];
}

/**
 * @param {ArrayLike<number>} a
 * @param {ArrayLike<number>} b
 */
export function sameNumbers(a, b) {
  let at = 0;
  while (at < a.length && a[at] === b[at]) {
    at++;
  }
  return at === a.length && at === b.length;
}

/** Reads packed bits, lowest first. Whatever the bytes, it fails only with a {@link ProtocolError}. */
export class BitReader {
  #bytes;
  #nextByte = 0;
  #window = 0;
  #windowBits = 0;

  /** @param {Uint8Array} bytes */
  constructor(bytes) {
    this.#bytes = bytes;
  }

  /**
   * @param {number} count at most 32
   * @returns {number}
   */
  bits(count) {
    if (count > WINDOW_BITS) {
      return (this.bits(16) | (this.bits(count - 16) << 16)) >>> 0;
    }
    for (; this.#windowBits < count; this.#windowBits += 8) {
      if (this.#nextByte === this.#bytes.length) {
        throw new ProtocolError("The message ends too soon");
      }
      this.#window |= this.#bytes[this.#nextByte++] << this.#windowBits;
    }
    const value = this.#window & ((1 << count) - 1);
    this.#window >>>= count;
    this.#windowBits -= count;
    return value;
  }

  flag() {
    return this.bits(1) === 1;
  }

  /** @param {number} order */
  code(order) {
    let length = order;
    while (!this.flag()) {
      if (++length > 32) {
        throw new ProtocolError("A code is longer than 32 bits");
      }
    }
    return length === order ? this.bits(order) : (this.bits(length - 1) | (1 << (length - 1))) >>> 0;
  }

  /**
   * Reads a count or an index.
   * @param {number} most
   * @param {string} what
   */
  count(most, what) {
    return atMost(this.code(0), most, what);
  }

  /**
   * Reads the number of items to come, each of which takes at least a bit.
   * @param {string} what
   */
  items(what) {
    return this.count(this.#bitsLeft(), what);
  }

  /**
   * Reads an index, and returns that element.
   * @template T
   * @param {readonly T[]} list
   * @param {string} what
   */
  pick(list, what) {
    return list[this.count(list.length - 1, what)];
  }

  number(most = Number.MAX_SAFE_INTEGER, what = "A number") {
    let value = 0;
    for (let shift = 0; shift < 56; shift += 7) {
      const group = this.bits(8);
      value += (group & 0x7f) * 2 ** shift;
      if (group < 0x80) {
        return atMost(value, most, what);
      }
    }
    throw new ProtocolError("A number is longer than 53 bits");
  }

  float64() {
    const low = this.bits(32);
    return doubleOf(this.bits(32), low);
  }

  bytes() {
    return new Uint8Array(this.number(Math.floor(this.#bitsLeft() / 8), "A length")).map(() => this.bits(8));
  }

  text() {
    return decoder.decode(this.bytes());
  }

  /** Checks that nothing but padding is left. */
  end() {
    if (this.#nextByte < this.#bytes.length || this.#window !== 0) {
      throw new ProtocolError("The message goes on after its end");
    }
  }

  #bitsLeft() {
    return 8 * (this.#bytes.length - this.#nextByte) + this.#windowBits;
  }
}

/** Writes what a {@link BitReader} reads. A client says little, so this goes a bit at a time. */
export class BitWriter {
  /** @type {number[]} */
  #bytes = [];
  #bitLength = 0;

  /**
   * @param {number} value
   * @param {number} count at most 32
   */
  bits(value, count) {
    for (let bit = 0; bit < count; bit++, this.#bitLength++) {
      this.#bytes[this.#bitLength >>> 3] |= ((value >>> bit) & 1) << (this.#bitLength & 7);
    }
    return this;
  }

  /**
   * @param {number} value
   * @param {number} order
   */
  code(value, order) {
    const length = 32 - Math.clz32(value);
    return this.bits(0, Math.max(length - order, 0))
      .bits(1, 1)
      .bits(value, Math.max(length - 1, order));
  }

  /** @param {number} value */
  number(value) {
    let rest = value;
    for (; rest >= 0x80; rest = Math.floor(rest / 0x80)) {
      this.bits((rest % 0x80) | 0x80, 8);
    }
    return this.bits(rest, 8);
  }

  /** @param {number} value */
  float64(value) {
    const [high, low] = halvesOf(value);
    return this.bits(low, 32).bits(high, 32);
  }

  /** @param {Uint8Array} bytes */
  bytes(bytes) {
    this.number(bytes.length);
    for (const byte of bytes) {
      this.bits(byte, 8);
    }
    return this;
  }

  /** @param {string} text */
  text(text) {
    return this.bytes(utf8(text));
  }

  toBytes() {
    return Uint8Array.from(this.#bytes);
  }
}
