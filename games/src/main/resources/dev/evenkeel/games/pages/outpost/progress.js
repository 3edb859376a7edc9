import { byId, showLegend, showText } from "../dom.js";
import { standings } from "./scores.js";

/** @import { Entity } from "/evenkeel/index.js" */
/** @import { Board, Rules } from "./board.js" */

/**
 * Shows where the match stands: the wait for players, the wave and the time to the next, or the result.
 * @param {Board} board
 * @param {Rules} rules
 */
export function showProgress(board, rules) {
  for (const id of ["start", "restart", "again"]) {
    byId(id).addEventListener("click", () => board.client.send("start"));
  }
  board.watch(() => {
    const { match, phase, teams } = board;
    byId("wave").hidden = !match || phase === "over";
    byId("start").hidden = phase !== "waiting";
    byId("restart").hidden = phase !== "playing" || teams.some((team) => team.get("alive") && !team.get("bot"));
    byId("result").hidden = phase !== "over";
    if (match && phase === "over") {
      showResult(board, match);
    } else if (match) {
      showWave(match, rules.waves);
    }
  });
}

/**
 * @param {Entity} match
 * @param {number} waves
 */
function showWave(match, waves) {
  const [wave, raiders] = [match.get("wave"), match.get("raiders")];
  if (match.get("phase") === "waiting") {
    showText("headline", `Starts in ${clock(match)}`);
    showText("detail", "Others can still join");
  } else if (wave === 0) {
    showText("headline", `First wave in ${clock(match)}`);
    showText("detail", `Outlast ${waves} waves of raiders`);
  } else {
    const swarm = `${raiders.toLocaleString("en")} ${raiders === 1 ? "raider" : "raiders"}`;
    showText("headline", `Wave ${wave} of ${waves}`);
    showText("detail", `${swarm} · ${wave < waves ? "next" : "ends"}\u00a0in\u00a0${clock(match)}`);
  }
}

/**
 * @param {Board} board
 * @param {Entity} match
 */
function showResult(board, match) {
  const rows = standings(board);
  const standing = board.teams.filter((team) => team.get("alive")).length;
  const how = standing === 1 ? "The last base standing in" : "The best score after";
  showText("verdict", board.team?.get("slot") === match.get("winner") ? "You win!" : `${rows[0]?.name} wins`);
  showText("summary", `${how} wave ${match.get("wave")}`);
  showText("rematch", `The next match opens in ${clock(match)}`);
  showLegend(byId("standings"), rows);
}

/** @param {Entity} match */
function clock(match) {
  const seconds = match.get("countdown");
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}
