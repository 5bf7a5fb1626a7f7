/** The draft as a whole: its diff, what it does to the balance, and publishing it. */

import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { useAppState } from "../appState.ts";
import { EMPTY } from "../draft/draft.ts";
import { changesOf } from "../draft/fields.ts";
import type { Item } from "../draft/routes.ts";
import { dotted } from "../json.ts";
import { useTask } from "../requests.ts";
import { href } from "../route.ts";
import { Simulation } from "../simulate/Simulation.tsx";
import { Changes, Problems } from "../ui/Changes.tsx";
import { ChooseAll, Conflicts, whyNotDecide } from "../ui/Conflicts.tsx";
import { Action, Card, Dialog, Errors } from "../ui/parts.tsx";
import { counted, entryNames } from "../words.ts";

export function Review(): JSX.Element {
  const app = useAppState();
  const { draft, check } = app;
  const [isDiscarding, setDiscarding] = useState(false);
  const [undoing, setUndoing] = useState<Item>();
  const changes = useMemo(() => changesOf(app), [check.changes, check.reaching]);
  const isNewEntry = ({ kind, path }: Item) => kind === "added" && path.length === 2;

  const undoButton = (change: Item) => (
    <Action
      class="small"
      aria-label={`Undo ${dotted(change.path)}`}
      refusal={whyNotDecide(app)}
      busy={app.isDeciding}
      onClick={() => (isNewEntry(change) ? setUndoing(change) : app.undo(change))}
    >
      Undo
    </Action>
  );
  return (
    <main>
      <div class="page">
        <h1>Review</h1>
        {check.conflicts.length > 0 && (
          <Card
            title="Somebody else changed the same fields"
            class="warn stack"
            tools={check.conflicts.length > 1 && <ChooseAll conflicts={check.conflicts} />}
          >
            <Conflicts conflicts={check.conflicts} />
          </Card>
        )}
        <div class="columns">
          <Card
            title={
              changes.length
                ? `${counted(changes.length, "change")} to version ${app.live.version}`
                : draft.edits.length
                  ? "Draft"
                  : "No changes"
            }
            tools={
              draft.edits.length > 0 && (
                <Action
                  class="small danger"
                  busy={app.isPublishing}
                  onClick={() => setDiscarding(true)}
                >
                  Discard the draft
                </Action>
              )
            }
          >
            {changes.length ? (
              <Changes changes={changes} tools={undoButton} />
            ) : draft.edits.length ? (
              <p class="muted">
                {check.conflicts.length
                  ? "Only the conflicts are left."
                  : "Waiting for the server to compare it."}
              </p>
            ) : (
              <p class="muted">
                The draft is empty. Edit something under <a href={href("content")}>Content</a>.
              </p>
            )}
            <Problems problems={app.check.problems} />
          </Card>
          <Publish />
        </div>
        <Simulation />
      </div>
      {isDiscarding && (
        <Dialog
          title="Discard the draft?"
          verb="Discard"
          onClose={() => setDiscarding(false)}
          onConfirm={() => {
            app.update(() => EMPTY);
            setDiscarding(false);
          }}
        >
          <p>
            Your edits to {entryNames(draft.edits.map(({ path }) => dotted(path)))} will be lost.
          </p>
        </Dialog>
      )}
      {undoing && (
        <Dialog
          title={`Delete ${undoing.path[1]}?`}
          verb="Delete"
          onClose={() => setUndoing(undefined)}
          onConfirm={() => {
            app.undo(undoing);
            setUndoing(undefined);
          }}
        >
          <p>It was never published, so all of it will be lost.</p>
        </Dialog>
      )}
    </main>
  );
}

function Publish() {
  const app = useAppState();
  const { draft, check } = app;
  const task = useTask();
  const isUnanswered = draft.sent !== undefined && !app.isPublishing;
  const hasConflicts = draft.edits.some(({ held }) => held !== undefined);
  const refusal =
    app.lacks("designer") ??
    (!draft.sent &&
      ((!draft.edits.length && "There is nothing to publish.") ||
        (hasConflicts && "First choose between your value and theirs, above.") ||
        (check.problems.length > 0 && `First fix ${counted(check.problems.length, "problem")}.`)));
  const status = () => {
    if (app.isPublishing) return "Publishing…";
    if (check.isChecking) return "Checking…";
    return check.failure
      ? `Not checked: ${check.failure.message}`
      : "The draft passes every check.";
  };
  return (
    <Card title="Publish" class="stack">
      <div class="field">
        <label for="comment">Comment</label>
        <input
          id="comment"
          type="text"
          maxLength={500}
          placeholder="Why, for the history"
          autocomplete="off"
          disabled={Boolean(app.lacks("designer"))}
          value={draft.comment}
          onInput={({ currentTarget: { value } }) =>
            app.update((old) => ({ ...old, comment: value }))
          }
        />
      </div>
      {check.warnings?.map((warning) => (
        <p key={warning} class="notice warn">
          {warning}
        </p>
      ))}
      {isUnanswered && (
        <p class="notice warn" role="alert">
          The last publish has had no answer. It may or may not be live. Publishing again is safe:
          it can't be applied twice. What you have edited since stays in the draft.
        </p>
      )}
      <div class="row">
        <Action
          class="primary"
          refusal={refusal}
          busy={app.isPublishing || app.isDeciding}
          onClick={() => task.run(app.publish)}
        >
          {isUnanswered ? "Publish again" : "Publish"}
        </Action>
        {isUnanswered ? (
          <Action onClick={() => app.update((old) => ({ ...old, sent: undefined }))}>
            Keep it as a draft
          </Action>
        ) : (
          <span class="muted">{refusal || status()}</span>
        )}
      </div>
      <Errors messages={draft.edits.length ? task.messages() : []} />
    </Card>
  );
}
