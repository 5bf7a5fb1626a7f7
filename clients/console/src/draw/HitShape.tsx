/** A hit shape from above, to scale, with the facing up the page. */

import type { JSX } from "preact";
import { asNumber, equal, type JsonObject } from "../json.ts";
import { figure } from "../words.ts";
import type { Footprint } from "./phases.ts";
import { roundStep } from "./scale.ts";

const HALF = 100;
const BODY_RADIUS = 0.5;

const size = (shape: JsonObject, name: string) => Math.max(0, asNumber(shape[name]));

export function reach(shape: JsonObject): number {
  const own =
    shape.kind === "box"
      ? Math.max(size(shape, "length"), size(shape, "width") / 2)
      : size(shape, "radius");
  return own + size(shape, "offset");
}

/** From the origin, facing up the page. */
export function outline(shape: JsonObject, scale: number): string {
  const y = -size(shape, "offset") * scale;
  if (shape.kind === "box") {
    const width = size(shape, "width") * scale;
    return `M${-width / 2} ${y}v${-size(shape, "length") * scale}h${width}V${y}z`;
  }
  const r = size(shape, "radius") * scale;
  const angle = shape.kind === "sector" ? size(shape, "angle") : 360;
  if (angle >= 360) return `M0 ${y - r}a${r} ${r} 0 1 0 0 ${2 * r}a${r} ${r} 0 1 0 0 ${-2 * r}z`;
  const half = (angle * Math.PI) / 360;
  const [dx, dy] = [r * Math.sin(half), r * Math.cos(half)];
  return `M0 ${y}l${-dx} ${-dy}a${r} ${r} 0 ${angle > 180 ? 1 : 0} 1 ${2 * dx} 0z`;
}

export function describe(shape: JsonObject): string {
  const [radius, angle, length, width, offset] = [
    "radius",
    "angle",
    "length",
    "width",
    "offset",
  ].map((name) => figure(size(shape, name)));
  const ahead = size(shape, "offset") ? `, ${offset} m ahead` : "";
  if (shape.kind === "box") return `box ${length} × ${width} m${ahead}`;
  return shape.kind === "sector"
    ? `sector ${radius} m, ${angle}°${ahead}`
    : `circle ${radius} m${ahead}`;
}

export function HitShape({ print, live }: { print: Footprint; live?: Footprint }): JSX.Element {
  const ghost = live && !equal(live.shape, print.shape) ? live.shape : null;
  const metres = Math.max(1, reach(print.shape), ghost ? reach(ghost) : 0) * 1.15;
  const scale = HALF / metres;
  const step = roundStep(metres / 5);
  const lines = Array.from({ length: 11 }, (_, index) => (index - 5) * step * scale);
  const body = Math.max(2, BODY_RADIUS * scale);
  return (
    <figure class="shape">
      <svg
        viewBox={`${-HALF} ${-HALF} ${2 * HALF} ${2 * HALF}`}
        role="img"
        aria-label={`Hit shape: ${describe(print.shape)}`}
      >
        <path
          class="grid"
          d={lines.map((at) => `M${at} ${-HALF}V${HALF}M${-HALF} ${at}H${HALF}`).join("")}
        />
        <path class="covered" d={outline(print.shape, scale)} />
        {ghost && <path class="ghost" d={outline(ghost, scale)} />}
        <circle class="body" r={body} />
        <path class="facing" d={`M-4 ${-body - 2}h8l-4-6z`} />
      </svg>
      <figcaption>
        <strong>{describe(print.shape)}</strong>
        <span>
          {print.name}, at the {print.anchor}
        </span>
        {ghost && <span>Dashed: live, {describe(ghost)}</span>}
        <span>A square is {figure(step)} m</span>
      </figcaption>
    </figure>
  );
}
