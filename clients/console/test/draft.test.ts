import assert from "node:assert/strict";
import { test } from "node:test";
import { drafted, edited, EMPTY, published, type Edit } from "../src/draft/draft.ts";
import { SharedDraft, type DraftChange } from "../src/draft/shared.ts";
import { contentOf, INHERIT, originOf, type Setting } from "../src/entries.ts";
import type { Schema } from "../src/form/schema.ts";
import type { Path } from "../src/json.ts";

const number = (usual: number): Schema => ({ type: "integer", default: usual });
const STEP: Schema = {
  oneOf: [
    { properties: { do: { const: "wait" }, ms: number(0) } },
    { properties: { do: { const: "damage" }, amount: number(0) } },
  ],
};
const SKILL: Schema = {
  properties: {
    cost: number(0),
    charges: number(1),
    curve: { type: "array", items: number(0), default: [0, 1] },
    steps: { type: "array", items: STEP },
    data: { type: "object", additionalProperties: true },
  },
};
const ROOT: Schema = { properties: { skills: { type: "object", additionalProperties: SKILL } } };
const WAIT = { do: "wait", ms: 100 };
const HIT = { do: "damage", amount: 20 };
const SOURCE = {
  skills: {
    strike: { abstract: true, cost: 5, steps: [WAIT, HIT], data: { icon: "a" } },
    bash: { extends: "strike" },
    slam: { extends: "bash", cost: 7 },
    rest: { cost: 1 },
  },
};
const LIVE = { version: 1, ...contentOf(ROOT, SOURCE) };

const at = (...path: Path): Path => ["skills", ...path];
const set = (path: Path, value: Setting["value"]): Setting => ({ path: at(...path), value });
const editsOf = (...batches: Setting[][]) =>
  batches.reduce<Edit[]>(
    (edits, batch) => edited(ROOT, edits, LIVE, drafted(ROOT, edits, LIVE), batch),
    [],
  );
const after = (...settings: Setting[]) => editsOf(...settings.map((each) => [each]))[0]?.after;

void test("an edit that is put back leaves no draft, though the source leaves out a default", () => {
  assert.equal(after(set(["rest", "charges"], 2), set(["rest", "charges"], 1)), undefined);
  assert.equal(after(set(["bash", "cost"], 6), set(["bash", "cost"], 5)), undefined);
  assert.equal(after(set(["slam", "cost"], 5), set(["slam", "cost"], 7)), undefined);
});

void test("an entry with a conflict stays in the draft when the live value is typed", () => {
  const edit = { path: at("rest"), before: { cost: 1 }, after: { cost: 2 }, held: {} };
  const edits = edited(ROOT, [edit], LIVE, LIVE, [set(["rest", "cost"], 1)]);
  assert.deepEqual(edits, [{ ...edit, after: { cost: 1 } }]);
});

void test("inherited steps are changed, removed and added by position", () => {
  const settings = [
    set(["bash", "steps", 0], undefined),
    set(["bash", "steps", 0, "amount"], 30),
    set(["bash", "steps", 1], WAIT),
    set(["bash", "steps", 2], HIT),
    set(["bash", "steps", 1], undefined),
  ];
  const steps = { 0: null, 1: { amount: 30 }, 2: HIT };
  assert.deepEqual(after(...settings), { extends: "strike", steps });
});

void test("an override stays one until it is dropped", () => {
  assert.deepEqual(after(set(["slam", "cost"], 5)), { extends: "bash", cost: 5 });
  assert.deepEqual(after(set(["slam", "cost"], INHERIT)), { extends: "bash" });
});

void test("a template is set before its heirs, in whatever order a paste has them", () => {
  const edits = editsOf([set(["bash", "cost"], 5), set(["strike", "cost"], 9)]);
  assert.equal(drafted(ROOT, edits, LIVE).entries("skills").get("bash")?.value.cost, 5);
});

void test("an item of a default list is set with the rest of the list", () => {
  assert.deepEqual(after(set(["rest", "curve", 1], 2)), { cost: 1, curve: [0, 2] });
  assert.deepEqual(after(set(["bash", "curve", 1], 2)), { extends: "strike", curve: [0, 2] });
});

void test("a null in data is a value", () => {
  const own = after(set(["bash", "data"], { icon: null }));
  assert.deepEqual(own, { extends: "strike", data: { icon: null } });
});

void test("a value is traced to the ancestor that wrote it, and templates are not in the pack", () => {
  const slam = LIVE.entries("skills").get("slam")!;
  const writer = (...path: Path) => originOf(ROOT, slam, at("slam", ...path)).writer?.id;
  assert.deepEqual(
    [writer("cost"), writer("steps", 1, "amount"), writer("charges")],
    ["slam", "strike", undefined],
  );
  assert.deepEqual(Object.keys(LIVE.pack.skills ?? {}), ["bash", "slam", "rest"]);
});

void test("a cycle, and ids that every JavaScript object has, do no harm", () => {
  const edits = editsOf([set(["strike", "extends"], "slam"), set(["__proto__"], { cost: 3 })]);
  const skills = drafted(ROOT, edits, LIVE).entries("skills");
  assert.deepEqual([skills.size, skills.get("__proto__")?.value.cost], [5, 3]);
});

void test("a field that is typed back during a publish is an edit of what was published", () => {
  const sent = { key: "k", edits: editsOf([set(["rest", "cost"], 2)]), comment: "" };
  assert.deepEqual(published({ ...EMPTY, edits: sent.edits }, sent, 2), EMPTY);
  const [edit] = published(EMPTY, sent, 2).edits;
  assert.deepEqual([edit?.before, edit?.after], [{ cost: 2 }, { cost: 1 }]);
});

void test("tabs that write one entry before they hear of each other keep both fields", async () => {
  let [stored, isFull] = [EMPTY, true];
  const update = (change: DraftChange) =>
    isFull ? Promise.reject(new Error("full")) : Promise.resolve((stored = change(stored)));
  const tabs = ["cost", "charges"].map((field) => {
    const tab = new SharedDraft({ update });
    tab.change((draft) => {
      const content = drafted(ROOT, draft.edits, LIVE);
      return {
        ...draft,
        edits: edited(ROOT, draft.edits, LIVE, content, [set(["rest", field], 9)]),
      };
    });
    return tab;
  });
  for (const tab of tabs) await tab.sync();
  assert.ok(tabs.every((tab) => tab.failure && tab.hasUnstored));

  isFull = false;
  for (const tab of [...tabs, ...tabs]) await tab.sync();
  for (const { draft, hasUnstored } of tabs)
    assert.deepEqual([draft.edits[0]?.after, hasUnstored], [{ cost: 9, charges: 9 }, false]);
});
