/** An entry's id, with its display name beside it. */

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { useAppState } from "../appState.ts";
import { entryAt, type Entry } from "../entries.ts";
import { dotted, type Path } from "../json.ts";
import { href } from "../route.ts";
import { figure } from "../words.ts";

const LINKS_AT_FIRST = 12;

export function EntryName({ entry }: { entry: Entry }): JSX.Element {
  return (
    <span class="entry-name">
      {entry.id} {entry.name && <span class="muted">{entry.name}</span>}{" "}
      {entry.isAbstract && <span class="badge template">template</span>}
    </span>
  );
}

/** Links to entries. Of very many, the rest wait behind a button. */
export function EntryLinks({ paths }: { paths: Path[] }): JSX.Element {
  const app = useAppState();
  const [showsAll, setShowsAll] = useState(false);
  const shown = showsAll ? paths : paths.slice(0, LINKS_AT_FIRST);
  return (
    <p class="chips">
      {shown.map((path) => {
        const entry = entryAt(app, path);
        return (
          <a key={dotted(path)} href={href("content", ...path)} title={dotted(path)}>
            {entry ? <EntryName entry={entry} /> : path.at(-1)}
          </a>
        );
      })}
      {paths.length > shown.length && (
        <button type="button" class="link" onClick={() => setShowsAll(true)}>
          and {figure(paths.length - shown.length)} more
        </button>
      )}
    </p>
  );
}
