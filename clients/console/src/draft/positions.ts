/**
 * The server numbers an entry's overrides by their positions in the inherited list. The form and the
 * table show the list that results, in which the items after a removed one have moved up.
 */

import type { Problem } from "../api.ts";
import { entryAt, type Content } from "../entries.ts";
import { dotted, getIn, isObject, keysOf, type Path, type Value } from "../json.ts";
import type { Conflict, Item } from "./routes.ts";

/** A path into an entry's source, as one into its value. A removed item gives where it would be. */
function shownPath(content: Content, path: Path): Path {
  const entry = entryAt(content, path);
  if (!entry?.parent) return path;
  const shown = [...path];
  let [own, value]: Value[] = [entry.own, entry.value];
  for (let depth = 2; depth < path.length && isObject(own); depth++) {
    const key = path[depth]!;
    if (Array.isArray(value) && /^\d+$/.test(String(key))) {
      const isGone = (each: string) => Number(each) < Number(key) && getIn(own, [each]) === null;
      shown[depth] = Number(key) - keysOf(own).filter(isGone).length;
    }
    [own, value] = [getIn(own, [key]), getIn(value, [shown[depth]!])];
  }
  return shown;
}

/** Whether the path is that of an inherited item which the entry removes. */
const isRemovedItem = (content: Content, path: Path): boolean =>
  getIn(content.source, path) === null && typeof shownPath(content, path).at(-1) === "number";

export const shownChange = (content: Content, change: Item): Item =>
  isRemovedItem(content, change.path)
    ? change
    : { ...change, path: shownPath(content, change.path) };

export const shownConflict = (content: Content, conflict: Conflict): Conflict => ({
  ...conflict,
  path: shownPath(content, conflict.path),
  inSource: conflict.path,
  mine: isRemovedItem(content, conflict.path) ? undefined : conflict.mine,
});

export const shownProblem = (content: Content, problem: Problem): Problem => ({
  ...problem,
  field: dotted(shownPath(content, problem.field.split("."))),
});
