import { byId, showText } from "../dom.js";
import { isIdleMiner, typeOf } from "./board.js";

/** @import { Alarms } from "./alarms.js" */
/** @import { Board } from "./board.js" */
/** @import { Menu } from "./menu.js" */
/** @typedef {{ board: Board, menu: Menu, alarms: Alarms }} Parts */

const REFUSAL_MILLIS = 4000;
const REFRESH_MILLIS = 100;
const TOOL_ADVICE = {
  miner: "Place miners inside your border and a golden ring.",
  turret: "Place turrets inside your border. Each building pushes it outward.",
  sell: "Choose a miner or a turret to sell. Idle miners have a ring.",
};

/**
 * Keeps a line above the menu saying what matters most now, and shows why an order was refused.
 * @param {Parts} parts
 */
export function showAdvice(parts) {
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;
  parts.board.client.onRefused((_, reason) => {
    byId("refusal").textContent = reason;
    clearTimeout(timer);
    timer = setTimeout(() => showText("refusal", ""), REFUSAL_MILLIS);
  });
  setInterval(() => showText("advice", advise(parts)), REFRESH_MILLIS);
}

/** @param {Parts} parts */
function advise({ board, menu, alarms }) {
  if (!board.base || !board.isInPlay) {
    return board.phase === "playing" ? "Your base has fallen. You can watch the others until the next match." : "";
  }
  if (board.phase === "waiting") {
    return "Mine asteroids, and guard your base with turrets. The last base standing wins.";
  }
  const has = new Set(board.own.map(typeOf));
  const idle = board.own.filter(isIdleMiner).length;
  if (alarms.underAttack.includes(board.base)) {
    return "Your base is under attack! If it falls, you are out.";
  }
  if (menu.tool) {
    return TOOL_ADVICE[menu.tool];
  }
  if (board.asteroids.length === 0) {
    return "No asteroids are in sight. Build outward to find more, and sell what you can spare.";
  }
  if (!has.has("miner")) {
    return "Choose Miner, and place it near an asteroid to earn minerals.";
  }
  if (!has.has("turret")) {
    return "Raiders are coming. Build turrets to guard your base and your miners.";
  }
  const dry = idle === 1 ? "A miner has run dry. Sell it" : `${idle} miners have run dry. Sell them`;
  return idle > 0 ? `${dry}, and build toward new asteroids.` : "";
}
