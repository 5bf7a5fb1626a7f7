/** A form for any part of a pack, made from its schema. */

import type { ComponentChildren, JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { asList, asObject, asText, equal, getIn, isObject, keysOf } from "../json.ts";
import type { Path, Value } from "../json.ts";
import { KEYWORDS } from "../entries.ts";
import { Conflicts } from "../ui/Conflicts.tsx";
import { Errors, Prose, Tool } from "../ui/parts.tsx";
import { counted, labelOf } from "../words.ts";
import { conflictsAt, fieldId, isUnder, liveValue, messagesAt, useForm } from "./context.ts";
import type { FieldProps } from "./context.ts";
import { scaledField, scaleFor } from "./defaults.ts";
import { Origin } from "./Origin.tsx";
import { Scalar } from "./Scalar.tsx";
import { asVariant, blank, kindOf, resolve, unionOf, valuesOf, type Schema } from "./schema.ts";
import { suggestions } from "./suggestions.ts";

/** Shown at the top of an entry even at their defaults. */
const MAIN_FIELDS = [
  "name",
  "description",
  "cost_mana",
  "cooldown_ms",
  "windup_ms",
  "steps",
  "duration_ms",
];

const isGroup = (schema: Schema) => ["union", "object", "map", "list"].includes(kindOf(schema));

/** Once what was just added has been drawn. Not on a button, which a second Enter would press. */
function focusSoon(path: Path): void {
  setTimeout(() => {
    const part = document.getElementById(fieldId(path));
    (part?.querySelector<HTMLElement>("input, select, textarea") ?? part)?.focus();
  });
}

function Field(props: FieldProps & { tools?: ComponentChildren }): JSX.Element {
  const form = useForm();
  const { schema, path, value, label } = props;
  if (schema.alternative) return <NumberOrRange {...props} range={schema.alternative} />;
  if (!isGroup(schema)) {
    if (!props.tools) return <Scalar {...props} />;
    return (
      <div class="item">
        <Scalar {...props} />
        {props.tools}
      </div>
    );
  }
  const kind = kindOf(schema);
  const isOff = schema.nullable && value == null;
  const union = kind === "union" && !isOff ? unionOf(form.root, schema) : null;
  const variantName = asText(getIn(value, [union?.tag ?? ""]));
  const variant = union?.variants.get(variantName);
  const fields = Object.keys((variant ?? schema).properties ?? {});
  const inside =
    kind === "list" ? [...asList(value).keys()] : kind === "map" ? keysOf(value) : fields;
  const shownInside = isOff ? [] : inside.filter((key) => key !== union?.tag);
  return (
    <div
      class={`group wide ${kind}`}
      role="group"
      aria-label={label}
      id={fieldId(path)}
      tabIndex={-1}
    >
      <div class="group-head">
        <span class="group-name">{label}</span>
        {union && (
          <select
            aria-label={`Kind of ${label.toLowerCase()}`}
            value={variantName}
            onChange={({ currentTarget }) =>
              form.set(path, asVariant(form.root, union, currentTarget.value, value))
            }
          >
            {[...union.variants.keys()].map((name) => (
              <option key={name}>{name}</option>
            ))}
          </select>
        )}
        <Prose text={variant?.description ?? schema.description} />
        {schema.nullable && (
          <button
            type="button"
            class="small"
            aria-label={`${isOff ? "Add" : "Remove"} ${label.toLowerCase()}`}
            onClick={() => form.set(path, isOff ? blank(form.root, schema) : null)}
          >
            {isOff ? "Add" : "Remove"}
          </button>
        )}
        {props.tools}
      </div>
      <Origin path={path} label={label} isGroup />
      <Errors messages={messagesAt(form, path, shownInside)} />
      <Conflicts conflicts={conflictsAt(form, path, shownInside)} depth={path.length} />
      {kind === "list" && <Items {...props} />}
      {kind === "map" && <Entries {...props} />}
      {kind === "object" && !isOff && <Fields {...props} />}
      {variant && <Fields key={variantName} {...props} schema={variant} without={union?.tag} />}
    </div>
  );
}

/** A cost is a number, or all that the caster has between two numbers. */
function NumberOrRange(props: FieldProps & { range: Schema; tools?: ComponentChildren }) {
  const form = useForm();
  const { schema, range, path, value, label } = props;
  const isRange = isObject(value);
  const other = isRange
    ? (value.min ?? 0)
    : { ...asObject(blank(form.root, range)), min: value ?? 0 };
  const tools = (
    <span class="tools">
      <Tool
        label={`Make ${label} ${isRange ? "a fixed amount" : "a range"}`}
        sign={isRange ? "=" : "↔"}
        onClick={() => form.set(path, other)}
      />
      {props.tools}
    </span>
  );
  const shown = isRange
    ? { ...range, required: Object.keys(range.properties ?? {}) }
    : { ...schema, alternative: undefined };
  return <Field {...props} schema={shown} tools={tools} />;
}

/** An object's fields. Those at their defaults wait behind a button. */
export function Fields(props: Omit<FieldProps, "label"> & { without?: string }): JSX.Element {
  const { schema, path, value } = props;
  const form = useForm();
  const [showsAll, setShowsAll] = useState(false);
  // A field stays where it has been seen, so that it doesn't vanish or move while it is typed in.
  const seen = useRef(new Set<string>()).current;
  const [scaleSetBy, setScaleSetBy] = useState<"designer" | "amount" | null>(null);
  const fields = Object.entries(schema.properties ?? {})
    .filter(([name]) => name !== props.without && !(path.length === 2 && KEYWORDS.includes(name)))
    .map(([name, field]) => ({ name, schema: resolve(form.root, field), at: [...path, name] }));
  for (const { name, schema: field, at } of showsAll ? [] : fields) {
    const own = getIn(value, [name]);
    const was = liveValue(form, at);
    if (
      schema.required?.includes(name) ||
      path.length === 1 ||
      (path.length === 2 && MAIN_FIELDS.includes(name)) ||
      !equal(own, field.default === undefined ? {} : field.default) ||
      (was !== undefined && !equal(own, was)) ||
      form.entry?.field(at).isOverride ||
      conflictsAt(form, at).length > 0 ||
      form.problems.some((problem) => isUnder(problem, at))
    ) {
      seen.add(name);
    }
  }
  const usual = fields.filter(({ name }) => seen.has(name));
  const rest = fields.filter(({ name }) => !seen.has(name));

  function setAmount(name: string, amount: Value) {
    const scale = getIn(value, ["power_scale"]);
    const next =
      scaleSetBy === "designer" ? scale : scaleFor(schema, value, liveValue(form, path), amount);
    form.set([...path, name], amount);
    if (next === scale) return;
    form.set([...path, "power_scale"], next);
    seen.add("power_scale");
    setScaleSetBy("amount");
  }

  function scaling(name: string): Pick<FieldProps, "set" | "note"> {
    if (name === scaledField(schema)) return { set: (amount) => setAmount(name, amount) };
    if (name !== "power_scale") return {};
    return {
      set: (scale) => (setScaleSetBy("designer"), form.set([...path, name], scale)),
      note: scaleSetBy === "amount" ? `Changed with the ${scaledField(schema)}.` : undefined,
    };
  }

  const draw = ({ name, schema, at }: (typeof fields)[number]) => (
    <Field
      key={name}
      schema={schema}
      path={at}
      value={getIn(value, [name])}
      label={labelOf(name)}
      {...scaling(name)}
    />
  );
  const rank = ({ name, schema: field }: (typeof fields)[number]) =>
    isGroup(field) ? 2 : name === "description" || schema.required?.includes(name) ? 0 : 1;
  const drawAll = (some: typeof fields) =>
    some.toSorted((one, other) => rank(one) - rank(other)).map(draw);
  return (
    <div class="fields">
      {drawAll(usual)}
      {rest.length > 0 && (
        // Not a button, so that it still works in a form that the role can't change.
        <details
          class="more wide"
          open={showsAll}
          onToggle={(event) => setShowsAll(event.currentTarget.open)}
        >
          <summary>{counted(rest.length, "more field")}</summary>
          {showsAll && <div class="fields">{drawAll(rest)}</div>}
        </details>
      )}
    </div>
  );
}

function Items({ schema, path, value, label }: FieldProps) {
  const form = useForm();
  const items = asList(value);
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
