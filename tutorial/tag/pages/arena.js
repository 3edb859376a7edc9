import { Client } from "/evenkeel/index.js";
import { drawDisc, onArrowKeys, pen, RADIUS, SIZE, SPEED } from "./stage.js";

/** @import { Entity } from "/evenkeel/index.js" */

const client = new Client("/rooms/arena", { ticket: new URLSearchParams(location.search).get("name") ?? "" });
client.onStatus((status) => status === "closed" && document.querySelector("p")?.replaceChildren(client.reason));
onArrowKeys((direction) => client.send("steer", direction));

/** @param {Entity} runner */
function predict(runner) {
  const me = { x: runner.get("x"), y: runner.get("y"), dx: runner.get("dx"), dy: runner.get("dy") };
  const stride = SPEED / client.tickRate;
  const walls = client.entities("wall");
  const others = client.entities("runner").filter((other) => other !== runner);
  client.predict(
    ({ values }) => Object.assign(me, values),
    () => {
      me.x += me.dx * stride;
      me.y += me.dy * stride;
      for (const other of others) keepAway(me, other, 2 * RADIUS);
      for (const wall of walls) keepAway(me, nearestPoint(wall, me), RADIUS);
    },
  );
  return me;
}

/** @typedef {{ x: number, y: number }} Point */

/** @type {(wall: Entity, to: Point) => Point} */
const nearestPoint = (wall, to) => ({
  x: Math.max(wall.x - wall.get("width") / 2, Math.min(to.x, wall.x + wall.get("width") / 2)),
  y: Math.max(wall.y - wall.get("height") / 2, Math.min(to.y, wall.y + wall.get("height") / 2)),
});

/** @type {(me: Point, from: Point, distance: number) => void} */
const keepAway = (me, { x, y }, distance) => {
  const gap = Math.hypot(me.x - x, me.y - y);
  if (gap > 0 && gap < distance) {
    me.x = x + ((me.x - x) * distance) / gap;
    me.y = y + ((me.y - y) * distance) / gap;
  }
};

pen.font = "0.5px sans-serif";
pen.textAlign = "center";
requestAnimationFrame(function draw() {
  client.update();
  pen.clearRect(0, 0, SIZE, SIZE);
  pen.fillStyle = "slategray";
  for (const wall of client.entities("wall")) {
    const [width, height] = [wall.get("width"), wall.get("height")];
    pen.fillRect(wall.x - width / 2, wall.y - height / 2, width, height);
  }
  for (const runner of client.entities("runner")) {
    const at = runner.isMine ? predict(runner) : runner;
    if (runner.get("it")) drawDisc(at, 1.3 * RADIUS, "crimson");
    drawDisc(at, RADIUS, runner.get("color"));
    pen.fillText(runner.get("name"), at.x, at.y - 1.6 * RADIUS);
  }
  requestAnimationFrame(draw);
});
