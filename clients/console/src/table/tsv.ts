/** Tab-separated text, as spreadsheets put it on the clipboard. */

// Some spreadsheets don't quote a cell that merely starts with a quote, so it may be plain text.
const CELL = /(?:"((?:[^"]+(?=")|"")*)"|([^\t\r\n]*))(\t|\r\n|\r|\n|$)/y;

export function parseTsv(text: string): string[][] {
  const rows: string[][] = [];
  let row: string[] = [];
  CELL.lastIndex = 0;
  while (CELL.lastIndex < text.length || row.length) {
    const [, quoted, plain = "", end] = CELL.exec(text) ?? [];
    row.push(quoted?.replaceAll('""', '"') ?? plain);
    if (end === "\t") continue;
    rows.push(row);
    row = [];
  }
  return rows;
}

const quoted = (cell: string) =>
  /["\t\r\n]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell;

export const toTsv = (rows: string[][]): string =>
  rows.map((row) => row.map(quoted).join("\t")).join("\n");
