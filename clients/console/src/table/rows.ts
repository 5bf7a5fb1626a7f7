/** Which entries the table shows, and in what order. */

import type { Entry } from "../entries.ts";
import { asText, getIn, type Value } from "../json.ts";
import { shown } from "./cells.ts";
import { columnNamed, valueIn, type Column, type Section } from "./columns.ts";
import { readings } from "./numbers.ts";

export interface Order {
  column: Column;
  isDescending: boolean;
}

const COLLATOR = new Intl.Collator("en", { numeric: true });
const TERM = /([^\s<>=!]+)\s*(<=|>=|!=|[<>=])\s*(\S*)|\S+/g;

function compare(one: Value, other: Value): number {
  if (typeof one === "number" && typeof other === "number") return one - other;
  const numbersFirst = Number(typeof other === "number") - Number(typeof one === "number");
  return numbersFirst || COLLATOR.compare(shown(one), shown(other));
}

function comparison(column: Column, sign: string, text: string): (entry: Entry) => boolean {
  const [number] = readings(text).values();
  const isSame = (value: Value): boolean =>
    typeof value === "number"
      ? value === number
      : shown(value).toLowerCase() === text.toLowerCase() ||
        (Array.isArray(value) && value.some(isSame));
  return (entry) => {
    const value = valueIn(entry, column);
    if (sign === "=" || sign === "!=") return isSame(value) === (sign === "=");
    if (typeof value !== "number" || number === undefined) return false;
    return value === number ? sign.endsWith("=") : value < number === sign.startsWith("<");
  };
}

function mentions(word: string): (entry: Entry) => boolean {
  return ({ id, name, value }) =>
    `${id} ${name} ${asText(getIn(value, ["description"]))}`.toLowerCase().includes(word);
}

/**
 * A filter is words, and comparisons such as `cooldown_ms>1000`, which must all hold.
 * `unknown` are the names in it that are no columns. Empty cells sort last.
 */
export function rowsOf(
  section: Section,
  filter: string,
  { column, isDescending }: Order,
): { ids: string[]; unknown: string[] } {
  const unknown: string[] = [];
  const tests = [...filter.matchAll(TERM)].map(([word, name, sign = "", text = ""]) => {
    if (name === undefined) return mentions(word.toLowerCase());
    const compared = columnNamed(section, name);
    if (!compared) unknown.push(name);
    return compared ? comparison(compared, sign, text) : () => false;
  });
  const rows = [...section.entries.values()]
    .filter((entry) => tests.every((test) => test(entry)))
    .map((entry) => ({ id: entry.id, value: valueIn(entry, column) }))
    .map((row) => ({ ...row, isEmpty: Number(shown(row.value) === "") }))
    .sort(
      (one, other) =>
        one.isEmpty - other.isEmpty ||
        compare(one.value, other.value) * (isDescending ? -1 : 1) ||
        COLLATOR.compare(one.id, other.id),
    );
  return { ids: rows.map(({ id }) => id), unknown };
}
