/** A field with one control: a number, a formula, a text, a choice, a flag or free JSON. */

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { asText, equal, getIn, type Json, type Value } from "../json.ts";
import { href } from "../route.ts";
import { Conflicts } from "../ui/Conflicts.tsx";
import { Errors, Prose } from "../ui/parts.tsx";
import { flow, unitOf } from "../words.ts";
import {
  conflictsAt,
  fieldId,
  liveValue,
  messagesAt,
  useForm,
  type FieldProps,
} from "./context.ts";
import { Formula } from "./Formula.tsx";
import { Origin } from "./Origin.tsx";
import { kindOf, takesFormula, type Schema } from "./schema.ts";
import { sectionNamedBy, suggestions } from "./suggestions.ts";
import { Tooltip } from "./Tooltip.tsx";

const LONG_TEXT = 255;
const LONG_JSON = 40;
/** Enough for a map of 512 tiles a side. A browser stalls on a much fuller text box. */
const MAX_EDITED_TEXT = 300_000;

/** What can't be read stays text, so that it isn't lost, and the server says what is wrong. */
function parse(schema: Schema, text: string): Value {
  const kind = kindOf(schema);
  if (kind === "text") return text === "" && schema.nullable ? null : text;
  if (text.trim() === "" && schema.optional) return undefined;
  if (text.trim() === "")
    return kind === "json" ? {} : schema.nullable ? null : (schema.default ?? "");
  if (kind === "number") return Number.isFinite(Number(text)) ? Number(text) : text;
  try {
    return JSON.parse(text) as Json;
  } catch {
    return text;
  }
}

function written(value: Value): string {
  if (typeof value === "string" || value == null) return value ?? "";
  const line = JSON.stringify(value);
  return line.length > LONG_JSON ? JSON.stringify(value, null, 2) : line;
}

export function Scalar({ schema, path, value, label, note, ...props }: FieldProps): JSX.Element {
  const form = useForm();
  const set = props.set ?? ((next: Value) => form.set(path, next));
  const [typed, setTyped] = useState<string | null>(null);
  const kind = kindOf(schema);
  const id = fieldId(path);
  const errors = messagesAt(form, path);
  const conflicts = conflictsAt(form, path);
  const state = form.entry?.field(path);
  const was = liveValue(form, path);
  const isChanged = was !== undefined && !equal(was, value);
  const isLong = kind === "json" || (!takesFormula(schema) && (schema.maxLength ?? 0) > LONG_TEXT);
  const isFormula = takesFormula(schema) && (kind === "text" || asText(value) !== "");
  // It stays wide while it is typed in, so that it doesn't jump about.
  const [wasFormula, setWasFormula] = useState(false);
  const isWide = isLong || isFormula || wasFormula || conflicts.length > 0;
  const options = kind === "text" && !isFormula ? suggestions(form.pack, path) : [];
  const section = sectionNamedBy(path) ?? "";
  const unit = kind === "number" && !isFormula ? unitOf(String(path.at(-1))) : "";
  const shared = { id, "aria-invalid": errors.length > 0, "aria-describedby": `${id}:notes` };
  // "1." and "" stay as typed while they still mean the value.
  const isAsTyped = typed !== null && equal(parse(schema, typed), value);
  // JSON is laid over the inherited JSON, whose keys must not come back in the middle of a word.
  const isLaidOver = kind === "json" && Boolean(state?.inheritedFrom ?? state?.isOverride);
  const text = typed !== null && (isAsTyped || isLaidOver) ? typed : written(value);
  const placeholder = schema.nullable || schema.optional ? "none" : written(schema.default);

  function onType(next: string) {
    setTyped(next);
    setWasFormula(isFormula || wasFormula);
    set(parse(schema, next));
  }

  // Laying JSON out afresh would move the button that is being pressed.
  const onBlur = () => (kind === "json" && isAsTyped && !isLaidOver) || setTyped(null);
  const typing = {
    ...shared,
    value: text,
    placeholder,
    onInput: (event: { currentTarget: { value: string } }) => onType(event.currentTarget.value),
    onBlur,
  };

  function control() {
    if (kind === "choice" || kind === "flag") {
      const choices = [...(schema.nullable ? [null] : []), ...(schema.enum ?? [true, false])];
      return (
        <select
          {...shared}
          value={choiceName(value)}
          onChange={(event) => set(choices[event.currentTarget.selectedIndex])}
        >
          {choices.map((choice) => (
            <option key={choice}>{choiceName(choice)}</option>
          ))}
        </select>
      );
    }
    if (takesFormula(schema)) {
      return <Formula {...{ id, path, text, placeholder, errors, onType, onBlur }} />;
    }
    if (text.length > MAX_EDITED_TEXT) {
      const size = text.length.toLocaleString("en");
      return <input {...shared} readOnly value={`${size} characters. Edit it in its file.`} />;
    }
    if (isLong) {
      const rows = Math.min(40, Math.max(2, text.split("\n").length));
      return (
        <textarea {...typing} rows={rows} class={path.at(-1) === "description" ? "" : "code"} />
      );
    }
    return (
      <input
        {...typing}
        type="text"
        inputMode={kind === "number" ? "decimal" : "text"}
        list={options.length ? `${id}:options` : undefined}
        autocomplete="off"
        spellcheck={false}
      />
    );
  }

  return (
    <div
      class={`field${isWide ? " wide" : ""}${isChanged ? " changed" : ""}${state?.inheritedFrom ? " inherited" : ""}`}
    >
      <div class="field-head">
        <label for={id}>{label}</label>
        {takesFormula(schema) && (
          <span
            class="takes-formula"
            title={kind === "text" ? "A formula" : "A number or a formula"}
          >
            ƒ
          </span>
        )}
        {isChanged ? (
          <button
            type="button"
            class="link was"
            title={`Put the live value back: ${flow(was)}`}
            onClick={() => set(was)}
          >
            ↶ was {isLong ? "different" : flow(was)}
          </button>
        ) : (
          getIn(form.pack, [section, asText(value)]) !== undefined && (
            <a href={href("content", section, asText(value))} title={`Open ${asText(value)}`}>
              {asText(getIn(form.pack, [section, asText(value), "name"])) || "open"}
            </a>
          )
        )}
      </div>
      <div class="control">
        {control()}
        {unit && <span class="unit">{unit}</span>}
      </div>
      {options.length > 0 && (
        <datalist id={`${id}:options`}>
          {options.map((option) => (
            <option
              key={option}
              value={option}
              label={asText(getIn(form.pack, [section, option, "name"])) || undefined}
            />
          ))}
        </datalist>
      )}
      <div id={`${id}:notes`}>
        <Origin path={path} label={label} value={value} />
        <Errors messages={errors} />
        <Conflicts conflicts={conflicts} depth={path.length} />
        {note && <p class="help note">{note}</p>}
        {path.at(-1) !== "description" && <Prose text={schema.description} />}
        {path.at(-1) === "description" && form.entry && <Tooltip path={path} text={text} />}
      </div>
    </div>
  );
}

function choiceName(value: Value): string {
  return typeof value === "boolean" ? (value ? "yes" : "no") : flow(value);
}
