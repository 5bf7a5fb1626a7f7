/** The ranges that a run's measures should stay in: stating them, and how they came out. */

import type { JSX } from "preact";

const ENDS = [
  ["win_rate", "min", "Least win rate in %"],
  ["win_rate", "max", "Most win rate in %"],
  ["time_to_kill", "min", "Least time to kill in s"],
  ["time_to_kill", "max", "Most time to kill in s"],
] as const;

/** What was typed, by measure and end, as in `win_rate.min`. */
export type Ranges = Record<string, string>;

export interface RangeCheck {
  status: string;
  message: string;
}

export function expectOf(ranges: Ranges, read: (text: string) => number | string): object {
  const expect: Record<string, object> = {};
  for (const [measure, end] of ENDS) {
    const text = ranges[`${measure}.${end}`]?.trim();
    if (text) expect[measure] = { ...expect[measure], [end]: read(text) };
  }
  return Object.keys(expect).length ? { expect } : {};
}

export function RangeFields(props: {
  ranges: Ranges;
  onChange: (ranges: Ranges) => void;
}): JSX.Element {
  const { ranges } = props;
  return (
    <details class="more">
      <summary>Ranges to stay in</summary>
      <div class="fields plan">
        {ENDS.map(([measure, end, label]) => (
          <div key={label} class="field">
            <label for={`range-${measure}-${end}`}>{label}</label>
            <input
              id={`range-${measure}-${end}`}
              type="text"
              inputMode="decimal"
              value={ranges[`${measure}.${end}`] ?? ""}
              onInput={(event) =>
                props.onChange({ ...ranges, [`${measure}.${end}`]: event.currentTarget.value })
              }
            />
          </div>
        ))}
      </div>
    </details>
  );
}

export function RangeChecks({ checks }: { checks: RangeCheck[] }): JSX.Element {
  return (
    <>
      {checks.map(({ status, message }, index) => (
        <p key={index} class={status === "inside" ? "notice" : "notice warn"}>
          <strong>{status === "inside" ? "Passed" : "Failed"}:</strong> {message}
        </p>
      ))}
    </>
  );
}
