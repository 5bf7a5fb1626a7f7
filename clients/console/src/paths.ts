/** Paths from the top of a pack. */

import type { Path } from "./json.ts";

/** The parts of a pack that are one entry each, and no section of them. */
export const SINGLES = ["combat", "defaults"];
export const isSingle = (path: Path): boolean => SINGLES.includes(String(path[0]));
export const isSection = (name: string): boolean =>
  !["format", "tooltips", "levels", ...SINGLES].includes(name);
export const entryOf = (path: Path): Path => path.slice(0, isSingle(path) ? 1 : 2);

/** A position is the same as a number or as text. */
export const startsWith = (path: Path, start: Path): boolean =>
  start.length <= path.length && start.every((key, index) => String(path[index]) === String(key));
