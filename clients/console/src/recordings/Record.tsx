/** Starting a recording of a zone, and stopping it. */

import type { JSX } from "preact";
import { useId, useState } from "preact/hooks";
import { url } from "../api.ts";
import { useAppState } from "../appState.ts";
import { useLoaded, useTask, type Loaded } from "../requests.ts";
import { go, href } from "../route.ts";
import { Action, Card, Errors } from "../ui/parts.tsx";
import { duration } from "../words.ts";
import type { Recording } from "./types.ts";

const POLL_MS = 1000;
const TICK_MS = 50;
const SECONDS = [30, 60, 120, 300, 600];

export const lengthOf = ({ ticks }: Recording): string =>
  duration(Math.round((ticks * TICK_MS) / 1000) * 1000 || ticks * TICK_MS);

export function useRecordings(zone?: string): Loaded<Recording[]> {
  const { api } = useAppState();
  const list = async () =>
    (await api.get<{ recordings: Recording[] }>("/recordings", { zone })).recordings;
  return useLoaded(list, zone ?? "", POLL_MS);
}

/** The card on a zone's page. */
export function Record({ zone }: { zone: string }): JSX.Element {
  const { api, lacks } = useAppState();
  const listing = useRecordings(zone);
  const [seconds, setSeconds] = useState(60);
  const task = useTask();
  const field = useId();
  const [latest] = listing.data ?? [];
  const refusal = lacks("designer");
  const start = () =>
    api.send("POST", url`/zones/${zone}/recordings`, { body: { seconds } }).then(listing.reload);
  const stop = (id: string) =>
    api.send("POST", url`/recordings/${id}/stop`).then(() => go("recordings", id));
  return (
    <Card title="Recording" class="stack">
      <div class="row">
        {latest?.ended === null ? (
          <>
            <span class="badge bad">recording</span>
            {lengthOf(latest)} of {latest.seconds} s
          </>
        ) : (
          <>
            <label for={field}>Record for</label>
            <select
              id={field}
              disabled={Boolean(refusal)}
              value={seconds}
              onChange={(event) => setSeconds(Number(event.currentTarget.value))}
            >
              {SECONDS.map((each) => (
                <option key={each} value={each}>
                  {each < 60 ? `${each} s` : `${each / 60} min`}
                </option>
              ))}
            </select>
          </>
        )}
        <Action
          key="action"
          refusal={refusal}
          busy={task.busy}
          onClick={() => task.run(latest?.ended === null ? () => stop(latest.id) : start)}
        >
          {latest?.ended === null ? "Stop and open" : "Record"}
        </Action>
        {latest?.ended && <a href={href("recordings", latest.id)}>Open the last one</a>}
      </div>
      <p class="help">A recording shows why each attack in it hit or missed.</p>
      <Errors messages={[...task.messages(), listing.error?.message]} />
    </Card>
  );
}
