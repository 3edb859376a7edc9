/** @import { Welcome } from "./wire.js" */

const SECOND = 1000;
const MEMORY = 0.9;

/**
 * Tracks the server's ticks from the frames that arrive, at whatever pace it really runs, and keeps a render tick
 * about two frames behind. That never goes back, and is steered by running a little fast or slow. Times are in
 * milliseconds.
 */
export class RenderClock {
  renderTick = 0;
  /** The tick of the last frame. */
  newestTick = 0;
  #localTick = 0;
  #nominalRate = 1 / SECOND;
  #ticksBetweenSends = 1;
  #meanGap = 1;
  // Fading sums, whose ratio is the pace.
  #ticks = 1;
  #millis = SECOND;
  #arrivedAt = 0;
  #renderedAt = 0;
  #countedAt = 0;

  /**
   * @param {Welcome} welcome
   * @param {number} now
   */
  start({ tickRate, sendRate, tick }, now) {
    this.#nominalRate = tickRate / SECOND;
    this.#meanGap = tickRate / sendRate;
    this.#ticksBetweenSends = Math.ceil(this.#meanGap);
    this.#ticks = this.#meanGap / (1 - MEMORY);
    this.#millis = this.#ticks / this.#nominalRate;
    this.newestTick = tick;
    this.renderTick = tick - 2 * this.#meanGap;
    this.#arrivedAt = this.#renderedAt = this.#countedAt = now;
  }

  /**
   * Takes a frame, and returns the tick from which its changes ran. After a quiet spell that is one send ago.
   * @param {number} ticksSinceLast
   * @param {boolean} quiet
   * @param {number} now
   */
  frame(ticksSinceLast, quiet, now) {
    const gap = quiet ? Math.min(ticksSinceLast, this.#ticksBetweenSends) : ticksSinceLast;
    if (gap > 0 && !quiet) {
      // One stall is no change of pace, so a single frame counts for only so much.
      const counted = Math.min(gap, 3 * this.#meanGap);
      const millis = Math.min(((now - this.#arrivedAt) * counted) / gap, (4 * counted) / this.#pace());
      this.#meanGap = MEMORY * this.#meanGap + (1 - MEMORY) * counted;
      this.#millis = MEMORY * this.#millis + millis;
      this.#ticks = MEMORY * this.#ticks + counted;
    }
    this.newestTick += ticksSinceLast;
    this.#arrivedAt = now;
    return this.newestTick - gap;
  }

  /** @param {number} now */
  advance(now) {
    const passed = (now - this.#renderedAt) * this.#pace();
    this.#renderedAt = now;
    const target = this.newestTick + (now - this.#arrivedAt) * this.#pace() - 2 * this.#meanGap;
    const framesBehind = (target - this.renderTick - passed) / this.#meanGap;
    const next = framesBehind > 2 ? target : this.renderTick + passed * Math.max(0.5, 1 + framesBehind / 4);
    this.renderTick = Math.min(next, this.newestTick);
  }

  /**
   * Ticks of the server's length since this client began. Commands and prediction count in these, whether or not
   * anything is drawn.
   * @param {number} now
   */
  localTick(now) {
    const isNominal = Math.abs(this.#pace() / this.#nominalRate - 1) < 0.1;
    this.#localTick += (now - this.#countedAt) * (isNominal ? this.#nominalRate : this.#pace());
    this.#countedAt = now;
    return this.#localTick;
  }

  get ticksASecond() {
    return this.#pace() * SECOND;
  }

  #pace() {
    return this.#ticks / Math.max(this.#millis, 1e-6);
  }
}
