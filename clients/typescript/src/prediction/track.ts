/** One other entity's recent places, and where they put it at a time. Drawing allocates nothing. */

import { length, turnBetween, wrapDegrees } from "../maths.ts";
import type { EntityState } from "../mirror.ts";
import type { Pose } from "../view.ts";
import { type Motion, slide } from "./ground.ts";
import type { Session } from "./session.ts";
import { SNAP_OVER_M } from "./smoothing.ts";

const MAX_SAMPLES = 16;
const MAX_GUESS_MS = 500;
/** Others' positions are rounded, which could put one that touches a wall inside it. */
const SLACK_M = 0.01;

interface Spot {
  x: number;
  z: number;
  yaw: number;
}

interface Sample extends Spot {
  timeMs: number;
}

const guessed: Spot = { x: 0, z: 0, yaw: 0 };

export class Track {
  readonly entity: EntityState;
  readonly pose: Pose;
  /** The place at the last update, before the offset that smooths it. */
  readonly spot: Spot;
  offsetX = 0;
  offsetZ = 0;
  motion: Motion | undefined;
  hasNews = false;
  snaps = true;
  #moving = false;
  #samples: Sample[];

  constructor(entity: EntityState, timeMs: number, near: boolean) {
    const { x, z, yaw } = entity;
    this.entity = entity;
    this.pose = { x, y: 0, z, yaw, predicted: near, blend: Number(near) };
    this.spot = { x, z, yaw };
    this.#samples = [sample(entity, timeMs)];
  }

  snap(timeMs: number): void {
    this.#samples = [sample(this.entity, timeMs)];
    this.motion = undefined;
    this.snaps = true;
  }

  /** The entity has moved or turned. Far ones are updated every `farMs`. */
  record(timeMs: number, tickMs: number, farMs: number): void {
    const { entity } = this;
    const last = this.#samples.at(-1)!;
    if (length(entity.x - last.x, entity.z - last.z) > SNAP_OVER_M || timeMs <= last.timeMs) {
      return this.snap(timeMs);
    }
    if (timeMs - last.timeMs > farMs + tickMs) {
      // Nothing is sent for one that stands, so it stood until an update ago.
      this.#keep(sample(last, timeMs - (this.pose.predicted ? tickMs : farMs)));
    }
    this.#keep(sample(entity, timeMs));
    this.hasNews = true;
  }

  /** It has stopped if an update is overdue, now that all up to `heardMs` should be here. */
  checkMoving(heardMs: number, leastWaitMs: number): void {
    const samples = this.#samples;
    const lastMs = samples[samples.length - 1]!.timeMs;
    const moving =
      samples.length > 1 &&
      heardMs < lastMs + Math.max(lastMs - samples[samples.length - 2]!.timeMs, leastWaitMs);
    this.hasNews ||= moving !== this.#moving;
    this.#moving = moving;
  }

  /** Set `spot` and the pose's height, for the pose's blend. */
  place(session: Session, presentMs: number, pastMs: number): void {
    const { spot, pose, motion } = this;
    const share = pose.blend * pose.blend * (3 - 2 * pose.blend);
    if (share < 1) this.#between(spot, pastMs);
    else this.#guess(spot, session, presentMs);
    if (share > 0 && share < 1) {
      this.#guess(guessed, session, presentMs);
      mix(spot, spot, guessed, share);
    }
    pose.y = motion ? motion.height(pastMs) * (1 - share) + motion.height(presentMs) * share : 0;
  }

  #keep(sample: Sample): void {
    if (this.#samples.push(sample) > MAX_SAMPLES) this.#samples.shift();
  }

  #between(out: Spot, timeMs: number): void {
    const samples = this.#samples;
    let index = samples.length - 1;
    while (index >= 0 && samples[index]!.timeMs > timeMs) index--;
    if (index < 0 || index === samples.length - 1) return copy(out, samples[Math.max(index, 0)]!);
    const earlier = samples[index]!;
    const later = samples[index + 1]!;
    mix(out, earlier, later, (timeMs - earlier.timeMs) / (later.timeMs - earlier.timeMs));
  }

  #guess(out: Spot, session: Session, timeMs: number): void {
    const { motion, entity } = this;
    const last = this.#samples[this.#samples.length - 1]!;
    if (timeMs <= last.timeMs) return this.#between(out, timeMs);
    copy(out, last);
    if (motion && last.timeMs < motion.endsAtMs) return motion.carry(out, timeMs);
    if (!this.#moving || entity.dead) return;
    const before = this.#samples[this.#samples.length - 2]!;
    // A last step that was the end of a dash won't go on.
    if (motion && before.timeMs < motion.endsAtMs) return;
    const ahead = Math.min(timeMs - last.timeMs, MAX_GUESS_MS) / (last.timeMs - before.timeMs);
    const dx = (last.x - before.x) * ahead;
    const dz = (last.z - before.z) * ahead;
    slide(session.content.zoneInfo, session.mirror.map, out, dx, dz, entity.radius, SLACK_M);
  }
}

function sample({ x, z, yaw }: Spot, timeMs: number): Sample {
  return { x, z, yaw, timeMs };
}

function copy(out: Spot, from: Spot): void {
  out.x = from.x;
  out.z = from.z;
  out.yaw = from.yaw;
}

function mix(out: Spot, one: Spot, other: Spot, share: number): void {
  out.x = one.x + (other.x - one.x) * share;
  out.z = one.z + (other.z - one.z) * share;
  out.yaw = wrapDegrees(one.yaw + turnBetween(one.yaw, other.yaw) * share);
}
