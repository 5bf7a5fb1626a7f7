/** A table's filter, order, columns and selection. They last while the user visits other pages. */

import { useMemo, useRef, useState } from "preact/hooks";
import type { Api } from "../api.ts";
import { useAppState } from "../appState.ts";
import { rememberedColumns } from "./ColumnChooser.tsx";
import { columnsOf, firstColumns, ID, type Column, type Section } from "./columns.ts";
import type { View } from "./paste.ts";
import { rowsOf, type Order } from "./rows.ts";
import { rangeOf, type Position, type Range, type Selection } from "./selection.ts";
import { Undo } from "./undo.ts";

/** By name, so that it stays on its cell when a colleague adds a row. With no `id`, the first row. */
interface Corner {
  id?: string;
  name: string;
}

interface State {
  filter: string;
  order: Order;
  /** Those after the id. */
  columns: Column[];
  anchor: Corner;
  end: Corner;
  undo: Undo;
}

interface TableState {
  state: State;
  change: (part: Partial<State>) => void;
  view: View;
  /** Names in the filter that are no columns. */
  unknown: string[];
  selection: Selection;
  range: Range;
  select: (selection: Selection) => void;
}

/** For each sign-in, by section. */
const kept = new WeakMap<Api, Map<string, State>>();

function firstState(section: Section): State {
  const columns = rememberedColumns(section) ?? firstColumns(columnsOf(section));
  const corner = { name: ID.name };
  const order = { column: ID, isDescending: false };
  return { filter: "", order, columns, anchor: corner, end: corner, undo: new Undo(section.name) };
}

export function useTableState(section: Section): TableState {
  const { api } = useAppState();
  const states = kept.get(api) ?? kept.set(api, new Map()).get(api)!;
  const [state, setState] = useState(() => states.get(section.name) ?? firstState(section));
  states.set(section.name, state);
  const change = (part: Partial<State>) => setState((old) => ({ ...old, ...part }));

  // As in a spreadsheet, an edit neither moves its row nor hides it. A new row goes last, so that
  // a colleague's never lands inside the selection, or shifts what a paste is aimed at.
  const members = useMemo(() => [...section.entries.keys()].sort().join(), [section.entries]);
  const drawn = useRef<{ filter: string; order: Order; ids: string[]; all: Set<string> }>(null);
  const { ids, unknown, places } = useMemo(() => {
    const { filter, order } = state;
    const { ids: sorted, unknown } = rowsOf(section, filter, order);
    const last = drawn.current;
    const ids =
      last?.filter === filter && last.order === order
        ? [
            ...last.ids.filter((id) => section.entries.has(id)),
            ...sorted.filter((id) => !last.all.has(id)),
          ]
        : sorted;
    drawn.current = { filter, order, ids, all: new Set(section.entries.keys()) };
    return { ids, unknown, places: new Map(ids.map((id, row) => [id, row])) };
  }, [members, state.filter, state.order]);
  const columns = useMemo(() => [ID, ...state.columns], [state.columns]);

  const positionOf = ({ id = "", name }: Corner): Position => ({
    row: places.get(id) ?? 0,
    column: Math.max(
      0,
      columns.findIndex((each) => each.name === name),
    ),
  });
  const cornerAt = ({ row, column }: Position) => ({ id: ids[row], name: columns[column]!.name });
  // A range that has lost a corner's row shrinks to one cell, or it would reach to the first row.
  const corners = [state.anchor, state.end];
  const [anchor = { name: state.anchor.name }, end = anchor] = corners.filter(
    ({ id }) => id === undefined || places.has(id),
  );
  const selection = { anchor: positionOf(anchor), end: positionOf(end) };
  return {
    ...{ state, change, unknown, selection },
    view: { section, ids, columns },
    range: rangeOf(selection),
    select: ({ anchor, end }) => change({ anchor: cornerAt(anchor), end: cornerAt(end) }),
  };
}
