/** Forms for what is not content: they belong to no draft, and a route takes them at once. */

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { ApiError } from "../api.ts";
import { useAppState } from "../appState.ts";
import { asObject, equal, setIn, type JsonObject } from "../json.ts";
import { useTask } from "../requests.ts";
import { Action, Errors } from "../ui/parts.tsx";
import { FormContext, type Form } from "./context.ts";
import { Fields } from "./Fields.tsx";
import type { Schema } from "./schema.ts";

interface Props {
  /** Unique on the page, and no section of a pack. */
  name: string;
  fields: Record<string, Schema>;
}

/** The fields alone. An `error` is shown at the fields that it names, or else under them. */
export function LiveFields(
  props: Props & {
    value: JsonObject;
    stored?: JsonObject;
    error?: ApiError;
    onChange: (value: JsonObject) => void;
  },
): JSX.Element {
  const { name, fields, value, stored, error } = props;
  const { live, lacks } = useAppState();
  const schema: Schema = { properties: fields };
  const problems = error?.problems ?? [];
  const isPlaced = problems.length && problems.every(({ field }) => field.split(".")[0]! in fields);
  const form: Form = {
    root: schema,
    pack: { ...live.pack, [name]: value },
    live: stored ? { [name]: stored } : {},
    problems: problems.map((each) => ({ ...each, field: `${name}.${each.field}` })),
    set: (path, part) => props.onChange(asObject(setIn(value, path.slice(1), part))),
  };
  return (
    <fieldset disabled={Boolean(lacks("operator"))} aria-label="Fields">
      <FormContext.Provider value={form}>
        <Fields schema={schema} path={[name]} value={value} />
      </FormContext.Provider>
      <Errors messages={[isPlaced ? "" : error?.message]} />
    </fieldset>
  );
}

/** `save` gets the values that the editing began from, so that it can send only what was edited. */
export function LiveForm(
  props: Props & {
    stored: JsonObject;
    save: (before: JsonObject, after: JsonObject) => Promise<void>;
  },
): JSX.Element {
  const [edit, setEdit] = useState<{ before: JsonObject; after: JsonObject }>();
  const task = useTask();
  const { before, after } = edit ?? { before: props.stored, after: props.stored };
  const refusal = useAppState().lacks("operator");
  const isSame = equal(before, after) && "Nothing has changed.";

  async function save() {
    await props.save(before, after);
    setEdit((now) => (now && now !== edit ? { ...now, before: after } : undefined));
  }

  return (
    <>
      <LiveFields
        {...props}
        value={after}
        stored={before}
        error={task.error}
        onChange={(value) => setEdit({ before, after: value })}
      />
      <div class="row">
        <Action
          class="primary"
          refusal={refusal ?? isSame}
          busy={task.busy}
          onClick={() => task.run(save)}
        >
          Save
        </Action>
        <Action refusal={isSame} onClick={() => setEdit(undefined)}>
          Revert
        </Action>
        <span class="muted">
          {refusal ?? "It takes effect at once, and is no part of the draft."}
        </span>
      </div>
    </>
  );
}
