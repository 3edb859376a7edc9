/** @import { Client } from "/evenkeel/index.js" */

const RETRY_MILLIS = 100;

/**
 * Makes a request until it is answered, and gives the answer's JSON. It stays pending if the client closes first.
 * @param {Client} client
 * @param {string} name
 * @returns {Promise<any>}
 */
export function ask(client, name) {
  return new Promise((resolve) => {
    const stop = poll(client, name, RETRY_MILLIS, (answer) => {
      stop();
      resolve(answer);
    });
  });
}

/**
 * Repeats a request, one at a time, until the client closes or the returned function is called.
 * @param {Client} client
 * @param {string} name
 * @param {number} restMillis the time from an answer to the next request
 * @param {(answer: any) => void} use takes the JSON of each answer
 */
export function poll(client, name, restMillis, use, body = "") {
  let wanted = true;
  (async () => {
    while (wanted && client.status !== "closed") {
      // A request fails while the link is down, which the notice already says.
      const answer = await client.request(name, body).catch(() => undefined);
      if (wanted && answer !== undefined) {
        use(JSON.parse(answer));
      }
      await new Promise((resolve) => setTimeout(resolve, restMillis));
    }
  })();
  return () => {
    wanted = false;
  };
}
