/** The parts of a form that grow and shrink: lists and mappings. */

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { asList, asObject, getIn } from "../json.ts";
import { Errors, Tool } from "../ui/parts.tsx";
import { fieldId, useForm, type FieldProps } from "./context.ts";
import { Field, isGroup } from "./Field.tsx";
import { focusSoon, useFocusFollows } from "./focus.ts";
import { blank, kindOf, resolve, valuesOf } from "./schema.ts";
import { suggestions } from "./suggestions.ts";

export function Items({ schema, path, value, label }: FieldProps): JSX.Element {
  const form = useForm();
  const items = asList(value);
  useFocusFollows(path, items);
  const each = resolve(form.root, schema.items ?? {});
  const isTimeline = kindOf(each) === "union";
  const noun =
    isTimeline || label === "Combo" ? "Step" : label.replace(/ies$/, "y").replace(/s$/, "");
  // A skill's own numbers are its rank 1.
  const first = path.at(-1) === "ranks" ? 2 : 1;

  function swap(index: number, other: number) {
    form.set(path, items.with(index, items[other] ?? null).with(other, items[index] ?? null));
    focusSoon([...path, other]);
  }

  function add() {
    form.set([...path, items.length], blank(form.root, each));
    focusSoon([...path, items.length]);
  }

  function remove(index: number) {
    form.set([...path, index], undefined);
    document.getElementById(fieldId(path))?.focus();
  }

  return (
    <div class={`fields${isGroup(each) ? "" : " compact"}`}>
      {items.map((item, index) => {
        const name = `${isGroup(each) ? noun : label} ${index + first}`;
        const tools = (
          <span class="tools">
            {isGroup(each) && (
              <>
                <Tool
                  label={`Move ${name} up`}
                  sign="↑"
                  off={index === 0}
                  onClick={() => swap(index, index - 1)}
                />
                <Tool
                  label={`Move ${name} down`}
                  sign="↓"
                  off={index === items.length - 1}
                  onClick={() => swap(index, index + 1)}
                />
              </>
            )}
            <Tool label={`Remove ${name}`} sign="×" onClick={() => remove(index)} />
          </span>
        );
        return (
          <Field
            key={index}
            schema={each}
            path={[...path, index]}
            value={item}
            label={name}
            tools={tools}
          />
        );
      })}
      <div class="wide">
        <button
          type="button"
          class="small"
          aria-label={`Add to ${label.toLowerCase()}`}
          disabled={items.length >= (schema.maxItems ?? Infinity)}
          onClick={add}
        >
          + Add{isTimeline && " a step"}
        </button>
      </div>
    </div>
  );
}

export function Entries({ schema, path, value, label }: FieldProps): JSX.Element {
  const form = useForm();
  const [key, setKey] = useState("");
  const each = resolve(form.root, valuesOf(schema));
  const isTaken = getIn(value, [key]) !== undefined;
  const isTable = path[0] === "tables";
  const keyName = isTable ? "New point" : "New name";
  const entries = Object.entries(asObject(value));
  if (isTable) entries.sort(([one], [other]) => Number(one) - Number(other));
  const listId = `${fieldId(path)}:keys`;

  function add() {
    if (!key || isTaken) return;
    form.set([...path, key], blank(form.root, each));
    focusSoon([...path, key]);
    setKey("");
  }

  return (
    <div class="fields">
      {entries.map(([name, item]) => (
        <Field
          key={name}
          schema={each}
          path={[...path, name]}
          value={item}
          label={name}
          tools={
            <Tool
              label={`Remove ${name}`}
              sign="×"
              onClick={() => form.set([...path, name], undefined)}
            />
          }
        />
      ))}
      <div class="wide row">
        <input
          type="text"
          aria-label={`${keyName} in ${label.toLowerCase()}`}
          placeholder={keyName}
          list={listId}
          value={key}
          onInput={(event) => setKey(event.currentTarget.value)}
          onKeyDown={(event) => event.key === "Enter" && add()}
        />
        <datalist id={listId}>
          {suggestions(form.pack, path)
            .filter((option) => getIn(value, [option]) === undefined)
            .map((option) => (
              <option key={option} value={option} />
            ))}
        </datalist>
        <button
          type="button"
          class="small"
          aria-label={`Add to ${label.toLowerCase()}`}
          disabled={!key || isTaken}
          onClick={add}
        >
          + Add
        </button>
        <Errors messages={isTaken ? [`${key} is there already`] : []} />
      </div>
    </div>
  );
}
