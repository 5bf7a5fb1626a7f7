/** A range of cells, and the keys that move it. */

export interface Position {
  row: number;
  column: number;
}

/** `anchor` is the active cell, and `end` the far corner of the range. */
export interface Selection {
  anchor: Position;
  end: Position;
}

/** Inclusive. */
export interface Range {
  top: number;
  bottom: number;
  left: number;
  right: number;
}

export const rangeOf = ({ anchor, end }: Selection): Range => ({
  top: Math.min(anchor.row, end.row),
  bottom: Math.max(anchor.row, end.row),
  left: Math.min(anchor.column, end.column),
  right: Math.max(anchor.column, end.column),
});

export const sizeOf = ({ top, bottom, left, right }: Range): number =>
  (bottom - top + 1) * (right - left + 1);

export const only = (at: Position): Selection => ({ anchor: at, end: at });

export interface Key {
  key: string;
  shiftKey: boolean;
  /** Ctrl, or Cmd. */
  isCommand: boolean;
}

/** None for a key that doesn't move it. Tab at a row's end is one, so that it leaves the table. */
export function moved(
  { anchor, end }: Selection,
  { key, shiftKey, isCommand }: Key,
  last: Position,
  page: number,
): Selection | undefined {
  if (key.toLowerCase() === "a" && isCommand) return { anchor: { row: 0, column: 0 }, end: last };
  if (key === " " && isCommand)
    return { anchor: { ...anchor, row: 0 }, end: { ...end, row: last.row } };
  if (key === " " && shiftKey)
    return { anchor: { ...anchor, column: 0 }, end: { ...end, column: last.column } };
  if (key === "Tab") {
    const column = anchor.column + (shiftKey ? -1 : 1);
    return column < 0 || column > last.column ? undefined : only({ ...anchor, column });
  }
  const far = isCommand ? Infinity : 1;
  const steps: Record<string, [rows: number, columns: number]> = {
    ArrowUp: [-far, 0],
    ArrowDown: [far, 0],
    ArrowLeft: [0, -far],
    ArrowRight: [0, far],
    PageUp: [-page, 0],
    PageDown: [page, 0],
    Home: [isCommand ? -Infinity : 0, -Infinity],
    End: [isCommand ? Infinity : 0, Infinity],
  };
  const step = steps[key];
  if (!step) return undefined;
  const from = shiftKey ? end : anchor;
  const clamped = (value: number, most: number) => Math.max(0, Math.min(most, value));
  const to = {
    row: clamped(from.row + step[0], last.row),
    column: clamped(from.column + step[1], last.column),
  };
  return shiftKey ? { anchor, end: to } : only(to);
}
