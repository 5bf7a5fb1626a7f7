/** Makes seeded edits to the pack in a file, and prints each source with what it resolves to. */

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { drafted, edited, type Edit } from "../src/draft/draft.ts";
import { contentOf, INHERIT, valueAt, type Setting } from "../src/entries.ts";
import type { Schema } from "../src/form/schema.ts";
import { asList, asObject, getIn, keysOf, setIn } from "../src/json.ts";
import type { JsonObject, Path, Value } from "../src/json.ts";

const { schema, source } = JSON.parse(readFileSync(process.argv[2] ?? "", "utf8")) as {
  schema: Schema;
  source: JsonObject;
};
const live = { version: 1, ...contentOf(schema, source) };

let seed = 1;
const below = (count: number) => (seed = (seed * 48271) % 2147483647) % count;
const oneOf = <T>(all: T[]): T => all[below(all.length)]!;

const pathsIn = (value: Value, path: Path): Path[] =>
  [...asList(value).keys(), ...keysOf(value)].flatMap((key) => [
    [...path, key],
    ...pathsIn(getIn(value, [key]), [...path, key]),
  ]);

function settingAt(path: Path, value: Value): Setting | undefined {
  if (path.at(-1) === "amount" && !below(2)) return { path, value: oneOf([5, "2 + 2"]) };
  if (typeof value === "number" && !path.includes("data"))
    return { path, value: below(4) ? 1 + below(9) : INHERIT };
  if (!Array.isArray(value) || !value.length) return undefined;
  return oneOf([
    { path: [...path, value.length], value: oneOf(value) },
    { path: [...path, below(value.length)], value: undefined },
    { path, value: value.toReversed() },
  ]);
}

const results = [];
for (let round = 0; round < 45; round++) {
  const entry = oneOf([
    ["skills", "maul"],
    ["skills", "nip"],
    ["archetypes", "alpha"],
  ]);
  let edits: Edit[] = [];
  let content = drafted(schema, edits, live);
  for (let made = 0; made < 6;) {
    const before = valueAt(content, entry);
    const path = oneOf(pathsIn(before, entry));
    const setting = settingAt(path, valueAt(content, path));
    if (!setting) continue;
    made++;
    edits = edited(schema, edits, live, content, [setting]);
    content = drafted(schema, edits, live);
    // An amount may take its `power_scale` along.
    if (setting.value !== INHERIT && path.at(-1) !== "amount")
      assert.deepEqual(
        valueAt(content, entry),
        setIn(before, setting.path.slice(2), setting.value),
      );
  }
  const [section = "", id = ""] = entry;
  const { written } = content.entries(section).get(id)!;
  results.push({ section, id, entries: asObject(content.source[section]), written });
}
console.log(JSON.stringify(results));
