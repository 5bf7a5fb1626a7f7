/** A balance report: each measure on both versions, with its interval. */

import type { JSX } from "preact";
import { Table } from "../ui/parts.tsx";
import { counted, figure } from "../words.ts";
import { RangeChecks, type RangeCheck } from "./Ranges.tsx";

interface Estimate {
  mean: number;
  low: number;
  high: number;
}

interface Measure {
  id: string;
  label: string;
  unit: "%" | "s" | "/s";
  live: Estimate | null;
  draft: Estimate | null;
  change: Estimate | null;
  verdict: "higher" | "lower" | "same" | "unclear" | null;
}

export interface Report {
  live_name: string;
  has_draft: boolean;
  fights: number;
  notes: string[];
  /** Absent in the reports of older servers. */
  ranges?: RangeCheck[];
  scenarios: {
    title: string;
    measures: Measure[];
    fighters: {
      name: string;
      measures: Measure[];
      skills: Measure[];
      /** Absent in the reports of older servers. */
      outcomes_dealt?: Measure[];
      outcomes_taken?: Measure[];
    }[];
  }[];
}

const UNITS = { "%": "%", s: " s", "/s": "" };

export function ReportView({ report }: { report: Report }): JSX.Element {
  return (
    <div class="report stack" role="region" aria-label="Report">
      <p class="muted">
        {counted(report.fights, "fight")} on the real rules. Live is {report.live_name}. Each figure
        is a mean, with its 95% confidence interval under it.
      </p>
      <RangeChecks checks={report.ranges ?? []} />
      {report.notes.map((note) => (
        <p key={note} class="notice">
          {note}
        </p>
      ))}
      {report.scenarios.map((scenario, index) => (
        <section key={index} aria-label={scenario.title}>
          <h3>{scenario.title}</h3>
          <Measures measures={scenario.measures} report={report} />
          <details>
            <summary>By fighter and skill</summary>
            {scenario.fighters.map(({ name, measures, skills, ...fighter }, place) => (
              <Measures
                key={place}
                name={name}
                report={report}
                measures={[
                  ...measures.filter((each) => each.live?.high || each.draft?.high),
                  ...skills.map((each) => ({ ...each, label: `${each.label}, per second` })),
                  ...(fighter.outcomes_dealt ?? []),
                  ...(fighter.outcomes_taken ?? []),
                ]}
              />
            ))}
          </details>
        </section>
      ))}
    </div>
  );
}

function Measures({
  name,
  measures,
  report,
}: {
  name?: string;
  measures: Measure[];
  report: Report;
}) {
  const rows = measures.filter((each) => each.live ?? each.draft);
  if (!rows.length) return null;
  // Rows with one unit share a scale, so that their bars can be compared.
  const most = (unit: string) =>
    unit === "%"
      ? 100
      : Math.max(
          ...rows
            .filter((each) => each.unit === unit)
            .flatMap((each) => [each.live?.high ?? 0, each.draft?.high ?? 0]),
        ) || 1;
  return (
    <Table
      heads={[
        name ?? "Measure",
        "Live",
        ...(report.has_draft ? ["Draft", "Change", "Live above, draft below"] : []),
      ]}
    >
      {rows.map((measure, index) => (
        <tr key={index}>
          <th scope="row">{measure.label}</th>
          <Figure estimate={measure.live} unit={UNITS[measure.unit]} />
          {report.has_draft && (
            <>
              <Figure estimate={measure.draft} unit={UNITS[measure.unit]} />
              <Verdict {...measure} />
              <Bars {...measure} most={most(measure.unit)} />
            </>
          )}
        </tr>
      ))}
    </Table>
  );
}

const Interval = ({ low, high }: Estimate) =>
  high - low < 1e-9 ? null : (
    <div class="help">
      {figure(low, 1)} to {figure(high, 1)}
    </div>
  );

function Figure({ estimate, unit }: { estimate: Estimate | null; unit: string }) {
  if (!estimate) return <td class="muted">–</td>;
  return (
    <td>
      {figure(estimate.mean, 1) + unit}
      <Interval {...estimate} />
    </td>
  );
}

function Verdict({ change, verdict, unit }: Measure) {
  if (!change || !verdict || verdict === "same") return <td class="muted">{verdict ?? "–"}</td>;
  const size =
    figure(Math.abs(change.mean), Math.abs(change.mean) < 1 ? 2 : 1) +
    (unit === "%" ? " points" : UNITS[unit]);
  return (
    <td>
      {verdict === "unclear" ? (
        <span class="muted">unclear</span>
      ) : (
        <strong class="moved">
          {verdict === "higher" ? "▲" : "▼"} {size} {verdict}
        </strong>
      )}
      <Interval {...change} />
    </td>
  );
}

function Bars({ live, draft, most }: Measure & { most: number }) {
  const x = (value: number) => `${Math.max(0, (value / most) * 100)}%`;
  const bar = (estimate: Estimate | null, tone: string, y: number) =>
    estimate && (
      <>
        <rect class="track" y={y} width="100%" height={8} rx={2} />
        <rect class={tone} y={y} width={x(estimate.mean)} height={8} rx={2} />
        <line x1={x(estimate.low)} x2={x(estimate.high)} y1={y + 4} y2={y + 4} />
      </>
    );
  return (
    <td>
      <svg class="bars" aria-hidden="true">
        {bar(live, "live", 2)}
        {bar(draft, "draft", 13)}
      </svg>
    </td>
  );
}
