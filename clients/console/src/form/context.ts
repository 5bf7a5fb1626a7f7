/** What every field of a form shares. */

import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Problem } from "../api.ts";
import type { FieldState } from "../draft/fields.ts";
import type { Conflict } from "../draft/routes.ts";
import type { Setting } from "../entries.ts";
import { dotted, getIn, pairedPart, type JsonObject, type Path, type Value } from "../json.ts";
import { startsWith } from "../paths.ts";
import type { Schema } from "./schema.ts";

export interface Form {
  root: Schema;
  /** The pack with the draft applied, and without. */
  pack: JsonObject;
  live: JsonObject;
  problems: Problem[];
  set: (path: Path, value: Value) => void;
  /** Only in the form of a pack's entry. */
  entry?: {
    /** In place of `pack` and `live`, for the entry's own values. They have it even if it's a template. */
    compared: { pack: JsonObject; live: JsonObject };
    conflicts: Conflict[];
    field: (path: Path) => FieldState;
    set: (setting: Setting) => void;
  };
}

export interface FieldProps {
  /** Already resolved. */
  schema: Schema;
  path: Path;
  value: Value;
  label: string;
  /** In place of the form's, where a change brings another with it. */
  set?: (value: Value) => void;
  /** Why it changed by itself. */
  note?: string;
}

export const FormContext = createContext(null as unknown as Form);
export const useForm = (): Form => useContext(FormContext);

/** What a field holds in the live pack, if it is the same field there. */
export function liveValue(form: Form, path: Path): Value {
  const { live, pack } = form.entry?.compared ?? form;
  return pairedPart(live, pack, path).length < path.length ? undefined : getIn(live, path);
}

export const fieldId = (path: Path): string => `field:${dotted(path)}`;

export const isUnder = (problem: Problem, path: Path): boolean =>
  `${problem.field}.`.startsWith(`${dotted(path)}.`);

/** The messages for a part of the form, less those that the fields inside it will show. */
export function messagesAt(form: Form, path: Path, inside: Path = []): string[] {
  return form.problems
    .filter((problem) => isUnder(problem, path))
    .filter((problem) => !inside.some((key) => isUnder(problem, [...path, key])))
    .map((problem) => problem.message);
}

/** A step that the draft has removed has no field, so its conflict is shown at its list. */
const placeOf = ({ path, mine }: Conflict): Path =>
  mine === undefined && typeof path.at(-1) === "number" ? path.slice(0, -1) : path;

/** The conflicts for a part of the form, less those that the fields inside it will show. */
export function conflictsAt(form: Form, path: Path, inside: Path = []): Conflict[] {
  return (form.entry?.conflicts ?? [])
    .filter((conflict) => startsWith(placeOf(conflict), path))
    .filter((conflict) => !inside.some((key) => startsWith(placeOf(conflict), [...path, key])));
}
