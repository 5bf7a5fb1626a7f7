/** Keeps a draft stored, checked and based on the live version, and publishes it. */

import { asApiError, type Api, type ApiError, type Problem } from "../api.ts";
import type { Content, Setting } from "../entries.ts";
import type { Schema } from "../form/schema.ts";
import type { Change } from "../json.ts";
import { drafted, edited, EMPTY, published, rebased } from "./draft.ts";
import type { Draft, Edit, Live, Sent } from "./draft.ts";
import { shownChange, shownConflict, shownProblem } from "./positions.ts";
import { forgetReleased, joined, readReleased } from "./released.ts";
import * as routes from "./routes.ts";
import type { Conflict, Decisions, Item, Side } from "./routes.ts";
import { SharedDraft, type DraftChange } from "./shared.ts";
import type { DraftStorage } from "./storage.ts";

const CHECK_AFTER_MS = 350;
const CHECK_AGAIN_MS = 3000;
/** How long a publish is left to the tab that sent it, so that two don't both clear the draft. */
const LEAVE_TO_SENDER_MS = 30_000;
/** No answer, or one that says how a server stands and not what became of the request. */
const isInconclusive = ({ status }: ApiError) => status === 0 || status >= 500;
const TURNED_AWAY = [401, 403, 429];

export interface Notice {
  tone: "good" | "warn" | "bad";
  text: string;
}

/** What the server says of the draft. While the next check is under way, these are the last one's. */
export interface Check {
  isChecking: boolean;
  changes: Item[];
  conflicts: Conflict[];
  problems: Problem[];
  /** The changes that reach other entries by inheritance. */
  reaching: Change[];
  /** Descriptions that it outdates. They refuse nothing. */
  warnings?: string[];
  failure?: ApiError;
}

export interface State {
  live: Live;
  draft: Draft;
  content: Content;
  check: Check;
  /** A choice or an undo is on its way to the server. */
  isDeciding: boolean;
  isPublishing: boolean;
  /** "failed" while the browser can't keep edits that this tab has. */
  storing: "opening" | "saving" | "done" | "failed";
  notice: Notice | null;
}

const CLEAN: Check = { isChecking: false, changes: [], conflicts: [], problems: [], reaching: [] };
const UNDECIDED: Decisions = { choices: {}, undo: [] };
const UNREADABLE = "This browser holds a draft that this console can't read. It is left as it is.";

export class Session {
  state: State;
  onChange = (): void => {};
  readonly #api: Api;
  readonly #schema: Schema;
  /** None for a token that can't edit. */
  readonly #storage?: DraftStorage;
  readonly #shared?: SharedDraft;
  #decisions = UNDECIDED;
  /** Counts what makes a check's answer out of date. */
  #round = 0;
  #timer?: ReturnType<typeof setTimeout>;
  #refreshing: Promise<unknown> = Promise.resolve();
  #isClosed = false;
  #leftToSenderUntil = 0;

  constructor(api: Api, schema: Schema, live: Live, storage?: DraftStorage) {
    [this.#api, this.#schema, this.#storage] = [api, schema, storage];
    const idle = { isDeciding: false, isPublishing: false, notice: null };
    const storing = storage ? "opening" : "done";
    this.state = { live, draft: EMPTY, content: live, check: CLEAN, storing, ...idle };
    if (!storage) return;
    storage.onWritten = this.look;
    this.#shared = new SharedDraft(storage);
    void this.#open(this.#shared);
  }

  async #open(shared: SharedDraft) {
    await shared.sync();
    const released = readReleased();
    const isNewer = (shared.failure as Error | undefined)?.name === "VersionError";
    if (isNewer || released === "unreadable") this.notify({ tone: "bad", text: UNREADABLE });
    if (typeof released === "object" && joined(shared.draft, released)) {
      shared.change((draft) => joined(draft, released) ?? draft);
      await shared.sync();
      if (!shared.failure && joined(shared.draft, released)) forgetReleased();
    }
    shared.onSynced = (isNews) => this.#follow(shared, isNews);
    this.#follow(shared);
  }

  close(): void {
    this.#isClosed = true;
    this.#round++;
    clearTimeout(this.#timer);
    void this.#shared?.sync().then(() => this.#storage?.close());
  }

  notify = (notice: Notice | null): void => this.#put({ notice });

  update = (change: DraftChange): void => {
    if (!this.#shared) return;
    this.#shared.change(change);
    this.#follow(this.#shared);
  };

  setMany = (settings: Setting[]): void => {
    const { live } = this.state;
    this.update((draft) => {
      const { content, ...now } = this.state;
      const isShown = draft.edits === now.draft.edits && live === now.live;
      const before = isShown ? content : drafted(this.#schema, draft.edits, live, content);
      return { ...draft, edits: edited(this.#schema, draft.edits, live, before, settings) };
    });
  };

  choose = (conflicts: Conflict[], side: Side): void => {
    const chosen = Object.fromEntries(conflicts.map(({ id }) => [id, side]));
    this.#decide({ choices: { ...this.#decisions.choices, ...chosen } });
  };

  undo = ({ id }: Item): void => this.#decide({ undo: [...this.#decisions.undo, id] });

  /** Catches up with the other tabs and with the live version. */
  look = (): void => {
    void this.#shared?.sync();
    // A failure here needs no word: whatever the user does next reports its own.
    this.refresh().catch(() => {});
  };

  /** Reads the live pack again if there is a newer one. The draft then moves onto it. */
  refresh = (): Promise<Live> => {
    const read = async () => {
      if ((await routes.liveVersion(this.#api)) !== this.state.live.version) {
        const live = await routes.readLive(this.#api, this.#schema);
        await this.#shared?.sync();
        const { draft, isPublishing } = this.state;
        this.#put({ live });
        if (draft.edits.length && !draft.sent && !isPublishing) {
          const text = `Version ${live.version} was published while you were editing. Your draft is kept, and now builds on it.`;
          this.notify({ tone: "warn", text });
        }
      }
      return this.state.live;
    };
    return (this.#refreshing = this.#refreshing.then(read, read));
  };

  /** Publishes the draft or, if the last attempt had no answer, sends that one again. */
  publish = async (): Promise<void> => {
    const { edits, comment, sent: earlier } = this.state.draft;
    const key = crypto.getRandomValues(new Uint32Array(4)).join("-");
    const sent = earlier ?? { key, edits, comment };
    this.#leftToSenderUntil = 0;
    this.#put({ isPublishing: true });
    this.update((draft) => ({ ...draft, sent }));
    try {
      await this.#shared?.sync();
      const { version, base_version } = await routes.publish(this.#api, sent);
      await this.refresh();
      this.#settle(sent, version, version !== base_version);
    } catch (thrown) {
      const error = asApiError(thrown);
      if (isInconclusive(error) || (earlier && TURNED_AWAY.includes(error.status))) throw error;
      this.update((draft) => ({ ...draft, sent: undefined }));
      if (!error.hasConflicts) throw error;
      const { version } = await this.refresh();
      const text = `Nothing was published: version ${version} changes some of the same fields. Choose between the values, and publish again.`;
      this.notify({ tone: "warn", text });
    } finally {
      this.#put({ isPublishing: false });
      this.#checkIn(0);
    }
  };

  /** The live pack must have been read since, or the published edits would seem undone. */
  #settle(sent: Sent, version: number, isNew: boolean) {
    this.update((draft) =>
      draft.sent?.key === sent.key ? published(draft, sent, version) : draft,
    );
    const text = isNew
      ? `Published version ${version}. Zones run it within a second.`
      : `Version ${version} has all of your changes already.`;
    this.notify({ tone: "good", text });
  }

  #decide(more: Partial<Decisions>) {
    this.#decisions = { ...this.#decisions, ...more };
    this.#put({ isDeciding: true });
    this.#checkIn(0);
  }

  #follow({ draft, failure, hasUnstored }: SharedDraft, isNews = false) {
    if (isNews && draft.sent && draft.sent.key !== this.state.draft.sent?.key)
      this.#leftToSenderUntil = Date.now() + LEAVE_TO_SENDER_MS;
    const isAtRisk = hasUnstored && (!failure || draft.edits.length > 0);
    const storing = !isAtRisk ? "done" : failure ? "failed" : "saving";
    if (draft !== this.state.draft || storing !== this.state.storing) this.#put({ draft, storing });
  }

  #put(part: Partial<State>) {
    const old = this.state;
    const { live, draft } = (this.state = { ...old, ...part });
    if (live !== old.live || draft.edits !== old.draft.edits) {
      this.state.content = drafted(this.#schema, draft.edits, live, old.content);
      this.#checkIn(live === old.live && old.draft !== EMPTY ? CHECK_AFTER_MS : 0);
    } else if (draft.sent !== old.draft.sent) this.#checkIn(CHECK_AFTER_MS);
    this.onChange();
  }

  #checkIn(ms: number) {
    const round = ++this.#round;
    const { draft, check } = this.state;
    clearTimeout(this.#timer);
    if (!draft.edits.length && !draft.sent) {
      this.#decisions = UNDECIDED;
      return this.#put({ check: CLEAN, isDeciding: false });
    }
    this.#put({ check: { ...check, isChecking: true } });
    if (!this.#isClosed) this.#timer = setTimeout(() => void this.#attempt(round), ms);
  }

  async #attempt(round: number) {
    if (this.state.isPublishing) return;
    const error = await this.#check(round).then(() => undefined, asApiError);
    if (round !== this.#round) return;
    if (error?.hasConflicts) return this.#checkIn(CHECK_AFTER_MS);
    const problems = (error?.problems ?? []).map((each) => shownProblem(this.state.content, each));
    const failure = problems.length ? undefined : error;
    this.#put({ check: { ...this.state.check, isChecking: false, problems, failure } });
    if (failure || this.state.draft.sent)
      this.#timer = setTimeout(() => void this.#attempt(round), CHECK_AGAIN_MS);
  }

  /** Any edit while an answer is on its way starts another round, and that answer is dropped. */
  async #check(round: number) {
    const { sent, edits } = this.state.draft;
    const merged = await routes.merge(this.#api, sent?.edits ?? edits, this.#decisions);
    if (merged.version !== this.state.live.version) await this.refresh();
    await this.#shared?.sync();
    if (round !== this.#round) return;
    if (sent) {
      // Until it is known whether that went live, a rebase could apply it twice.
      const isOurs = Date.now() >= this.#leftToSenderUntil;
      if (isOurs && !merged.edits.length) this.#settle(sent, merged.version, false);
      else this.#put({ check: { ...this.state.check, changes: merged.changes } });
      return;
    }
    this.#decisions = UNDECIDED;
    const next = rebased(edits, merged.edits);
    // It gives way to what another tab has typed meanwhile, which is then merged in its turn.
    if (next !== edits)
      this.update((draft) => (draft.edits === edits ? { ...draft, edits: next } : draft));
    const { content, check } = this.state;
    const changes = merged.changes.map((each) => shownChange(content, each));
    const conflicts = merged.conflicts.map((each) => shownConflict(content, each));
    this.#put({ check: { ...check, changes, conflicts }, isDeciding: false });
    if (round === this.#round) await this.#validate(round, merged.edits);
  }

  /** At a conflict, it is the draft's own value that is checked. */
  async #validate(round: number, edits: Edit[]) {
    const own = edits.map((edit) => ({ ...edit, held: undefined }));
    const { changes, warnings } = await routes.dryRun(this.#api, own);
    const reaching = changes.filter(({ reaches }) => reaches?.length).map(routes.asChange);
    if (round === this.#round) this.#put({ check: { ...this.state.check, reaching, warnings } });
  }
}
