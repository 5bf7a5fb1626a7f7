import assert from "node:assert/strict";
import { test } from "node:test";
import { applied, changesOf, edited, EMPTY, rebased } from "../src/draft.ts";
import { asObject, diff, getIn, mergePatch, setIn } from "../src/json.ts";
import type { JsonObject, Path, Value } from "../src/json.ts";

const WAIT = { do: "wait", ms: 100 };
const HIT = { do: "damage", amount: 20 };
const LIVE = { skills: { bash: { cost_mana: 5, cooldown_ms: 3000, steps: [WAIT, HIT] } } };
const BASH = ["skills", "bash"];
const COST = [...BASH, "cost_mana"];
const COOLDOWN = [...BASH, "cooldown_ms"];
const STEPS = [...BASH, "steps"];

const liveWith = (path: Path, value: Value): JsonObject => asObject(setIn(LIVE, path, value));

void test("an edit that is put back leaves no draft", () => {
  assert.deepEqual(edited(edited(EMPTY, LIVE, COST, 6), LIVE, COST, 5), EMPTY);
});

void test("another's edit of another field is taken over, and not undone", () => {
  const newer = liveWith(COOLDOWN, 1000);
  const draft = rebased(edited(EMPTY, LIVE, COST, 6), newer);
  assert.deepEqual(draft.conflicts, []);
  assert.deepEqual(mergePatch(newer, applied(draft, newer)), {
    skills: { bash: { cost_mana: 6 } },
  });
});

void test("a conflict stands through later versions and other edits, until its field is set", () => {
  const newer = liveWith(COST, 9);
  const newest = asObject(setIn(newer, COOLDOWN, 1));
  const moved = rebased(rebased(edited(EMPTY, LIVE, COST, 6), newer), newest);
  const draft = edited(moved, newest, COOLDOWN, 2);
  assert.deepEqual(draft.conflicts, [{ path: COST, theirs: 9 }]);
  assert.equal(getIn(applied(draft, newest), COST), 6);
  assert.deepEqual(edited(draft, newest, COST, 6).conflicts, []);
});

void test("a step that another inserted makes the whole list a conflict", () => {
  const theirs = [WAIT, WAIT, HIT];
  const draft = rebased(edited(EMPTY, LIVE, [...STEPS, 1, "amount"], 30), liveWith(STEPS, theirs));
  assert.deepEqual(draft.conflicts, [{ path: STEPS, theirs }]);
});

void test("an edited entry that another removed is kept, as a conflict", () => {
  const newer = liveWith(BASH, undefined);
  const draft = rebased(edited(EMPTY, LIVE, COST, 6), newer);
  assert.deepEqual(draft.conflicts, [{ path: BASH, theirs: undefined }]);
  assert.equal(getIn(applied(draft, newer), COOLDOWN), 3000);
});

void test("a draft that went live is empty", () => {
  assert.deepEqual(changesOf(rebased(edited(EMPTY, LIVE, COST, 6), liveWith(COST, 6))), []);
});

void test("an inserted step is one change", () => {
  assert.deepEqual(diff([HIT], [WAIT, HIT]), [{ path: [0], before: undefined, after: WAIT }]);
});

void test("ids that every JavaScript object has are ordinary ids", () => {
  assert.equal(getIn(LIVE, ["skills", "constructor"]), undefined);
  const pack = applied(edited(EMPTY, LIVE, ["skills", "__proto__", "cost_mana"], 1), LIVE);
  assert.equal(JSON.stringify(mergePatch(LIVE, pack)), '{"skills":{"__proto__":{"cost_mana":1}}}');
});
