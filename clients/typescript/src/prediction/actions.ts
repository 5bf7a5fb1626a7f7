/** The life of the player's swings and casts: predicted, then confirmed or rolled back. */

import type { Result } from "../generated/events.ts";
import type { Frame, LaunchInfo, Welcome } from "../generated/messages.ts";
import type { Aim } from "../protocol/requests.ts";
import type { Action, Notice } from "../view.ts";
import type { Session } from "./session.ts";

const SLOWEST_SPEED = 0.05;

/** An action, with what only the prediction needs. */
export class Press implements Action {
  seq = 0;
  skillId: string | undefined;
  combo = 0;
  aim: Aim;
  animation = "";
  playRate = 1;
  predicted = false;
  startsAtMs = 0;
  endsAtMs = 0;
  stoppedAtMs: number | undefined;
  result: Result | undefined;
  error: Action["error"];
  /** Whether it has had its `started`. */
  shown = false;
  blocking = false;
  rootedMs = 0;
  launches: readonly LaunchInfo[] = [];

  constructor(skillId: string | undefined, aim: Aim) {
    this.skillId = skillId;
    this.aim = aim;
  }
}

/** When the next swing is ready, which step it is, and when the combo starts over. */
interface Chain {
  readyAtMs: number;
  step: number;
  untilMs: number;
}

export class Actions {
  readonly unsettled = new Map<number, Press>();
  /** Those predicted or confirmed, until the frames have passed their end. */
  running: Press[] = [];
  readonly #session: Session;
  readonly #notify: (notice: Notice) => void;
  readonly #onPlanned: (action: Press) => void;
  #chain: Chain = { readyAtMs: 0, step: 0, untilMs: 0 };
  readonly #guesses = new Map<number, Chain>();

  /** `onPlanned` is called when an action's launches become known, and if they change. */
  constructor(
    session: Session,
    notify: (notice: Notice) => void,
    onPlanned: (action: Press) => void,
  ) {
    this.#session = session;
    this.#notify = notify;
    this.#onPlanned = onPlanned;
  }

  /** Whether a press should be sent now, rather than buffered. */
  swingIsDue(soonestMs: number): boolean {
    for (const each of this.unsettled.values()) {
      if (each.skillId === undefined && !each.predicted) return false;
    }
    return this.#nextSwingMs() - soonestMs <= this.#session.earlyMs / 2;
  }

  swing(action: Press, nowMs: number, soonestMs: number): void {
    this.unsettled.set(action.seq, action);
    const steps = this.#session.content.combo.length;
    const { step, untilMs } = this.#latestChain();
    const readyAtMs = this.#nextSwingMs();
    const atMs = readyAtMs > soonestMs ? readyAtMs : nowMs;
    action.combo = atMs <= untilMs && step < steps ? step : 0;
    if (!steps || !this.#session.canAct) return;
    action.predicted = true;
    this.#begin(action, atMs);
    this.#guesses.set(action.seq, this.#chainAfter(action, atMs + this.#pace().intervalMs));
  }

  cast(action: Press, skillId: string, nowMs: number, walking: boolean): void {
    this.unsettled.set(action.seq, action);
    const atMs = this.#session.ledger.cast(action.seq, skillId, nowMs, this.#freeAtMs(), walking);
    if (atMs === undefined) return;
    action.predicted = true;
    this.#begin(action, atMs);
  }

  showDue(nowMs: number): void {
    for (const action of this.running) if (action.startsAtMs <= nowMs) this.#show(action);
  }

  /** Whether a cast holds the player still at this time. */
  roots(timeMs: number): boolean {
    return this.running.some(
      ({ startsAtMs, rootedMs, endsAtMs }) =>
        startsAtMs <= timeMs && timeMs < Math.min(startsAtMs + rootedMs, endsAtMs),
    );
  }

  welcome(welcome: Welcome, sameBody: boolean): void {
    const byMs = this.#session.shiftMs;
    this.running = this.running.filter((each) => sameBody || !each.result);
    for (const action of this.running) {
      action.startsAtMs += byMs;
      action.endsAtMs += byMs;
    }
    for (const guess of this.#guesses.values()) {
      guess.readyAtMs += byMs;
      guess.untilMs += byMs;
    }
    this.#chain.readyAtMs = welcome.self.attackReadyAtMs ?? 0;
    if (!sameBody) this.#chain.step = 0;
  }

  frame(frame: Frame): void {
    for (const event of frame.events) {
      if (event.type === "result") this.#settle(event, frame.timeMs);
      else if (event.type === "cast_ended" && event.entity === this.#session.entity) {
        this.#stop(event.skillId, event.timeMs);
      }
    }
    if (!this.#session.canAct) {
      this.#chain.step = 0;
      this.#stop(undefined, frame.timeMs);
    }
    this.running = this.running.filter((each) => !each.result || each.endsAtMs > frame.timeMs);
  }

  /** The request under `seq` will never have a result. */
  fail(seq: number, error: Action["error"], reason: string): void {
    const action = this.#take(seq);
    if (!action) return;
    action.error = error;
    this.#session.ledger.forget(seq);
    this.#refuse(action, reason);
  }

  #take(seq: number): Press | undefined {
    const action = this.unsettled.get(seq);
    this.unsettled.delete(seq);
    this.#guesses.delete(seq);
    return action;
  }

  #settle(result: Result, frameMs: number): void {
    const action = this.#take(result.seq);
    if (!action) return;
    action.result = result;
    // A result that is told again after travel has the times of the zone before.
    const backMs = Math.max(result.timeMs - frameMs, 0);
    if (action.skillId === undefined) {
      const readyAtMs = result.readyAtMs - backMs;
      const step = result.combo ?? 0;
      this.#chain = { readyAtMs, step, untilMs: this.#chain.untilMs };
      if (result.ok) {
        action.shown &&= step === action.combo;
        action.combo = step;
        this.#chain = this.#chainAfter(action, readyAtMs);
      }
    }
    if (!result.ok) return this.#refuse(action, result.reason ?? "");
    this.#begin(action, result.timeMs - backMs);
    this.#show(action);
    this.#notify({ type: "settled", action });
  }

  #refuse(action: Press, reason: string): void {
    if (action.predicted) {
      action.stoppedAtMs = action.endsAtMs = action.startsAtMs;
      this.running = this.running.filter((each) => each !== action);
      this.#notify({ type: "rolled_back", action, reason });
    }
    this.#notify({ type: "settled", action });
  }

  /** Fill in what the content says of an action that starts then. */
  #begin(action: Press, atMs: number): void {
    const { content, ledger } = this.#session;
    const { launches, skillId } = action;
    const step = skillId === undefined ? content.combo[action.combo] : undefined;
    const skill = skillId === undefined ? undefined : ledger.skills.get(skillId);
    let lengthMs = 0;
    if (step) {
      const { intervalMs, playRate } = this.#pace();
      action.playRate = playRate;
      action.animation = step.animation;
      action.launches = step.launches;
      lengthMs = Math.max(intervalMs, Math.round(step.windupMs / playRate));
    } else if (skill) {
      action.animation = skill.animation;
      action.launches = skill.launches;
      action.blocking = skill.blocking;
      lengthMs = skill.durationMs;
      action.rootedMs = skill.movement === "rooted" ? lengthMs - skill.recoveryMs : 0;
    }
    action.startsAtMs = atMs;
    action.endsAtMs = atMs + lengthMs;
    if (!this.running.includes(action)) this.running.push(action);
    if (action.predicted && action.launches !== launches) this.#onPlanned(action);
  }

  #show(action: Press): void {
    if (action.shown) return;
    action.shown = true;
    this.#notify({ type: "started", action });
  }

  /** End the oldest confirmed cast of a skill, or swing, that is under way. */
  #stop(skillId: string | undefined, atMs: number): void {
    const action = this.running.find(
      (each) => each.skillId === skillId && each.result && each.stoppedAtMs === undefined,
    );
    if (action) action.stoppedAtMs = action.endsAtMs = atMs;
  }

  #freeAtMs(): number {
    return Math.max(0, ...this.running.map((each) => (each.blocking ? each.endsAtMs : 0)));
  }

  #latestChain(): Chain {
    return [...this.#guesses.values()].at(-1) ?? this.#chain;
  }

  #nextSwingMs(): number {
    return Math.max(this.#latestChain().readyAtMs, this.#freeAtMs());
  }

  #chainAfter(action: Press, readyAtMs: number): Chain {
    const windowMs = this.#session.content.combo[action.combo]?.windowMs ?? 0;
    return { readyAtMs, step: action.combo + 1, untilMs: readyAtMs + windowMs };
  }

  /** The time between swings, and their play rate. */
  #pace(): { intervalMs: number; playRate: number } {
    const { attributes } = this.#session.mirror.self;
    const base = attributes.attack_speed ?? 1;
    const speed = Math.max(base + (attributes.additional_attack_speed ?? 0), SLOWEST_SPEED);
    return {
      intervalMs: Math.max(Math.round(1000 / speed), 1),
      playRate: speed / Math.max(base, SLOWEST_SPEED),
    };
  }
}
