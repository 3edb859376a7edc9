import { byId, showLegend } from "../dom.js";
import { teamColor } from "./board.js";

/** @import { Entity } from "/evenkeel/index.js" */
/** @import { Board } from "./board.js" */

/**
 * Keeps a list of the teams: by score in a match, and with their minerals in a plain field.
 * @param {Board} board
 */
export function showScores(board) {
  let shown = "";
  board.watch(() => {
    const rows = board.match ? standings(board) : board.teams.map((team) => row(team, "minerals"));
    if (JSON.stringify(rows) !== shown) {
      shown = JSON.stringify(rows);
      showLegend(byId("tally"), rows);
    }
  });
}

/**
 * A row for each team, the winner or the leader first.
 * @param {Board} board
 */
export function standings({ teams, match }) {
  /** @type {(team: Entity) => number} */
  const tier = (team) => Number(team.get("alive")) + Number(team.get("slot") === match?.get("winner"));
  return teams
    .toSorted((a, b) => tier(b) - tier(a) || b.get("score") - a.get("score"))
    .map((team) => ({
      ...row(team, "score"),
      classes: [team.isMine && "you", team.get("bot") && "bot", !team.get("alive") && "out"].filter(Boolean).join(" "),
    }));
}

/** @type {(team: Entity, field: string) => { name: string, color: string, value: string }} */
const row = (team, field) => ({
  name: team.get("name"),
  color: teamColor(team),
  value: team.get(field).toLocaleString("en"),
});
