import { byId } from "./dom.js";
import { chartFigures } from "./figures.js";
import { Board } from "./outpost/board.js";
import { watchField } from "./outpost/field.js";
import { playMatch } from "./outpost/match.js";
import { showScores } from "./outpost/scores.js";
import { takeSeat } from "./outpost/seat.js";
import { ask } from "./requests.js";

/** @import { Field, Rules } from "./outpost/board.js" */

export const client = takeSeat();
export const board = new Board(client);
showScores(board);
// The charts ask for figures a few times a second, which a narrow link should not pay for unless they are wanted.
byId("costs").addEventListener("toggle", () => chartFigures(client, byId("charts"), true), { once: true });

/** @type {Field | Rules} */
const map = await ask(client, "map");
export const camera = "types" in map ? playMatch(board, map) : watchField(board, map);
