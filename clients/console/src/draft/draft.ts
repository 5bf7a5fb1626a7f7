/** Unpublished edits, in source form. Only the server merges them with newer live versions. */

import {
  ancestorsOf,
  contentOf,
  entryAt,
  INHERIT,
  valueAt,
  withField,
  withOverride,
  originOf,
} from "../entries.ts";
import type { Content, Setting } from "../entries.ts";
import type { Schema } from "../form/schema.ts";
import { asList, asObject, equal, getIn, isObject, setIn } from "../json.ts";
import type { Json, JsonObject, Path, Value } from "../json.ts";
import { entryOf } from "../paths.ts";

export interface Live extends Content {
  version: number;
}

/** One entry, such as `["skills", "bash"]`. `before` is the live one at `version`. */
export interface Edit {
  path: Path;
  before?: Value;
  after?: Value;
  version?: number;
  /** The server's note of the entry's open conflicts. It goes back as it came. */
  held?: Json;
}

/** A publish that has had no final answer. With the same key, it can be sent again. */
export interface Sent {
  key: string;
  edits: Edit[];
  comment: string;
}

export interface Draft {
  edits: Edit[];
  comment: string;
  sent?: Sent;
}

export const EMPTY: Draft = { edits: [], comment: "" };

export const keyOf = (path: Path): string => JSON.stringify(path);
export const byPath = (edits: Edit[]): Map<string, Edit> =>
  new Map(edits.map((edit) => [keyOf(edit.path), edit]));

/** An edit with an open conflict stays even if it changes nothing, until a side is chosen. */
const matters = ({ before, after, held }: Edit) => held !== undefined || !equal(before, after);

export function applied(edits: Edit[], live: JsonObject): JsonObject {
  const sections = new Map<string, Map<string, Value>>();
  let source: Value = live;
  for (const { path, after } of edits) {
    const [section = "", id] = path.map(String);
    if (id === undefined) source = setIn(source, path, after);
    else {
      if (!sections.has(section))
        sections.set(section, new Map(Object.entries(asObject(live[section]))));
      sections.get(section)!.set(id, after);
    }
  }
  for (const [section, entries] of sections) {
    const kept = [...entries].filter(([, entry]) => entry !== undefined);
    source = setIn(source, [section], Object.fromEntries(kept) as JsonObject);
  }
  return asObject(source);
}

/** The draft's content. Sections that are as in `previous` stay the very same objects. */
export function drafted(root: Schema, edits: Edit[], live: Live, previous?: Content): Content {
  const source = { ...applied(edits, live.source) };
  for (const [name, old] of Object.entries(previous?.source ?? {})) {
    if (source[name] !== old && hasSameParts(source[name], old)) source[name] = old;
  }
  return contentOf(root, source);
}

function hasSameParts(one: Value, other: Value): boolean {
  if (!isObject(one) || !isObject(other)) return false;
  const parts = Object.entries(asObject(one));
  return (
    parts.length === Object.keys(asObject(other)).length &&
    parts.every(([key, part]) => getIn(other, [key]) === part)
  );
}

/** The edits once fields are set. `content` is what the edits make of `live`. */
export function edited(
  root: Schema,
  edits: Edit[],
  live: Live,
  content: Content,
  settings: Setting[],
): Edit[] {
  const all = byPath(edits);
  // A template is set before those that extend it, whose overrides depend on its values.
  const generations: Setting[][] = [];
  for (const setting of settings) {
    const entry = entryAt(content, setting.path);
    (generations[entry ? ancestorsOf(entry).length : 0] ??= []).push(setting);
  }
  for (const [index, generation] of Object.values(generations).entries()) {
    if (index > 0) content = drafted(root, [...all.values()], live, content);
    for (const setting of generation) {
      const path = entryOf(setting.path);
      const before = getIn(live.source, path);
      const edit = all.get(keyOf(path)) ?? { path, before, after: before, version: live.version };
      all.set(keyOf(path), { ...edit, after: sourceWith(root, live, content, edit, setting) });
    }
  }
  const untouched = new Set(edits);
  return [...all.values()].filter((edit) => untouched.has(edit) || matters(edit));
}

function sourceWith(
  root: Schema,
  live: Live,
  content: Content,
  edit: Edit,
  setting: Setting,
): Value {
  const { path, value } = setting;
  const [section = ""] = path;
  const field = path.slice(edit.path.length);
  if (!field.length) return value === INHERIT ? edit.after : value;
  // An item of a list that is only a default can't be set alone.
  const list = path.slice(
    0,
    Math.max(
      0,
      path.findLastIndex((key) => typeof key === "number"),
    ),
  );
  const written = entryAt(content, path)?.written ?? edit.after;
  const isDefault = (entry: Value) => getIn(entry, list.slice(edit.path.length)) === undefined;
  if (
    list.length &&
    asList(valueAt(content, list)).length &&
    [written, edit.after].every(isDefault)
  ) {
    const whole = { path: list, value: valueAt(content, list), isPinned: true };
    edit = { ...edit, after: sourceWith(root, live, content, edit, whole) };
  }
  const parentId = getIn(edit.after, ["extends"]);
  const parent = typeof parentId === "string" ? entryAt(content, [section, parentId]) : undefined;
  if (!parent || field[0] === "extends" || field[0] === "abstract")
    return withField(edit.after, live, edit.path, setting);
  // An override that is live stays one, even where it is given the template's value.
  const was = entryAt(live, path);
  const wasOwn = was?.parent !== undefined && originOf(root, was, path).writer === was;
  const isPinned = setting.isPinned ?? (wasOwn && typeof value !== "object");
  const isAsLive = wasOwn && value !== INHERIT && equal(value, valueAt(live, path));
  const spelt = isAsLive ? getIn(live.source, path) : undefined;
  return withOverride(root, parent, edit.after, {
    path,
    value: Array.isArray(spelt) ? spelt : value,
    isPinned: isPinned || Array.isArray(spelt),
  });
}

/** The server's rebased edits. Those that it didn't change stay the very same objects. */
export function rebased(edits: Edit[], answered: Edit[]): Edit[] {
  const old = byPath(edits);
  const next = answered.map((edit) => {
    const was = old.get(keyOf(edit.path));
    return was && isSameEdit(was, edit) ? was : edit;
  });
  return next.length === edits.length && next.every((edit) => old.get(keyOf(edit.path)) === edit)
    ? edits
    : next;
}

export const isSameEdit = (one: Edit, other: Edit): boolean =>
  one.version === other.version &&
  (["before", "after", "held"] as const).every((side) => equal(one[side], other[side]));

/** What is left once `sent` is live: whatever was edited after it was sent. */
export function published(draft: Draft, sent: Sent, version: number): Draft {
  const all = byPath(draft.edits);
  for (const { path, before, after } of sent.edits) {
    const now = all.get(keyOf(path)) ?? { after: before };
    all.set(keyOf(path), { path, before: after, after: now.after, version });
  }
  const comment = draft.comment === sent.comment ? "" : draft.comment;
  return { edits: [...all.values()].filter(matters), comment };
}
