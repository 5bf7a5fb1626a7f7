/** Who is in a zone, finding a player in any zone, and kicking one. */

import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { url } from "../api.ts";
import { useAppState } from "../appState.ts";
import { useLoaded, useTask } from "../requests.ts";
import { href } from "../route.ts";
import { Action, Card, Dialog, Errors, Table } from "../ui/parts.tsx";
import type { Session } from "./types.ts";

const POLL_MS = 2000;
const SEARCH_AFTER_MS = 250;
const SEARCH_POLL_MS = 5000;
const MAX_LISTED = 50;

export function Sessions({ zone }: { zone: string }): JSX.Element {
  const { api, lacks } = useAppState();
  const [search, setSearch] = useState("");
  const [kicking, setKicking] = useState<Session | null>(null);
  // A search asks every zone, so it waits for a pause in the typing.
  const [wanted, setWanted] = useState("");
  useEffect(() => {
    const timer = setTimeout(() => setWanted(search.trim()), SEARCH_AFTER_MS);
    return () => clearTimeout(timer);
  }, [search]);
  const query = wanted ? { search: wanted } : { zone };
  const found = useLoaded(
    () => api.get<{ sessions: Session[]; unavailable_zones: string[] }>("/sessions", query),
    JSON.stringify(query),
    wanted ? SEARCH_POLL_MS : POLL_MS,
  );
  const matching = found.data?.sessions ?? [];
  const away = found.data?.unavailable_zones ?? [];
  const unsearched = `Not searched, for lack of an answer: ${away.join(", ")}.`;
  const box = (
    <input
      type="search"
      aria-label="Find a player"
      placeholder="Find a player"
      value={search}
      onInput={(event) => setSearch(event.currentTarget.value)}
    />
  );
  return (
    <Card title="Sessions" tools={box}>
      {matching.length > 0 && (
        <Table heads={["Player", "Socket", "Action"]}>
          {matching.slice(0, MAX_LISTED).map((session) => (
            <tr key={`${session.zone} ${session.sub}`}>
              <td>
                <a href={href("live", session.zone, session.entity)}>{session.name}</a>
                {session.sub !== session.name && <div class="help">{session.sub}</div>}
                {wanted && <div class="help">in {session.zone}</div>}
              </td>
              <td>
                <span class={`badge ${session.connected ? "good" : "warn"}`}>
                  {session.connected ? "connected" : "lingering"}
                </span>
              </td>
              <td>
                <Action
                  class="small danger"
                  refusal={lacks("operator")}
                  onClick={() => setKicking(session)}
                >
                  Kick
                </Action>
              </td>
            </tr>
          ))}
        </Table>
      )}
      {found.data && (wanted || !away.length) && !matching.length && (
        <p class="muted">{wanted ? "Nobody in any zone matches." : "Nobody is here."}</p>
      )}
      {matching.length > MAX_LISTED && (
        <p class="help">
          {wanted ? "Type more" : "Search"} to find the other {matching.length - MAX_LISTED}.
        </p>
      )}
      <Errors messages={[found.error?.message]} />
      {away.length > 0 && <Errors messages={[wanted ? unsearched : "The zone doesn't answer."]} />}
      {kicking && <Kick session={kicking} onClose={() => setKicking(null)} />}
    </Card>
  );
}

function Kick({ session, onClose }: { session: Session; onClose: () => void }) {
  const { api, notify } = useAppState();
  const task = useTask();

  async function kick() {
    await api.send("POST", url`/characters/${session.sub}/kick`);
    notify({ tone: "good", text: `${session.name} was kicked.` });
    onClose();
  }

  return (
    <Dialog
      title={`Kick ${session.name}?`}
      verb="Kick"
      busy={task.busy}
      onConfirm={() => task.run(kick)}
      onClose={onClose}
    >
      <p>
        Their socket closes, and the tokens signed for them so far stop working. It is no ban: they
        can join with a new one.
      </p>
      <Errors messages={task.messages()} />
    </Dialog>
  );
}
