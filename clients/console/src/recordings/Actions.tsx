/** A player's actions in a recording, and why one of them hit or missed. */

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { url, type Options } from "../api.ts";
import { useAppState } from "../appState.ts";
import { useLoaded, type Loaded } from "../requests.ts";
import { go, href } from "../route.ts";
import { Card, Errors, Table } from "../ui/parts.tsx";
import { counted, figure } from "../words.ts";
import { Scene } from "./Scene.tsx";
import type { Explanation, Requests } from "./types.ts";

const PAGE = 200;

/** The server limits a replay's time, and skips one that is no longer wanted. */
function useReplay<T>(route: string, query: Options["query"]): Loaded<T> {
  const { api } = useAppState();
  return useLoaded(
    (signal) => api.call<T>("GET", route, { query, signal }),
    JSON.stringify([route, query]),
  );
}

function Progress({ of }: { of: Loaded<{ warnings: string[] }> }) {
  if (of.error) {
    return (
      <div>
        <Errors messages={[of.error.message]} />
        <button type="button" class="small" onClick={of.reload}>
          Try again
        </button>
      </div>
    );
  }
  if (!of.data) return <p class="muted">Replaying…</p>;
  return of.data.warnings.length ? <p class="notice warn">{of.data.warnings.join(" ")}</p> : null;
}

export function Actions({ id, sub, seq }: { id: string; sub?: string; seq?: string }): JSX.Element {
  const found = useReplay<Requests>(url`/recordings/${id}/requests`, { character: sub });
  // The list of players stays while another's actions load, or it would lose the focus.
  const [known] = useState<{ characters?: Requests["characters"] }>({});
  known.characters = found.data?.characters ?? known.characters;
  return (
    <div class="panes">
      <Card title="Actions" class="stack">
        {known.characters?.length === 0 && <p class="muted">No player was in the zone.</p>}
        {Boolean(known.characters?.length) && (
          <select
            aria-label="Player"
            value={sub ?? ""}
            onChange={(event) => go("recordings", id, event.currentTarget.value)}
          >
            <option value="">Choose a player</option>
            {known.characters?.map((each) => (
              <option key={each.sub} value={each.sub}>
                {each.name === each.sub ? each.sub : `${each.name} (${each.sub})`}:{" "}
                {counted(each.requests, "action")}
              </option>
            ))}
          </select>
        )}
        <Progress of={found} />
        {sub && found.data && <Listing key={sub} {...{ id, sub, seq }} {...found.data} />}
      </Card>
      <Card title="Why did that miss?" class="stack">
        {sub && seq ? (
          <Explained id={id} sub={sub} seq={seq} />
        ) : (
          <p class="muted">Choose a player, and then one of their actions.</p>
        )}
      </Card>
    </div>
  );
}

function Listing({ id, sub, seq, requests }: Requests & { id: string; sub: string; seq?: string }) {
  const [search, setSearch] = useState("");
  const [most, setMost] = useState(PAGE);
  if (!requests.length) return <p class="muted">This player sent no attack or skill.</p>;
  const matching = requests.filter(({ action, outcome }) =>
    `${action} ${outcome}`.toLowerCase().includes(search.trim().toLowerCase()),
  );
  return (
    <>
      <input
        type="search"
        aria-label="Filter the actions"
        placeholder="Filter by action or answer"
        value={search}
        onInput={(event) => setSearch(event.currentTarget.value)}
      />
      <div class="listing">
        <Table heads={["At", "Action", "Answer"]}>
          {matching.slice(0, most).map((each) => (
            <tr key={each.seq} aria-current={String(each.seq) === seq ? "true" : undefined}>
              <td class="nowrap">{(each.after_ms / 1000).toFixed(2)} s</td>
              <td>
                <a href={href("recordings", id, sub, each.seq)}>{each.action}</a>
              </td>
              <td>
                <span class={`badge ${each.outcome === "ok" ? "good" : "warn"}`}>
                  {each.outcome}
                </span>
              </td>
            </tr>
          ))}
        </Table>
        {!matching.length && <p class="muted">Nothing matches.</p>}
        {matching.length > most && (
          <button type="button" class="small" onClick={() => setMost(most + PAGE)}>
            Show more of the other {figure(matching.length - most)}
          </button>
        )}
      </div>
    </>
  );
}

function Explained({ id, sub, seq }: { id: string; sub: string; seq: string }) {
  const route = url`/recordings/${id}/explanation`;
  const found = useReplay<Explanation>(route, { character: sub, seq });
  const { heading, moments = [], notes = [], left_handed = true } = found.data ?? {};
  return (
    <>
      <Progress of={found} />
      {heading && <strong>{heading}</strong>}
      <ol class="moments">
        {moments.map(({ after_ms, text, details, drawing }, index) => (
          <li key={index}>
            <span class="muted nowrap">+{figure(after_ms)} ms</span>
            <div class="stack">
              <p>{text}</p>
              {drawing && <Scene drawing={drawing} up={left_handed ? 1 : -1} />}
              {details.length > 0 && <pre class="code">{details.join("\n")}</pre>}
            </div>
          </li>
        ))}
      </ol>
      {notes.map((note) => (
        <p key={note} class="notice">
          {note}
        </p>
      ))}
    </>
  );
}
