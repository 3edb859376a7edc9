import { Client } from "/evenkeel/index.js";
import { drawDisc, onArrowKeys, pen, RADIUS, SIZE, SPEED } from "./stage.js";

const client = new Client("/rooms/field");
onArrowKeys((direction) => client.send("steer", direction));

/** @param {import("/evenkeel/index.js").Entity} runner */
function predict(runner) {
  const me = { x: runner.get("x"), y: runner.get("y"), dx: runner.get("dx"), dy: runner.get("dy") };
  const stride = SPEED / client.tickRate;
  client.predict(
    ({ values }) => Object.assign(me, values),
    () => {
      me.x = Math.max(RADIUS, Math.min(me.x + me.dx * stride, SIZE - RADIUS));
      me.y = Math.max(RADIUS, Math.min(me.y + me.dy * stride, SIZE - RADIUS));
    },
  );
  return me;
}

requestAnimationFrame(function draw() {
  client.update();
  pen.clearRect(0, 0, SIZE, SIZE);
  for (const runner of client.entities("runner")) {
    drawDisc(runner.isMine ? predict(runner) : runner, RADIUS, runner.get("it") ? "crimson" : "steelblue");
  }
  requestAnimationFrame(draw);
});
