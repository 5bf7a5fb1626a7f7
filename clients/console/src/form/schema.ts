/** The part of JSON Schema that a pack's schema uses. */

import {
  asObject,
  asText,
  getIn,
  keysOf,
  type Json,
  type JsonObject,
  type Value,
} from "../json.ts";

export interface Schema {
  $ref?: string;
  $defs?: Record<string, Schema>;
  type?: string | string[];
  description?: string;
  default?: Json;
  const?: Json;
  enum?: string[];
  anyOf?: Schema[];
  oneOf?: Schema[];
  properties?: Record<string, Schema>;
  required?: string[];
  additionalProperties?: Schema | boolean;
  items?: Schema;
  minItems?: number;
  maxItems?: number;
  minimum?: number;
  exclusiveMinimum?: number;
  maximum?: number;
  minLength?: number;
  maxLength?: number;
  pattern?: string;
  propertyNames?: Schema;
  /** It is a formula or, on a number, it may be one instead. */
  contentMediaType?: string;
  /** Set by `resolve`, in place of an `anyOf` with null. */
  nullable?: boolean;
  /** Set by `resolve` on a number whose default can only be had by leaving it out. */
  optional?: boolean;
  /** Set by `resolve` on a number that may be this object instead. */
  alternative?: Schema;
}

export type Kind =
  "union" | "choice" | "object" | "map" | "list" | "number" | "flag" | "text" | "json";

/** Remembers what is worked out from each part of the schema, which is asked once per value. */
function cached<T>(make: (root: Schema, schema: Schema) => T): typeof make {
  const known = new WeakMap<Schema, T>();
  return (root, schema) => {
    if (!known.has(schema)) known.set(schema, make(root, schema));
    return known.get(schema) as T;
  };
}

export const resolve = cached((root, schema): Schema => {
  const { $ref, anyOf, ...own } = schema;
  // A zone's `width` is 0 if it is not given, but can't be given as 0.
  if (typeof own.default === "number" && own.default < (own.minimum ?? -Infinity)) {
    delete own.default;
    own.optional = true;
  }
  if ($ref) return { ...resolve(root, root.$defs?.[$ref.split("/").at(-1) ?? ""] ?? {}), ...own };
  const [first, second, ...more] = anyOf?.filter((option) => option.type !== "null") ?? [];
  if (!first || more.length) return own;
  const nullable = anyOf?.some((option) => option.type === "null");
  const main = { ...resolve(root, first), ...own, nullable };
  if (!second) return main;
  const other = resolve(root, second);
  if (other.contentMediaType) return { ...main, contentMediaType: other.contentMediaType };
  return kindOf(main) === "number" && other.properties ? { ...main, alternative: other } : own;
});

export const takesFormula = (schema: Schema): boolean =>
  schema.contentMediaType === "text/x-affray-formula";

export function kindOf(schema: Schema): Kind {
  if (schema.oneOf) return "union";
  if (schema.enum) return "choice";
  if (Object.keys(schema.properties ?? {}).length) return "object";
  switch ([schema.type].flat()[0]) {
    case "object":
      if (schema.additionalProperties === true) return "json";
      return valuesOf(schema).$ref?.endsWith("/JsonValue") ? "json" : "map";
    case "array":
      return "list";
    case "integer":
    case "number":
      return "number";
    case "boolean":
      return "flag";
    case "string":
      return "text";
    default:
      return "json";
  }
}

export const valuesOf = (map: Schema): Schema =>
  typeof map.additionalProperties === "object" ? map.additionalProperties : {};

export interface Union {
  /** The field that tells the variants apart, such as `do`. */
  tag: string;
  variants: Map<string, Schema>;
}

export const unionOf = cached((root, schema): Union => {
  const options = (schema.oneOf ?? []).map((option) => resolve(root, option));
  const fields = Object.entries(options[0]?.properties ?? {});
  const tag = fields.find(([, field]) => field.const !== undefined)?.[0] ?? "";
  const variants = options.flatMap((option) => {
    const field = option.properties?.[tag];
    return (field?.enum ?? [field?.const as string]).map((name) => [name, option] as const);
  });
  return { tag, variants: new Map(variants) };
});

const FREE: Schema = {};

/** The schema of a field or an item. A union's variant is that of the first value that names one. */
export function partOf(
  root: Schema,
  schema: Schema,
  key: string | number,
  values: Value[],
): Schema {
  if (schema.alternative) return partOf(root, schema.alternative, key, values);
  switch (kindOf(schema)) {
    case "union": {
      const { tag, variants } = unionOf(root, schema);
      const name = values.map((value) => asText(getIn(value, [tag]))).find(Boolean);
      return partOf(root, variants.get(name ?? "") ?? FREE, key, values);
    }
    case "list":
      return resolve(root, schema.items ?? FREE);
    case "json":
      return FREE;
    default: {
      const fields = schema.properties ?? {};
      return resolve(root, Object.hasOwn(fields, key) ? fields[key]! : valuesOf(schema));
    }
  }
}

/** A new value with every default filled in, as the server would. Nullable parts are made too. */
export function blank(root: Schema, unresolved: Schema): Json {
  const schema = resolve(root, unresolved);
  if (schema.default != null) return schema.default;
  switch (kindOf(schema)) {
    case "union": {
      const union = unionOf(root, schema);
      return asVariant(root, union, [...union.variants.keys()][0] ?? "", undefined);
    }
    case "object":
      return Object.fromEntries(
        Object.entries(schema.properties ?? {}).map(([name, field]) => [
          name,
          field.default === null ? null : blank(root, field),
        ]),
      );
    case "list":
      return Array.from({ length: schema.minItems ?? 0 }, () => blank(root, schema.items ?? {}));
    case "choice":
      return schema.enum?.[0] ?? "";
    case "number":
      return Math.max(schema.minimum ?? 0, (schema.exclusiveMinimum ?? -1) + 1, 0);
    case "flag":
      return false;
    case "text":
      return "";
    default:
      return {};
  }
}

/** Turns a value into another variant, keeping the fields that both have. */
export function asVariant(root: Schema, union: Union, name: string, old: Value): JsonObject {
  const fresh = asObject(blank(root, union.variants.get(name) ?? {}));
  const kept = keysOf(fresh).map((key) => [key, getIn(old, [key]) ?? fresh[key] ?? null] as const);
  const made = { ...Object.fromEntries(kept), [union.tag]: name };
  const gainsScale = "power_scale" in fresh && getIn(old, ["power_scale"]) === undefined;
  return gainsScale && asText(made.amount) ? { ...made, power_scale: 0 } : made;
}

const ranked = (description: string): Schema => ({
  type: "object",
  description,
  additionalProperties: { type: "integer", minimum: 1 },
});
/** How far a character, or a simulated one, has grown. No pack has these. */
export const RANKS = ranked("By skill. One that is not here has rank 1.");
export const TALENTS = ranked("The rank of each talent.");
