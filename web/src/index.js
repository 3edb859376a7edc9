export { Client } from "./client.js";
export { Entity } from "./entity.js";

/** @typedef {import("./client.js").Options} Options */
/** @typedef {import("./commands.js").Command} Command */
/** @typedef {import("./entity-state.js").Removal} Removal */
/** @typedef {import("./row.js").Values} Values */
/** @typedef {import("./schema.js").Schema} Schema */
/** @typedef {import("./session.js").Status} Status */
