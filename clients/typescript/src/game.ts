/** All that a client knows, with no socket and no clock. See docs/prediction.md. */

import type { Disconnected } from "./errors.ts";
import type {
  ComboInfo,
  HitInfo,
  Message,
  SkillInfo,
  TelegraphInfo,
  Welcome,
  ZoneInfo,
} from "./generated/messages.ts";
import { RADIANS_PER_DEGREE } from "./maths.ts";
import { Mirror } from "./mirror.ts";
import type { Aim, Request } from "./protocol/requests.ts";
import type { Action, Notice, Pose, Projectile } from "./view.ts";

/** Draws the server's last word. Nothing is predicted yet. */
export class Game {
  readonly mirror = new Mirror();
  readonly position: Pose = { x: 0, y: 0, z: 0, yaw: 0, predicted: true, blend: 1 };
  readonly poses = new Map<number, Pose>();
  readonly projectiles: readonly Projectile[] = [];
  actions: readonly Action[] = [];
  welcome: Welcome | undefined;
  skills: ReadonlyMap<string, SkillInfo> = new Map();
  combo: readonly ComboInfo[] = [];
  zoneInfo: ZoneInfo | undefined;
  contentVersion = 0;
  connected = false;
  silent = false;
  presentMs = 0;
  pastMs = 0;
  roundTripMs = 0;
  #telegraphs: TelegraphInfo[] = [];
  #requests: Request[] = [];
  #notices: Notice[] = [];
  #seq = 0;
  #pingAt = 0;
  #held = "";

  get entity(): number {
    return this.welcome?.entity ?? 0;
  }
  get zone(): string {
    return this.welcome?.zone ?? "";
  }
  get mana(): number {
    return this.mirror.self.mana;
  }
  cooldownLeftMs(skillId: string): number {
    return Math.max(0, (this.mirror.self.cooldowns[skillId] ?? 0) - this.presentMs);
  }
  charges(skillId: string): number {
    return this.cooldownLeftMs(skillId) ? 0 : 1;
  }
  skillHits(skillId: string): readonly HitInfo[] {
    return this.#telegraphs.find((each) => each.skillId === skillId)?.hits ?? [];
  }
  swingHits(archetype: string, combo: number): readonly HitInfo[] {
    return this.#telegraphs.find((t) => t.archetype === archetype && t.combo === combo)?.hits ?? [];
  }
  receive(message: Message, now: number): void {
    this.mirror.apply(message);
    if ("timeMs" in message) this.presentMs = this.pastMs = message.timeMs;
    if (message.type === "pong") this.roundTripMs = now - message.t;
    if (message.type === "welcome") {
      this.welcome = message;
      this.connected = true;
      this.#seq = Math.max(this.#seq, message.lastSeq);
    }
    if (message.type === "welcome" || message.type === "content") {
      this.skills = new Map(message.skills.map((skill) => [skill.id, skill]));
      ({ combo: this.combo, zoneInfo: this.zoneInfo, telegraphs: this.#telegraphs } = message);
    }
    for (const event of message.type === "frame" ? message.events : []) {
      const action = this.actions.find((a) => event.type === "result" && a.seq === event.seq);
      if (!action || event.type !== "result") continue;
      action.result = event;
      this.actions = this.actions.filter((other) => other !== action);
      if (event.ok) this.#notices.push({ type: "started", action });
      this.#notices.push({ type: "settled", action });
    }
  }
  move(x: number, z: number, yaw: number | undefined, now: number): void {
    yaw ??= x || z ? Math.atan2(x, z) / RADIANS_PER_DEGREE : this.position.yaw;
    const held = [x, z, Math.floor(now / 100)].join();
    if (held !== this.#held) this.#requests.push({ type: "move", seq: ++this.#seq, x, z, yaw });
    this.#held = held;
  }
  attack(yaw: number | undefined, now: number): Action {
    this.#requests.push({ type: "normal_attack", seq: ++this.#seq, combo: 0, yaw });
    return this.#act(undefined, { yaw }, now);
  }
  cast(skillId: string, aim: Aim, now: number): Action {
    this.#requests.push({ type: "skill_attack", seq: ++this.#seq, skillId, ...aim });
    return this.#act(skillId, aim, now);
  }
  cancel(now: number): void {
    this.#requests.push({ type: "cancel", seq: ++this.#seq });
    this.pump(now);
  }
  pump(now: number): void {
    if (!this.connected || now < this.#pingAt) return;
    this.#pingAt = now + 300;
    this.#requests.push({ type: "ping", t: now });
  }
  update(now: number): void {
    this.pump(now);
    const { x, z, yaw } = this.mirror.self;
    Object.assign(this.position, { x, z, yaw });
    this.poses.clear();
    for (const { id, x, z, yaw } of this.mirror.entities.values()) {
      this.poses.set(id, { x, y: 0, z, yaw, predicted: false, blend: 0 });
    }
  }
  dropped(): void {
    this.connected = false;
  }
  abandon(cause: Disconnected): void {
    this.dropped();
    for (const action of this.actions) action.error = cause;
  }
  takeRequests(): Request[] {
    return this.#requests.splice(0);
  }
  takeNotices(): Notice[] {
    return this.#notices.splice(0);
  }
  #act(skillId: string | undefined, aim: Aim, now: number): Action {
    this.pump(now);
    const action: Action = {
      seq: this.#seq,
      skillId,
      combo: 0,
      aim,
      animation: "",
      playRate: 1,
      predicted: false,
      startsAtMs: undefined,
      endsAtMs: undefined,
      stoppedAtMs: undefined,
      result: undefined,
      error: undefined,
    };
    this.actions = [...this.actions, action];
    return action;
  }
}
