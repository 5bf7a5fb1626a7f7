/** What a column's path holds in one entry. That depends on the entry: its steps have kinds. */

import { kindOf, resolve, unionOf, valuesOf, type Schema } from "../form/schema.ts";
import { asList, asText, getIn, isObject, type Path, type Value } from "../json.ts";

const FREE: Schema = {};
const tags = new WeakMap<Schema, Schema>();

/** The tag of a union, such as `do`, if that is what `key` is. */
export function tagField(root: Schema, schema: Schema, key: string | number): Schema | undefined {
  if (kindOf(schema) !== "union" || unionOf(root, schema).tag !== key) return undefined;
  if (!tags.has(schema)) tags.set(schema, { enum: [...unionOf(root, schema).variants.keys()] });
  return tags.get(schema);
}

/** The schema that has the fields of this value. */
export function variantOf(root: Schema, schema: Schema, value: Value): Schema {
  if (schema.alternative && isObject(value)) return schema.alternative;
  if (kindOf(schema) !== "union") return schema;
  const { tag, variants } = unionOf(root, schema);
  return variants.get(asText(getIn(value, [tag]))) ?? schema;
}

/** One level down, resolved. None if `value` can't have such a part. */
export function partAt(
  root: Schema,
  schema: Schema,
  value: Value,
  key: string | number,
): Schema | undefined {
  const own = tagField(root, schema, key);
  if (own) return own;
  const holder = variantOf(root, schema, value);
  const kind = kindOf(holder);
  if (kind === "json") return FREE;
  if (typeof key === "number") {
    const fits = kind === "list" && key <= asList(value).length;
    return fits ? resolve(root, holder.items ?? FREE) : undefined;
  }
  if (kind === "map") return resolve(root, valuesOf(holder));
  const fields = holder.properties ?? {};
  return Object.hasOwn(fields, key) ? resolve(root, fields[key] ?? FREE) : undefined;
}

export interface Field {
  schema: Schema;
  /** What it is a part of. */
  holder: Schema;
  /** The entry has that. Otherwise, setting the field would make it. */
  isHeld: boolean;
  isTag: boolean;
}

export function fieldAt(root: Schema, entry: Schema, value: Value, path: Path): Field | undefined {
  let field: Field = { schema: entry, holder: entry, isHeld: true, isTag: false };
  for (const key of path) {
    const schema = partAt(root, field.schema, value, key);
    if (!schema) return undefined;
    const isTag = schema === tagField(root, field.schema, key);
    const isHeld = typeof value === "object" && value !== null;
    field = { schema, holder: variantOf(root, field.schema, value), isHeld, isTag };
    value = getIn(value, [key]);
  }
  return field;
}
