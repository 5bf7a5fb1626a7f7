/** Starting a balance run of the draft, following it, and showing its report. */

import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { saveAs, url } from "../api.ts";
import { useAppState } from "../appState.ts";
import { equal, type JsonObject } from "../json.ts";
import { useLoaded, useTask } from "../requests.ts";
import { Action, Card, Errors } from "../ui/parts.tsx";
import { counted, figure } from "../words.ts";
import { BuildFields, buildsProblems } from "./Builds.tsx";
import { FIRST_CHOICE, PlanFields, planOf, type Choice } from "./Plan.tsx";
import { RangeFields } from "./Ranges.tsx";
import { ReportView, type Report } from "./Report.tsx";

const POLL_MS = 300;

interface State {
  id: string;
  status: "queued" | "running" | "done" | "failed" | "cancelled";
  done: number;
  total: number;
  live_version: number;
  error: string | null;
}

/** Outlives the page, so that a report is still there after a look at the form. */
const kept: { choice: Choice; run?: { id: string; source: JsonObject } } = { choice: FIRST_CHOICE };

export function Simulation(): JSX.Element {
  const app = useAppState();
  const { api } = app;
  const [choice, setChoice] = useState(kept.choice);
  const [run, setRun] = useState(kept.run);
  const [sent, setSent] = useState<Choice>();
  const [endedId, setEndedId] = useState("");
  Object.assign(kept, { choice, run });
  const task = useTask();
  const route = url`/simulations/${run?.id ?? ""}`;
  const polled = useLoaded(
    async () => run && api.get<State>(route),
    route,
    run && run.id !== endedId ? POLL_MS : 0,
  );
  const state = polled.data;
  const isDone = state?.status === "done";
  const isGone = polled.error?.status === 404;
  const isUnderWay =
    run !== undefined && !isGone && ["queued", "running", undefined].includes(state?.status);
  useEffect(() => {
    if (run && !isUnderWay) setEndedId(run.id);
  }, [run, isUnderWay]);
  const report = useLoaded(
    async () => (isDone ? api.get<Report>(`${route}/report`) : undefined),
    `${route} ${isDone}`,
  );

  const hasDraft = app.draft.edits.length > 0;
  const { source } = app;
  const problems = app.check.problems.length;
  const refusal =
    app.lacks("designer") ?? (problems > 0 && `First fix ${counted(problems, "problem")}.`);

  async function start() {
    setSent(choice);
    const body = { ...planOf(choice, app.pack), ...(hasDraft && { pack: source }) };
    setRun({ id: (await api.call<State>("POST", "/simulations", { body })).id, source });
  }

  async function download() {
    await saveAs("balance-report.html", await api.send("GET", `${route}/report.html`));
  }

  const inBuilds = buildsProblems(task.error?.problems ?? []);
  const isBeside =
    inBuilds.length + task.messages("runs").length + task.messages("ping_ms").length > 0;
  return (
    <Card
      title={hasDraft ? "Simulate the draft beside the live version" : "Simulate the live version"}
      class="stack"
      tools={
        isDone && (
          <Action class="small" onClick={() => task.run(download)}>
            Download the full report
          </Action>
        )
      }
    >
      <fieldset disabled={Boolean(app.lacks("designer"))} aria-label="Plan" class="stack">
        <PlanFields choice={choice} onChange={setChoice} messages={task.messages} />
        <BuildFields
          builds={choice.builds}
          problems={choice.builds === sent?.builds ? inBuilds : []}
          onChange={(builds) => setChoice({ ...choice, builds })}
        />
        {choice.kind !== "auto" && (
          <RangeFields
            ranges={choice.ranges ?? {}}
            onChange={(ranges) => setChoice({ ...choice, ranges })}
          />
        )}
      </fieldset>
      <div class="row">
        <Action
          class="primary"
          refusal={refusal}
          busy={task.busy || isUnderWay}
          onClick={() => task.run(start)}
        >
          Simulate
        </Action>
        {isUnderWay ? (
          <>
            <progress aria-label="Fights run" max={state?.total || 1} value={state?.done ?? 0} />
            <span class="muted">
              {state?.status === "running"
                ? `${figure(state.done)} of ${counted(state.total, "fight")}`
                : "Waiting for its turn"}
            </span>
            <Action class="small" onClick={() => task.run(() => api.send("DELETE", route))}>
              Cancel
            </Action>
          </>
        ) : (
          <span class="muted">
            {refusal || (state?.status === "cancelled" && "The run was cancelled.")}
          </span>
        )}
      </div>
      <Errors
        messages={[
          ...(isBeside ? [] : task.messages()),
          state?.error ?? "",
          polled.error?.message,
          report.error?.message,
        ]}
      />
      {report.data && (!equal(run?.source, source) || state?.live_version !== app.live.version) && (
        <p class="notice warn">The draft or the live version has changed since this run.</p>
      )}
      {report.data && <ReportView report={report.data} />}
    </Card>
  );
}
