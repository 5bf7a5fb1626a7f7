import assert from "node:assert/strict";
import { test } from "node:test";
import { scaleFor } from "../src/form/defaults.ts";
import type { Schema } from "../src/form/schema.ts";
import { complete, splitAtProblem } from "../src/form/vocabulary.ts";
import type { Path } from "../src/json.ts";

const VOCABULARY = {
  functions: { roll: "roll(low, high)", table: "table('id', x)" },
  action: { behind: "true or false", rank: "a number" },
  attributes: { 1: ["armour"] },
};
const PACK = {
  format: 1,
  gauges: { rage: {} },
  tables: { growth: {} },
  skills: { bash: { values: { bonus: 1 } }, kick: { values: { boost: 1 } } },
  talents: { iron: { skill: "kick" } },
};
const offered = (before: string, path: Path = ["skills", "bash"]) =>
  complete(VOCABULARY, PACK, path, before).names.map(({ text }) => text);

void test("names are offered by what is typed and by where the formula is", () => {
  assert.deepEqual(offered("1 + target.ra"), ["target.rage", "target.rage_rate"]);
  assert.deepEqual(offered("arm"), ["source.armour", "target.armour"]);
  assert.deepEqual(offered("arm", ["archetypes", "ox", "attributes", "max_health"]), ["armour"]);
  assert.deepEqual(offered("values."), ["values.bonus"]);
  assert.deepEqual(offered("values.", ["talents", "iron"]), ["values.boost"]);
  assert.deepEqual(offered("values.", ["effects", "burn"]), ["values.bonus", "values.boost"]);
  assert.deepEqual(offered("table('"), ["growth', "]);
  for (const text of ["", "1.", ".", "2 * ", "behind"]) assert.deepEqual(offered(text), []);
});

void test("a column counts characters, and may be past the end", () => {
  assert.deepEqual(splitAtProblem("'𝒳' + foo * 2", "column 7: no"), ["'𝒳' + ", "foo", " * 2"]);
  assert.deepEqual(splitAtProblem("1 +", "column 4: it ends early"), ["1 +", "", ""]);
  assert.equal(splitAtProblem("-1", "must be at least 0"), null);
});

void test("a power scale that the pack sets is kept on the way to a formula and back", () => {
  const hit: Schema = { properties: { amount: {}, power_scale: { default: 1 } } };
  const half = { amount: 5, power_scale: 0.5 };
  assert.equal(scaleFor(hit, half, half, "rank"), 0.5);
  const none = { amount: 5, power_scale: 0 };
  assert.equal(scaleFor(hit, { ...none, amount: "rank" }, none, 6), 0);
  assert.equal(scaleFor(hit, { ...none, amount: "rank" }, undefined, 6), 1);
});
