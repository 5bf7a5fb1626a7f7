/** A running zone: how it is doing, its map, one entity, and who is on. */

import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { useAppState } from "../appState.ts";
import { Record } from "../recordings/Record.tsx";
import { useLoaded } from "../requests.ts";
import { go, href } from "../route.ts";
import { Errors } from "../ui/parts.tsx";
import { counted, figure } from "../words.ts";
import { Announce } from "./Announce.tsx";
import { Health, verdictOn } from "./Health.tsx";
import { Inspector } from "./Inspector.tsx";
import { Sessions } from "./Sessions.tsx";
import type { Zone } from "./types.ts";
import { ZoneMap } from "./ZoneMap.tsx";

const POLL_MS = 1000;

export function Live({ route }: { route: string[] }): JSX.Element {
  const { api, refresh } = useAppState();
  const listing = useLoaded(
    () => api.get<{ content_version: number; zones: Zone[] }>("/zones"),
    "",
    POLL_MS,
  );
  // The map is drawn from the live pack. If this fails, so does the listing, which says so.
  useEffect(() => void refresh().catch(() => {}), [listing.data?.content_version]);
  const zones = listing.data?.zones ?? [];
  // The busiest at first sight, and then the same one as players come and go.
  const [first] = useState<{ id?: string }>({});
  first.id ??= zones.toSorted((one, other) => other.players - one.players)[0]?.id;
  const id = route[0] ?? first.id;
  const zone = zones.find((each) => each.id === id);
  const entity = route[1] === undefined ? null : Number(route[1]);
  const select = (chosen: number) => go("live", id ?? "", chosen);
  return (
    <div class="split">
      <nav class="side" aria-label="Zones">
        <ul class="scroll rich">
          {zones.map((each) => {
            const [tone, word] = verdictOn(each);
            return (
              <li key={each.id}>
                <a href={href("live", each.id)} aria-current={each.id === id ? "true" : undefined}>
                  <span class="row">
                    <strong>{each.id}</strong> <span class={`badge ${tone}`}>{word}</span>
                  </span>
                  {each.running && (
                    <span class="help">
                      {counted(each.players, "player")} ·{" "}
                      {figure(each.tick_health?.mean_ms ?? 0, 1)} ms · version{" "}
                      {each.content_version}
                    </span>
                  )}
                </a>
              </li>
            );
          })}
        </ul>
      </nav>
      <main key={id}>
        {listing.error && (
          <p class="notice banner bad" role="alert">
            {listing.error.message} What is shown may be out of date.
          </p>
        )}
        {listing.data && !zone && <p class="empty">No zone {id} is open.</p>}
        {listing.data && zone && (
          <div class="editor">
            <header class="title">
              <div>
                <span class="eyebrow">{zone.running ? `Zone on ${zone.address}` : "Zone"}</span>
                <h1>{zone.id}</h1>
              </div>
              <span class="spacer" />
              <Errors messages={[zone.running ? "" : `Not running: ${zone.reason}`]} />
              {zone.running && <Health zone={zone} liveVersion={listing.data.content_version} />}
            </header>
            <ZoneMap zone={zone} selected={entity} onSelect={select} />
            <aside class="stack" aria-label="Details">
              <Inspector key={entity} zone={zone.id} id={entity} />
              <Record zone={zone.id} />
              <Sessions zone={zone.id} />
              <Announce zone={zone.id} />
            </aside>
          </div>
        )}
      </main>
    </div>
  );
}
