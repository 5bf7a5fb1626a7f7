/** The debug layer: the grid, the radii, who is predicted, and each correction. */

import { clamp, oval, type Pen } from "../art/paint.ts";
import { TILT } from "../art/solids.ts";
import type { Actor } from "../game/actors.ts";
import type { Scene } from "../game/scene.ts";
import type { Camera } from "./camera.ts";
import { write } from "./labels.ts";

export const DEBUG_COLOURS = {
  predicted: "#4dffb0",
  blending: "#ffe14d",
  interpolated: "#59a8ff",
  server: "#ffffff",
  correction: "#ff5ce1",
};
const GRID_METRES = 2;
const GRID_LABEL_EVERY = 5;

export function timeOf({ blend }: Actor): "predicted" | "blending" | "interpolated" {
  return blend >= 1 ? "predicted" : blend > 0 ? "blending" : "interpolated";
}

export function drawDebug(pen: Pen, camera: Camera, scene: Scene, shown: Actor[]): void {
  const { mirror } = scene.game;
  const { zoneInfo } = scene;
  const { scale, density } = camera;
  drawGrid(pen, camera, mirror.map?.tileSize ?? GRID_METRES);

  const [x, y] = [camera.x(mirror.self.x), camera.y(mirror.self.z)];
  for (const [name, radius, colour] of [
    ["predict", zoneInfo.predictInRadius, DEBUG_COLOURS.predicted],
    ["release", zoneInfo.predictOutRadius, DEBUG_COLOURS.blending],
    ["view", zoneInfo.viewRadius, DEBUG_COLOURS.interpolated],
  ] as const) {
    oval(pen, x, y, radius * scale, radius * scale * TILT);
    pen.strokeStyle = colour;
    pen.lineWidth = 1.5 * density;
    pen.stroke();
    const [right, down] = [radius * scale * 0.9, radius * scale * TILT * 0.436];
    write(pen, `${name} ${radius} m`, x + right, y + down, 12 * density, colour);
  }

  pen.lineWidth = 2 * density;
  pen.fillStyle = DEBUG_COLOURS.server;
  for (const actor of shown) {
    const told = actor.side === "self" ? mirror.self : mirror.entities.get(actor.id);
    if (!told || told.dead) continue;
    const radius = (told.radius + 0.1) * scale;
    const [toldX, toldY] = [camera.x(told.x), camera.y(told.z)];
    oval(pen, actor.screenX, actor.screenY, radius, radius * TILT);
    pen.moveTo(actor.screenX, actor.screenY);
    pen.lineTo(toldX, toldY);
    pen.strokeStyle = DEBUG_COLOURS[actor.side === "self" ? "predicted" : timeOf(actor)];
    pen.stroke();
    pen.fillRect(toldX - 2 * density, toldY - 2 * density, 4 * density, 4 * density);
  }

  for (const { x, z, by, distance, bornAt, lifeMs } of scene.corrections.items) {
    pen.globalAlpha = clamp(2 - (2 * (scene.now - bornAt)) / lifeMs);
    oval(pen, camera.x(x), camera.y(z), 3 * density, 3 * density);
    pen.moveTo(camera.x(x), camera.y(z));
    pen.lineTo(camera.x(x + by.x), camera.y(z + by.z));
    pen.strokeStyle = DEBUG_COLOURS.correction;
    pen.lineWidth = 2 * density;
    pen.stroke();
    const text = `${Math.round(distance * 100)} cm`;
    write(
      pen,
      text,
      camera.x(x),
      camera.y(z) + 16 * density,
      11 * density,
      DEBUG_COLOURS.correction,
    );
  }
  pen.globalAlpha = 1;
}

function drawGrid(pen: Pen, camera: Camera, step: number): void {
  const [low, high] = [camera.ground(0, camera.height), camera.ground(camera.width, 0)];
  const style = (line: number): string => (line % GRID_LABEL_EVERY ? "#ffffff1c" : "#ffffff50");
  for (let line = Math.ceil(low.x / step); line * step < high.x; line++) {
    pen.fillStyle = style(line);
    pen.fillRect(Math.round(camera.x(line * step)), 0, 1, camera.height);
  }
  for (let line = Math.ceil(low.z / step); line * step < high.z; line++) {
    pen.fillStyle = style(line);
    pen.fillRect(0, Math.round(camera.y(line * step)), camera.width, 1);
  }
}
