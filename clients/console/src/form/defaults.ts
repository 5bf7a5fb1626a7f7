/** The server leaves some fields out while they have their defaults. Here they are all spelt out. */

import { asText, getIn, isObject } from "../json.ts";
import type { Json, Path, Value } from "../json.ts";
import { isSection, isSingle } from "../paths.ts";
import { kindOf, resolve, unionOf, valuesOf, type Schema } from "./schema.ts";

/** The schema has no default for a mapping that starts empty. */
const defaultOf = (field: Schema): Value =>
  field.default === undefined && field.type === "object" ? {} : field.default;

export function filled(root: Schema, unresolved: Schema, value: Json): Json {
  if (typeof value !== "object" || value === null) return value;
  const schema = resolve(root, unresolved);
  if (Array.isArray(value)) return value.map((item) => filled(root, schema.items ?? {}, item));
  if (schema.alternative) return filled(root, schema.alternative, value);
  const kind = kindOf(schema);
  if (kind === "union") {
    const { tag, variants } = unionOf(root, schema);
    return filled(root, variants.get(asText(value[tag])) ?? {}, value);
  }
  if (kind !== "object" && kind !== "map") return value;
  const fields = new Map(Object.entries(schema.properties ?? {}));
  const all = new Map(Object.entries(value));
  if (!all.has("power_scale") && isFormula(all.get(scaledField(schema) ?? "")))
    all.set("power_scale", 0);
  for (const [name, field] of fields) {
    const usual =
      all.has(name) || schema.required?.includes(name)
        ? undefined
        : defaultOf(resolve(root, field));
    if (usual !== undefined) all.set(name, usual);
  }
  return Object.fromEntries(
    [...all].map(([name, part]) => [
      name,
      filled(root, fields.get(name) ?? valuesOf(schema), part),
    ]),
  );
}

const FIRST = ["skills", "effects", "archetypes", "projectiles", "areas", "zones"];

/** The parts of a pack that hold entries, the most used first. */
export const sectionsOf = (root: Schema): string[] =>
  [...new Set([...FIRST, ...Object.keys(root.properties ?? {})])].filter(
    (name) => isSection(name) && kindOf(resolve(root, root.properties?.[name] ?? {})) === "map",
  );

/** The schema of an entry, such as `["skills", "bash"]` or `["combat"]`. */
export function entrySchema(root: Schema, path: Path): Schema {
  const section = resolve(root, root.properties?.[path[0] ?? ""] ?? {});
  return isSingle(path) ? section : resolve(root, valuesOf(section));
}

export const isFormula = (value: Value): boolean => typeof value === "string" && value !== "";

/** The field that an object's `power_scale` adds to, if it has one. */
export const scaledField = ({ properties = {} }: Schema): string | undefined =>
  properties.power_scale && ["amount", "damage"].find((name) => name in properties);

/**
 * The `power_scale` that goes with a new amount. It defaults to 0 beside a formula, but stored
 * packs spell it out. So it follows the amount for as long as it is at its default.
 */
export function scaleFor(schema: Schema, own: Value, live: Value, amount: Value): Value {
  const field = [scaledField(schema) ?? ""];
  const usual = (value: Value) => (isFormula(value) ? 0 : schema.properties?.power_scale?.default);
  const [old, scale] = [getIn(own, field), getIn(own, ["power_scale"])];
  if (isFormula(old) === isFormula(amount) || scale !== usual(old)) return scale;
  const isAsLive = isObject(live) && isFormula(getIn(live, field)) === isFormula(amount);
  return isAsLive ? live.power_scale : usual(amount);
}
