/**
 * An author's draft in the browser's local storage. Each entry has a key of its own, so that tabs
 * which edit at once don't write over each other, and a keystroke writes only one entry.
 */

import { asList, getIn, isObject, setIn, type Json, type Path, type Value } from "../json.ts";
import { startsWith } from "../paths.ts";
import { byPath, isSameEdit, keyOf, type Draft, type Edit, type Sent } from "./draft.ts";

const FORMAT = 2;
/** Format 1 was one draft for the whole browser, under this key. */
const RELEASED_KEY = "affray.console.draft";
const UNKNOWN_BASE = { $conflict: {} };

type Part = Edit | Sent | string;

const hasPaths = (list: Value): boolean =>
  Array.isArray(list) && list.every((item) => Array.isArray(getIn(item, ["path"])));

function parsed(text: string): Value {
  try {
    return JSON.parse(text) as Json;
  } catch {
    return undefined;
  }
}

function readPart(name: string, text: string): Part | undefined {
  const stored = parsed(text);
  const value = getIn(stored, ["value"]);
  if (getIn(stored, ["format"]) !== FORMAT) return undefined;
  if (name === "comment") return typeof value === "string" ? value : undefined;
  const isWhole = hasPaths(name === "sent" ? getIn(value, ["edits"]) : [value ?? null]);
  return isWhole ? (value as unknown as Part) : undefined;
}

function partsOf({ edits, comment, sent }: Draft): Map<string, Part> {
  const parts = new Map<string, Part>(byPath(edits));
  if (comment) parts.set("comment", comment);
  if (sent) parts.set("sent", sent);
  return parts;
}

function draftOf(parts: Map<string, Part>): Draft {
  const edits = [...parts].filter(([name]) => name.startsWith("[")).map(([, part]) => part as Edit);
  const [comment = "", sent] = [parts.get("comment") as string, parts.get("sent") as Sent];
  return { edits, comment, sent };
}

/** A format 1 draft kept its conflicts beside the edits, and had forgotten their bases. */
function fromRelease(text: string): Draft | undefined {
  const stored = parsed(text);
  if (!isObject(stored) || stored.format !== 1 || typeof stored.comment !== "string") return;
  if (!hasPaths(stored.edits) || !hasPaths(stored.conflicts)) return;
  const conflicts = asList(stored.conflicts).map((each) => getIn(each, ["path"]) as Path);
  const edits = (stored.edits as unknown as Edit[]).map((edit) => {
    const open = conflicts.filter((path) => startsWith(path, edit.path));
    const mark = (entry: Value, path: Path) =>
      setIn(entry, path.slice(edit.path.length), UNKNOWN_BASE);
    return open.length ? { ...edit, held: open.reduce(mark, edit.before) } : edit;
  });
  return { edits, comment: stored.comment };
}

export class DraftStorage {
  /** It holds something that this console can't read, which is left as it is. */
  hasUnreadable = false;
  readonly #prefix: string;
  /** A getter, since even that throws in a browser that is set to keep no data. */
  readonly #storage: () => Storage;
  /** What this tab last read or wrote. */
  readonly #known = new Map<string, { text: string; part?: Part }>();

  constructor(author: string, storage: () => Storage = () => localStorage) {
    this.#prefix = `${RELEASED_KEY}/${encodeURIComponent(author)}/`;
    this.#storage = storage;
  }

  /** The draft with what other tabs have stored since. The same object if there is nothing. */
  read(draft: Draft): Draft {
    const texts = this.#texts();
    const changed = [...new Set([...texts.keys(), ...this.#known.keys()])].filter(
      (name) => texts.get(name) !== this.#known.get(name)?.text,
    );
    if (!changed.length) return draft;
    const parts = partsOf(draft);
    for (const name of changed) {
      const text = texts.get(name);
      const part = text === undefined ? undefined : readPart(name, text);
      if (text === undefined) this.#known.delete(name);
      else this.#known.set(name, { text, part });
      if (part === undefined) parts.delete(name);
      else parts.set(name, part);
      this.hasUnreadable ||= text !== undefined && part === undefined;
    }
    const next = draftOf(parts);
    return changed.some((name) => name.startsWith("[")) ? next : { ...next, edits: draft.edits };
  }

  /** False if the storage is full or off. What didn't fit is tried again at the next write. */
  write(draft: Draft): boolean {
    const parts = partsOf(draft);
    try {
      for (const [name, { part }] of this.#known) {
        if (part === undefined || parts.has(name)) continue;
        this.#storage().removeItem(this.#prefix + name);
        this.#known.delete(name);
      }
      for (const [name, part] of parts) {
        if (this.#known.get(name)?.part === part) continue;
        const text = JSON.stringify({ format: FORMAT, value: part });
        this.#storage().setItem(this.#prefix + name, text);
        this.#known.set(name, { text, part });
      }
      return true;
    } catch {
      return false;
    }
  }

  /** Takes over a format 1 draft, which has no author. It waits while both edit one entry. */
  adopt(draft: Draft): Draft {
    const text = this.#orElse(null, (storage) => storage.getItem(RELEASED_KEY));
    if (text === null) return draft;
    const old = fromRelease(text);
    this.hasUnreadable ||= !old;
    const own = byPath(draft.edits);
    const clashes = (edit: Edit) => !isSameEdit(edit, own.get(keyOf(edit.path)) ?? edit);
    if (!old || old.edits.some(clashes)) return draft;
    const edits = [...byPath([...draft.edits, ...old.edits]).values()];
    const both = { ...draft, edits, comment: draft.comment || old.comment };
    if (this.write(both)) this.#storage().removeItem(RELEASED_KEY);
    return both;
  }

  #texts(): Map<string, string> {
    return this.#orElse(new Map<string, string>(), (storage) => {
      const keys = Object.keys(storage).filter((key) => key.startsWith(this.#prefix));
      return new Map(keys.map((key) => [key.slice(this.#prefix.length), storage.getItem(key)!]));
    });
  }

  #orElse<T>(otherwise: T, use: (storage: Storage) => T): T {
    try {
      return use(this.#storage());
    } catch {
      return otherwise;
    }
  }
}
