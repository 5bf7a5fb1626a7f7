/** A section's entries side by side, edited as in a spreadsheet. */

import type { JSX } from "preact";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { useAppState } from "../appState.ts";
import { entrySchema, sectionsOf } from "../form/defaults.ts";
import { go, href } from "../route.ts";
import { Action } from "../ui/parts.tsx";
import { counted, figure, labelOf } from "../words.ts";
import { CellEditor } from "./CellEditor.tsx";
import { cellText, shown, TEXT } from "./cells.ts";
import { ColumnChooser } from "./ColumnChooser.tsx";
import { ID, isFixed, valueIn, type Column, type Section } from "./columns.ts";
import { useEditing } from "./editing.ts";
import { fieldAt } from "./fields.ts";
import { ActiveCell, LastEdit } from "./Footer.tsx";
import { Grid } from "./Grid.tsx";
import { edgesOf, ROW_HEIGHT } from "./layout.ts";
import { copied } from "./paste.ts";
import { moved, only, sizeOf, type Key, type Selection } from "./selection.ts";
import { useTableState } from "./state.ts";

/** A spreadsheet reads what is pasted into it by its user's language. */
const DECIMAL_MARK = (1.5).toLocaleString().includes(",") ? "," : ".";

export function TableView({ route }: { route: string[] }): JSX.Element {
  const app = useAppState();
  const sections = sectionsOf(app.schema);
  const name = sections.find((each) => each === route[0]) ?? "skills";
  const schema = entrySchema(app.schema, [name, ""]);
  const section = { root: app.schema, name, schema, entries: app.entries(name) };
  return (
    <main class="table-view">
      <select
        aria-label="Section"
        value={name}
        onChange={(event) => go("table", event.currentTarget.value)}
      >
        {sections.map((each) => (
          <option key={each} value={each}>
            {labelOf(each)}
          </option>
        ))}
      </select>
      <Sheet key={name} section={section} />
    </main>
  );
}

function Sheet({ section }: { section: Section }) {
  const app = useAppState();
  const { view, selection, range, unknown, select, state, change } = useTableState(section);
  const { ids, columns } = view;
  const [isChoosing, setChoosing] = useState(false);
  const box = useRef<HTMLTextAreaElement>(null);
  const edges = useMemo(() => edgesOf(section, columns), [columns]);
  const editing = useEditing(view, range, state.undo, (pasted) => {
    const others = pasted.filter(({ name }) => !columns.some((each) => each.name === name));
    if (others.length) change({ columns: [...state.columns, ...others] });
    box.current?.focus({ preventScroll: true });
  });
  const refusal = app.lacks("designer");
  const entry = section.entries.get(ids[selection.anchor.row] ?? "");
  const column = columns[selection.anchor.column] ?? ID;
  const count = ids.length ? sizeOf(range) : 0;
  useEffect(() => {
    if (document.activeElement?.tagName !== "SELECT") box.current?.focus({ preventScroll: true });
  }, []);

  function sort(
    by: Column,
    isDescending = state.order.column.name === by.name && !state.order.isDescending,
  ) {
    box.current?.blur();
    const corner = { name: by.name };
    change({ order: { column: by, isDescending }, anchor: corner, end: corner });
    box.current?.focus({ preventScroll: true });
  }

  function click(next: Selection) {
    // Leaving the editor commits it to the cells that were selected until now.
    if (!box.current?.matches(".idle")) box.current?.blur();
    box.current?.focus({ preventScroll: true });
    select(next);
  }

  function open() {
    if (column !== ID) box.current?.dispatchEvent(new MouseEvent("dblclick"));
    else if (entry) go("content", section.name, entry.id);
  }

  function press(pressed: Key & { altKey: boolean }): boolean {
    const { key, altKey, shiftKey, isCommand } = pressed;
    const letter = isCommand && !altKey ? key.toLowerCase() : "";
    const page = Math.floor((box.current?.closest(".sheet")?.clientHeight ?? 0) / ROW_HEIGHT) - 1;
    const last = { row: ids.length - 1, column: columns.length - 1 };
    const next = altKey ? undefined : moved(selection, pressed, last, page);
    if (next) select(next);
    else if (altKey && (key === "ArrowUp" || key === "ArrowDown"))
      sort(column, key === "ArrowDown");
    else if (letter === "z" || letter === "y")
      editing.travel(letter === "z" && !shiftKey ? "undo" : "redo");
    else if (key === "Delete" || key === "Backspace") editing.type("");
    else if (key === "Escape") {
      select(only(selection.anchor));
      editing.dismiss();
    } else if (key === "Enter" && column === ID) open();
    else if (refusal && key.length === 1 && !isCommand) editing.type("");
    else return false;
    return true;
  }

  function adjust(event: SubmitEvent) {
    event.preventDefault();
    const input = (event.currentTarget as HTMLFormElement).querySelector("input")!;
    if (!input.value.trim() || !editing.type(input.value)) return;
    input.value = "";
    box.current?.focus({ preventScroll: true });
  }

  const value = entry && valueIn(entry, column);
  const field = entry && fieldAt(section.root, section.schema, entry.value, column.path);
  const isPlain = typeof value === "number" || isFixed(column);
  const isFiltered = ids.length < section.entries.size;
  return (
    <>
      <div class="row tools">
        <input
          type="search"
          aria-label="Filter"
          aria-invalid={unknown.length > 0}
          placeholder="Filter: fire cooldown_ms>1000"
          value={state.filter}
          onInput={(event) => {
            const corner = { name: column.name };
            change({ filter: event.currentTarget.value, anchor: corner, end: corner });
          }}
          onKeyDown={(event) =>
            event.key === "Enter" && (event.preventDefault(), box.current?.focus())
          }
        />
        <button type="button" onClick={() => setChoosing(true)}>
          Columns
        </button>
        <span class="spacer" />
        <form class="row" onSubmit={adjust}>
          <input
            aria-label="Change the selected cells"
            placeholder="A value, +10%, *1.5 or -=5"
            disabled={Boolean(refusal)}
            title={refusal ?? undefined}
          />
          <button disabled={Boolean(refusal) || !count} title={refusal ?? undefined}>
            Apply to {counted(count, "cell")}
          </button>
        </form>
        {(["undo", "redo"] as const).map((way) => (
          <Action
            key={way}
            refusal={refusal ?? (!state.undo.can(way) && `There is nothing to ${way}.`)}
            onClick={() => editing.travel(way)}
          >
            {labelOf(way)}
          </Action>
        ))}
      </div>
      <Grid
        {...{ view, edges, selection }}
        order={state.order}
        onSelect={click}
        onSort={(by) => sort(by)}
        onOpen={open}
      >
        <CellEditor
          box={box}
          label={entry ? `${entry.id}, ${column.name}` : "No rows"}
          text={isPlain ? shown(value) : cellText(section.root, field?.schema ?? TEXT, value)}
          isReadOnly={
            Boolean(refusal) || !entry || range.right === 0 || (count === 1 && isFixed(column))
          }
          count={count}
          onCommit={editing.type}
          onCancel={editing.dismiss}
          onKey={press}
          onCopy={() => copied(view, range, DECIMAL_MARK)}
          onPaste={editing.paste}
        />
      </Grid>
      <footer>
        {unknown.length > 0 && (
          <p class="error">The filter names no column: {unknown.join(", ")}.</p>
        )}
        {entry && <ActiveCell section={section} entry={entry} column={column} />}
        <LastEdit outcome={editing.outcome} />
        <div class="row help">
          <span>
            {isFiltered && `${figure(ids.length)} of `}
            {counted(section.entries.size, "row")}
          </span>
          <span class="key follows">inherited</span>
          <span class="key overrides">override</span>
          <span class="key edited">changed</span>
          <span class="key clash">conflict</span>
          <span class="key invalid">problem</span>
          <span class="spacer" />
          {refusal ?? <DraftState />}
        </div>
      </footer>
      {isChoosing && (
        <ColumnChooser
          section={section}
          chosen={state.columns}
          onChoose={(chosen) => change({ columns: chosen })}
          onClose={() => setChoosing(false)}
        />
      )}
    </>
  );
}

function DraftState() {
  const { draft, check } = useAppState();
  if (!draft.edits.length) return <>Edits go into the draft.</>;
  return (
    <>
      {check.conflicts.length > 0 && (
        <span class="badge bad">{counted(check.conflicts.length, "conflict")}</span>
      )}
      {check.problems.length > 0 && (
        <span class="badge bad">{counted(check.problems.length, "problem")}</span>
      )}
      <a href={href("review")}>Review and publish</a>
    </>
  );
}
