/** What is drawn for each entity: the SDK's pose and state, with the animation that it is in. */

import type { Action, EntityState, JsonObject, Mirror } from "@affray/client";
import type { Kind } from "../api.ts";
import type { Look } from "../art/looks.ts";
import type { Sprite } from "../art/solids.ts";
import type { ChatLine } from "./chat.ts";
import type { Point } from "./scene.ts";

export type Side = "self" | "ally" | "enemy" | "neutral";
export type Body = Pick<
  Mirror["self"],
  | "archetype"
  | "name"
  | "team"
  | "radius"
  | "health"
  | "dead"
  | "attributes"
  | "effects"
  | "tags"
  | "data"
> &
  Partial<Pick<EntityState, "interaction" | "npc">>;

const MAX_NAME_LETTERS = 48;

/** A swing or a cast. Times are on the zone's clock. */
export interface Act {
  skillId: string | undefined;
  startsAt: number;
  /** How long it is held before its wind-up: as long as it can be, until it is released. */
  holdMs: number;
  landsAt: number;
  /** Later than `landsAt` for a channel. */
  endsAt: number;
  target: number | undefined;
  point: Point | undefined;
  /** The SDK's, if it is the player's own. */
  action?: Action;
  stopped?: boolean;
}

export class Actor {
  x = NaN;
  y = 0;
  z = NaN;
  yaw = 0;
  /** Its feet on the canvas, and whether any of it shows there. */
  screenX = 0;
  screenY = 0;
  /** Pixels to a metre, where it stands. */
  scale = 1;
  visible = false;
  side: Side = "enemy";
  /** From 0, interpolated in the past, to 1, predicted to the present. */
  blend = 0;
  act: Act | undefined;
  sprite: Sprite | undefined;
  /** Pairs of steps walked, and the scene's time of the last step, hit and death. */
  gait = Math.random();
  movedAt = -Infinity;
  hitAt = -Infinity;
  diedAt = -Infinity;
  /** The share of health that its bar shows as just lost. */
  lingering = 0;
  bubble: { kind: ChatLine["kind"]; text: string; until: number } | undefined;
  /** What its archetype is called. The pack's data may come after the entity does. */
  readonly #kindName: () => string;
  readonly id: number;
  readonly kind: Kind | undefined;
  readonly look: Look;
  readonly archetype: string;
  body: Body;

  constructor(id: number, body: Body, kind: Kind | undefined, look: Look, kindName: () => string) {
    this.#kindName = kindName;
    this.id = id;
    this.body = body;
    this.kind = kind;
    this.look = look;
    this.archetype = body.archetype;
  }

  get maxHealth(): number {
    return Math.max(this.body.attributes.max_health ?? this.kind?.health ?? 1, this.body.health, 1);
  }

  get isPlayer(): boolean {
    return this.side === "self" || (this.kind?.role === "class" && !this.body.npc);
  }

  get isFriend(): boolean {
    return this.side === "self" || this.side === "ally";
  }

  get name(): string {
    const { name } = this.body;
    return name && (this.isPlayer || name !== this.archetype) ? name : this.#kindName();
  }

  get guild(): string | undefined {
    return textIn(this.body.data, "guild");
  }

  distanceTo(other: { x: number; z: number }): number {
    return Math.hypot(other.x - this.x, other.z - this.z);
  }

  place(
    pose: { x: number; y: number; z: number; yaw: number },
    now: number,
    elapsed: number,
  ): void {
    const step = Math.abs(pose.x - this.x) + Math.abs(pose.z - this.z);
    if (step > 0.0004 * elapsed) {
      this.gait += Math.min(step / (1.3 * this.look.height), 0.2);
      this.movedAt = now;
    }
    this.x = pose.x;
    this.y = pose.y;
    this.z = pose.z;
    this.yaw = pose.yaw;
    this.lingering = Math.max(this.body.health / this.maxHealth, this.lingering - elapsed / 2500);
  }
}

export function isStopped(act: Act): boolean {
  return act.stopped === true || act.action?.stoppedAtMs !== undefined;
}

/** A field of some `data`, if it is text: on one line, and no longer than `most`. */
export function textIn(data: JsonObject, key: string, most = MAX_NAME_LETTERS): string | undefined {
  const value = data[key];
  if (typeof value !== "string") return undefined;
  return [...value.replace(/[\s\p{Cc}]+/gu, " ").trim()].slice(0, most).join("") || undefined;
}

/** A display name or, if it is empty, the id in words. */
export function nameOr(name: string | undefined, id: string): string {
  return name?.length ? name : title(id);
}

/** `ash_tyrant` as `Ash Tyrant`. */
export function title(id: string): string {
  return id.replaceAll("_", " ").replace(/\b[a-z]/g, (letter) => letter.toUpperCase());
}
