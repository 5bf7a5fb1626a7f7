/**
 * The table's keyboard. It is a text box that holds the active cell's text, all selected and unseen
 * until that is typed over. So input methods, the clipboard and screen readers work as in any box.
 */

import type { JSX, RefObject } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import type { Key } from "./selection.ts";

interface Props {
  box: RefObject<HTMLTextAreaElement | null>;
  label: string;
  text: string;
  isReadOnly: boolean;
  /** How many cells it sets. */
  count: number;
  /** False keeps the editor open. */
  onCommit: (text: string) => boolean;
  onCancel: () => void;
  /** Whether the key had a use. */
  onKey: (key: Key & { altKey: boolean }) => boolean;
  onCopy: () => string;
  onPaste: (text: string) => void;
}

/** After `typed`, the arrow keys leave the cell. After `opened`, they move the caret. */
type Mode = "idle" | "typed" | "opened";

export function CellEditor({ box, label, text, isReadOnly, count, ...on }: Props): JSX.Element {
  const [mode, setMode] = useState<Mode>("idle");
  const isIdle = mode === "idle";

  function reset() {
    box.current!.value = text;
    box.current!.select();
  }
  useLayoutEffect(() => {
    if (!isIdle) return;
    box.current!.value = text;
    if (document.activeElement === box.current) reset();
  });

  // Its row is gone, and what was typed for it must not go into another.
  useLayoutEffect(() => setMode("idle"), [label]);

  /** Text that was only opened is set in the whole range just if that is `isAskedFor`. */
  function commit(isAskedFor = false): boolean {
    const { value } = box.current!;
    const isDone = (mode === "opened" && value === text && !isAskedFor) || on.onCommit(value);
    if (isDone) setMode("idle");
    return isDone;
  }

  function open() {
    if (isReadOnly || !isIdle) return;
    box.current!.setSelectionRange(text.length, text.length);
    setMode("opened");
  }

  function press(event: KeyboardEvent) {
    const { key, shiftKey, altKey } = event;
    if (event.isComposing) return;
    const pressed = { key, shiftKey, altKey, isCommand: event.ctrlKey || event.metaKey };
    let isUsed = true;
    if (isIdle) {
      if (!isReadOnly && (key === "F2" || key === "Enter")) open();
      else isUsed = on.onKey(pressed);
    } else if (key === "Escape") {
      setMode("idle");
      on.onCancel();
    } else if (key === "Enter" && altKey) {
      const { selectionStart, selectionEnd } = box.current!;
      box.current!.setRangeText("\n", selectionStart, selectionEnd, "end");
    } else if (key === "Enter") {
      const next = { ...pressed, key: shiftKey ? "ArrowUp" : "ArrowDown" };
      if (commit(count > 1) && count === 1)
        on.onKey({ ...next, shiftKey: false, isCommand: false });
    } else if (key === "Tab" || (mode === "typed" && key.startsWith("Arrow"))) {
      if (commit()) on.onKey(pressed);
    } else isUsed = false;
    if (isUsed) event.preventDefault();
  }

  function copy(event: ClipboardEvent) {
    if (!isIdle) return;
    event.preventDefault();
    event.clipboardData?.setData("text/plain", on.onCopy());
  }

  function paste(event: ClipboardEvent) {
    if (!isIdle) return;
    event.preventDefault();
    on.onPaste(event.clipboardData?.getData("text/plain") ?? "");
  }

  return (
    <>
      <textarea
        ref={box}
        class={isIdle ? "idle" : ""}
        aria-label={label}
        readOnly={isReadOnly}
        spellcheck={false}
        rows={1}
        onFocus={() => isIdle && reset()}
        onBlur={() => {
          if (isIdle || !document.hasFocus()) return;
          commit();
          setMode("idle");
        }}
        onInput={() => isIdle && setMode("typed")}
        onDblClick={open}
        onKeyDown={press}
        onCopy={copy}
        onCut={copy}
        onPaste={paste}
      />
      {!isIdle && count > 1 && <span class="badge">Enter sets all that are selected</span>}
    </>
  );
}
