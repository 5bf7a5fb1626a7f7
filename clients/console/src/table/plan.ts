/** What an edit of many cells would do. It is applied only if no cell has a problem. */

import { ancestorsOf, INHERIT, type Entry, type Setting } from "../entries.ts";
import { scaledField, scaleFor } from "../form/defaults.ts";
import { asVariant, kindOf, unionOf } from "../form/schema.ts";
import { asList, equal, getIn, isObject, setIn, type Json, type Path } from "../json.ts";
import type { Value } from "../json.ts";
import { startsWith } from "../paths.ts";
import { AmbiguousNumber, CellError, checked, isWhole, readCell, shown } from "./cells.ts";
import { isFixed, valueIn, type Column, type Section } from "./columns.ts";
import { fieldAt, type Field } from "./fields.ts";
import { adjustmentOf, withoutNoise, type Mark } from "./numbers.ts";

export interface Plan {
  settings: Setting[];
  changed: number;
  /** Cells that the edit doesn't apply to, such as the amount of a step that has none. */
  skipped: number;
  problems: string[];
  hasAmbiguousNumber: boolean;
}

/** `read` gives the new value, or `undefined` to pass over the cell. It may throw `CellError`. */
export interface CellEdit {
  column: Column;
  read: (field: Field | undefined, old: Value) => Value;
}

export interface RowEdit {
  entry: Entry;
  /** The entry is not in the draft yet. */
  isNew?: boolean;
  /** In a problem, after the cell's name. */
  place?: string;
  cells: CellEdit[];
}

export const emptyPlan = (problems: string[] = []): Plan => ({
  settings: [],
  changed: 0,
  skipped: 0,
  problems,
  hasAmbiguousNumber: false,
});

/** A step's `do` says what its other columns are, and a list grows from its start. */
function inOrder(one: CellEdit, other: CellEdit): number {
  const [left, right] = [one.column.path, other.column.path];
  const at = left.findIndex((key, depth) => key !== right[depth]);
  const [a, b] = [left[at], right[at]];
  if (a === undefined || b === undefined) return left.length - right.length;
  const isTag = (key: unknown) => Number(key === "do" || key === "kind");
  if (typeof a === "number" && typeof b === "number") return a - b;
  return isTag(b) - isTag(a) || (String(a) < String(b) ? -1 : 1);
}

/** Unlike `setIn`, it makes a list where a position needs one. */
function put(holder: Value, [key, ...rest]: Path, value: Json): Value {
  if (key === undefined) return value;
  const base = typeof key === "number" && !isObject(holder) ? asList(holder) : holder;
  return setIn(base, [key], put(getIn(base, [key]), rest, value));
}

/** As much of a path as the value has. What is below that is set in one piece. */
function existingPart(value: Value, path: Path): Path {
  const end = path.findIndex((_, depth) => {
    const part = getIn(value, path.slice(0, depth + 1));
    return part == null || (Array.isArray(part) && !part.length);
  });
  return end < 0 ? path : path.slice(0, end + 1);
}

function planRow(section: Section, row: RowEdit, isPinning: boolean, plan: Plan) {
  const { root, schema } = section;
  const { entry, cells } = row;
  const places: Path[] = [];
  let value: Value = entry.value;

  function set(path: Path, part: Json) {
    places.push(existingPart(value, path));
    value = put(value, path, part);
  }

  function edit({ column, read }: CellEdit) {
    const { path } = column;
    const field = isFixed(column) ? undefined : fieldAt(root, schema, value, path);
    const old = isFixed(column) ? valueIn(entry, column) : getIn(value, path);
    const part = read(field, old);
    if (part === undefined || !field) return void plan.skipped++;
    if (equal(old, part)) return void (isPinning && places.push(path));
    plan.changed++;
    const above = path.slice(0, -1);
    const holder = getIn(value, above);
    if (field.isTag && isObject(holder)) {
      const union = unionOf(root, fieldAt(root, schema, value, above)!.schema);
      return set(above, asVariant(root, union, part as string, holder));
    }
    set(path, part);
    if (path.at(-1) !== scaledField(field.holder)) return;
    const scale = scaleFor(field.holder, holder, undefined, part);
    const scaleAt = [...above, "power_scale"];
    if (scale !== undefined && scale !== getIn(value, scaleAt)) set(scaleAt, scale);
  }

  for (const cell of cells.toSorted(inOrder)) {
    try {
      edit(cell);
    } catch (error) {
      if (!(error instanceof CellError)) throw error;
      plan.problems.push(`${entry.id}, ${cell.column.name}${row.place ?? ""}: ${error.message}.`);
      plan.hasAmbiguousNumber ||= error instanceof AmbiguousNumber;
    }
  }
  const at = [section.name, entry.id];
  if (row.isNew) plan.settings.push({ path: at, value: entry.own });
  for (const [index, path] of places.entries()) {
    const covers = (other: Path, place: number) =>
      startsWith(path, other) && (other.length < path.length || place < index);
    if (places.some(covers)) continue;
    plan.settings.push({ path: [...at, ...path], value: getIn(value, path) });
  }
}

export function planned(section: Section, rows: RowEdit[]): Plan {
  const plan = emptyPlan();
  const edited = new Set(rows.map(({ entry }) => entry));
  for (const row of rows) {
    // A cell that is given the value that it has must keep it, even if its template changes.
    const isPinning = ancestorsOf(row.entry).some((each) => edited.has(each));
    planRow(section, row, isPinning, plan);
  }
  return plan;
}

/** A cell that is named by itself: one that can't take the text is a problem. */
export function textCell(section: Section, column: Column, text: string, mark?: Mark): CellEdit {
  function read(field: Field | undefined, old: Value) {
    if (field) return readCell(section.root, field.schema, text, mark);
    if (!isFixed(column)) throw new CellError("this entry has no such field");
    if (text.trim().toLowerCase() === shown(old ?? false).toLowerCase()) return undefined;
    throw new CellError("can be changed only in the entry's form");
  }
  return { column, read };
}

/** The same text in every cell of a range. Those that are not there are passed over. */
export function filledWith(
  section: Section,
  entries: Entry[],
  columns: Column[],
  text: string,
  mark?: Mark,
): Plan {
  const isOne = entries.length * columns.length === 1;
  const cells = columns.map((column): CellEdit => {
    const { read } = textCell(section, column, text, mark);
    return {
      column,
      read: (field, old) => (isOne || field?.isHeld ? read(field, old) : undefined),
    };
  });
  return planned(
    section,
    entries.map((entry) => ({ entry, cells })),
  );
}

/** What the user types: a value, or an adjustment such as `+10%` if any of the cells is a number. */
export function typed(section: Section, entries: Entry[], columns: Column[], text: string): Plan {
  if (!text.trim()) return cleared(section, entries, columns);
  const adjust = adjustmentOf(text);
  const isNumeric = (entry: Entry, column: Column) => {
    const field = fieldAt(section.root, section.schema, entry.value, column.path);
    return (
      typeof valueIn(entry, column) === "number" || (field && kindOf(field.schema) === "number")
    );
  };
  if (!adjust || !entries.some((entry) => columns.some((column) => isNumeric(entry, column))))
    return filledWith(section, entries, columns, text, text.includes(",") ? undefined : ".");

  function read(field: Field | undefined, old: Value) {
    if (typeof old === "number" && field) {
      const number = withoutNoise(adjust!(old));
      return checked(
        section.root,
        field.schema,
        isWhole(field.schema) ? Math.round(number) : number,
      );
    }
    if (old == null || !field || kindOf(field.schema) !== "number") return undefined;
    throw new CellError(`is not a plain number, so ${text.trim()} can't be applied to it`);
  }

  const cells = columns.map((column) => ({ column, read }));
  return planned(
    section,
    entries.map((entry) => ({ entry, cells })),
  );
}

/** Each cell goes back to its template's value, or to the default. */
export function cleared(section: Section, entries: Entry[], columns: Column[]): Plan {
  const plan = emptyPlan();
  for (const entry of entries) {
    for (const column of columns.filter((each) => !isFixed(each))) {
      const { path } = column;
      const field = fieldAt(section.root, section.schema, entry.value, path);
      if (!field || getIn(entry.value, path) === undefined) continue;
      const key = path.at(-1);
      const isNeeded = typeof key === "number" || field.holder.required?.includes(key ?? "");
      // An entry's own list is whole: its items inherit nothing.
      const inOwnList = path.some((_, end) => Array.isArray(getIn(entry.own, path.slice(0, end))));
      if (isNeeded && (inOwnList || getIn(entry.parent?.value, path) === undefined))
        plan.problems.push(`${entry.id}, ${column.name}: has no default to go back to.`);
      plan.settings.push({ path: [section.name, entry.id, ...path], value: INHERIT });
      plan.changed++;
    }
  }
  return plan;
}
