/** Undo and redo of the table's edits. */

import type { Entries, Setting } from "../entries.ts";
import { equal, type Value } from "../json.ts";

const MAX_UNDO_STEPS = 100;

/** Entries' sources, by id. One that is not there has `undefined`. */
type Sources = Map<string, Value>;

interface Step {
  before: Sources;
  after?: Sources;
}

const sourcesOf = (ids: Iterable<string>, entries: Entries): Sources =>
  new Map([...ids].map((id) => [id, entries.get(id)?.own]));

export class Undo {
  readonly #section: string;
  readonly #steps: Record<"undo" | "redo", Step[]> = { undo: [], redo: [] };

  constructor(section: string) {
    this.#section = section;
  }

  can(way: "undo" | "redo"): boolean {
    return this.#steps[way].length > 0;
  }

  /** Call it as the settings are made, and `settle` once they are. */
  record(settings: Setting[], entries: Entries): void {
    this.settle(entries);
    const ids = settings.map(({ path }) => String(path[1]));
    this.#steps.undo = [...this.#steps.undo, { before: sourcesOf(ids, entries) }];
    this.#steps.undo.splice(0, this.#steps.undo.length - MAX_UNDO_STEPS);
    this.#steps.redo = [];
  }

  settle(entries: Entries): void {
    const last = this.#steps.undo.at(-1);
    if (last) last.after ??= sourcesOf(last.before.keys(), entries);
  }

  /**
   * The settings that take the last step back, or the id of an entry that has changed since in
   * another way. Putting that entry back would undo a colleague's edit too, so the step is dropped.
   */
  take(way: "undo" | "redo", entries: Entries): Setting[] | string {
    const { before, after } = this.#steps[way].pop() ?? {};
    if (!before || !after) return [];
    for (const [id, own] of after) if (!equal(own, entries.get(id)?.own)) return id;
    this.#steps[way === "undo" ? "redo" : "undo"].push({ before: after, after: before });
    return [...before].map(([id, value]) => ({ path: [this.#section, id], value }));
  }
}
