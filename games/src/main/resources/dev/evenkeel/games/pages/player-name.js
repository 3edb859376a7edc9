const KEY = "evenkeel name";

/** The name last given in the lobby, or nothing. */
export const playerName = () => localStorage.getItem(KEY) ?? "";

/** @param {string} name */
export const keepPlayerName = (name) => localStorage.setItem(KEY, name.trim());
