/** Choosing the fights of a balance run. */

import type { JSX } from "preact";
import { useAppState } from "../appState.ts";
import { asList, asNumber, getIn, keysOf, type JsonObject } from "../json.ts";
import { Errors } from "../ui/parts.tsx";
import { buildsPlan, NO_BUILDS } from "./Builds.tsx";
import { expectOf, type Ranges } from "./Ranges.tsx";

const KINDS = {
  auto: "Chosen from the changes",
  dummies: "A class against dummies",
  duel: "A class against a class",
  boss: "A party against a boss",
};

export interface Choice {
  kind: string;
  player?: string;
  opponent?: string;
  boss?: string;
  party?: string[];
  zone?: string;
  runs: string;
  ping_ms: string;
  builds: JsonObject;
  ranges?: Ranges;
}

export const FIRST_CHOICE: Choice = { kind: "auto", runs: "100", ping_ms: "50", builds: NO_BUILDS };

/** Who can be chosen, and who is, with the gaps filled. The toughest and the most skilled come first. */
function cast(choice: Choice, pack: JsonObject) {
  const read = (id: string, ...path: string[]) => getIn(pack.archetypes, [id, ...path]);
  const health = (id: string) => asNumber(read(id, "attributes", "max_health"));
  const all = keysOf(pack.archetypes);
  const monsters = all
    .filter((id) => read(id, "behaviour"))
    .sort((one, other) => health(other) - health(one));
  const classes = all.filter(
    (id) => !read(id, "behaviour") && (read(id, "skills", "0") ?? read(id, "combo", "0")),
  );
  const skills = (id: string) => asList(read(id, "skills")).length;
  classes.sort((one, other) => skills(other) - skills(one));
  const {
    player = classes[0],
    opponent = classes[1] ?? classes[0],
    boss = monsters[0],
    party = classes.slice(0, 3),
  } = choice;
  return { classes, monsters, player, opponent, boss, party };
}

/** Text that is no number is sent as it is, and the server says what is wrong with it. */
const numeric = (text: string) =>
  text.trim() && Number.isFinite(Number(text)) ? Number(text) : text;

export function planOf(choice: Choice, pack: JsonObject): object {
  const { kind } = choice;
  const { player, opponent, boss, party } = cast(choice, pack);
  const fields = { dummies: { player }, duel: { player, opponent }, boss: { party, boss } }[kind];
  return {
    scenarios: fields ? [{ kind, ...fields, ...expectOf(choice.ranges ?? {}, numeric) }] : [],
    ...buildsPlan(choice.builds),
    zone: choice.zone || undefined,
    runs: numeric(choice.runs),
    ping_ms: numeric(choice.ping_ms),
  };
}

export function PlanFields(props: {
  choice: Choice;
  onChange: (choice: Choice) => void;
  messages: (field: string) => string[];
}): JSX.Element {
  const { choice } = props;
  const { pack } = useAppState();
  const { classes, monsters, party, ...chosen } = cast(choice, pack);
  const grounds = keysOf(pack.zones).filter(
    (id) => getIn(pack.zones, [id, "level"]) ?? getIn(pack.zones, [id, "map"]),
  );
  const change = (part: Partial<Choice>) => props.onChange({ ...choice, ...part });

  const select = (
    name: "kind" | "zone" | keyof typeof chosen,
    label: string,
    options: string[][],
  ) => (
    <div class="field">
      <label for={`plan-${name}`}>{label}</label>
      <select
        id={`plan-${name}`}
        value={{ ...choice, ...chosen }[name] ?? ""}
        onChange={(event) => change({ [name]: event.currentTarget.value })}
      >
        {options.map(([value, text]) => (
          <option key={value} value={value}>
            {text ?? value}
          </option>
        ))}
      </select>
    </div>
  );
  const number = (name: "runs" | "ping_ms", label: string) => (
    <div class="field">
      <label for={`plan-${name}`}>{label}</label>
      <input
        id={`plan-${name}`}
        type="text"
        inputMode="numeric"
        value={choice[name]}
        aria-invalid={props.messages(name).length > 0}
        onInput={(event) => change({ [name]: event.currentTarget.value })}
      />
      <Errors messages={props.messages(name)} />
    </div>
  );
  const ids = (list: string[]) => list.map((id) => [id]);
  return (
    <div class="fields plan">
      {select("kind", "Fights", Object.entries(KINDS))}
      {["dummies", "duel"].includes(choice.kind) && select("player", "Class", ids(classes))}
      {choice.kind === "duel" && select("opponent", "Opponent", ids(classes))}
      {choice.kind === "boss" && select("boss", "Boss", ids(monsters))}
      {grounds.length > 0 && select("zone", "Ground", [["", "Open and flat"], ...ids(grounds)])}
      {number("runs", "Runs of each fight")}
      {number("ping_ms", "Ping in ms")}
      {choice.kind === "boss" && (
        <div class="row wide" role="group" aria-label="Party">
          <strong>Party</strong>
          {classes.map((id) => (
            <label key={id} class="row">
              <input
                type="checkbox"
                checked={party.includes(id)}
                onChange={(event) =>
                  change({
                    party: event.currentTarget.checked
                      ? [...party, id]
                      : party.filter((each) => each !== id),
                  })
                }
              />
              {id}
            </label>
          ))}
        </div>
      )}
    </div>
  );
}
