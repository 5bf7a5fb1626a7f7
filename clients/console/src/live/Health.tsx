/** How much of a tick's time the zone's server uses. */

import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { figure } from "../words.ts";
import type { Zone } from "./types.ts";

const SAMPLES = 60;

/** A badge's tone and word. */
export function verdictOn({ running, tick_health: health }: Zone): [string, string] {
  if (!running) return ["bad", "down"];
  if (health?.shedding) return ["bad", "shedding"];
  return health && health.p99_ms > health.budget_ms ? ["warn", "late ticks"] : ["good", "healthy"];
}

export function Health({ zone, liveVersion }: { zone: Zone; liveVersion: number }): JSX.Element {
  const health = zone.tick_health;
  const samples = useRef<Zone[]>([]);
  if (samples.current.at(-1) !== zone) samples.current = [...samples.current, zone].slice(-SAMPLES);
  const means = samples.current.map((each) => each.tick_health?.mean_ms ?? 0);
  const top = Math.max(1, ...means) * 1.2;
  const points = means.map(
    (ms, index) => `${(index * SAMPLES) / Math.max(1, means.length - 1)},${(1 - ms / top) * 20}`,
  );
  const stat = (name: string, text: string, isBad = false) => (
    <div>
      <dt>{name}</dt>
      <dd class={isBad ? "over" : ""}>{text}</dd>
    </div>
  );
  const time = (name: string, ms: number) =>
    stat(name, `${figure(ms, 1)} ms`, ms > (health?.budget_ms ?? Infinity));
  return (
    <div class="health card" role="group" aria-label="Tick health">
      <svg
        viewBox={`0 0 ${SAMPLES} 20`}
        preserveAspectRatio="none"
        role="img"
        aria-label="The mean tick over the last minute"
      >
        <polyline points={points.join(" ")} />
      </svg>
      <dl>
        {health && time(`Mean tick, of ${health.budget_ms} ms`, health.mean_ms)}
        {health && time("99th percentile", health.p99_ms)}
        {health && time("Worst", health.worst_ms)}
        {health && stat("Shedding", health.shedding ? "yes" : "no", health.shedding)}
        {stat("Connected", `${figure(zone.connected)} of ${figure(zone.players)}`)}
        {stat("Version", `${zone.content_version}`, zone.content_version !== liveVersion)}
      </dl>
    </div>
  );
}
