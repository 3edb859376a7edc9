import assert from "node:assert/strict";
import { after, test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import { launchBrowser, open, readReplica, serve } from "./hosting.js";

const GAMES = [
  { game: "creatures", room: "pond", kind: "creature" },
  { game: "outpost", room: "belt", kind: "building" },
];

const browser = await launchBrowser();
after(() => browser.close());

/**
 * Pauses the room, waits until the page's replica equals its world, and returns that. The world is read anew each time,
 * since ticks that were already due still run after a pause.
 */
async function assertConverges(page, game, server) {
  for (let triesLeft = 50; ; triesLeft--) {
    const world = await server.pause();
    await setTimeout(200);
    const replica = JSON.parse(await page.evaluate(readReplica, game));
    if (triesLeft === 0 || isDeepStrictEqual(replica, world)) {
      assert.deepEqual(replica, world);
      return world;
    }
  }
}

/** Runs in the page: whether the map has more colors than an empty one could. */
function showsEntities() {
  const canvas = document.querySelector("#map");
  const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
  return new Set(new Uint32Array(data.buffer)).size > 500;
}

for (const { game, room, kind } of GAMES) {
  test(`the ${game} page draws its room, charts its figures and ends equal to the server`, async (t) => {
    const server = await serve(t, room);
    const { page, errors } = await open(t, browser, server.address);
    await page.getByRole("link", { name: room }).click();
    for (const series of ["writes", "updates sent"]) {
      await page.locator(".chart li", { hasText: series }).getByText(/[1-9]/).waitFor();
    }
    await page.mouse.move(600, 350);
    await page.mouse.wheel(0, 5000);

    const world = await assertConverges(page, game, server);

    assert.ok(Object.keys(world[kind]).length > 500);
    assert.ok(await page.evaluate(showsEntities));
    assert.deepEqual(errors, []);
  });
}

test("a page fits a phone, and says so when its server goes away", async (t) => {
  const server = await serve(t, "one-miner");
  const { page } = await open(t, browser, `${server.address}outpost.html?room=one-miner`, {
    viewport: { width: 360, height: 700 },
  });
  await page.locator("#tally li").first().waitFor();
  await page.locator("#notice").waitFor({ state: "hidden" });
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);

  server.stop();

  await page.getByText(/Reconnecting|Disconnected/).waitFor();
});
