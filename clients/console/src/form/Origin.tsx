/** Under a field of an entry that extends another: where its value is from. */

import type { JSX } from "preact";
import { INHERIT } from "../entries.ts";
import type { Path, Value } from "../json.ts";
import { flow } from "../words.ts";
import { fieldId, useForm } from "./context.ts";

export function Origin(props: {
  path: Path;
  label: string;
  value?: Value;
  isGroup?: boolean;
}): JSX.Element | null {
  const { path, label, value, isGroup } = props;
  const { entry } = useForm();
  if (!entry) return null;
  const { inheritedFrom, replaces } = entry.field(path);

  function set(next: Value | typeof INHERIT) {
    entry?.set({ path, value: next, isPinned: true });
    document.getElementById(fieldId(path))?.focus();
  }

  if (replaces !== undefined) {
    const isShort = !isGroup && typeof replaces !== "object" && replaces !== "";
    return (
      <p class="origin own">
        {isGroup ? "Has overrides" : "Overridden"}{" "}
        <button
          type="button"
          class="link"
          aria-label={`Inherit ${label.toLowerCase()}`}
          title={`Go back to ${flow(replaces)}`}
          onClick={() => set(INHERIT)}
        >
          ↶ inherit {isShort ? flow(replaces) : isGroup && "all"}
        </button>
      </p>
    );
  }
  if (!inheritedFrom || isGroup) return null;
  return (
    <p class="origin">
      From {inheritedFrom}{" "}
      <button
        type="button"
        class="link on-demand"
        aria-label={`Override ${label.toLowerCase()}`}
        title="Keep this value, whatever the template's becomes"
        onClick={() => set(value)}
      >
        override
      </button>
    </p>
  );
}
