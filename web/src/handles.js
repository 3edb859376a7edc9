// A handle packs, from the top, 8 bits of kind, 22 of slot and 23 of generation. 0 is no entity.

export const GENERATIONS = 2 ** 23;
export const SLOTS = 2 ** 22;

/**
 * @param {number} kind
 * @param {number} slot
 * @param {number} generation
 */
export const handleOf = (kind, slot, generation) => (kind * SLOTS + slot) * GENERATIONS + generation;

/** @param {number} handle */
export const kindOf = (handle) => Math.floor(handle / (SLOTS * GENERATIONS));
