/** A pack in source form, as designers wrote it, and its entries as the game sees them. */

import { entrySchema, filled } from "./form/defaults.ts";
import { difference, INHERIT, overlay, overridden, shareOf, type Place } from "./inheritance.ts";
import type { Schema } from "./form/schema.ts";
import { asObject, asText, equal, getIn, isObject, setIn } from "./json.ts";
import type { Json, JsonObject, Path, Value } from "./json.ts";
import { isSection } from "./paths.ts";

export { INHERIT };

export interface Entry {
  id: string;
  /** Its source: for one that extends, only the fields that it overrides. */
  own: Json;
  /** Its own fields over the inherited ones. */
  written: Value;
  /** The same, with the defaults filled in. */
  value: JsonObject;
  /** Missing too if `extends` names no entry, or makes a cycle. The server says which. */
  parent?: Entry;
  isAbstract: boolean;
  /** Its display name, or "". */
  name: string;
}

export type Entries = ReadonlyMap<string, Entry>;

export interface Content {
  source: JsonObject;
  /** Resolved, with the defaults filled in, and without the templates. */
  pack: JsonObject;
  entries: (section: string) => Entries;
}

/** What an entry says of its inheritance. They are no fields of it. */
export const KEYWORDS = ["extends", "abstract"];

const NO_ENTRIES: Entries = new Map();
// Values are changed by copying, so what was worked out from one holds for as long as it lives.
const knownEntries = new WeakMap<object, Entry>();
const knownSections = new WeakMap<object, { entries: Entries; concrete: JsonObject }>();

const placeOf = (root: Schema, section: string): Place => ({
  root,
  schema: entrySchema(root, [section, ""]),
});

function fieldsOf(own: Value): JsonObject {
  const fields = { ...asObject(own) };
  for (const keyword of KEYWORDS) delete fields[keyword];
  return fields;
}

function entryFrom(place: Place, id: string, own: Json, parent?: Entry): Entry {
  const known = knownEntries.get(asObject(own));
  if (known?.id === id && known.parent === parent) return known;
  const fields = fieldsOf(own);
  const isAbstract = getIn(own, ["abstract"]) === true;
  const written = parent || isAbstract ? overlay(place, parent?.written, fields) : fields;
  const value = asObject(filled(place.root, place.schema, asObject(written)));
  const entry = { id, own, written, value, parent, isAbstract, name: asText(value.name) };
  knownEntries.set(asObject(own), entry);
  return entry;
}

function resolved(root: Schema, section: string, source: JsonObject) {
  const known = knownSections.get(source);
  if (known) return known;
  const place = placeOf(root, section);
  const found = new Map<string, Entry | undefined>();

  function find(id: string): Entry | undefined {
    const own = getIn(source, [id]);
    if (own === undefined || found.has(id)) return found.get(id);
    found.set(id, undefined);
    const parentId = getIn(own, ["extends"]);
    const entry = entryFrom(place, id, own, parentId ? find(asText(parentId)) : undefined);
    found.set(id, entry);
    return entry;
  }

  const all = Object.keys(source).map((id) => find(id)!);
  const made = {
    entries: new Map(all.map((entry) => [entry.id, entry])),
    concrete: Object.fromEntries(
      all.filter(({ isAbstract }) => !isAbstract).map(({ id, value }) => [id, value]),
    ),
  };
  knownSections.set(source, made);
  return made;
}

export function contentOf(root: Schema, source: JsonObject): Content {
  const sections = new Map(
    Object.keys(source)
      .filter((name) => isSection(name) && isObject(source[name]))
      .map((name) => [name, resolved(root, name, asObject(source[name]))]),
  );
  const rest = Object.entries(source).filter(([name]) => !sections.has(name));
  const pack = asObject(filled(root, root, Object.fromEntries(rest)));
  for (const [name, { concrete }] of sections) pack[name] = concrete;
  return { source, pack, entries: (section) => sections.get(section)?.entries ?? NO_ENTRIES };
}

export const entryAt = (content: Content, [section, id]: Path): Entry | undefined =>
  content.entries(String(section)).get(String(id));

/** The resolved value at a path, in a template too. */
export function valueAt(content: Content, path: Path): Value {
  const entry = entryAt(content, path);
  return entry ? getIn(entry.value, path.slice(2)) : getIn(content.pack, path);
}

/** The resolved pack, with the entry at a path in it even if that is a template. */
export function packWith(content: Content, path: Path): JsonObject {
  const entry = entryAt(content, path);
  return entry?.isAbstract ? asObject(setIn(content.pack, path, entry.value)) : content.pack;
}

/** Those that extend an entry, directly or not. */
export function descendantsOf(content: Content, path: Path): Entry[] {
  const entry = entryAt(content, path);
  const all = entry ? [...content.entries(String(path[0])).values()] : [];
  return all.filter((each) => ancestorsOf(each).some((ancestor) => ancestor === entry));
}

/** Its parent first. */
export const ancestorsOf = ({ parent }: Entry): Entry[] =>
  parent ? [parent, ...ancestorsOf(parent)] : [];

export interface Origin {
  /** The entry that wrote the value: this one, an ancestor, or none for a default. */
  writer?: Entry;
  /** The entry's own value takes the place of this inherited one, here and not further up. */
  replaces?: Value;
}

export function originOf(root: Schema, entry: Entry, path: Path): Origin {
  const { own, parent } = entry;
  const field = path.slice(2);
  if (!parent) return { writer: getIn(own, field) === undefined ? undefined : entry };
  const { depth, isOwn, inBase } = shareOf(
    placeOf(root, String(path[0])),
    parent.value,
    own,
    field,
  );
  if (depth === undefined && !isOwn)
    return { writer: originOf(root, parent, [...path.slice(0, 2), ...inBase]).writer };
  const isWhole = depth === field.length || (depth === undefined && isOwn);
  return {
    writer: isOwn ? entry : undefined,
    replaces: isWhole ? getIn(parent.value, inBase) : undefined,
  };
}

export interface Setting {
  path: Path;
  value: Value | typeof INHERIT;
  /** Override the inherited value even with an equal one. */
  isPinned?: boolean;
}

/** The source of an entry that extends `parent`, once a field is set. */
export function withOverride(root: Schema, parent: Entry, own: Value, setting: Setting): Value {
  const { path, value, isPinned } = setting;
  const place = placeOf(root, String(path[0]));
  return overridden(place, parent.value, own, path.slice(2), value, isPinned) ?? {};
}

/** The source of an entry, once it extends `parent`: it keeps only the fields that differ. */
export function reparented(root: Schema, section: string, entry: Entry, parent?: Entry): Value {
  const place = placeOf(root, section);
  const own = parent && difference(place, parent.value, entry.value);
  const fields = parent ? { extends: parent.id, ...asObject(own) } : entry.written;
  return setIn(fields, ["abstract"], entry.isAbstract || undefined);
}

/**
 * The source of an entry that extends none, once a field is set. The source leaves out some
 * defaults, so a field that is put back to its live value goes back to how the live one spells it.
 */
export function withField(own: Value, live: Content, at: Path, { path, value }: Setting): Value {
  const field = path.slice(at.length);
  const spelt = getIn(live.source, path);
  const isAsLive = value !== INHERIT && spelt === undefined && equal(value, valueAt(live, path));
  const isLeftOut = isAsLive && typeof value !== "object" && !entryAt(live, at)?.parent;
  const isItem = typeof field.at(-1) === "number";
  return setIn(own, field, value === INHERIT || (isLeftOut && !isItem) ? undefined : value);
}
