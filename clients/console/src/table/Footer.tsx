/** Under the table: how the active cell stands, and what became of the last edit. */

import type { JSX } from "preact";
import { useAppState } from "../appState.ts";
import { inEntry } from "../draft/fields.ts";
import type { Entry } from "../entries.ts";
import { isUnder } from "../form/context.ts";
import { dotted } from "../json.ts";
import { href } from "../route.ts";
import { Conflicts } from "../ui/Conflicts.tsx";
import { Errors } from "../ui/parts.tsx";
import { figure } from "../words.ts";
import { shown } from "./cells.ts";
import { ID, isFixed, type Column, type Section } from "./columns.ts";
import { fieldAt } from "./fields.ts";

const MAX_PROBLEMS_LISTED = 50;

export interface Outcome {
  text: string;
  problems?: string[];
  offers?: { label: string; onClick: () => void }[];
}

export function LastEdit({ outcome }: { outcome?: Outcome }): JSX.Element {
  const { text, problems = [], offers = [] } = outcome ?? {};
  return (
    <div aria-live="polite" aria-label="Last edit" class={problems.length ? "notice bad" : "muted"}>
      <div class="row">
        {text}
        {offers.map(({ label, onClick }) => (
          <button key={label} type="button" class="small" onClick={onClick}>
            {label}
          </button>
        ))}
      </div>
      <ul>
        {problems.slice(0, MAX_PROBLEMS_LISTED).map((problem, index) => (
          <li key={index}>{problem}</li>
        ))}
        {problems.length > MAX_PROBLEMS_LISTED && (
          <li>And {figure(problems.length - MAX_PROBLEMS_LISTED)} more.</li>
        )}
      </ul>
    </div>
  );
}

export function ActiveCell(props: { section: Section; entry: Entry; column: Column }): JSX.Element {
  const { section, entry, column } = props;
  const app = useAppState();
  const at = [section.name, entry.id];
  const path = [...at, ...column.path];
  const field = fieldAt(section.root, section.schema, entry.value, column.path);
  const state = isFixed(column) ? undefined : app.field(path);
  const own = state?.conflict ? [state.conflict] : [];
  const conflicts = column === ID ? inEntry(app.check.conflicts, at) : own;
  const problems = app.check.problems.filter((problem) => isUnder(problem, path));
  return (
    <section aria-label="Active cell">
      <div class="row">
        <a class="code" href={href("content", ...at, ...(state ? [dotted(column.path)] : []))}>
          {entry.id}
          {column !== ID && `.${column.name}`}
        </a>
        {state?.inheritedFrom && <span class="badge template">from {state.inheritedFrom}</span>}
        {state?.isOverride && (
          <span class="badge template">
            its own{shown(state.replaces) && `, in place of ${shown(state.replaces)}`}
          </span>
        )}
        {state?.isChanged && <span class="badge warn">live: {shown(state.was) || "none"}</span>}
        <span class="help about">
          {state
            ? field
              ? field.schema.description
              : "This entry has no such field."
            : entry.name}
        </span>
      </div>
      <Errors messages={problems.map((each) => `${each.field}: ${each.message}`)} />
      <Conflicts conflicts={conflicts} depth={2} />
    </section>
  );
}
