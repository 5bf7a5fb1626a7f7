/** A figure is a few balls, rods and plates in space, drawn once for each way that it can face. */

import { halo, INK, oval, type Pen, RADIANS, scratch, shade } from "./paint.ts";

/** On the screen, a metre north is TILT times a metre east, and a metre up is RISE times. */
export const TILT = 0.74;
export const RISE = 0.86;
/** Figures are seen from lower than the ground is, or they would be all hats and shoulders. */
const FIGURE_TILT = 0.42;

/** To the figure's right, up, and ahead. */
export type Spot = readonly [number, number, number];

export interface Solid {
  kind: "ball" | "rod" | "plate" | "glow";
  spots: Spot[];
  radius: number;
  colour: string;
}

/** `stride` swings between -1 and 1. `swing` is -1 when wound up, and 1 as the blow lands. */
export interface Pose {
  stride: number;
  swing: number;
  casting: boolean;
}

export type Figure = (pose: Pose) => Solid[];

/** A picture, and where in it the figure's feet are. */
export interface Sprite {
  image: ImageBitmap;
  x: number;
  y: number;
}

export function ball(at: Spot, radius: number, colour: string): Solid {
  return { kind: "ball", spots: [at], radius, colour };
}

export function rod(from: Spot, to: Spot, radius: number, colour: string): Solid {
  return { kind: "rod", spots: [from, to], radius, colour };
}

export function plate(colour: string, ...spots: Spot[]): Solid {
  return { kind: "plate", spots, radius: 0.025, colour };
}

export function glow(at: Spot, radius: number, colour: string): Solid {
  return { kind: "glow", spots: [at], radius, colour };
}

export function along(from: Spot, way: Spot, by = 1): Spot {
  return [from[0] + way[0] * by, from[1] + way[1] * by, from[2] + way[2] * by];
}

/** The solids of the right side (1) and of the left (-1). */
export function both(side: (sign: number) => Solid[]): Solid[] {
  return [...side(1), ...side(-1)];
}

/** A ring of plates that narrows to a point, or to a smaller ring. */
export function cone(base: Spot, radius: number, tip: Spot, colour: string, top = 0): Solid[] {
  const rim = (at: Spot, size: number, step: number): Spot =>
    along(at, [Math.sin((step * Math.PI) / 4), 0, Math.cos((step * Math.PI) / 4)], size);
  return Array.from({ length: 8 }, (_, step) =>
    plate(
      shade(colour, step % 2 ? -0.12 : 0.03),
      rim(base, radius, step),
      rim(base, radius, step + 1),
      rim(tip, top, step + 1),
      rim(tip, top, step),
    ),
  );
}

interface Flat extends Solid {
  points: [number, number][];
  depth: number;
}

/** `scale` is pixels to a unit of the figure, and `shadow` a radius in those units. */
export function bake(solids: Solid[], yaw: number, scale: number, shadow: number): Sprite {
  const flats = solids.map((solid) => flatten(solid, yaw, scale)).sort((a, b) => b.depth - a.depth);
  const outline = Math.max(1, Math.min(scale * 0.045, 3));
  const spread = shadow * scale;
  let [left, right, top, bottom] = [-spread, spread, -spread * TILT, spread * TILT];
  for (const { points, radius } of flats) {
    for (const [x, y] of points) {
      const reach = radius + outline + 1;
      [left, right] = [Math.min(left, x - reach), Math.max(right, x + reach)];
      [top, bottom] = [Math.min(top, y - reach), Math.max(bottom, y + reach)];
    }
  }
  const [x, y] = [Math.ceil(-left), Math.ceil(-top)];
  const pen = scratch(x + right, y + bottom);
  pen.translate(x, y);
  pen.lineCap = pen.lineJoin = "round";
  pen.fillStyle = "#0a081448";
  oval(pen, 0, 0, spread, spread * TILT * 0.8);
  pen.fill();
  for (const flat of flats) if (flat.kind !== "glow") trace(pen, flat, flat.radius + outline, INK);
  for (const flat of flats) paint(pen, flat);
  return { image: pen.canvas.transferToImageBitmap(), x, y };
}

function flatten(solid: Solid, yaw: number, scale: number): Flat {
  const [sin, cos] = [Math.sin(yaw * RADIANS), Math.cos(yaw * RADIANS)];
  let depth = 0;
  const points = solid.spots.map(([right, up, ahead]): [number, number] => {
    const north = ahead * cos - right * sin;
    depth += (north - up * 0.3) / solid.spots.length;
    return [(right * cos + ahead * sin) * scale, -(north * FIGURE_TILT + up * RISE) * scale];
  });
  return { ...solid, radius: solid.radius * scale, points, depth };
}

function trace(pen: Pen, flat: Flat, radius: number, colour: string, shift = 0): void {
  pen.beginPath();
  for (const [x, y] of flat.points) pen.lineTo(x + shift, y + shift);
  // A path of one point is not stroked, so a ball is a very short rod.
  const [x = 0, y = 0] = flat.points[0] ?? [];
  if (flat.kind !== "rod") pen.lineTo(x + shift + 0.01, y + shift);
  pen.fillStyle = pen.strokeStyle = colour;
  pen.lineWidth = 2 * radius;
  if (flat.kind === "plate") pen.fill();
  pen.stroke();
}

function paint(pen: Pen, flat: Flat): void {
  const { kind, radius, colour } = flat;
  if (kind === "glow") {
    const [x = 0, y = 0] = flat.points[0] ?? [];
    halo(pen, x, y, radius, colour);
    trace(pen, flat, radius * 0.2, shade(colour, 0.7));
  } else if (kind === "plate") {
    trace(pen, flat, radius, colour);
  } else {
    trace(pen, flat, radius, shade(colour, -0.36));
    trace(pen, flat, radius * 0.8, colour, -radius * 0.12);
    trace(pen, flat, radius * 0.32, shade(colour, 0.24), -radius * 0.34);
  }
}
