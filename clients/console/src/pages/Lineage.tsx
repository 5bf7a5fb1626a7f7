/** What an entry extends, and whether it is only a template. */

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { useAppState } from "../appState.ts";
import { ancestorsOf, descendantsOf, reparented, type Entry } from "../entries.ts";
import { asText, getIn, setIn } from "../json.ts";
import { EntryLinks } from "../ui/EntryName.tsx";
import { Action, Dialog, Errors } from "../ui/parts.tsx";

const MAX_OFFERED = 200;

export function Lineage({ section, entry }: { section: string; entry: Entry }): JSX.Element {
  const app = useAppState();
  const [isChoosing, setChoosing] = useState(false);
  const refusal = app.lacks("designer");
  const parentId = asText(getIn(entry.own, ["extends"]));
  const ancestors = ancestorsOf(entry).map(({ id }) => [section, id]);
  return (
    <div class="row lineage" role="group" aria-label="Inheritance">
      <span class="muted">{parentId ? "Extends" : "Extends nothing"}</span>
      {parentId && <EntryLinks paths={ancestors.length ? ancestors : [[section, parentId]]} />}
      <Action
        class="small"
        aria-label="Change what it extends"
        refusal={refusal}
        onClick={() => setChoosing(true)}
      >
        Change
      </Action>
      <span class="spacer" />
      <TemplateBox
        isAbstract={entry.isAbstract}
        disabled={Boolean(refusal)}
        onChange={(isOn) => app.set([section, entry.id, "abstract"], isOn || undefined)}
      />
      {isChoosing && (
        <Reparent section={section} entry={entry} onClose={() => setChoosing(false)} />
      )}
    </div>
  );
}

export function TemplateBox(props: {
  isAbstract: boolean;
  disabled?: boolean;
  onChange: (isAbstract: boolean) => void;
}): JSX.Element {
  return (
    <label class="row" title="Other entries extend it, and the game never sees it">
      <input
        type="checkbox"
        checked={props.isAbstract}
        disabled={props.disabled}
        onChange={(event) => props.onChange(event.currentTarget.checked)}
      />
      Only a template
    </label>
  );
}

/** Offers the section's templates first. */
export function ParentField(props: {
  section: string;
  value: string;
  fault: string;
  onChange: (id: string) => void;
}): JSX.Element {
  const { section, value, fault } = props;
  const offered = [...useAppState().entries(section).values()]
    .filter(({ id, name }) => `${id} ${name}`.toLowerCase().includes(value.toLowerCase()))
    .sort((one, other) => Number(other.isAbstract) - Number(one.isAbstract))
    .slice(0, MAX_OFFERED);
  return (
    <div class="field">
      <label for="parent">Extends</label>
      <input
        id="parent"
        type="text"
        list="parents"
        autocomplete="off"
        placeholder="nothing"
        value={value}
        aria-invalid={Boolean(fault)}
        onInput={(event) => props.onChange(event.currentTarget.value.trim())}
      />
      <datalist id="parents">
        {offered.map(({ id, name, isAbstract }) => (
          <option key={id} value={id}>
            {name} {isAbstract && "(template)"}
          </option>
        ))}
      </datalist>
      <Errors messages={[fault]} />
    </div>
  );
}

function Reparent(props: { section: string; entry: Entry; onClose: () => void }) {
  const { section, entry, onClose } = props;
  const app = useAppState();
  const path = [section, entry.id];
  const old = asText(getIn(entry.own, ["extends"]));
  const [id, setId] = useState(old);
  const [keepsValues, setKeepsValues] = useState(true);
  const parent = app.entries(section).get(id);
  const isCycle = parent && [entry, ...descendantsOf(app, path)].includes(parent);
  const fault = isCycle
    ? `That would make ${entry.id} extend itself.`
    : id && !parent
      ? `There is no ${id} in ${section}.`
      : "";
  const canChoose = Boolean(old && id);

  function change() {
    const own =
      keepsValues || !canChoose
        ? reparented(app.schema, section, entry, parent)
        : setIn(entry.own, ["extends"], id);
    app.set(path, own);
    onClose();
  }

  return (
    <Dialog
      title={`What does ${entry.id} extend?`}
      verb="Change the draft"
      refusal={fault || (id === old && "Nothing has changed.")}
      onConfirm={change}
      onClose={onClose}
    >
      <ParentField section={section} value={id} fault={fault} onChange={setId} />
      {canChoose && (
        <label class="row">
          <input
            type="checkbox"
            checked={keepsValues}
            onChange={(event) => setKeepsValues(event.currentTarget.checked)}
          />
          Keep its values
        </label>
      )}
      <p class="help">
        {!id
          ? "It keeps every value that it has now, as its own."
          : keepsValues || !canChoose
            ? "Its values stay as they are: those that differ become overrides, and the rest are inherited."
            : "It keeps its overrides, and inherits all the rest."}
      </p>
    </Dialog>
  );
}
