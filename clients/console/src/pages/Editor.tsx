/** One entry: its form, beside its drawings and its changes. */

import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { useAppState } from "../appState.ts";
import { keyOf, type Edit } from "../draft/draft.ts";
import { inEntry } from "../draft/fields.ts";
import { entryAt, KEYWORDS, valueAt } from "../entries.ts";
import { Entries } from "../form/Collections.tsx";
import { conflictsAt, fieldId, FormContext, messagesAt, type Form } from "../form/context.ts";
import { entrySchema } from "../form/defaults.ts";
import { Fields } from "../form/Fields.tsx";
import { kindOf } from "../form/schema.ts";
import { asObject, dotted, getIn, keysOf, setIn } from "../json.ts";
import { Conflicts } from "../ui/Conflicts.tsx";
import { Action, Dialog, Errors, Prose } from "../ui/parts.tsx";
import { labelOf } from "../words.ts";
import { Lineage } from "./Lineage.tsx";
import { NewEntry } from "./NewEntry.tsx";
import { Preview } from "./Preview.tsx";

type Question = "duplicate" | "extend" | "revert" | "remove";

export function Editor({ path, field }: { path: string[]; field?: string }): JSX.Element {
  const app = useAppState();
  const [asked, ask] = useState<Question | null>(null);
  const [section = "", id] = path;
  const entry = entryAt(app, path);
  const [value, live] = [valueAt(app, path), valueAt(app.live, path)];
  const edit = app.draft.edits.find((each) => keyOf(each.path) === keyOf(path));
  const schema = entrySchema(app.schema, path);
  const isTable = kindOf(schema) === "map";
  const refusal = app.lacks("designer");
  const form: Form = {
    root: app.schema,
    pack: app.pack,
    live: app.live.pack,
    problems: app.check.problems,
    set: app.set,
    entry: {
      compared: { pack: asObject(setIn({}, path, value)), live: asObject(setIn({}, path, live)) },
      conflicts: inEntry(app.check.conflicts, path),
      field: app.field,
      set: (setting) => app.setMany([setting]),
    },
  };

  useEffect(() => {
    if (field) document.getElementById(fieldId([...path, field]))?.focus();
  }, [field]);

  if (!schema.properties || (value === undefined && live === undefined && !edit)) {
    return <p class="empty">The pack has no {dotted(path)}.</p>;
  }
  const fields = isTable ? keysOf(value) : Object.keys(schema.properties);
  const shown = value === undefined ? [] : fields.filter((name) => !KEYWORDS.includes(name));
  const close = () => ask(null);

  function revert() {
    const others = (each: Edit) => keyOf(each.path) !== keyOf(path);
    app.update((draft) => ({ ...draft, edits: draft.edits.filter(others) }));
    close();
  }

  function remove() {
    app.set(path, undefined);
    close();
  }

  // Where nothing that was typed can be lost, there is no need to ask.
  const hasTyping = edit?.after !== undefined;
  return (
    <div class="editor">
      <header class="title">
        <div>
          <span class="eyebrow">{labelOf(section)}</span>
          <h1>{id ?? (section === "combat" ? "Every hit and heal" : "For new characters")}</h1>
        </div>
        {entry?.name && <span class="display-name">{entry.name}</span>}
        {entry?.isAbstract && <span class="badge template">template</span>}
        {live === undefined && <span class="badge warn">new</span>}
        <span class="spacer" />
        <Action
          refusal={refusal ?? (!edit && "It is the same as the live one.")}
          onClick={hasTyping ? () => ask("revert") : revert}
        >
          Revert
        </Action>
        {entry && (
          <>
            <Action refusal={refusal} onClick={() => ask("duplicate")}>
              Duplicate
            </Action>
            <Action refusal={refusal} onClick={() => ask("extend")}>
              Extend
            </Action>
            <Action
              refusal={refusal}
              class="danger"
              onClick={hasTyping ? () => ask("remove") : remove}
            >
              Remove
            </Action>
          </>
        )}
      </header>
      <div class="card stack">
        {refusal && <p class="notice">You can look, but not edit. {refusal}</p>}
        {entry && <Lineage section={section} entry={entry} />}
        <Conflicts conflicts={conflictsAt(form, path, shown)} depth={path.length} />
        {value === undefined ? (
          <p class="notice warn">The draft removes this. Revert brings it back.</p>
        ) : (
          <fieldset disabled={Boolean(refusal)} aria-label="Fields" class={isTable ? "stack" : ""}>
            <FormContext.Provider value={form}>
              {isTable && <Prose text={schema.description} />}
              <Errors messages={messagesAt(form, path, shown)} />
              {isTable ? (
                <Entries schema={schema} path={path} value={value} label="the table" />
              ) : (
                <Fields schema={schema} path={path} value={value} />
              )}
            </FormContext.Provider>
          </fieldset>
        )}
      </div>
      <Preview path={path} />
      {asked === "duplicate" && (
        <NewEntry section={section} copyOf={getIn(app.source, path)} onClose={close} />
      )}
      {asked === "extend" && <NewEntry section={section} parentId={id} onClose={close} />}
      {(asked === "revert" || asked === "remove") && (
        <Dialog
          title={`${live === undefined ? "Delete" : labelOf(asked)} ${id ?? section}?`}
          verb={live === undefined ? "Delete" : labelOf(asked)}
          onConfirm={asked === "revert" ? revert : remove}
          onClose={close}
        >
          <p>
            {live === undefined
              ? "It isn't in the live version, so all of it will be lost."
              : "Your unpublished edits to it will be lost."}
          </p>
        </Dialog>
      )}
    </div>
  );
}
