/** Where the keyboard goes as a form's lists change. */

import { useLayoutEffect, useRef } from "preact/hooks";
import { equal, type Json, type Path } from "../json.ts";
import { fieldId } from "./context.ts";

/** Once what was just added has been drawn. Not on a button, which a second Enter would press. */
export function focusSoon(path: Path): void {
  setTimeout(() => {
    const part = document.getElementById(fieldId(path));
    (part?.querySelector<HTMLElement>("input, select, textarea") ?? part)?.focus();
  });
}

/**
 * A colleague's version can move the item that is being typed in. The focus goes with it, or is
 * dropped if the item can't be found, so that the next key never edits another one.
 */
export function useFocusFollows(path: Path, items: Json[]): void {
  const drawn = useRef(items);
  // Read before the page changes, which may take the focused box away.
  const focused = document.activeElement;
  useLayoutEffect(() => {
    const old = drawn.current;
    drawn.current = items;
    const start = `${fieldId(path)}.`;
    if (!focused?.id.startsWith(start) || !focused.matches("input, textarea, select")) return;
    const [index = "", ...field] = focused.id.slice(start.length).split(".");
    const changed = old.filter((item, at) => !equal(item, items[at]));
    const item = old[Number(index)];
    const isOneEdit = old.length === items.length && changed.length < 2;
    if (isOneEdit || item === undefined || equal(item, items[Number(index)])) return;
    const now = items.findIndex((each) => equal(each, item));
    (focused as HTMLElement).blur();
    document.getElementById(fieldId([...path, now, ...field]))?.focus();
  }, [items]);
}
