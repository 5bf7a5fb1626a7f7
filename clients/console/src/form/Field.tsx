/** A form for any part of a pack, made from its schema. */

import type { ComponentChildren, JSX } from "preact";
import { asList, asObject, asText, getIn, isObject, keysOf } from "../json.ts";
import { Conflicts } from "../ui/Conflicts.tsx";
import { Errors, Prose, Tool } from "../ui/parts.tsx";
import { Entries, Items } from "./Collections.tsx";
import { conflictsAt, fieldId, messagesAt, useForm, type FieldProps } from "./context.ts";
import { Fields } from "./Fields.tsx";
import { Origin } from "./Origin.tsx";
import { Scalar } from "./Scalar.tsx";
import { asVariant, blank, kindOf, unionOf, type Schema } from "./schema.ts";

export const isGroup = (schema: Schema): boolean =>
  ["union", "object", "map", "list"].includes(kindOf(schema));

export function Field(props: FieldProps & { tools?: ComponentChildren }): JSX.Element {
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
