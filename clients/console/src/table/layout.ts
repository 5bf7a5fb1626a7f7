/** Where the table's cells are, and which of them are in view. */

import type { Range } from "./selection.ts";
import { shown } from "./cells.ts";
import { ID, valueIn, type Column, type Section } from "./columns.ts";

export const ROW_HEIGHT = 26;
const SPARE_ROWS = 6;
const SAMPLED_ROWS = 200;
const LETTER = 7.6;
const [NARROWEST, WIDEST, PADDING] = [64, 300, 30];

/** Each column's left edge, and then the last one's right. */
export function edgesOf({ entries }: Section, columns: Column[]): number[] {
  const all = [...entries.values()];
  const stride = Math.ceil(all.length / SAMPLED_ROWS);
  const sample = all.filter((_, index) => index % stride === 0);
  const edges = [0];
  for (const column of columns) {
    const badge = (isAbstract: boolean) => (column === ID && isAbstract ? 10 : 0);
    const texts = sample.map(
      (each) => shown(valueIn(each, column)).length + badge(each.isAbstract),
    );
    const letters = Math.max(column.name.length, Math.min(WIDEST / LETTER, Math.max(0, ...texts)));
    edges.push(edges.at(-1)! + Math.max(NARROWEST, Math.ceil(letters * LETTER + PADDING)));
  }
  return edges;
}

export interface Viewport {
  top: number;
  left: number;
  width: number;
  height: number;
}

/** The id column is always in view, and is not counted. */
export function inView(
  { top, left, width, height }: Viewport,
  rows: number,
  edges: number[],
): Range {
  const last = edges.length - 2;
  const columnAt = (x: number) =>
    Math.min(
      last,
      edges.findLastIndex((edge) => edge <= x),
    );
  return {
    top: Math.max(0, Math.floor(top / ROW_HEIGHT) - SPARE_ROWS),
    bottom: Math.min(rows - 1, Math.ceil((top + height) / ROW_HEIGHT) + SPARE_ROWS),
    left: Math.max(1, columnAt(left)),
    right: Math.min(last, columnAt(left + width) + 1),
  };
}
