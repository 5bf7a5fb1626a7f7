/** Who asked for what. */

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { useAppState } from "../appState.ts";
import { useLoaded } from "../requests.ts";
import { href } from "../route.ts";
import { Card, Errors, Pager, Table } from "../ui/parts.tsx";
import { moment } from "../words.ts";

const POLL_MS = 5000;

interface Entry {
  id: string;
  time_ms: number;
  token: string;
  role: string;
  method: string;
  path: string;
  status: number | null;
  version: number | null;
  body: string;
  summary: string;
  comment: string;
}

export function Audit(): JSX.Element {
  const { api } = useAppState();
  const [before, setBefore] = useState<string | null>(null);
  const log = useLoaded(
    () => api.get<{ entries: Entry[]; next_before: string | null }>("/audit", { before }),
    `${before}`,
    POLL_MS,
  );
  return (
    <main>
      <div class="page">
        <h1>Audit</h1>
        <Card
          title="Writes to the admin API, newest first"
          tools={<Pager at={before} next={log.data?.next_before} onTurn={setBefore} />}
        >
          <Errors messages={[log.error?.message]} />
          <Table heads={["When", "Token", "What happened", "Answer", "Published"]}>
            {log.data?.entries.map((entry) => (
              <tr key={entry.id}>
                <td class="nowrap">{moment(entry.time_ms)}</td>
                <td class="nowrap">
                  {entry.token} <span class="muted">{entry.role}</span>
                </td>
                <td>
                  {entry.summary}
                  {entry.comment && <div class="muted">“{entry.comment}”</div>}
                  <details class="help">
                    <summary>Request</summary>
                    <p class="code">
                      {entry.method} {entry.path}
                    </p>
                    <p class="code">{entry.body}</p>
                  </details>
                </td>
                <td>
                  <span
                    class={`badge ${entry.status === null ? "warn" : entry.status < 400 ? "good" : "bad"}`}
                  >
                    {entry.status ?? "none"}
                  </span>
                </td>
                <td class="nowrap">
                  {entry.version && (
                    <a href={href("history", entry.version)}>version {entry.version}</a>
                  )}
                </td>
              </tr>
            ))}
          </Table>
          {log.data?.entries.length === 0 && <p class="empty">Nothing has been written yet.</p>}
        </Card>
      </div>
    </main>
  );
}
