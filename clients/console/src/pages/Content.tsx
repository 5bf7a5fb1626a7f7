/** Finding an entry of the pack, and opening it. */

import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { useAppState } from "../appState.ts";
import { byPath, keyOf } from "../draft/draft.ts";
import { entryAt, type Content as Pack } from "../entries.ts";
import { isUnder } from "../form/context.ts";
import { sectionsOf } from "../form/defaults.ts";
import { asList, asText, keysOf, type Path } from "../json.ts";
import { isSingle, SINGLES, startsWith } from "../paths.ts";
import { go, href } from "../route.ts";
import { EntryName } from "../ui/EntryName.tsx";
import { labelOf } from "../words.ts";
import { Editor } from "./Editor.tsx";
import { NewEntry } from "./NewEntry.tsx";
import { Overview } from "./Overview.tsx";

const MAX_LISTED = 200;

/** Those with the words in their id or name first, then in their description or, for a skill, its class. */
function matching(content: Pack, section: string, ids: string[], search: string): string[] {
  const words = search
    .toLowerCase()
    .split(/[\s_]+/)
    .filter(Boolean);
  if (!words.length) return ids;
  const has = (text: string) => words.every((word) => text.toLowerCase().includes(word));
  const entries = content.entries(section);
  const knowers = new Map<string, string[]>();
  for (const [name, { value }] of section === "skills" ? content.entries("archetypes") : []) {
    for (const skill of asList(value.skills).map(asText))
      (knowers.get(skill) ?? knowers.set(skill, []).get(skill)!).push(name);
  }
  const title = (id: string) => `${id} ${entries.get(id)?.name ?? ""}`;
  const about = (id: string) =>
    [title(id), asText(entries.get(id)?.value.description), ...(knowers.get(id) ?? [])].join(" ");
  return [
    ...ids.filter((id) => has(title(id))),
    ...ids.filter((id) => !has(title(id)) && has(about(id))),
  ];
}

export function Content({ route }: { route: string[] }): JSX.Element {
  const app = useAppState();
  const [search, setSearch] = useState("");
  const [adding, setAdding] = useState("");
  const box = useRef<HTMLInputElement>(null);
  const path = route.slice(0, 2);
  const sections = sectionsOf(app.schema);
  const found = useMemo(
    () =>
      sections.map((section) => {
        const ids = keysOf(app.source[section], app.live.source[section]).sort();
        return { section, ids: matching(app, section, ids, search) };
      }),
    [app.source, search],
  );
  const edits = useMemo(() => byPath(app.draft.edits), [app.draft.edits]);
  const singles = SINGLES.filter((name) => name.includes(search.trim().toLowerCase()));

  // Before the first paint, or a key that is pressed at once would be lost.
  useLayoutEffect(() => {
    function jump(event: KeyboardEvent) {
      if (event.key !== "/" || (event.target as Element).matches("input, textarea, select")) return;
      event.preventDefault();
      box.current?.select();
    }
    addEventListener("keydown", jump);
    return () => removeEventListener("keydown", jump);
  }, []);

  function openBest() {
    const all = found.flatMap(({ section, ids }) => ids.map((id) => [section, id]));
    all.push(...singles.map((name) => [name]));
    const wanted = search.trim().toLowerCase().replaceAll(" ", "_");
    const best =
      all.find((at) => at.at(-1) === wanted) ??
      all.find((at) => entryAt(app, at)?.name.toLowerCase() === search.trim().toLowerCase()) ??
      all.find((at) => at.at(-1)?.includes(wanted)) ??
      all[0];
    if (!best) return;
    go("content", ...best);
    setTimeout(() => document.querySelector("main")?.focus());
  }

  function link(at: Path) {
    const entry = entryAt(app, at);
    const edit = edits.get(keyOf(at));
    const mark =
      edit?.held !== undefined
        ? ["bad", "conflict"]
        : app.check.problems.some((problem) => isUnder(problem, at))
          ? ["bad", "error"]
          : edit && ["warn", "edited"];
    return (
      <li key={at.at(-1)}>
        <a href={href("content", ...at)} aria-current={startsWith(path, at) ? "true" : undefined}>
          {entry ? <EntryName entry={entry} /> : <span>{at.at(-1)}</span>}{" "}
          {mark && <span class={`badge ${mark[0]}`}>{mark[1]}</span>}
        </a>
      </li>
    );
  }

  return (
    <div class="split">
      <nav class="side" aria-label="Entries">
        <input
          ref={box}
          type="search"
          aria-label="Search the pack"
          placeholder="Search  ( / )"
          value={search}
          onInput={(event) => setSearch(event.currentTarget.value)}
          onKeyDown={(event) => event.key === "Enter" && openBest()}
        />
        <div class="scroll">
          {found
            .filter(({ ids }) => ids.length || !search)
            .map(({ section, ids }) => (
              <details
                key={`${section} ${!search}`}
                open={Boolean(search) || section === (path[0] ?? "skills")}
              >
                <summary>
                  {labelOf(section)} <span class="muted">{ids.length}</span>
                </summary>
                <ul>
                  {ids.slice(0, MAX_LISTED).map((id) => link([section, id]))}
                  {ids.length > MAX_LISTED && (
                    <li class="help">Search to find the other {ids.length - MAX_LISTED}.</li>
                  )}
                </ul>
                {!search && (
                  <button
                    type="button"
                    class="link"
                    aria-label={`New in ${section}`}
                    disabled={Boolean(app.lacks("designer"))}
                    title={app.lacks("designer") ?? undefined}
                    onClick={() => setAdding(section)}
                  >
                    + New
                  </button>
                )}
                {!search && (
                  <a class="link" href={href("table", section)} aria-label={`Table of ${section}`}>
                    Table
                  </a>
                )}
              </details>
            ))}
          <ul>{singles.map((name) => link([name]))}</ul>
          {!singles.length && found.every(({ ids }) => !ids.length) && (
            <p class="empty">Nothing matches “{search}”.</p>
          )}
        </div>
      </nav>
      <main tabIndex={-1} key={path.join("/")}>
        {path.length === (isSingle(path) ? 1 : 2) ? (
          <Editor path={path} field={route[2]} />
        ) : (
          <Overview />
        )}
      </main>
      {adding && <NewEntry section={adding} onClose={() => setAdding("")} />}
    </div>
  );
}
