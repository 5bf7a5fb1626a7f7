/** How one field of the draft stands: own or inherited, changed, in conflict. */

import { entryAt, originOf, valueAt, type Content } from "../entries.ts";
import type { Schema } from "../form/schema.ts";
import { equal, getIn, isObject, pairedPart, type Path, type Value } from "../json.ts";
import { entryOf, startsWith } from "../paths.ts";
import { keyOf } from "./draft.ts";
import type { Conflict, Item } from "./routes.ts";
import type { State } from "./session.ts";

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

/** The draft's changes, or those in one entry, each with the entries that it reaches. */
export function changesOf({ check, content, live }: State, entry?: Path): Item[] {
  return (entry ? inEntry(check.changes, entry) : check.changes).map((change) => {
    const around = inEntry(check.reaching, change.path).filter(
      ({ path }) => startsWith(change.path, path) || startsWith(path, change.path),
    );
    const reaches = [...new Set(around.flatMap((each) => each.reaches ?? []))];
    return { ...withBothSides(change, live, content), reaches };
  });
}

/** A field that the source leaves out still has a value: its default, or the inherited one. */
function withBothSides(change: Item, live: Content, content: Content): Item {
  const { path, before, after } = change;
  const [at, field] = [entryOf(path), path.slice(entryOf(path).length)];
  const [was, now] = [valueAt(live, at), valueAt(content, at)];
  const isPaired = typeof field.at(-1) === "string" && pairedPart(was, now, field) === field;
  if (!isPaired || isObject(before ?? after)) return change;
  const keep = (side: Value, entry: Value) => (side === undefined ? getIn(entry, field) : side);
  const sides = { before: keep(before, was), after: keep(after, now) };
  return equal(sides.before, sides.after) ? change : { ...change, ...sides };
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
