import { control } from "../dom.js";
import { drawGround } from "../ground.js";
import { drawRoom } from "../room.js";
import { Asteroids } from "./asteroids.js";
import { Beams } from "./beams.js";
import { Buildings } from "./buildings.js";

/** @import { Board, Field } from "./board.js" */

/**
 * Shows a plain mining field, which everyone watches whole, and gives the camera.
 * @param {Board} board
 * @param {Field} map
 */
export function watchField(board, map) {
  const layers = [new Beams(board), new Asteroids(board), new Buildings(board)];
  control("costs", HTMLDetailsElement).open = true;
  return drawRoom(board.client, map, (pen, camera) => {
    drawGround(pen, map, "#0b0f22", 1 / camera.scale);
    for (const layer of layers) {
      layer.draw(pen, camera);
    }
  });
}
