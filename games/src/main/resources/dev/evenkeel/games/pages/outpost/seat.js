import { byId } from "../dom.js";
import { joinRoom } from "../room.js";

/** Session storage outlives a reload, but each tab has its own, and so its own seat. */
const KEY = `evenkeel seat ${location.search}`;

/** Joins the room, in the seat that this tab had before a reload if that is still waiting. */
export function takeSeat() {
  const resumeToken = sessionStorage.getItem(KEY) ?? "";
  const client = joinRoom({ resumeToken });
  const leave = byId("leave");
  const startOver = () => {
    sessionStorage.removeItem(KEY);
    location.reload();
  };
  client.onStatus((status) => {
    if (status === "connected") {
      sessionStorage.setItem(KEY, client.resumeToken);
    } else if (status === "closed" && resumeToken && !client.isReady) {
      startOver();
    }
    byId("rejoin").hidden = status !== "closed";
  });
  byId("rejoin").addEventListener("click", () => location.reload());
  leave.addEventListener("click", () => {
    sessionStorage.removeItem(KEY);
    client.close();
  });
  return client;
}
