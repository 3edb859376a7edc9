/** @import { Client } from "/evenkeel/index.js" */

const WORDS = { connecting: "Connecting…", connected: "", reconnecting: "Reconnecting…", closed: "Disconnected." };

/**
 * Keeps an element saying why the client is not connected, and empty while it is.
 * @param {Client} client
 * @param {HTMLElement} notice
 */
export function showConnection(client, notice) {
  const show = () => {
    notice.textContent = `${WORDS[client.status]} ${client.reason}`.trim();
  };
  client.onStatus(show);
  show();
}
