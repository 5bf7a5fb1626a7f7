/** JSON values, changed by copying. `undefined` stands for a key that is absent. */

export type Json = null | boolean | number | string | Json[] | JsonObject;
export interface JsonObject {
  [key: string]: Json;
}
export type Value = Json | undefined;
export type Path = readonly (string | number)[];

export interface Change {
  path: Path;
  /** For "moved", the sides are an item's old and new positions. */
  kind?: "added" | "removed" | "changed" | "moved";
  before?: Value;
  after?: Value;
  /** The entries, such as `archetypes.wolf`, that it changes by inheritance. */
  reaches?: string[];
}

export function isObject(value: unknown): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

// A draft holds whatever was typed, so those who draw it take what they can use.
export const asObject = (value: Value): JsonObject => (isObject(value) ? value : {});
export const asList = (value: Value): Json[] => (Array.isArray(value) ? value : []);
export const asNumber = (value: Value): number => (typeof value === "number" ? value : 0);
export const asText = (value: Value): string => (typeof value === "string" ? value : "");

/** Own keys only: `constructor` and `__proto__` are valid ids. */
export function getIn(value: Value, path: Path): Value {
  for (const key of path) {
    if (typeof value !== "object" || value === null || !Object.hasOwn(value, key)) return undefined;
    value = (value as JsonObject)[key];
  }
  return value;
}

export function setIn(root: Value, [key, ...rest]: Path, value: Value): Value {
  if (key === undefined) return value;
  if (typeof key === "number") root ??= [];
  const inner = setIn(getIn(root, [key]), rest, value);
  if (Array.isArray(root) && typeof key === "number") {
    return inner === undefined ? root.toSpliced(key, 1) : root.toSpliced(key, 1, inner);
  }
  const entries = new Map(Object.entries(asObject(root)));
  if (inner === undefined) entries.delete(String(key));
  else entries.set(String(key), inner);
  return Object.fromEntries(entries);
}

export function keysOf(...values: Value[]): string[] {
  return [...new Set(values.flatMap((value) => Object.keys(asObject(value))))];
}

const areOtherSteps = (one: Value, other: Value) =>
  asText(getIn(one, ["do"])) !== asText(getIn(other, ["do"]));

/** A path, as far as it means the same in both: up to a list that grew or shrank, or another step. */
export function pairedPart(before: Value, after: Value, path: Path): Path {
  const end = path.findIndex((_, depth) => {
    const [was, now] = [before, after].map((each) => getIn(each, path.slice(0, depth)));
    return asList(was).length !== asList(now).length || areOtherSteps(was, now);
  });
  return end < 0 ? path : path.slice(0, end);
}

export function equal(one: Value, other: Value): boolean {
  if (one === other) return true;
  if (Array.isArray(one) && Array.isArray(other))
    return one.length === other.length && one.every((item, index) => equal(item, other[index]));
  if (!isObject(one) || !isObject(other)) return false;
  const keys = Object.keys(one);
  return (
    keys.length === Object.keys(other).length &&
    keys.every((key) => Object.hasOwn(other, key) && equal(one[key], other[key]))
  );
}

export const dotted = (path: Path): string => path.join(".");

/** The JSON merge patch that turns one value into the other. */
export function mergePatch(before: Value, after: Value): Json {
  if (!isObject(before) || !isObject(after)) return after ?? null;
  return Object.fromEntries(
    keysOf(after, before)
      .map((key) => [key, getIn(before, [key]), getIn(after, [key])] as const)
      .filter(([, was, now]) => !equal(was, now))
      .map(([key, was, now]) => [key, mergePatch(was, now)]),
  );
}
