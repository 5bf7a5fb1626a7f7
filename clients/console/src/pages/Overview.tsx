/** The first page of Content: the pack's own settings, and its classes. */

import type { JSX } from "preact";
import { useAppState } from "../appState.ts";
import { asList, asNumber, asObject, asText, getIn, keysOf } from "../json.ts";
import { href } from "../route.ts";
import { Conflicts } from "../ui/Conflicts.tsx";
import { Prose } from "../ui/parts.tsx";
import { counted, labelOf } from "../words.ts";

const MAX_CLASSES = 200;

/** A designer thinks of a skill by its class. */
export function Overview(): JSX.Element {
  const { pack } = useAppState();
  const classes = Object.entries(asObject(pack.archetypes))
    .map(([id, each]) => ({
      id,
      about: asText(getIn(each, ["description"])),
      skills: asList(getIn(each, ["skills"])).map(asText),
    }))
    .filter(({ skills }) => skills.length)
    .sort((one, other) => other.skills.length - one.skills.length);
  return (
    <div class="page">
      <h1>Content</h1>
      <p class="muted">
        {counted(keysOf(pack.skills).length, "skill")},{" "}
        {counted(keysOf(pack.effects).length, "effect")} and{" "}
        {counted(keysOf(pack.archetypes).length, "archetype")}. Edits go into a draft in this
        browser. Players see nothing until you publish it under Review.
      </p>
      <Settings />
      <div class="tiles">
        {classes.slice(0, MAX_CLASSES).map(({ id, about, skills }) => (
          <section key={id} class="card">
            <h2>
              <a href={href("content", "archetypes", id)}>{id}</a>{" "}
              <span class="muted">{asText(getIn(pack.archetypes, [id, "name"]))}</span>
            </h2>
            <p class="muted">{about}</p>
            <p class="chips">
              {skills.map((skill) => (
                <a key={skill} href={href("content", "skills", skill)}>
                  {skill}
                </a>
              ))}
            </p>
          </section>
        ))}
      </div>
    </div>
  );
}

function Settings() {
  const { pack, live, schema, check, set, lacks } = useAppState();
  const { format, tooltips } = schema.properties ?? {};
  const shown = asList(pack.tooltips);
  const conflicts = check.conflicts.filter(({ path }) =>
    ["format", "tooltips"].includes(String(path[0])),
  );

  /** In the live order, so that ticking a box back leaves no change. */
  function toggle(section: string) {
    const all = new Set([...asList(live.pack.tooltips), ...shown, section]);
    const next = [...all].filter((each) => shown.includes(each) !== (each === section));
    set(["tooltips"], next.length || live.source.tooltips ? next : undefined);
  }

  return (
    <>
      <div class="row">
        <label for="format">Format</label>
        <select
          id="format"
          disabled={Boolean(lacks("designer"))}
          value={asNumber(pack.format)}
          onChange={(event) => set(["format"], Number(event.currentTarget.value))}
        >
          {format?.enum?.map((each) => (
            <option key={each}>{each}</option>
          ))}
        </select>
        <Prose text={format?.description} />
      </div>
      <fieldset class="row" aria-label="Tooltips" disabled={Boolean(lacks("designer"))}>
        <span>Players read the descriptions of</span>
        {tooltips?.items?.enum?.map(String).map((section) => (
          <label key={section}>
            <input
              type="checkbox"
              checked={shown.includes(section)}
              onChange={() => toggle(section)}
            />{" "}
            {labelOf(section)}
          </label>
        ))}
      </fieldset>
      <Conflicts conflicts={conflicts} />
    </>
  );
}
