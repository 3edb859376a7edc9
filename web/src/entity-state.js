import { Entity } from "./entity.js";
import { Row, sameValue } from "./row.js";

/** @import { Field } from "./field.js" */
/** @import { Replica } from "./replica.js" */
/** @import { Shape } from "./schema.js" */

/**
 * Why an entity is no longer in a replica: it died in view, or it went out of view and may or may not have died.
 * @typedef {"died" | "left"} Removal
 */

/** Drawing runs about two frames behind, so this many changes are enough to look back on. */
const HISTORY = 4;

/** What lies behind an {@link Entity}: the values of the last frame, and enough earlier ones to draw it smoothly. */
export class EntityState {
  /** The frame whose change to this entity predicts the next. */
  changedIn = -1;
  /** The last frame that touched it in any way. */
  touchedIn = -1;
  /** @type {Removal | undefined} */
  removal;
  /**
   * Newest first. The lanes went from `before` to their next values between two ticks.
   * @type {{ before: Int32Array, fromTick: number, toTick: number }[]}
   */
  #history = [];

  /**
   * @param {Replica} replica
   * @param {number} handle
   * @param {Shape} kind
   */
  constructor(replica, handle, kind) {
    this.handle = handle;
    this.row = new Row(kind);
    /** @type {Entity} */
    this.entity = new Entity(replica, this);
  }

  /** The lanes before the last change. */
  get previous() {
    return this.#history.length > 0 ? this.#history[0].before : this.row.lanes;
  }

  /** The lanes before the change before that. */
  get beforePrevious() {
    return this.#history[1].before;
  }

  /**
   * Notes the present lanes, before a frame changes them.
   * @param {number} fromTick
   * @param {number} toTick
   */
  beginChange(fromTick, toTick) {
    const history = this.#history;
    if (history.length < HISTORY) {
      history.push({ before: new Int32Array(this.row.lanes.length), fromTick, toTick });
    }
    const change = history[history.length - 1];
    for (let at = history.length - 1; at > 0; at--) {
      history[at] = history[at - 1];
    }
    history[0] = change;
    change.before.set(this.row.lanes);
    change.fromTick = fromTick;
    change.toTick = toTick;
  }

  /**
   * The lane of text or bytes counts their changes, so that they compare like any other.
   * @param {number} lane
   * @param {string | Uint8Array} contents
   */
  setBlob(lane, contents) {
    if (!sameValue(contents, this.row.blobs[lane])) {
      this.row.blobs[lane] = contents;
      this.row.lanes[lane]++;
    }
  }

  /** @param {Row} values */
  overwrite({ lanes, blobs }) {
    lanes.forEach((value, lane) => {
      if (blobs[lane] === undefined) {
        this.row.lanes[lane] = value;
      } else {
        this.setBlob(lane, blobs[lane]);
      }
    });
  }

  /**
   * The value of a field at a moment between frames.
   * @param {Field} field
   * @param {number} tick
   */
  valueAt(field, tick) {
    const { teleports } = this.row.shape;
    /** @type {Int32Array} */
    let after = this.row.lanes;
    for (const { before, fromTick, toTick } of this.#history) {
      if (tick >= toTick) {
        break;
      }
      if (tick > fromTick && (!teleports || before[teleports.lane] === after[teleports.lane])) {
        const from = field.toNumber(before);
        const way = field.toNumber(after) - from;
        const part = (tick - fromTick) / (toTick - fromTick);
        const turn = Math.abs(way) > 180 ? way - 360 * Math.sign(way) : way;
        return field.type === "angle" ? (from + turn * part + 360) % 360 : from + way * part;
      }
      after = before;
    }
    return field.toNumber(after);
  }
}
