/** Beside an entry's form: its drawings, its changes and the entries that depend on it. */

import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { useAppState } from "../appState.ts";
import { changesOf } from "../draft/fields.ts";
import { extentOf, Ground } from "../draw/Ground.tsx";
import { HitShape } from "../draw/HitShape.tsx";
import { footprintsOf } from "../draw/phases.ts";
import { Timeline } from "../draw/Timeline.tsx";
import { descendantsOf, packWith } from "../entries.ts";
import { FormulaHelp } from "../form/Formula.tsx";
import { usersOf } from "../form/suggestions.ts";
import { asObject, dotted, getIn } from "../json.ts";
import { href } from "../route.ts";
import { Changes, Problems } from "../ui/Changes.tsx";
import { EntryLinks } from "../ui/EntryName.tsx";
import { Card, Errors } from "../ui/parts.tsx";

const WITH_FORMULAS = [
  "skills",
  "effects",
  "archetypes",
  "projectiles",
  "areas",
  "talents",
  "combat",
];

export function Preview({ path }: { path: string[] }): JSX.Element {
  const app = useAppState();
  const { draft, check, steps } = app;
  const [pack, livePack] = [packWith(app, path), packWith(app.live, path)];
  const heirs = descendantsOf(app, path).map(({ id }) => [path[0] ?? "", id]);
  const prints = footprintsOf(steps, pack, path);
  const livePrints = footprintsOf(steps, livePack, path);
  const users = useMemo(() => usersOf(app.pack, path), [check.changes, app.live]);
  const value = getIn(pack, path);
  const zone = asObject(value);
  const { width, depth } = extentOf(pack, zone);
  const hasGround =
    !zone.level && Boolean(zone.map ?? zone.safe_areas ?? zone.routes ?? zone.encounter);
  const changes = useMemo(() => changesOf(app, path), [check.changes, check.reaching]);
  return (
    <aside class="stack" aria-label="Preview">
      {path[0] === "skills" && value !== undefined && (
        <Card title="Timeline">
          <Timeline kinds={steps} skill={asObject(value)} live={asObject(getIn(livePack, path))} />
        </Card>
      )}
      {path[0] === "zones" && hasGround && (
        <Card title="Map">
          <svg
            class="zone-plan"
            viewBox={`0 ${-depth} ${width} ${depth}`}
            role="img"
            aria-label="The zone's tiles"
          >
            <Ground pack={pack} zone={zone} />
          </svg>
        </Card>
      )}
      {prints.length > 0 && (
        <Card title="Hit shape">
          {prints.map((print) => (
            <HitShape
              key={dotted(print.path)}
              print={print}
              live={livePrints.find((each) => dotted(each.path) === dotted(print.path))}
            />
          ))}
        </Card>
      )}
      {draft.edits.length > 0 && (
        <Card
          title="Draft"
          tools={
            <a class="button primary" href={href("review")}>
              Review and publish
            </a>
          }
        >
          {changes.length ? (
            <Changes changes={changes} depth={path.length} />
          ) : (
            <p class="muted">
              {check.isChecking ? "Checking…" : "It changes other entries, not this one."}
            </p>
          )}
          <Problems
            problems={check.problems.filter(
              ({ field }) => !`${field}.`.startsWith(`${dotted(path)}.`),
            )}
          />
          <Errors messages={[check.failure && `Not checked: ${check.failure.message}`]} />
        </Card>
      )}
      {heirs.length > 0 && (
        <Card title="Extended by">
          <EntryLinks paths={heirs} />
        </Card>
      )}
      {users.length > 0 && (
        <Card title="Used by">
          <EntryLinks paths={users} />
        </Card>
      )}
      {WITH_FORMULAS.includes(path[0] ?? "") && <FormulaHelp />}
    </aside>
  );
}
