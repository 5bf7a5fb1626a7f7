/** A shape or a projectile's flight from above, to scale, and where the bodies were. */

import type { JSX } from "preact";
import { describe, outline, reach } from "../draw/HitShape.tsx";
import { roundStep } from "../draw/scale.ts";
import { figure } from "../words.ts";
import type { Drawing } from "./types.ts";

const HALF = 100;
const MARGIN = 1.15;

/** `up` is 1 if z runs up the page, as on the zone's map. */
export function Scene({ drawing, up }: { drawing: Drawing; up: number }): JSX.Element {
  const { x, z, yaw, end, bodies } = drawing;
  // The place already includes the shape's offset.
  const shape = drawing.shape && { ...drawing.shape, offset: 0 };
  const own = shape ? reach(shape) : 0;
  const xs = [x - own, x + own, end?.[0] ?? x, ...bodies.map((body) => body.x)];
  const zs = [z - own, z + own, end?.[1] ?? z, ...bodies.map((body) => body.z)];
  const middle = (values: number[]) => (Math.min(...values) + Math.max(...values)) / 2;
  const [midX, midZ] = [middle(xs), middle(zs)];
  const metres = Math.max(1, Math.max(...xs) - midX, Math.max(...zs) - midZ) * MARGIN;
  const scale = HALF / metres;
  const at = (east: number, north: number) =>
    `${(east - midX) * scale} ${(midZ - north) * up * scale}`;
  const step = roundStep(metres / 5);
  const lines = Array.from({ length: 11 }, (_, index) => (index - 5) * step * scale);
  const what = shape ? describe(shape) : "the line from the launch to the end of the flight";
  return (
    <figure class="shape scene">
      <svg
        viewBox={`${-HALF} ${-HALF} ${2 * HALF} ${2 * HALF}`}
        role="img"
        aria-label={`From above: ${what}`}
      >
        <path
          class="grid"
          d={lines.map((each) => `M${each} ${-HALF}V${HALF}M${-HALF} ${each}H${HALF}`).join("")}
        />
        {end && <path class="flight" d={`M${at(x, z)}L${at(...end)}`} />}
        <g transform={`translate(${at(x, z)}) scale(1 ${up}) rotate(${yaw})`}>
          {shape && <path class="covered" d={outline(shape, scale)} />}
          <path class="facing" d="M-4 3h8l-4-9z" />
        </g>
        {bodies.map((body, index) => (
          <g
            key={index}
            class={`spot ${body.reached ? "good" : "bad"}`}
            transform={`translate(${at(body.x, body.z)})`}
          >
            <title>{`${body.name}: ${body.verdict}`}</title>
            <circle r="5.5" />
            <text dy="2.6">{index + 1}</text>
          </g>
        ))}
      </svg>
      <figcaption>
        <ol aria-label="Bodies">
          {bodies.map((body, index) => (
            <li key={index}>
              {body.name}{" "}
              <span class={`badge ${body.reached ? "good" : "bad"}`}>{body.verdict}</span>
            </li>
          ))}
        </ol>
        <span>
          A square is {figure(step)} m. Each dot is a body's centre
          {end && ", when the projectile came closest"}.
        </span>
      </figcaption>
    </figure>
  );
}
