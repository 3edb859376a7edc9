/** Bytes that do not follow the wire format, or values in them that the schema does not allow. */
export class ProtocolError extends Error {
  name = "ProtocolError";
}

/**
 * @param {number} value
 * @param {number} most
 * @param {string} what
 */
export function atMost(value, most, what) {
  if (value > most) {
    throw new ProtocolError(`${what} must be at most ${most}, but was ${value}`);
  }
  return value;
}
