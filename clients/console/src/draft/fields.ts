/** How one field of the draft stands: own or inherited, changed, in conflict. */

import { entryAt, originOf, valueAt } from "../entries.ts";
import type { Schema } from "../form/schema.ts";
import { equal, type Path, type Value } from "../json.ts";
import { entryOf, startsWith } from "../paths.ts";
import { keyOf } from "./draft.ts";
import type { Conflict, Item } from "./routes.ts";
import type { Check, State } from "./session.ts";

export interface FieldState {
  /** The ancestor that wrote it. None for the entry's own value, or a default. */
  inheritedFrom?: string;
  /** The entry extends another, and has its own value here. */
  isOverride: boolean;
  /** What it would inherit without that, unless its own value is part of a larger one. */
  replaces?: Value;
  /** Its resolved value differs from the live one, which is `was`. */
  isChanged: boolean;
  was: Value;
  /** One at the field, inside it or around it. */
  conflict?: Conflict;
}

/** The draft's changes, each with the entries that it reaches. */
export function changesOf({ changes, reaching }: Check): Item[] {
  if (!reaching.length) return changes;
  return changes.map((change) => {
    const around = inEntry(reaching, change.path).filter(
      ({ path }) => startsWith(change.path, path) || startsWith(path, change.path),
    );
    return { ...change, reaches: [...new Set(around.flatMap(({ reaches }) => reaches ?? []))] };
  });
}

const grouped = new WeakMap<object, Map<string, unknown[]>>();

/** Those of some changes or conflicts that are in the entry that a path leads into. */
export function inEntry<Each extends { path: Path }>(all: Each[], path: Path): Each[] {
  if (!grouped.has(all)) {
    const groups = new Map<string, Each[]>();
    for (const each of all) {
      const key = keyOf(entryOf(each.path));
      (groups.get(key) ?? groups.set(key, []).get(key)!).push(each);
    }
    grouped.set(all, groups);
  }
  return (grouped.get(all)?.get(keyOf(entryOf(path))) ?? []) as Each[];
}

export function fieldState(root: Schema, { content, live, check }: State, path: Path): FieldState {
  const entry = entryAt(content, path);
  const { writer, replaces } = entry?.parent ? originOf(root, entry, path) : {};
  const was = valueAt(live, path);
  return {
    inheritedFrom: writer === entry ? undefined : writer?.id,
    isOverride: writer !== undefined && writer === entry,
    replaces,
    isChanged: !equal(was, valueAt(content, path)),
    was,
    conflict: inEntry(check.conflicts, path).find(
      (each) => startsWith(path, each.path) || startsWith(each.path, path),
    ),
  };
}
