/** Choosing a section's columns, and remembering the choice in this browser. */

import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { asList, asText, getIn, type Json } from "../json.ts";
import { Dialog } from "../ui/parts.tsx";
import { figure } from "../words.ts";
import { columnNamed, columnsOf, firstColumns, ID, type Column, type Section } from "./columns.ts";

const FORMAT = 1;
const MAX_LISTED = 500;
const keyOf = ({ name }: Section) => `affray.console.columns/${name}`;

// A browser that stores nothing only forgets the choice.
export function rememberedColumns(section: Section): Column[] | undefined {
  try {
    const stored = JSON.parse(localStorage.getItem(keyOf(section)) ?? "null") as Json;
    if (getIn(stored, ["format"]) !== FORMAT) return undefined;
    const names = asList(getIn(stored, ["columns"])).map(asText);
    return names.map((name) => columnNamed(section, name)).filter((each) => each !== undefined);
  } catch {
    return undefined;
  }
}

function remember(section: Section, columns: Column[]) {
  const stored = { format: FORMAT, columns: columns.map(({ name }) => name) };
  try {
    localStorage.setItem(keyOf(section), JSON.stringify(stored));
  } catch {
    return;
  }
}

export function ColumnChooser(props: {
  section: Section;
  chosen: Column[];
  onChoose: (columns: Column[]) => void;
  onClose: () => void;
}): JSX.Element {
  const { section } = props;
  const found = useMemo(() => columnsOf(section), []);
  const [chosen, setChosen] = useState(props.chosen);
  const [search, setSearch] = useState("");
  const wanted = search.trim();
  const typed = columnNamed(section, wanted);
  const all = new Map<string, Column & { used?: number }>(found.map((each) => [each.name, each]));
  for (const extra of [...chosen, ...(typed && typed !== ID ? [typed] : [])])
    if (!all.has(extra.name)) all.set(extra.name, extra);
  const matching = [...all.values()].filter(
    ({ name }) => name.includes(wanted.toLowerCase()) || name === typed?.name,
  );
  const names = new Set(chosen.map(({ name }) => name));

  function tick(columns: Column[], isOn: boolean) {
    const changed = new Set(columns.map(({ name }) => name));
    setChosen([...all.values()].filter(({ name }) => (changed.has(name) ? isOn : names.has(name))));
  }

  function confirm() {
    remember(section, chosen);
    props.onChoose(chosen);
    props.onClose();
  }

  return (
    <Dialog title="Columns" verb="Show" onConfirm={confirm} onClose={props.onClose}>
      <div class="row">
        <input
          type="search"
          class="spacer"
          aria-label="Find a column"
          placeholder="Find a column, or name another"
          value={search}
          onInput={(event) => setSearch(event.currentTarget.value)}
        />
        <button type="button" class="small" onClick={() => tick(matching, true)}>
          All
        </button>
        <button type="button" class="small" onClick={() => tick(matching, false)}>
          None
        </button>
        <button type="button" class="small" onClick={() => setChosen(firstColumns(found))}>
          The most used
        </button>
      </div>
      <ul class="choices">
        {matching.slice(0, MAX_LISTED).map((column) => (
          <li key={column.name}>
            <label>
              <input
                type="checkbox"
                checked={names.has(column.name)}
                onChange={(event) => tick([column], event.currentTarget.checked)}
              />{" "}
              <code>{column.name}</code>
            </label>
            <span class="help">{column.used ? `set in ${figure(column.used)}` : ""}</span>
          </li>
        ))}
        {!matching.length && <li class="muted">No column matches.</li>}
        {matching.length > MAX_LISTED && (
          <li class="help">Search to find the other {figure(matching.length - MAX_LISTED)}.</li>
        )}
      </ul>
    </Dialog>
  );
}
