import assert from "node:assert/strict";
import { test } from "node:test";
import { contentOf } from "../src/entries.ts";
import { entrySchema } from "../src/form/defaults.ts";
import type { Schema } from "../src/form/schema.ts";
import type { JsonObject } from "../src/json.ts";
import { columnNamed, columnsOf, ID } from "../src/table/columns.ts";
import { copied, pasted, within, type Answers, type View } from "../src/table/paste.ts";
import { typed, type Plan } from "../src/table/plan.ts";
import { rowsOf } from "../src/table/rows.ts";
import { parseTsv, toTsv } from "../src/table/tsv.ts";
import { Undo } from "../src/table/undo.ts";

const id: Schema = { type: "string", pattern: "^[\\p{L}\\p{N}_-]+$", minLength: 1, maxLength: 64 };
const step = (name: string, properties: Record<string, Schema>): Schema => ({
  type: "object",
  properties: { ...properties, do: { const: name, type: "string" } },
  required: ["do", ...Object.keys(properties).slice(0, 1)],
});
const amount = { anyOf: [{ type: "number" }, { contentMediaType: "text/x-affray-formula" }] };
const skill: Schema = {
  type: "object",
  properties: {
    name: { type: "string", default: "" },
    cooldown_ms: { type: "integer", minimum: 0, default: 0 },
    range: { type: "number", default: 1 },
    blocking: { type: "boolean", default: true },
    tags: { type: "array", items: id, default: [] },
    data: { type: "object", additionalProperties: true, default: {} },
    steps: {
      type: "array",
      default: [],
      items: {
        oneOf: [
          step("wait", { ms: { type: "integer" } }),
          step("damage", { amount, power_scale: { type: "number", default: 1 } }),
        ],
      },
    },
  },
};
const root: Schema = {
  type: "object",
  properties: { skills: { type: "object", additionalProperties: skill, propertyNames: id } },
};
const SKILLS: JsonObject = {
  bash: { cooldown_ms: 1000, steps: [{ do: "damage", amount: 10 }] },
  cut: { cooldown_ms: 25, steps: [{ do: "damage", amount: "source.level" }] },
  rest: { cooldown_ms: 300, steps: [{ do: "wait", ms: 5 }] },
};

function viewOf(skills = SKILLS, names = ["cooldown_ms", "range", "name", "steps.0.amount"]): View {
  const entries = contentOf(root, { skills }).entries("skills");
  const section = { root, name: "skills", schema: entrySchema(root, ["skills", ""]), entries };
  const columns = [ID, ...names.map((name) => columnNamed(section, name)!)];
  return { section, ids: [...entries.keys()], columns };
}

const cells = (top: number, left: number, bottom = top, right = left) => ({
  top,
  left,
  bottom,
  right,
});
const paste = (text: string, at = cells(0, 1), answers?: Answers) =>
  pasted(viewOf(), at, text, answers);
const type = (text: string, at: ReturnType<typeof cells>, view = viewOf()) =>
  typed(view.section, ...within(view, at), text);

function sets(plan: Plan, expected: JsonObject) {
  assert.deepEqual(plan.problems, []);
  const made = plan.settings.map(({ path, value }) => [path.slice(1).join("."), value]);
  assert.deepEqual(Object.fromEntries(made), expected);
}

function refuses(plan: Plan, ...problems: RegExp[]) {
  assert.equal(plan.problems.length, problems.length, plan.problems.join("\n"));
  problems.forEach((each, index) => assert.match(plan.problems[index] ?? "", each));
}

void test("quotes hold tabs, line ends and quotes, and a stray quote is text", () => {
  const rows = [
    ["a\tb", 'say "hi"', ""],
    ["two\nlines", '"', "x"],
  ];
  assert.deepEqual(parseTsv(toTsv(rows)), rows);
  assert.deepEqual(parseTsv("a\tb\r\n\r\nc\t\r\n"), [["a", "b"], [""], ["c", ""]]);
  assert.deepEqual(parseTsv('"Go" he said\t5" nail\t"open'), [
    ['"Go" he said', '5" nail', '"open'],
  ]);
  assert.deepEqual(parseTsv(""), []);
});

void test("cells with no header start at the active cell, and an empty one sets nothing", () => {
  sets(paste("5\t\r\n\t2,5\r\n", cells(1, 1)), { "cut.cooldown_ms": 5, "rest.range": 2.5 });
  sets(paste("5\n\n7\n"), { "bash.cooldown_ms": 5, "rest.cooldown_ms": 7 });
  refuses(paste("1\n2", cells(2, 1)), /last row/);
  refuses(paste("1\t2", cells(0, 4)), /last column/);
});

void test("one cell fills the selection, where it has such a field", () => {
  const plan = paste("7\r\n", cells(0, 4, 2, 4));
  sets(plan, { "bash.steps.0.amount": 7, "cut.steps.0.amount": 7, "cut.steps.0.power_scale": 1 });
  assert.equal(plan.skipped, 1);
});

void test("a header and ids place cells whatever is selected", () => {
  const text = "Balance pass\n\nNotes\t ID \tCooldown (ms)\tsteps[0].amount\tBlocking\n";
  sets(paste(`${text}slow\trest\t1 500\t\tFALSCH\n\n\tbash\t1000\t12,5\t`, cells(2, 3)), {
    "rest.cooldown_ms": 1500,
    "rest.blocking": false,
    "bash.steps.0.amount": 12.5,
  });
  sets(paste("range\ttags\n3\ta; b", cells(1, 3)), { "cut.range": 3, "cut.tags": ["a", "b"] });
});

void test("ids with no header are told from values, or the user is asked", () => {
  sets(paste("rest\t9\nbash\t8", cells(1, 0)), { "rest.cooldown_ms": 9, "bash.cooldown_ms": 8 });
  sets(paste("rest\t9", cells(0, 2)), { "rest.range": 9 });
  const unclear = paste("bash\t9", cells(0, 3));
  refuses(unclear, /ids, or values/);
  const [asIds, asValues] = unclear.offers.map(({ answers }) =>
    paste("bash\t9", cells(0, 3), answers),
  );
  sets(asIds!, { "bash.name": "9" });
  sets(asValues!, { "bash.name": "bash", "bash.steps.0.amount": 9 });
});

void test("the other numbers settle a decimal mark, and otherwise the user does", () => {
  sets(paste("1.500\t2,5"), { "bash.cooldown_ms": 1500, "bash.range": 2.5 });
  sets(paste("1,500\t2.5"), { "bash.cooldown_ms": 1500, "bash.range": 2.5 });
  sets(paste("1.234.567\t−25 %"), { "bash.cooldown_ms": 1234567, "bash.range": -0.25 });
  const unclear = paste("5\t1,250");
  refuses(unclear, /^bash, range \(pasted row 1\): “1,250” could be 1250 or 1.25/);
  const again = unclear.offers.map(({ answers }) => paste("\t1,250", cells(0, 1), answers));
  assert.deepEqual(
    again.map(({ settings }) => settings[0]?.value),
    [1250, 1.25],
  );
});

void test("each bad cell, row and column is named", () => {
  refuses(
    paste(
      "id\tcooldown_ms\tsteps.0.amount\nbash\t2.5\t01-May\ncut\t#REF!\t=A1\nrest\t5 s\t3\nbash\t1\n\t1",
    ),
    /row 5: “bash” has an earlier row/,
    /row 6: is empty/,
    /bash, cooldown_ms .*whole number/,
    /bash, steps.0.amount .*date/,
    /cut, cooldown_ms .*#REF!/,
    /cut, steps.0.amount .*spreadsheet formula/,
    /rest, cooldown_ms .*must be a number, not “5 s”/,
    /rest, steps.0.amount .*no such field/,
  );
  refuses(paste("id\tcooldwn\trange\tRange\nbash\t1\t1\t1\t1"), /“cooldwn”/, /Two/, /column 5/);
  refuses(paste("id\textends\nbash\tcut"), /only in the entry's form/);
  refuses(paste("\t".repeat(1_000_001)), /1,000,000 cells/);
});

void test("new entries are added only when the user says so, and steps are made in order", () => {
  const text = "id\textends\tsteps.0.ms\tsteps.0.do\n火球\t\t9\twait\nnap\trest\t6\t";
  const unknown = paste(text);
  refuses(unknown, /“火球” is not in skills/, /“nap”/);
  sets(paste(text, cells(0, 1), unknown.offers[0]?.answers), {
    火球: {},
    "火球.steps": [{ do: "wait", ms: 9 }],
    nap: { extends: "rest" },
    "nap.steps.0.ms": 6,
  });
  sets(paste("id\tsteps.0.amount\tsteps.0.do\nrest\t4\tdamage"), {
    "rest.steps.0": { do: "damage", amount: 4, power_scale: 1 },
  });
});

void test("copied text is never a formula, and pastes back as it was", () => {
  const texts = [
    "=cmd()",
    "+1",
    "-x",
    "@a",
    " =1",
    "\t=1",
    "null",
    "007",
    '"Hi"',
    '"=1"',
    "a\n=1",
    "#REF!",
    "1-2",
  ];
  const skills = texts.map((name, index): [string, JsonObject] => [
    `-${index}`,
    { name, range: -1.234, tags: ["-a", "b"], data: { "a.b": name, n: "5", list: [1, name] } },
  ]);
  const view = viewOf(Object.fromEntries(skills));
  view.columns = [ID, ...columnsOf(view.section)];
  const blank = viewOf(Object.fromEntries(skills.map(([id]) => [id, {}])));
  for (const mark of [".", ","] as const) {
    const text = copied(view, cells(0, 0, texts.length - 1, view.columns.length - 1), mark);
    const risky = parseTsv(text)
      .flat()
      .filter((cell) => /^\s*[=+\-@]/.test(cell));
    assert.deepEqual(new Set(risky), new Set([`-1${mark}2340`]));
    sets(pasted(view, cells(0, 1), text), {});
    assert.equal(pasted(blank, cells(0, 1), text).changed, 6 * texts.length);
  }
});

void test("typing scales, adds or sets, and whole numbers stay whole", () => {
  const first = (text: string, column = 1) => type(text, cells(1, column)).settings[0]?.value;
  assert.deepEqual(
    ["+10%", "-10 %", "*1,5", "/2", "+5", "-=5", "7"].map((text) => first(text)),
    [28, 23, 38, 13, 30, 20, 7],
  );
  assert.deepEqual([first("+10%", 2), first("-5", 2), first("1.125", 2)], [1.1, -5, 1.125]);
  assert.equal(first("+10%", 3), "+10%");
  sets(type("*2", cells(0, 0, 0, 3)), { "bash.cooldown_ms": 2000, "bash.range": 2 });
  refuses(type("+10%", cells(0, 4, 2, 4)), /^cut, steps.0.amount: is not a plain number/);
  refuses(type("-=50", cells(0, 1, 2, 1)), /^cut, cooldown_ms: must be at least 0/);
  refuses(type("/0", cells(0, 1)), /must be a number/);
  refuses(type("", cells(0, 4)), /no default/);
});

void test("a filter compares columns, and a sort puts numbers first and empty cells last", () => {
  const { section, columns } = viewOf();
  const ids = (filter: string, column = ID, isDescending = false) =>
    rowsOf(section, filter, { column, isDescending }).ids.join();
  assert.equal(ids("cooldown_ms >= 300"), "bash,rest");
  assert.equal(ids("steps.0.do=damage cooldown_ms<300 U"), "cut");
  assert.equal(ids("", columns[1]), "cut,rest,bash");
  assert.equal(ids("", columns[4], true), "cut,bash,rest");
  assert.deepEqual(rowsOf(section, "mana>1", { column: ID, isDescending: false }).unknown, [
    "mana",
  ]);
});

void test("undo doesn't take back what somebody else has changed since", () => {
  const [before, after, later] = [{ range: 1 }, { range: 2 }, { range: 2, name: "Theirs" }].map(
    (bash) => viewOf({ bash: bash as JsonObject }).section.entries,
  );
  const undo = new Undo("skills");
  undo.record([{ path: ["skills", "bash", "range"], value: 2 }], before!);
  undo.settle(after!);
  assert.deepEqual(undo.take("undo", after!), [{ path: ["skills", "bash"], value: { range: 1 } }]);
  assert.deepEqual(undo.take("redo", before!), [{ path: ["skills", "bash"], value: { range: 2 } }]);
  assert.equal(undo.take("undo", later!), "bash");
});
