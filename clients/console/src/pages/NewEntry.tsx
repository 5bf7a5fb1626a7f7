/** Names a new entry, blank, a copy or one that extends another, and opens it. */

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { useAppState } from "../appState.ts";
import { blank, valuesOf } from "../form/schema.ts";
import { getIn, setIn, type Value } from "../json.ts";
import { go } from "../route.ts";
import { Dialog, Errors } from "../ui/parts.tsx";
import { ParentField, TemplateBox } from "./Lineage.tsx";

export function NewEntry(props: {
  section: string;
  copyOf?: Value;
  parentId?: string;
  onClose: () => void;
}): JSX.Element {
  const { section, onClose } = props;
  const app = useAppState();
  const [id, setId] = useState("");
  const [parentId, setParentId] = useState(props.parentId ?? "");
  const [isAbstract, setAbstract] = useState(getIn(props.copyOf, ["abstract"]) === true);
  const parentFault =
    parentId && !app.entries(section).has(parentId) ? `There is no ${parentId} in ${section}.` : "";
  const isTaken = getIn(app.source, [section, id]) !== undefined;
  const isId = /^[\p{L}\p{N}\p{M}_-]{0,64}$/u.test(id);
  const fault = isTaken
    ? `There is a ${id} in ${section} already.`
    : isId
      ? ""
      : "Use up to 64 letters, digits, _ and -.";

  function create() {
    const schema = valuesOf(app.schema.properties?.[section] ?? {});
    const fresh = parentId ? { extends: parentId } : isAbstract ? {} : blank(app.schema, schema);
    app.set([section, id], setIn(props.copyOf ?? fresh, ["abstract"], isAbstract || undefined));
    onClose();
    go("content", section, id);
  }

  return (
    <Dialog
      title={`New in ${section}`}
      verb="Add to the draft"
      refusal={fault || parentFault || (!id && "Give it an id.")}
      onConfirm={create}
      onClose={onClose}
    >
      <div class="field">
        <label for="new-id">Id</label>
        <input
          id="new-id"
          type="text"
          autocomplete="off"
          value={id}
          aria-invalid={Boolean(fault)}
          onInput={(event) => setId(event.currentTarget.value)}
        />
        <Errors messages={[fault]} />
      </div>
      {props.copyOf === undefined && (
        <ParentField
          section={section}
          value={parentId}
          fault={parentFault}
          onChange={setParentId}
        />
      )}
      <TemplateBox isAbstract={isAbstract} onChange={setAbstract} />
    </Dialog>
  );
}
