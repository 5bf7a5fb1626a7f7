/** A cell's text to the value of a field, and back, as in a pack's sheets. */

import { kindOf, resolve, takesFormula, type Schema } from "../form/schema.ts";
import { isObject, type Json, type Value } from "../json.ts";
import { readings, spell, type Mark } from "./numbers.ts";

/** Its message follows the cell's name. */
export class CellError extends Error {}
/** A number that depends on the decimal mark. */
export class AmbiguousNumber extends CellError {}

export const TEXT: Schema = { type: "string" };

const FLAGS = new Map([
  ...["true", "yes", "y", "1", "wahr", "vrai", "verdadero", "是"].map((word) => [word, true]),
  ...["false", "no", "n", "0", "falsch", "faux", "falso", "否"].map((word) => [word, false]),
] as [string, boolean][]);
/** What a spreadsheet would run, or turn into a number or a date. */
const UNSAFE = /^[=+\-@＝＋－＠]|^(0\d+|\d{12,}|\d+[-/:eE]\d+)$/;
const SHEET_ERROR = /^(#[A-Z][A-Z_/0]+[!?]|#N\/A|#NV|#{4,}|Err:\d{3})$/;
const DATE =
  /^(\d{1,4}([-./])\d{1,2}\2\d{1,4}|\d{1,2}(-|\.? )[A-Z][a-zä]{2}([- ]\d{2,4})?|[A-Z][a-zä]{2}[- ]\d\d|\d{1,2}月\d{1,2}日)$/;
const SEPARATOR = /[,;|\n，；、]/;

const tidy = (text: string) => text.trim().replace(/\r\n?/g, "\n");
const show = (text: string) => `“${text.length > 60 ? `${text.slice(0, 57)}…` : text}”`;
const isPlainText = (schema: Schema) =>
  kindOf(schema) === "text" && !schema.pattern && !takesFormula(schema);

function parsed(text: string): Value {
  try {
    return JSON.parse(text) as Json;
  } catch {
    return undefined;
  }
}

/** `schema` is resolved. An empty cell gives `undefined`. Throws `CellError`. */
export function readCell(root: Schema, schema: Schema, cell: string, mark?: Mark): Value {
  const text = tidy(cell);
  return text ? checked(root, schema, valueOf(root, schema, text, mark)) : undefined;
}

function valueOf(root: Schema, schema: Schema, text: string, mark?: Mark): Json {
  const kind = kindOf(schema);
  if (text === "null") return null;
  const inner = text.startsWith('"') && parsed(text);
  // A description may well be a quotation, so quotes that it doesn't need are part of it.
  const mayQuote = isPlainText(schema) || kind === "json";
  if (typeof inner === "string" && (!mayQuote || needsQuotes(root, schema, inner))) return inner;
  if (SHEET_ERROR.test(text)) throw new CellError(`holds the spreadsheet error ${text}`);
  if (isPlainText(schema)) return text;
  if (kind === "json") return freeValue(text, mark);
  if (text.startsWith("=")) throw new CellError("is a spreadsheet formula; paste its result");
  const isNested = ["list", "object", "map", "union"].includes(kind) || schema.alternative;
  if (isNested && /^[[{]/.test(text)) {
    const whole = parsed(text);
    if (whole !== undefined) return whole;
    if (kind !== "list" || !/^\[[^"{]*\]$/.test(text)) throw new CellError("is not valid JSON");
    text = text.slice(1, -1);
  }
  if (kind === "flag") return FLAGS.get(text.toLowerCase()) ?? text;
  if (kind === "choice")
    return schema.enum?.find((word) => String(word) === text.toLowerCase()) ?? text;
  if (kind === "list") return listed(root, resolve(root, schema.items ?? {}), text, mark);
  if (kind !== "number") return text;
  const number = numberIn(text, mark);
  if (number === undefined && DATE.test(text))
    throw new CellError(`is a date (${text}), which a spreadsheet makes of entries such as 1.5`);
  return number ?? text;
}

function numberIn(text: string, mark?: Mark): number | undefined {
  const found = readings(text);
  const [first, second] = new Set(found.values());
  if (second === undefined) return first;
  if (mark) return found.get(mark);
  throw new AmbiguousNumber(`${show(text)} could be ${first} or ${second}`);
}

function freeValue(text: string, mark?: Mark): Json {
  if (/^(true|false)$/i.test(text)) return text.toLowerCase() === "true";
  if (/^[[{]/.test(text)) {
    const whole = parsed(text);
    if (whole === undefined && /^.\s*["[{]/.test(text)) throw new CellError("is not valid JSON");
    return whole ?? text;
  }
  return /^0\d/.test(text) ? text : (numberIn(text, mark) ?? text);
}

function listed(root: Schema, item: Schema, text: string, mark?: Mark): Json[] {
  const isNumbers = kindOf(item) === "number";
  if (isNumbers && /\d,\d/.test(text) && !/[;|]/.test(text))
    throw new CellError("could be one number or several; write it as [1, 2.5]");
  const parts = text.split(isNumbers ? /[;|\n]|,\s/ : SEPARATOR);
  return parts.map((part) => readCell(root, item, part, mark)).filter((each) => each !== undefined);
}

/** What one cell can tell. The server's check of the draft finds the rest. */
export function checked(root: Schema, schema: Schema, value: Json): Json {
  const kind = kindOf(schema);
  const fail = (rule: string) => {
    const given = typeof value === "string" ? show(value) : JSON.stringify(value).slice(0, 60);
    throw new CellError(`must be ${rule}, not ${given}`);
  };
  if (kind === "json" || (value === null && (schema.nullable || schema.optional))) return value;
  if (kind === "number") {
    if (typeof value === "string" && takesFormula(schema)) return value;
    if (isObject(value) && schema.alternative) return value;
    if (typeof value !== "number" || !Number.isFinite(value)) return fail("a number");
    const { minimum = -Infinity, maximum = Infinity, exclusiveMinimum = -Infinity } = schema;
    if (isWhole(schema) && !Number.isInteger(value)) fail("a whole number");
    if (value < minimum) fail(`at least ${minimum}`);
    if (value <= exclusiveMinimum) fail(`over ${exclusiveMinimum}`);
    if (value > maximum) fail(`at most ${maximum}`);
  } else if (kind === "flag") {
    if (typeof value !== "boolean") fail("TRUE or FALSE");
  } else if (kind === "choice") {
    if (!schema.enum?.includes(value as string)) fail(`one of ${schema.enum?.join(", ")}`);
  } else if (kind === "text") {
    if (typeof value !== "string") return fail("text");
    if ([...value].length > (schema.maxLength ?? Infinity))
      fail(`at most ${schema.maxLength} characters`);
    if (schema.pattern && !new RegExp(schema.pattern, "u").test(value))
      fail(schema.maxLength && schema.minLength ? "an id, with no spaces or signs" : "well formed");
  } else if (kind === "list") {
    if (!Array.isArray(value)) return fail("a list");
    for (const item of value) checked(root, resolve(root, schema.items ?? {}), item);
  } else if (!isObject(value)) fail("a mapping in JSON, or have a column for each part");
  return value;
}

export const isWhole = (schema: Schema): boolean => [schema.type].flat()[0] === "integer";

function readsAs(root: Schema, schema: Schema, text: string, value: Json): boolean {
  try {
    const isTidy = text !== "" && tidy(text) === text;
    return isTidy && JSON.stringify(valueOf(root, schema, text)) === JSON.stringify(value);
  } catch (error) {
    if (error instanceof CellError) return false;
    throw error;
  }
}

const needsQuotes = (root: Schema, schema: Schema, text: string) =>
  UNSAFE.test(text) || !readsAs(root, schema, text, text);

/** As the table shows it. */
export function shown(value: Value): string {
  if (value == null) return "";
  if (typeof value === "boolean") return value ? "TRUE" : "FALSE";
  if (typeof value !== "object") return String(value);
  const isNames = Array.isArray(value) && value.every((item) => typeof item === "string");
  return isNames ? value.join(", ") : Object.keys(value).length ? JSON.stringify(value) : "";
}

/** Text that reads back as the value, and that no spreadsheet takes for a formula. */
export function cellText(root: Schema, schema: Schema, value: Value, mark: Mark = "."): string {
  if (typeof value === "number") return spell(value, mark);
  const text = shown(value);
  if (!text || value === undefined || typeof value === "boolean") return text;
  return UNSAFE.test(text) || !readsAs(root, schema, text, value) ? JSON.stringify(value) : text;
}
