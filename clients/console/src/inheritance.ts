/** How an entry's own fields lie over those of the entry that it extends, as on the server. */

import { isFormula } from "./form/defaults.ts";
import { kindOf, partOf, unionOf, type Schema } from "./form/schema.ts";
import { asObject, equal, getIn, isObject, keysOf, setIn } from "./json.ts";
import type { JsonObject, Path, Value } from "./json.ts";

/** In place of a value: drop the entry's own, and follow its template or the default. */
export const INHERIT = Symbol("inherit");

/** A place in the schema. */
export interface Place {
  root: Schema;
  schema: Schema;
}

/** Inside free JSON, `null` is a value, and a list is only ever replaced whole. */
const isFree = ({ schema }: Place) => kindOf(schema) === "json";
const inside = ({ root, schema }: Place, key: string | number, ...values: Value[]): Place => ({
  root,
  schema: partOf(root, schema, key, values),
});

/** Whether `own` changes parts of `base`, and doesn't take its place. */
function isLaidOver({ root, schema }: Place, base: Value, own: Value): own is JsonObject {
  if (!isObject(own)) return false;
  if (kindOf(schema) === "list") return true;
  if (!isObject(base) || kindOf(schema) !== "union") return isObject(base);
  const { tag } = unionOf(root, schema);
  return !(tag in own && tag in base) || own[tag] === base[tag];
}

/** A `power_scale` that is at its default follows the amount: 1 for a number, 0 for a formula. */
function rescaled({ schema }: Place, base: Value, own: Value): Value {
  if (!isObject(base) || !["object", "union"].includes(kindOf(schema))) return base;
  const field = "amount" in base ? "amount" : "damage";
  const [had, has] = [base[field], getIn(own, [field])];
  const usual = (amount: Value) => (isFormula(amount) ? 0 : 1);
  if (had == null || has == null || base.power_scale !== usual(had)) return base;
  return { ...base, power_scale: usual(has) };
}

const isThere = ([, value]: readonly [string, Value]) => value !== undefined;

export function overlay(place: Place, base: Value, own: Value): Value {
  if (own === undefined) return base;
  if (own === null) return isFree(place) ? null : undefined;
  if (!isObject(own)) return own;
  const under = isLaidOver(place, base, own) ? rescaled(place, base, own) : undefined;
  const lay = (key: string) => {
    const mine = getIn(own, [key]);
    if (mine === null && !isFree(place)) return undefined;
    return overlay(inside(place, key, own, under), getIn(under, [key]), mine);
  };
  if (kindOf(place.schema) === "list") {
    const positions = new Set([...Object.keys(under ?? []), ...Object.keys(own)]);
    return [...positions].map(lay).filter((item) => item !== undefined);
  }
  const fields = keysOf(under, own).map((key) => [key, lay(key)] as const);
  return Object.fromEntries(fields.filter(isThere)) as JsonObject;
}

/** The key in `own` for a key of the result. Items that `own` removes keep their positions. */
function ownKey(own: Value, key: string | number): string {
  if (typeof key === "string") return key;
  let position = key;
  for (const each of keysOf(own)) {
    if (getIn(own, [each]) === null && Number(each) <= position) position++;
  }
  return String(position);
}

export interface Share {
  /** How much of the path leads to a value that `own` gives whole, if any does. */
  depth?: number;
  /** `own` has something at the path. */
  isOwn: boolean;
  /** The same place in `base`. */
  inBase: Path;
}

/** What `own` has to do with the value at a path of the result. */
export function shareOf(place: Place, base: Value, own: Value, path: Path): Share {
  const inBase = [...path];
  for (let depth = 0; own !== undefined; depth++) {
    const key = path[depth];
    if (!isLaidOver(place, base, own)) {
      const isOwn = own === null || getIn(own, path.slice(depth)) !== undefined;
      return { depth, isOwn, inBase };
    }
    if (key === undefined) return { isOwn: true, inBase };
    const at = ownKey(own, key);
    if (typeof key === "number") inBase[depth] = Number(at);
    [place, base, own] = [inside(place, key, own, base), getIn(base, [at]), getIn(own, [at])];
  }
  return { isOwn: false, inBase };
}

/** The least that must be laid over `base` to make `wanted`. */
export function difference(place: Place, base: Value, wanted: Value): Value {
  if (equal(base, wanted)) return undefined;
  if (wanted === undefined) return null;
  if (!isObject(base) || !isLaidOver(place, base, wanted)) return wanted;
  const parts = keysOf(wanted, isFree(place) ? {} : base)
    .map((key) => {
      const [was, now] = [getIn(rescaled(place, base, wanted), [key]), getIn(wanted, [key])];
      return [key, difference(inside(place, key, wanted), was, now)] as const;
    })
    .filter(isThere);
  return parts.length ? (Object.fromEntries(parts) as JsonObject) : undefined;
}

/**
 * `own` once the value at a path is set. `base` is what it inherits, with the defaults filled in.
 * A value that is the inherited one stays inherited, unless it `isPinned`.
 */
export function overridden(
  place: Place,
  base: Value,
  own: Value,
  path: Path,
  value: Value | typeof INHERIT,
  isPinned = false,
): Value {
  const [key, ...rest] = path;
  if (key === undefined) {
    if (value === INHERIT) return undefined;
    return isPinned && value !== undefined ? value : difference(place, base, value);
  }
  if (isFree(place) && Array.isArray(base)) own ??= base;
  if (!isLaidOver(place, base, own === undefined ? {} : own) || (base == null && !own))
    return setIn(own, path, value === INHERIT ? undefined : value);
  const at = ownKey(own, key);
  const [was, mine] = [getIn(rescaled(place, base, own), [at]), getIn(own, [at])];
  const part = overridden(inside(place, key, own, base), was, mine, rest, value, isPinned);
  let parts = Object.entries(asObject(setIn(asObject(own), [at], part)));
  if (typeof key === "number" && was === undefined && part === undefined) {
    // An added item is gone, and those that were added after it close the gap.
    parts = parts.map(([each, item]) => [
      String(Number(each) - Number(Number(each) > Number(at))),
      item,
    ]);
  }
  return parts.length ? Object.fromEntries(parts) : undefined;
}
