/** Format 1 drafts: one for the whole browser, with no author, in its local storage. */

import { asList, getIn, isObject, setIn, type Json, type Path, type Value } from "../json.ts";
import { startsWith } from "../paths.ts";
import { byPath, isSameEdit, keyOf, type Draft, type Edit } from "./draft.ts";

const KEY = "affray.console.draft";
const UNKNOWN_BASE = { $conflict: {} };

const hasPaths = (list: Value): boolean =>
  Array.isArray(list) && list.every((item) => Array.isArray(getIn(item, ["path"])));

/** A browser that is set to keep no data throws, and so does text that is no JSON. */
function orNull<T>(read: () => T): T | null {
  try {
    return read();
  } catch {
    return null;
  }
}

/** It kept its conflicts beside the edits, and had forgotten their bases. */
export function readReleased(): Draft | "unreadable" | undefined {
  const text = orNull(() => localStorage.getItem(KEY));
  if (text === null) return undefined;
  const stored = orNull(() => JSON.parse(text) as Json);
  if (!isObject(stored) || stored.format !== 1 || typeof stored.comment !== "string")
    return "unreadable";
  if (!hasPaths(stored.edits) || !hasPaths(stored.conflicts)) return "unreadable";
  const conflicts = asList(stored.conflicts).map((each) => getIn(each, ["path"]) as Path);
  const edits = (stored.edits as unknown as Edit[]).map((edit) => {
    const open = conflicts.filter((path) => startsWith(path, edit.path));
    const mark = (entry: Value, path: Path) =>
      setIn(entry, path.slice(edit.path.length), UNKNOWN_BASE);
    return open.length ? { ...edit, held: open.reduce(mark, edit.before) } : edit;
  });
  return { edits, comment: stored.comment };
}

export const forgetReleased = (): void => localStorage.removeItem(KEY);

/** The two drafts as one. None while they edit an entry in different ways. */
export function joined(draft: Draft, released: Draft): Draft | undefined {
  const own = byPath(draft.edits);
  const clashes = (edit: Edit) => !isSameEdit(edit, own.get(keyOf(edit.path)) ?? edit);
  if (released.edits.some(clashes)) return undefined;
  const edits = [...byPath([...draft.edits, ...released.edits]).values()];
  return { ...draft, edits, comment: draft.comment || released.comment };
}
