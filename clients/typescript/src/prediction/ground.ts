/** Bodies against the zone's walls and edges: the twin of the server's movement kernels. */

import type { MotionStarted } from "../generated/events.ts";
import type { ZoneInfo } from "../generated/messages.ts";
import { clamp, RADIANS_PER_DEGREE } from "../maths.ts";
import type { Tiles } from "../tiles.ts";

export interface Place {
  x: number;
  z: number;
}

const SKIN = 0.001;
const STEADY = [0, 1];

/** Move `body` along x and then along z, sliding on walls, inside the zone. `slack` narrows it. */
export function slide(
  zone: Pick<ZoneInfo, "width" | "depth">,
  tiles: Tiles | undefined,
  body: Place,
  dx: number,
  dz: number,
  radius: number,
  slack = 0,
): void {
  const endX = clamp(body.x + dx, 0, zone.width);
  const endZ = clamp(body.z + dz, 0, zone.depth);
  const half = tiles ? clamp(radius, 0.1, 0.45 * tiles.tileSize) - slack : 0;
  body.x = tiles ? slideAlong(tiles, body.x, body.z, endX, half, true) : endX;
  body.z = tiles ? slideAlong(tiles, body.z, body.x, endZ, half, false) : endZ;
}

function slideAlong(
  tiles: Tiles,
  along: number,
  across: number,
  end: number,
  half: number,
  onX: boolean,
): number {
  const size = tiles.tileSize;
  const sign = end > along ? 1 : -1;
  const first = Math.floor((along + sign * half) / size);
  const last = Math.floor((end + sign * half) / size);
  const lastSide = Math.floor((across + half) / size);
  for (let line = first + sign; (last - line) * sign >= 0; line += sign) {
    for (let side = Math.floor((across - half) / size); side <= lastSide; side++) {
      if ((onX ? tiles.wallHeight(line, side) : tiles.wallHeight(side, line)) > 0) {
        return (sign > 0 ? line : line + 1) * size - sign * (half + SKIN);
      }
    }
  }
  return end;
}

/** A dash or a throw. Set `endsAtMs` to stop it early. */
export class Motion {
  endsAtMs: number;
  readonly #path: MotionStarted;

  constructor(path: MotionStarted) {
    this.#path = path;
    this.endsAtMs = path.timeMs + path.durationMs;
  }

  /** Put `body` where the motion has it at a time. */
  carry(body: Place, timeMs: number): void {
    const path = this.#path;
    const curve = path.curve.length ? path.curve : STEADY;
    const along = this.#share(timeMs) * (curve.length - 1);
    const index = Math.min(Math.floor(along), curve.length - 2);
    const covered = curve[index]! + (curve[index + 1]! - curve[index]!) * (along - index);
    const gone = Math.min(covered * path.distance, path.reach);
    body.x = path.x + Math.sin(path.yaw * RADIANS_PER_DEGREE) * gone;
    body.z = path.z + Math.cos(path.yaw * RADIANS_PER_DEGREE) * gone;
  }

  height(timeMs: number): number {
    const share = this.#share(timeMs);
    return timeMs < this.endsAtMs ? 4 * this.#path.height * share * (1 - share) : 0;
  }

  #share(timeMs: number): number {
    const { timeMs: startsAtMs, durationMs } = this.#path;
    return durationMs ? Math.max(Math.min(timeMs, this.endsAtMs) - startsAtMs, 0) / durationMs : 1;
  }
}
