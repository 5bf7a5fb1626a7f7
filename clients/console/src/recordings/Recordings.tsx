/** The stored recordings, and what can be done with one. */

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { saveAs, url } from "../api.ts";
import { useAppState } from "../appState.ts";
import { useTask } from "../requests.ts";
import { go, href } from "../route.ts";
import { Action, Dialog, Errors } from "../ui/parts.tsx";
import { figure, moment } from "../words.ts";
import { Actions } from "./Actions.tsx";
import { lengthOf, useRecordings } from "./Record.tsx";
import type { Recording } from "./types.ts";

/** A file with its levels can be hundreds of megabytes. */
const DOWNLOAD_TIMEOUT_MS = 600_000;
const ENDINGS: Record<string, [tone: string, words: string]> = {
  stopped: ["", "stopped"],
  time_limit: ["", "complete"],
  size_limit: ["warn", "at its size limit"],
  zone_stopped: ["warn", "the zone stopped"],
  failover: ["warn", "its server was lost"],
  lost: ["warn", "partly lost"],
  error: ["warn", "the recorder failed"],
};

function Ending({ of: { ended } }: { of: Recording }) {
  const [tone, words] = ended === null ? ["bad", "recording"] : (ENDINGS[ended] ?? ["", ended]);
  return <span class={`badge ${tone}`}>{words}</span>;
}

export function Recordings({ route }: { route: string[] }): JSX.Element {
  const listing = useRecordings();
  const [id, sub, seq] = route;
  const chosen = listing.data?.find((each) => each.id === id);
  return (
    <div class="split">
      <nav class="side" aria-label="Recordings">
        <ul class="scroll rich">
          {listing.data?.map((each) => (
            <li key={each.id}>
              <a
                href={href("recordings", each.id)}
                aria-current={each.id === id ? "true" : undefined}
              >
                <span class="row">
                  <strong>{each.zone}</strong> <Ending of={each} />
                </span>
                <span class="help">
                  {moment(each.started_ms)} · {lengthOf(each)}
                </span>
              </a>
            </li>
          ))}
        </ul>
      </nav>
      <main key={id}>
        {listing.error && (
          <p class="notice banner bad" role="alert">
            {listing.error.message}
          </p>
        )}
        {chosen && <Opened recording={chosen} sub={sub} seq={seq} onChange={listing.reload} />}
        {listing.data && !chosen && (
          <p class="empty">
            {id && `There is no recording ${id}. Recordings are kept for a day. `}
            {listing.data.length ? "Choose a recording, or start one" : "Start a recording"} on a
            zone's <a href={href("live")}>Live</a> page.
          </p>
        )}
      </main>
    </div>
  );
}

function Opened(props: { recording: Recording; sub?: string; seq?: string; onChange: () => void }) {
  const { recording, onChange } = props;
  const { api, lacks } = useAppState();
  const [isDeleting, setDeleting] = useState(false);
  const task = useTask();
  const route = url`/recordings/${recording.id}`;
  const refusal = lacks("designer");
  const action = { refusal, busy: task.busy };

  async function download() {
    const signal = AbortSignal.timeout(DOWNLOAD_TIMEOUT_MS);
    await saveAs(`${recording.id}.affray`, await api.send("GET", `${route}/file`, { signal }));
  }

  async function remove() {
    await api.send("DELETE", route);
    onChange();
    go("recordings");
  }

  return (
    <div class="recording">
      <header class="title">
        <div>
          <span class="eyebrow">
            Recording {recording.id} · {lengthOf(recording)} · {figure(recording.bytes / 2 ** 20)}{" "}
            MiB · kept until {moment(recording.expires_ms)}
          </span>
          <h1>{recording.zone}</h1>
        </div>
        <span class="spacer" />
        {recording.ended === null && (
          <Action
            {...action}
            onClick={() => task.run(() => api.send("POST", `${route}/stop`).then(onChange))}
          >
            Stop
          </Action>
        )}
        <Action {...action} onClick={() => task.run(download)}>
          Download
        </Action>
        <Action {...action} class="danger" onClick={() => setDeleting(true)}>
          Delete
        </Action>
      </header>
      {!isDeleting && <Errors messages={task.messages()} />}
      {refusal ? (
        <p class="notice">A recording shows where players were and what they pressed. {refusal}</p>
      ) : recording.ended === null ? (
        <p class="notice">It is still recording. Stop it to see what the players did.</p>
      ) : (
        <Actions id={recording.id} sub={props.sub} seq={props.seq} />
      )}
      {isDeleting && (
        <Dialog
          title="Delete this recording?"
          verb="Delete"
          busy={task.busy}
          onConfirm={() => task.run(remove)}
          onClose={() => setDeleting(false)}
        >
          <p>It is deleted for everybody, and can't be brought back.</p>
          <Errors messages={task.messages()} />
        </Dialog>
      )}
    </div>
  );
}
