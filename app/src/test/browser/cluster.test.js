import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { createInterface } from "node:readline";
import { after, test } from "node:test";
import { launchBrowser, open } from "./hosting.js";

const PASSWORD = "correct-horse";

const browser = await launchBrowser();
after(() => browser.close());

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** Runs a program until the test ends, and waits for it to print a certain line. */
async function start(t, ready, program, args) {
  const env = { ...process.env, EVENKEEL_CLUSTER_PASSWORD: PASSWORD };
  const child = spawn(program, args.map(String), { env, stdio: ["ignore", "pipe", "ignore"] });
  t.after(() => child.kill("SIGKILL"));
  for await (const line of createInterface(child.stdout)) {
    if (ready.test(line)) {
      return child;
    }
  }
  throw new Error(`${program} ended early`);
}

async function startNode(t, store) {
  const [port, adminPort] = [await freePort(), await freePort()];
  const child = await start(t, /^http:/, "./evenkeel", [
    "serve",
    "--offer=scenarios/one-miner.yaml",
    `--port=${port}`,
    `--admin-port=${adminPort}`,
    `--cluster=redis://127.0.0.1:${store}`,
    `--advertise=ws://127.0.0.1:${port}`,
  ]);
  return { child, host: `127.0.0.1:${port}`, dashboard: `http://127.0.0.1:${adminPort}/` };
}

test("a page follows its rooms from node to node, and the dashboard shows where they are", async (t) => {
  const store = await freePort();
  const options = ["--bind", "127.0.0.1", "--port", store, "--save", "", "--dir", tmpdir(), "--requirepass", PASSWORD];
  await start(t, /Ready to accept/, "redis-server", options);
  const [home, other] = await Promise.all([startNode(t, store), startNode(t, store)]);

  const { page } = await open(t, browser, `http://${home.host}/health`);
  const dialed = new Set();
  page.on("websocket", (socket) => dialed.add(new URL(socket.url()).host));
  await page.evaluate(async () => {
    const { Client } = await import("/evenkeel/index.js");
    globalThis.clients = ["north", "<b>south"].map((room) => new Client(`/games/outpost.one-miner/${room}`));
    await Promise.all(clients.map((client) => new Promise((ready) => client.onReady(ready))));
  });
  assert.deepEqual(dialed, new Set([home.host, other.host]));
  const seats = () => page.evaluate(() => clients.map((client) => client.resumeToken));
  const before = await seats();

  const { page: dashboard } = await open(t, browser, home.dashboard);
  const row = (node, text) => dashboard.locator(`#nodes tr[title="ws://${node.host}"]`, { hasText: text }).waitFor();
  await row(home, /This node1.*th \(1\)/);
  await row(other, /Up1.*th \(1\)/);

  other.child.kill("SIGTERM");
  await row(other, "Down");
  await row(home, /This node2.*<b>south \(1\)/);
  await page.evaluate(() => Promise.all(clients.map((client) => new Promise((next) => client.onFrame(next)))));
  assert.deepEqual(await seats(), before);
});
