/** A diff, and a list of problems, each with links to their fields. */

import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import type { Problem } from "../api.ts";
import { useAppState } from "../appState.ts";
import { entryAt } from "../entries.ts";
import { dotted, type Change, type Path, type Value } from "../json.ts";
import { entryOf, isSection, isSingle } from "../paths.ts";
import { href } from "../route.ts";
import { counted, entryCount, figure, flow } from "../words.ts";
import { EntryLinks } from "./EntryName.tsx";

const ROWS_AT_ONCE = 200;
const MAX_UNFOLDED = 2000;

export function FieldLink({ path, depth = 0 }: { path: Path; depth?: number }): JSX.Element {
  const entry = entryOf(path);
  const field = dotted(path.slice(entry.length));
  const hasForm = isSingle(path) || isSection(String(path[0]));
  const name = entryAt(useAppState(), path)?.name;
  return (
    <span>
      <a class="code" href={href("content", ...(hasForm ? entry : []), ...(field ? [field] : []))}>
        {dotted(path.slice(depth)) || dotted(path)}
      </a>
      {name && !depth && <span class="muted"> {name}</span>}
    </span>
  );
}

/** A value in full. One as long as a zone's map is laid out only when it is asked for. */
export function Shown({ value }: { value: Value }): JSX.Element {
  const text = flow(value);
  if (text.length <= MAX_UNFOLDED) return <span class="shown">{text}</span>;
  return (
    <details>
      <summary>Show all {counted(text.length, "character")}</summary>
      <div class="shown long" tabIndex={0}>
        {text}
      </div>
    </details>
  );
}

function percent({ before, after }: Change): string {
  if (typeof before !== "number" || typeof after !== "number" || before <= 0) return "";
  return `${after > before ? "+" : "−"}${figure(Math.abs(after / before - 1) * 100, 1)}%`;
}

function FieldChange({ change, depth }: { change: Change; depth?: number }) {
  if (change.kind === "moved") {
    return (
      <>
        <FieldLink path={change.path} depth={depth} />
        <span class="values muted">
          moved from position {flow(change.before)} to {flow(change.after)}
        </span>
      </>
    );
  }
  return (
    <>
      <FieldLink path={change.path} depth={depth} />
      <span class="values">
        {change.before === undefined ? (
          <span class="muted">added</span>
        ) : (
          <del>
            <Shown value={change.before} />
          </del>
        )}{" "}
        {change.before !== undefined && change.after !== undefined && <span class="muted">→</span>}{" "}
        {change.after === undefined ? (
          <span class="muted">removed</span>
        ) : (
          <ins>
            <Shown value={change.after} />
          </ins>
        )}{" "}
        <span class="muted">{percent(change)}</span>
      </span>
    </>
  );
}

/** Its sides are the digests of files, which have no form to link to. */
function LevelChange({ change: { path, before, after } }: { change: Change }) {
  const short = (digest: Value) => flow(digest).slice(0, 12);
  let what = `is another file: ${short(before)} → ${short(after)}`;
  if (before === undefined) what = "was added";
  if (after === undefined) what = "was removed";
  return (
    <span>
      The level <span class="code">{dotted(path.slice(1))}</span> {what}
    </span>
  );
}

export function Changes<Each extends Change>(props: {
  changes: Each[];
  /** How many keys of each path go without saying. */
  depth?: number;
  tools?: (change: Each) => ComponentChildren;
}): JSX.Element {
  const { changes } = props;
  const [rows, setRows] = useState(ROWS_AT_ONCE);
  if (!changes.length) return <p class="muted">Nothing differs.</p>;
  return (
    <ul class="changes" aria-label="Changes">
      {changes.slice(0, rows).map((change, index) => (
        <li key={index}>
          {change.path[0] === "levels" ? (
            <LevelChange change={change} />
          ) : (
            <FieldChange change={change} depth={props.depth} />
          )}
          {props.tools?.(change)}
          {change.reaches?.length ? (
            <div class="reaches">
              <span class="muted">Reaches {entryCount(change.reaches.length)}:</span>
              <EntryLinks paths={change.reaches.map((each) => each.split("."))} />
            </div>
          ) : null}
        </li>
      ))}
      {changes.length > rows && (
        <li>
          <button type="button" class="link" onClick={() => setRows(rows * 2)}>
            Show more: {figure(changes.length - rows)} are left
          </button>
        </li>
      )}
    </ul>
  );
}

export function Problems({ problems }: { problems: Problem[] }): JSX.Element {
  return (
    <>
      {problems.map(({ field, message }) => (
        <p key={field + message} class="error" role="alert">
          {field && <FieldLink path={field.split(".")} />} {message}
        </p>
      ))}
    </>
  );
}
