/** A section's columns. They are named as a sheet's are: `steps.1.amount`. */

import { KEYWORDS, type Entries, type Entry } from "../entries.ts";
import { kindOf, resolve, unionOf, valuesOf, type Schema } from "../form/schema.ts";
import { getIn, isObject, type Path, type Value } from "../json.ts";
import { partAt, variantOf } from "./fields.ts";

const COLUMNS_AT_FIRST = 20;
const MAX_DEPTH = 32;

/** `path` starts below the entry. */
export interface Column {
  name: string;
  path: Path;
}

export interface Section {
  root: Schema;
  name: string;
  /** Of one entry. */
  schema: Schema;
  entries: Entries;
}

export const ID: Column = { name: "id", path: [] };

const isPlain = (key: string) => /^[\p{L}\p{N}_][\p{L}\p{N}_-]*$/u.test(key) && !/^\d+$/.test(key);

export const columnAt = (path: Path): Column => ({
  name: path
    .map((key) => (typeof key === "number" || isPlain(key) ? key : JSON.stringify(key)))
    .join("."),
  path,
});

/** The id, `extends` and `abstract` say what an entry is, and only its form changes them. */
export const isFixed = ({ name }: Column): boolean => name === ID.name || KEYWORDS.includes(name);

export function valueIn(entry: Entry, column: Column): Value {
  if (column.name === ID.name) return entry.id;
  return getIn(isFixed(column) ? entry.own : entry.value, column.path);
}

/** `Cooldown (ms)` is `cooldown_ms`. */
export const folded = (name: string): string =>
  name
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[\s_\-()[\]:*]+/g, "_")
    .replace(/^_|_$/g, "");

const PART = /\s*(?:("(?:[^"\\]|\\.)*")|([^.]+))\s*/g;

/** The column with this name, if any kind of entry of the section could have it. */
export function columnNamed({ root, schema }: Section, name: string): Column | undefined {
  if (folded(name) === ID.name) return ID;
  if (KEYWORDS.includes(folded(name))) return columnAt([folded(name)]);
  const parts = [...name.replace(/\[(\d+)\]/g, ".$1").matchAll(PART)];
  if (!parts.length || parts.length > MAX_DEPTH) return undefined;
  const path: (string | number)[] = [];
  let options = [schema];
  for (const [, quoted, bare = ""] of parts) {
    const below = options
      .flatMap((each) => (each.oneOf ? [...unionOf(root, each).variants.values()] : [each]))
      .map((each) => childOf(each.alternative ?? each, bare.trim(), quoted, path.at(-1)))
      .filter((each) => each !== undefined);
    if (!below[0]) return undefined;
    path.push(below[0][0]);
    options = below.map(([, each]) => resolve(root, each));
  }
  return columnAt(path);
}

function childOf(
  schema: Schema,
  bare: string,
  quoted?: string,
  above?: string | number,
): [string | number, Schema] | undefined {
  const kind = kindOf(schema);
  if ((kind === "list" || kind === "json") && /^\d{1,6}$/.test(bare))
    return [Number(bare), schema.items ?? {}];
  if (kind === "map" || kind === "json") {
    const isAttribute = above === "attributes" && /\s/.test(bare);
    const key = quoted ? unquoted(quoted) : isAttribute ? folded(bare) : bare;
    return [key, kind === "map" ? valuesOf(schema) : {}];
  }
  const squeezed = folded(bare).replaceAll("_", "");
  return Object.entries(schema.properties ?? {}).find(
    ([field]) => field.replaceAll("_", "") === squeezed,
  );
}

function unquoted(text: string): string {
  try {
    return JSON.parse(text) as string;
  } catch {
    return text;
  }
}

interface Branch {
  parts: Map<string | number, Branch>;
  /** Its order among the parts beside it. */
  rank: number;
  isLeaf: boolean;
  /** How many entries have something other than the default here. */
  used: number;
}

export type Found = Column & { used: number };

const branch = (rank = 0): Branch => ({ parts: new Map(), rank, isLeaf: false, used: 0 });

/** Every column that an entry has a value in, in the order of the form. */
export function columnsOf({ root, schema, entries }: Section): Found[] {
  function visit(at: Branch, field: Schema, value: Value) {
    const isDeep = Array.isArray(value) && kindOf(field) === "list" && isObject(value[0]);
    const keys = isDeep ? [...value.keys()] : isObject(value) ? Object.keys(value) : [];
    for (const key of keys) {
      if (!at.parts.has(key)) at.parts.set(key, branch(rankOf(variantOf(root, field, value), key)));
      const part = (value as Record<string, Value>)[key];
      visit(at.parts.get(key)!, partAt(root, field, value, key) ?? {}, part);
    }
    if (keys.length) return;
    const isEmpty = value == null || (typeof value === "object" && !Object.keys(value).length);
    at.used += Number(!isEmpty && value !== field.default);
    at.isLeaf ||= !isEmpty;
  }

  function* leaves(at: Branch, path: Path): Generator<Found> {
    if (path.length && (at.isLeaf || !at.parts.size)) yield { ...columnAt(path), used: at.used };
    const parts = [...at.parts].sort(([, one], [, other]) => one.rank - other.rank);
    for (const [key, part] of parts) yield* leaves(part, [...path, key]);
  }

  const top = branch();
  const all = [...entries.values()];
  for (const entry of all) visit(top, schema, entry.value);
  const used = all.filter(({ parent }) => parent).length;
  return [...(used ? [{ ...columnAt(["extends"]), used }] : []), ...leaves(top, [])];
}

function rankOf({ properties = {} }: Schema, key: string | number): number {
  if (typeof key === "number") return key;
  if (["name", "do", "kind"].includes(key)) return -2;
  const fields = Object.keys(properties);
  return key === "description" || key === "data" ? fields.length : fields.indexOf(key);
}

/** The most used. */
export function firstColumns(found: Found[]): Column[] {
  const used = found.filter(({ used }) => used > 0).sort((one, other) => other.used - one.used);
  const named = used.filter(({ name }) => name === "name" || name === "extends");
  const kept = new Set([...named, ...used.slice(0, COLUMNS_AT_FIRST)]);
  return kept.size ? found.filter((each) => kept.has(each)) : found.slice(0, COLUMNS_AT_FIRST);
}
