/** The level, gear, growth and rotations of a balance run's fighters. */

import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { Problem } from "../api.ts";
import { useAppState } from "../appState.ts";
import { FormContext, type Form } from "../form/context.ts";
import { Fields } from "../form/Fields.tsx";
import { RANKS, TALENTS, type Schema } from "../form/schema.ts";
import { asList, asObject, getIn, keysOf, setIn } from "../json.ts";
import type { JsonObject, Path, Value } from "../json.ts";

const PATH = ["plan", "builds"];
/** Where each field goes in a plan. */
const PLACES = {
  level: "players.level",
  opponent_level: "opponents.level",
  gear: "gear.worn",
  ranks: "players.ranks",
  talents: "players.talents",
  rotations: "rotations",
};

export const NO_BUILDS: JsonObject = {
  level: null,
  opponent_level: null,
  gear: [],
  ranks: {},
  talents: {},
  rotations: {},
};

function schemaOf(root: Schema, hasLevels: boolean): Schema {
  const level = (description: string) => ({
    anyOf: [{ type: "integer" }, { type: "null" }],
    default: null,
    description,
  });
  const modifier = root.$defs?.EffectModifier;
  const value = { ...modifier?.properties?.value, anyOf: undefined, type: "number" };
  const levels = {
    level: level("Of every player. With none, each has its archetype's."),
    opponent_level: level("Of a duel's opponent, a boss or a dummy."),
  };
  return {
    required: Object.keys(levels),
    properties: {
      ...(hasLevels && levels),
      gear: {
        type: "array",
        default: [],
        description: "Modifiers that every player has.",
        items: { ...modifier, properties: { ...modifier?.properties, value } },
      },
      ranks: RANKS,
      talents: TALENTS,
      rotations: {
        type: "object",
        description:
          "By class, for this run only. Each starts as the archetype's own, if it has one.",
        additionalProperties: { ...root.$defs?.Rotation, required: ["priorities"] },
      },
    },
  };
}

/** The part of a plan that says what has been filled in. */
export function buildsPlan(builds: JsonObject): JsonObject {
  let plan: Value = asList(builds.gear).length ? { players: { gear: ["worn"] } } : {};
  for (const [field, place] of Object.entries(PLACES)) {
    const value = builds[field];
    const isEmpty = typeof value === "object" && !keysOf(value).length && !asList(value).length;
    if (!isEmpty) plan = setIn(plan, place.split("."), value);
  }
  return asObject(plan);
}

/** Those of a plan's problems that are in these fields, by their places in the form. */
export function buildsProblems(problems: Problem[]): Problem[] {
  return problems.flatMap(({ field, message }) =>
    Object.entries(PLACES)
      .filter(([, place]) => `${field}.`.startsWith(`${place}.`))
      .map(([name, place]) => ({
        field: [...PATH, name].join(".") + field.slice(place.length),
        message,
      })),
  );
}

export function BuildFields(props: {
  builds: JsonObject;
  problems: Problem[];
  onChange: (builds: JsonObject) => void;
}): JSX.Element {
  const { builds, problems } = props;
  const { schema: root, pack } = useAppState();
  const hasLevels = getIn(pack.attributes, ["level"]) !== undefined || builds.level !== null;
  const schema = useMemo(() => schemaOf(root, hasLevels), [root, hasLevels]);

  function set(path: Path, value: Value) {
    const at = path.slice(PATH.length);
    const isNewRotation = at[0] === "rotations" && at.length === 2 && !getIn(builds, at);
    const own = isNewRotation ? getIn(pack.archetypes, [at[1] ?? "", "rotation"]) : null;
    props.onChange(asObject(setIn(builds, at, own ?? value)));
  }

  const form: Form = { root, pack, live: {}, problems, set };
  return (
    <FormContext.Provider value={form}>
      <Fields schema={schema} path={PATH} value={builds} />
    </FormContext.Provider>
  );
}
