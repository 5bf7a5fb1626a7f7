/** Which of an object's fields a form shows, and in what order. */

import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { KEYWORDS } from "../entries.ts";
import { equal, getIn, type Value } from "../json.ts";
import { counted, labelOf } from "../words.ts";
import { conflictsAt, isUnder, liveValue, useForm, type FieldProps } from "./context.ts";
import { scaledField, scaleFor } from "./defaults.ts";
import { Field, isGroup } from "./Field.tsx";
import { resolve } from "./schema.ts";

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

/** Fields at their defaults wait behind a button. */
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
