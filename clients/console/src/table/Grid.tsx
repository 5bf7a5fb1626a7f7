/** The cells that are in view, and selecting them with the mouse. */

import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { useAppState, type AppState } from "../appState.ts";
import { inEntry } from "../draft/fields.ts";
import type { Entry } from "../entries.ts";
import { isUnder } from "../form/context.ts";
import { shown } from "./cells.ts";
import { ID, isFixed, valueIn, type Column, type Section } from "./columns.ts";
import { fieldAt } from "./fields.ts";
import { inView, ROW_HEIGHT, type Viewport } from "./layout.ts";
import type { View } from "./paste.ts";
import type { Order } from "./rows.ts";
import { only, rangeOf, type Position, type Selection } from "./selection.ts";

interface Props {
  view: View;
  edges: number[];
  order: Order;
  selection: Selection;
  onSelect: (selection: Selection) => void;
  onSort: (column: Column) => void;
  onOpen: () => void;
  /** The editor, which lies over the active cell. */
  children: ComponentChildren;
}

const pixels = (sizes: Record<string, number | undefined>) =>
  Object.fromEntries(Object.entries(sizes).map(([name, size]) => [name, `${size}px`]));

/** The classes that say how a cell stands. */
function statesOf(app: AppState, section: Section, entry: Entry, column: Column): string[] {
  const path = [section.name, entry.id, ...column.path];
  const field = isFixed(column) || fieldAt(section.root, section.schema, entry.value, column.path);
  const states = {
    invalid: app.check.problems.some((problem) => isUnder(problem, path)),
    absent: field !== true && !field?.isHeld,
  };
  if (column === ID) {
    const isEdited = app.live.entries(section.name).get(entry.id)?.own !== entry.own;
    Object.assign(states, { edited: isEdited, clash: inEntry(app.check.conflicts, path).length });
  } else if (!isFixed(column)) {
    const { inheritedFrom, isOverride, isChanged, conflict } = app.field(path);
    const marks = { follows: inheritedFrom, overrides: isOverride };
    Object.assign(states, marks, { edited: isChanged, clash: conflict });
  }
  return Object.entries(states).flatMap(([name, holds]) => (holds ? [name] : []));
}

export function Grid({ view, edges, order, selection, ...on }: Props): JSX.Element {
  const app = useAppState();
  const { section, ids, columns } = view;
  const scroller = useRef<HTMLDivElement>(null);
  const [viewport, setViewport] = useState<Viewport>({ top: 0, left: 0, width: 0, height: 0 });
  const isDragging = useRef(false);
  const range = rangeOf(selection);
  const drawn = inView(viewport, ids.length, edges);
  const edge = (column: number) => edges[column] ?? 0;
  const widthOf = (column: number) => edge(column + 1) - edge(column);

  function measure() {
    const { scrollTop, scrollLeft, clientWidth, clientHeight } = scroller.current!;
    setViewport({ top: scrollTop, left: scrollLeft, width: clientWidth, height: clientHeight });
  }

  useLayoutEffect(() => {
    const watcher = new ResizeObserver(measure);
    watcher.observe(scroller.current!);
    return () => watcher.disconnect();
  }, []);

  // A whole row or column is selected where it is, without a jump to its end.
  const isAll = (from: number, to: number, count: number) =>
    from === 0 && to === count - 1 && to > 0;
  useLayoutEffect(() => {
    const box = scroller.current!;
    const { row, column } = selection.end;
    const into = (now: number, least: number, most: number) => Math.min(Math.max(now, least), most);
    if (!isAll(range.top, range.bottom, ids.length))
      box.scrollTop = into(
        box.scrollTop,
        (row + 2) * ROW_HEIGHT - box.clientHeight,
        row * ROW_HEIGHT,
      );
    if (column > 0 && !isAll(range.left, range.right, columns.length))
      box.scrollLeft = into(
        box.scrollLeft,
        edge(column + 1) - box.clientWidth,
        edge(column) - edge(1),
      );
    measure();
  }, [selection.end.row, selection.end.column, ids]);

  /** The header is row -1. A drag past the edge gives cells beyond it, and so scrolls. */
  function under({ clientX, clientY }: MouseEvent): Position {
    const box = scroller.current!;
    const { left, top } = box.getBoundingClientRect();
    const [x, y] = [clientX - left, clientY - top];
    const across = x < edge(1) && !(isDragging.current && box.scrollLeft) ? 0 : x + box.scrollLeft;
    const column = Math.min(
      columns.length - 1,
      edges.findLastIndex((each) => each <= across),
    );
    const row = Math.min(ids.length - 1, Math.floor((y + box.scrollTop) / ROW_HEIGHT) - 1);
    const isHeader = y < ROW_HEIGHT && !isDragging.current;
    return { row: isHeader ? -1 : Math.max(0, row), column: Math.max(0, column) };
  }

  function press(event: MouseEvent) {
    if (event.button !== 0 || (event.target as Element).closest("textarea, button")) return;
    event.preventDefault();
    const at = under(event);
    const anchor = event.shiftKey ? selection.anchor : at;
    if (at.row < 0)
      return on.onSelect({ anchor: { ...anchor, row: 0 }, end: { ...at, row: ids.length - 1 } });
    on.onSelect(event.shiftKey ? { anchor, end: at } : only(at));
    const drag = new AbortController();
    isDragging.current = true;
    addEventListener("mousemove", (move) => on.onSelect({ anchor, end: under(move) }), drag);
    addEventListener("mouseup", () => ((isDragging.current = false), drag.abort()), drag);
  }

  const numbers = (from: number, to: number) =>
    Array.from({ length: Math.max(0, to - from + 1) }, (_, index) => from + index);
  const across = [0, ...numbers(drawn.left, drawn.right)];
  const place = (column: number) => ({
    width: widthOf(column),
    marginLeft: column === drawn.left ? edge(column) - edge(1) : 0,
  });

  function head(index: number) {
    const column = columns[index]!;
    const isSorted = order.column.name === column.name;
    const way = order.isDescending ? "descending" : "ascending";
    return (
      <div
        key={column.name}
        role="columnheader"
        aria-label={column.name}
        aria-colindex={index + 1}
        aria-sort={isSorted ? way : undefined}
        class={range.left <= index && index <= range.right ? "within" : ""}
        style={pixels(place(index))}
      >
        <span>{column.name}</span>
        <button
          type="button"
          tabIndex={-1}
          aria-label={`Sort by ${column.name}`}
          title={`Sort by ${column.name}`}
          onMouseDown={(event) => event.preventDefault()}
          onClick={() => on.onSort(column)}
        >
          {isSorted ? (order.isDescending ? "↓" : "↑") : "↕"}
        </button>
      </div>
    );
  }

  function line(row: number) {
    const entry = section.entries.get(ids[row]!)!;
    const isWithin = range.top <= row && row <= range.bottom;
    return (
      <div
        key={entry.id}
        role="row"
        aria-rowindex={row + 2}
        style={pixels({ top: (row + 1) * ROW_HEIGHT })}
      >
        {across.map((index) => {
          const column = columns[index]!;
          const value = valueIn(entry, column);
          const classes = statesOf(app, section, entry, column);
          if (typeof value === "number") classes.push("number");
          if (row === selection.anchor.row && index === selection.anchor.column)
            classes.push("active");
          return (
            <div
              key={column.name}
              role={index ? "gridcell" : "rowheader"}
              aria-colindex={index + 1}
              aria-selected={isWithin && range.left <= index && index <= range.right}
              class={classes.join(" ")}
              style={pixels(place(index))}
            >
              {shown(value)}
              {index === 0 && entry.isAbstract && <span class="badge template">template</span>}
            </div>
          );
        })}
      </div>
    );
  }

  const { row, column } = selection.anchor;
  return (
    <div ref={scroller} class="sheet" tabIndex={-1} onScroll={measure}>
      <div
        role="grid"
        aria-label={section.name}
        aria-multiselectable
        aria-readonly={Boolean(app.lacks("designer"))}
        aria-rowcount={ids.length + 1}
        aria-colcount={columns.length}
        style={pixels({ width: edges.at(-1), height: (ids.length + 1) * ROW_HEIGHT })}
        onMouseDown={press}
        onDblClick={(event) => under(event).row >= 0 && on.onOpen()}
      >
        <div role="row" aria-rowindex={1} class="heads">
          {across.map(head)}
        </div>
        {numbers(drawn.top, drawn.bottom).map(line)}
      </div>
      <div
        class="over"
        style={pixels({
          top: (row + 1) * ROW_HEIGHT,
          left: column ? edge(column) : viewport.left,
          width: widthOf(column),
        })}
      >
        {on.children}
      </div>
    </div>
  );
}
