/** Every kept version, what it changed, and going back to one. */

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { asApiError, url } from "../api.ts";
import { useAppState } from "../appState.ts";
import { changesIn, readDiff, type Version } from "../draft/versions.ts";
import { dotted } from "../json.ts";
import { useLoaded, useTask } from "../requests.ts";
import { go, href } from "../route.ts";
import { Changes } from "../ui/Changes.tsx";
import { Action, Card, Dialog, Errors, Pager } from "../ui/parts.tsx";
import { entryNames, moment } from "../words.ts";

function summary({ version, changed, changed_count }: Version): string {
  if (!changed_count) return version === 1 ? "The starting pack" : "";
  return `${version === 1 ? "Adds" : "Changes"} ${entryNames(changed, changed_count)}`;
}

const headline = (each: Version): string =>
  each.comment || (each.rollback_of ? `Rollback to version ${each.rollback_of}` : "");

/** A version may have been stored without a note of what it changed. Its diff still says. */
function Summary({ each }: { each: Version }) {
  const { api } = useAppState();
  const noted = summary(each);
  const { data, error } = useLoaded(async () => (noted ? [] : changesIn(api, each.version)), "");
  if (data === null) return <>The oldest version that is kept</>;
  if (noted || !data) return <>{noted || (error && "Can't be compared with the version before")}</>;
  const entries = data.map(({ path }) => dotted(path[0] === "levels" ? path : path.slice(0, 2)));
  return (
    <>{entries.length ? `Changes ${entryNames(entries)}` : "The same as the version before"}</>
  );
}

const byline = ({ author, token, published_ms }: Version) =>
  `${author ?? "Affray"}${token && token !== author ? ` (token ${token})` : ""} · ${moment(published_ms)}`;

export function History({ route }: { route: string[] }): JSX.Element {
  const { api, live } = useAppState();
  const [before, setBefore] = useState<number | null>(null);
  const list = useLoaded(
    () =>
      api.get<{ versions: Version[]; next_before: number | null }>("/content/versions", { before }),
    `${before} ${live.version}`,
  );
  const chosen = Number(route[0] ?? live.version);
  return (
    <div class="split broad">
      <nav class="side" aria-label="Versions">
        <ul class="scroll rich">
          {list.data?.versions.map((each) => (
            <li key={each.version}>
              <a
                href={href("history", each.version)}
                aria-current={each.version === chosen ? "true" : undefined}
              >
                <span class="row">
                  <strong>Version {each.version}</strong>{" "}
                  {each.version === live.version && <span class="badge good">live</span>}
                </span>
                {headline(each) && <span>{headline(each)}</span>}
                <span class={headline(each) && "muted"}>
                  <Summary each={each} />
                </span>
                <span class="help">{byline(each)}</span>
              </a>
            </li>
          ))}
        </ul>
        <Errors messages={[list.error?.message]} />
        <Pager at={before} next={list.data?.next_before} onTurn={setBefore} />
      </nav>
      <main key={chosen}>
        <Detail version={chosen} />
      </main>
    </div>
  );
}

function Detail({ version }: { version: number }) {
  const { api, live, lacks } = useAppState();
  const [isAsking, setAsking] = useState(false);
  const about = useLoaded(() => api.get<Version>(url`/content/versions/${version}`), "");
  const own = useLoaded(async () => (version > 1 ? changesIn(api, version) : []), "");
  if (!about.data)
    return <div class="page">{about.error && <Errors messages={[about.error.message]} />}</div>;
  const refusal =
    lacks("designer") ??
    (version === live.version && "This version is live. Choose an earlier one to roll back.");
  return (
    <div class="page">
      <header class="title">
        <div>
          <span class="eyebrow">{byline(about.data)}</span>
          <h1>Version {version}</h1>
        </div>
        {about.data.rollback_of && (
          <span class="badge">brought back version {about.data.rollback_of}</span>
        )}
        <span class="spacer" />
        <span class="muted">{refusal}</span>
        <Action class="primary" refusal={refusal} onClick={() => setAsking(true)}>
          Roll back to this
        </Action>
      </header>
      <p>{headline(about.data) || <Summary each={about.data} />}</p>
      {version > 1 && (
        <Card title="What it changed">
          {own.data && <Changes changes={own.data} />}
          {own.data === null && (
            <p class="muted">
              The version before is no longer kept. <Summary each={about.data} />.
            </p>
          )}
          <Errors messages={[own.error?.message]} />
        </Card>
      )}
      {isAsking && <Rollback version={version} onClose={() => setAsking(false)} />}
    </div>
  );
}

function Rollback({ version, onClose }: { version: number; onClose: () => void }) {
  const app = useAppState();
  const { api, live } = app;
  const [comment, setComment] = useState("");
  const [wasStale, setStale] = useState(false);
  const undone = useLoaded(() => readDiff(api, live.version, version), `${live.version}`);
  const task = useTask();

  async function rollBack() {
    const options = { body: { version }, query: { comment }, ifMatch: live.version };
    try {
      const made = await api.call<{ version: number }>("POST", "/content/rollback", options);
      await app.refresh().catch(() => {});
      app.notify({
        tone: "good",
        text: `Version ${version} is live again, as version ${made.version}.`,
      });
      go("history", made.version);
    } catch (error) {
      if (asApiError(error).status !== 412) throw error;
      await app.refresh();
      setStale(true);
    }
  }

  return (
    <Dialog
      title={`Roll back to version ${version}?`}
      verb="Roll back"
      busy={task.busy || !undone.data}
      onConfirm={() => task.run(rollBack)}
      onClose={onClose}
    >
      {wasStale && (
        <p class="notice warn" role="alert">
          Nothing was rolled back: version {live.version} went live meanwhile. The list now includes
          its changes.
        </p>
      )}
      <p class="muted">
        It is published as a new version, which makes these changes to version {live.version}.
      </p>
      {undone.data && <Changes changes={undone.data} />}
      <div class="field">
        <label for="why">Comment</label>
        <input
          id="why"
          type="text"
          maxLength={500}
          autocomplete="off"
          value={comment}
          onInput={(event) => setComment(event.currentTarget.value)}
        />
      </div>
      <Errors messages={[undone.error?.message, ...task.messages()]} />
    </Dialog>
  );
}
