import { Chart } from "./chart.js";

/** @import { Client } from "/evenkeel/index.js" */

/**
 * The room's running totals, with the time of their arrival.
 * @typedef {Record<"millis" | "tick" | "total_tick_nanos" | "last_tick_nanos" | "writes" | "updates_sent" | "clients",
 *   number>} Figures
 */

const POLL_MILLIS = 400;

/**
 * Charts what a room costs, for as long as the client is open.
 * @param {Client} client
 * @param {HTMLElement} parent
 */
export async function chartFigures(client, parent) {
  const time = new Chart(parent, "Tick time", " ms", [
    { name: "latest", color: "#a78bfa" },
    { name: "mean", color: "#5eead4" },
  ]);
  const traffic = new Chart(parent, "Traffic for one client", "/s", [
    { name: "writes", color: "#fbbf24" },
    { name: "updates sent", color: "#5eead4" },
  ]);
  /** @type {Figures | undefined} */
  let before;
  while (client.status !== "closed") {
    // A request fails while the link is down, which the notice already says.
    const answer = await client.request("figures").catch(() => undefined);
    /** @type {Figures | undefined} */
    const now = answer && { ...JSON.parse(answer), millis: performance.now() };
    if (before && now) {
      const seconds = (now.millis - before.millis) / 1000;
      const meanNanos = (now.total_tick_nanos - before.total_tick_nanos) / Math.max(1, now.tick - before.tick);
      const updates = (now.updates_sent - before.updates_sent) / Math.max(1, now.clients);
      time.add([now.last_tick_nanos / 1e6, meanNanos / 1e6]);
      traffic.add([(now.writes - before.writes) / seconds, updates / seconds]);
    }
    before = now;
    await new Promise((resolve) => setTimeout(resolve, POLL_MILLIS));
  }
}
