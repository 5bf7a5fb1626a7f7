/** Fields that both the draft and a newer version changed, with the choice between the two. */

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { useAppState, type AppState } from "../appState.ts";
import type { Conflict, Side } from "../draft/routes.ts";
import { causeOf } from "../draft/versions.ts";
import { dotted, type Value } from "../json.ts";
import { useLoaded } from "../requests.ts";
import { href } from "../route.ts";
import { figure, moment } from "../words.ts";
import { FieldLink, Shown } from "./Changes.tsx";
import { Action } from "./parts.tsx";

const SHOWN_AT_ONCE = 50;

export const whyNotDecide = ({ draft }: AppState): string | null =>
  draft.sent ? "First see to the publish that has had no answer, under Review." : null;

/** `depth` is how many keys of each path go without saying. */
export function Conflicts(props: { conflicts: Conflict[]; depth?: number }): JSX.Element {
  const { conflicts, depth = 0 } = props;
  const [count, setCount] = useState(SHOWN_AT_ONCE);
  return (
    <>
      {conflicts.slice(0, count).map((conflict) => (
        <Choice key={dotted(conflict.path) + conflict.kind} conflict={conflict} depth={depth} />
      ))}
      {conflicts.length > count && (
        <button type="button" class="link" onClick={() => setCount(count * 2)}>
          Show more: {figure(conflicts.length - count)} are left
        </button>
      )}
    </>
  );
}

export function ChooseAll({ conflicts }: { conflicts: Conflict[] }): JSX.Element {
  const app = useAppState();
  const all = (side: Side, verb: string) => (
    <Action class="small" refusal={whyNotDecide(app)} onClick={() => app.choose(conflicts, side)}>
      {verb} in all {figure(conflicts.length)}
    </Action>
  );
  return (
    <span class="row">
      {all("theirs", "Take theirs")}
      {all("mine", "Keep mine")}
    </span>
  );
}

function Choice({ conflict, depth }: { conflict: Conflict; depth: number }) {
  const app = useAppState();
  const { path, kind, base, mine, theirs } = conflict;
  const { version } = app.live;
  const by = useLoaded(() => causeOf(app.api, version, conflict), `${version} ${conflict.id}`).data;
  const what = kind === "order" ? "reordered" : theirs === undefined ? "removed" : "changed";
  const side = (name: Side, title: string, value: Value, verb: string) => (
    <div class="side-of">
      <span class="muted">{title}</span>{" "}
      <div class="value">
        <Whole value={value} />
      </div>{" "}
      <Action
        class="small"
        refusal={whyNotDecide(app)}
        onClick={() => app.choose([conflict], name)}
      >
        {verb}
      </Action>
    </div>
  );
  return (
    <div class="conflict" role="group" aria-label={`Conflict in ${dotted(path)}`}>
      <p>
        {path.length > depth && <FieldLink path={path} depth={depth} />}{" "}
        <strong>{by ? (by.author ?? "Affray") : "Somebody else"}</strong> {what} this
        {by && (
          <>
            {" "}
            in <a href={href("history", by.version)}>version {by.version}</a>{" "}
            <span class="muted">
              {moment(by.published_ms)} {by.comment && `“${by.comment}”`}
            </span>
          </>
        )}
      </p>
      {side("theirs", "Theirs, now live", theirs, "Take theirs")}
      {side("mine", "Yours", mine, "Keep mine")}
      {base !== undefined && kind === "value" && (
        <div class="side-of muted">
          <span>Before</span>{" "}
          <div class="value">
            <Whole value={base} />
          </div>
        </div>
      )}
    </div>
  );
}

/** A list of steps has a line for each. */
function Whole({ value }: { value: Value }) {
  if (value === undefined) return <em>removed, or not set</em>;
  if (!Array.isArray(value) || typeof value[0] !== "object") return <Shown value={value} />;
  return (
    <ol>
      {value.map((item, index) => (
        <li key={index}>
          <Shown value={item} />
        </li>
      ))}
    </ol>
  );
}
