/** Cells from a spreadsheet, with or without a header row and an id column. And cells for one. */

import type { Entry } from "../entries.ts";
import { kindOf, resolve } from "../form/schema.ts";
import type { JsonObject } from "../json.ts";
import { counted, figure } from "../words.ts";
import { CellError, cellText, readCell, TEXT } from "./cells.ts";
import { columnNamed, folded, ID, valueIn, type Column, type Section } from "./columns.ts";
import { fieldAt } from "./fields.ts";
import { markShown, type Mark } from "./numbers.ts";
import { emptyPlan, filledWith, planned, textCell, type Plan, type RowEdit } from "./plan.ts";
import type { Range } from "./selection.ts";
import { parseTsv, toTsv } from "./tsv.ts";

const MAX_PASTED_CHARACTERS = 20_000_000;
const MAX_PASTED_CELLS = 1_000_000;
const NOTES = /^(#|\/\/)|^((\w+_)?(notes?|comments?|remarks?)|todo|备注|说明)$/;

/** The table as it is shown. Its first column is the id. */
export interface View {
  section: Section;
  ids: string[];
  columns: Column[];
}

/** The user's answers to what the text leaves open. */
export interface Answers {
  mark?: Mark;
  startsWithIds?: boolean;
  addsEntries?: boolean;
}

export interface Pasted extends Plan {
  /** Those that it has cells in. */
  columns: Column[];
  /** Ways to settle a problem, each for another try. */
  offers: { label: string; answers: Answers }[];
}

const isFilled = (cell: string) => cell.trim() !== "";
const refused = (problems: string[], offers: Pasted["offers"] = []): Pasted => ({
  ...emptyPlan(problems),
  columns: [],
  offers,
});

export function within({ section, ids, columns }: View, range: Range): [Entry[], Column[]] {
  const entries = ids.slice(range.top, range.bottom + 1).map((id) => section.entries.get(id)!);
  return [entries, columns.slice(range.left, range.right + 1)];
}

/** With the ids, it has a header row too, so that it can be pasted back in any order. */
export function copied(view: View, range: Range, mark: Mark): string {
  const { root, schema } = view.section;
  const [entries, columns] = within(view, range);
  const rows = entries.map((entry) =>
    columns.map((column) => {
      const field = column === ID ? undefined : fieldAt(root, schema, entry.value, column.path);
      return cellText(root, field?.schema ?? TEXT, valueIn(entry, column), mark);
    }),
  );
  const hasHeader = columns[0] === ID && columns.length > 1;
  return toTsv(hasHeader ? [columns.map(({ name }) => name), ...rows] : rows);
}

/** The header row's index, or -1. One with `id` may have titles above it. */
function headerIn(section: Section, rows: string[][]): number {
  const first = rows.findIndex((row) => row.filter(isFilled).length > 1);
  if (rows[first]?.some((cell) => folded(cell) === ID.name)) return first;
  // Anything names a column of an entry that is a mapping.
  if (rows.length < 2 || kindOf(section.schema) === "map") return -1;
  const names = rows[0]?.filter(isFilled) ?? [];
  return 2 * names.filter((name) => columnNamed(section, name)).length >= Math.max(1, names.length)
    ? 0
    : -1;
}

function named(section: Section, header: string[], body: string[][], problems: string[]) {
  const seen = new Set<string>();
  const width = body.reduce((most, row) => Math.max(most, row.length), header.length);
  return Array.from({ length: width }, (_, index) => {
    const name = header[index]?.trim() ?? "";
    const isNote = NOTES.test(name) || NOTES.test(folded(name));
    const column = name && !isNote ? columnNamed(section, name) : undefined;
    if (column && seen.has(column.name)) problems.push(`Two columns are ${column.name}.`);
    else if (column) seen.add(column.name);
    else if (!isNote && body.some((row) => isFilled(row[index] ?? ""))) {
      const cause = name ? `“${name}” is no field of ${section.name}` : "It has no name";
      problems.push(
        `Pasted column ${index + 1}: ${cause}. If it is a note, start its name with #.`,
      );
    }
    return column;
  });
}

/** An id as it is in the pack. Throws `CellError`. */
function idIn({ root, name }: Section, cell: string): string {
  const schema = { ...resolve(root, root.properties?.[name] ?? {}).propertyNames, ...TEXT };
  return (readCell(root, schema, cell) as string | undefined) ?? "";
}

function fails(read: () => unknown): boolean {
  try {
    return !read();
  } catch (error) {
    if (error instanceof CellError) return true;
    throw error;
  }
}

/** Whether rows with no header start with their ids. `undefined` if they could be values too. */
function startWithIds(view: View, range: Range, body: string[][]): boolean | undefined {
  const { section } = view;
  if (range.left === 0) return true;
  const firsts = body.filter((row) => row.some(isFilled)).map(([first = ""]) => first);
  const isId = (cell: string) => !fails(() => section.entries.has(idIn(section, cell)));
  if (body.every((row) => row.length < 2) || !firsts.some(isId)) return false;
  const [[entry], [column]] = within(view, range);
  const field = entry && column && fieldAt(section.root, section.schema, entry.value, column.path);
  if (!field) return true;
  // A formula's box takes any text, but an entry's id is no formula.
  const schema = { ...field.schema, contentMediaType: undefined };
  const isValue = (cell: string) => !fails(() => readCell(section.root, schema, cell, ".") ?? true);
  if (!firsts.every(isValue)) return true;
  return firsts.every(isId) ? undefined : false;
}

function newEntry(section: Section, id: string, cell: (name: string) => string): Entry {
  const parentId = idIn(section, cell("extends"));
  const parent = section.entries.get(parentId);
  if (parentId && !parent) throw new CellError(`extends “${parentId}”, which must be added first`);
  const isAbstract = readCell(section.root, { type: "boolean" }, cell("abstract")) === true;
  const own: JsonObject = { ...(parent && { extends: parentId }) };
  if (isAbstract) own.abstract = true;
  return { id, own, written: own, value: parent?.value ?? {}, parent, isAbstract, name: "" };
}

export function pasted(view: View, range: Range, text: string, answers: Answers = {}): Pasted {
  const { section } = view;
  if (text.length > MAX_PASTED_CHARACTERS)
    return refused([`A paste can have ${figure(MAX_PASTED_CHARACTERS)} characters.`]);
  const rows = parseTsv(text.replace(/^\uFEFF/, ""));
  const cells = rows.flat();
  if (cells.length > MAX_PASTED_CELLS)
    return refused([`A paste can have ${figure(MAX_PASTED_CELLS)} cells.`]);
  if (cells.length === 1) {
    const plan = filledWith(section, ...within(view, range), cells[0] ?? "", answers.mark);
    return withOffers(plan, [], answers);
  }
  const header = headerIn(section, rows);
  const body = rows.slice(header + 1);
  const problems: string[] = [];
  let columns: (Column | undefined)[];
  if (header >= 0) columns = named(section, rows[header] ?? [], body, problems);
  else {
    const hasIds = answers.startsWithIds ?? startWithIds(view, range, body);
    if (hasIds === undefined) {
      const offers = [true, false].map((startsWithIds) => ({
        label: startsWithIds ? "They are ids" : "They are values",
        answers: { ...answers, startsWithIds },
      }));
      return refused(["The first pasted column could be the entries' ids, or values."], offers);
    }
    columns = [...(hasIds ? [ID] : []), ...view.columns.slice(Math.max(1, range.left))];
    if (body.some((row) => row.slice(columns.length).some(isFilled)))
      problems.push("The paste runs past the table's last column. A header row would place it.");
  }
  if (
    !columns.includes(ID) &&
    body
      .slice(view.ids.length - range.top)
      .flat()
      .some(isFilled)
  )
    problems.push("The paste runs past the table's last row. An id column would place it.");
  if (problems.length) return refused(problems);

  const values = body.flatMap((row) => row.filter((_, index) => holdsNumbers(columns[index])));
  const mark = answers.mark ?? markShown(values);
  const edits: RowEdit[] = [];
  const seen = new Set<string>();
  let unknown = 0;
  for (const [index, row] of body.entries()) {
    if (!row.some((cell, at) => columns[at] && isFilled(cell))) continue;
    const line = `pasted row ${header + index + 2}`;
    const cell = (name: string) => row[columns.findIndex((each) => each?.name === name)] ?? "";
    if (cell(ID.name).trim().startsWith("#")) continue;
    try {
      const id = columns.includes(ID) ? idIn(section, cell(ID.name)) : view.ids[range.top + index];
      if (!id) throw new CellError("is empty");
      if (seen.has(id)) throw new CellError(`“${id}” has an earlier row too`);
      seen.add(id);
      const entry = section.entries.get(id);
      if (!entry && !answers.addsEntries) {
        unknown++;
        throw new CellError(`“${id}” is not in ${section.name}`);
      }
      const cells = columns.flatMap((column, at) =>
        column && column !== ID && isFilled(row[at] ?? "")
          ? [textCell(section, column, row[at] ?? "", mark)]
          : [],
      );
      const place = ` (${line})`;
      edits.push({ entry: entry ?? newEntry(section, id, cell), isNew: !entry, place, cells });
    } catch (error) {
      if (!(error instanceof CellError)) throw error;
      problems.push(`The id in ${line}: ${error.message}.`);
    }
  }
  const plan = planned(section, edits);
  const used = new Set(edits.flatMap(({ cells }) => cells.map(({ column }) => column)));
  const all = { ...plan, skipped: 0, problems: [...problems, ...plan.problems] };
  return withOffers(all, [...used], answers, unknown);
}

/** Only these say what the decimal mark is. */
const holdsNumbers = (column?: Column) =>
  column !== undefined && !["id", "name", "description"].includes(column.name);

function withOffers(plan: Plan, columns: Column[], answers: Answers, unknown = 0): Pasted {
  const offers: Pasted["offers"] = [];
  if (plan.hasAmbiguousNumber) {
    offers.push({ label: "The decimal mark is a point", answers: { ...answers, mark: "." } });
    offers.push({ label: "The decimal mark is a comma", answers: { ...answers, mark: "," } });
  }
  if (unknown) {
    const label = `Add ${counted(unknown, "new row")} and paste`;
    offers.push({ label, answers: { ...answers, addsEntries: true } });
  }
  return { ...plan, columns, offers };
}
