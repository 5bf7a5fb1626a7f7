/** Everything over the canvas, and where it goes. */

import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import type { Scene } from "../game/scene.ts";
import type { Session } from "../game/session.ts";
import { KillFeed, Leaderboard, ZoneMap } from "./boards.tsx";
import { DebugPanel } from "./debug.tsx";
import { Allies, Encounter, secondsTo, Target } from "./frames.tsx";
import { Keys } from "./parts.tsx";
import { Dashboard } from "./skills.tsx";

const LOW_HEALTH = 0.3;

export function Hud({ session, onLeave }: { session: Session; onLeave: () => void }): JSX.Element {
  const [, setRevision] = useState(0);
  useLayoutEffect(() => {
    session.onChange = () => setRevision((revision) => revision + 1);
  }, [session]);
  const { scene, line } = session;
  const { self } = scene;
  const { dead } = scene.game.mirror.self;
  const low = self && self.body.health < LOW_HEALTH * self.maxHealth;
  const [[banner], [refusal]] = [scene.banners.items, scene.refusals.items];
  const keepFocus = (event: Event): void => event.preventDefault();
  return (
    <div class={`hud ${dead ? "dead" : low ? "low" : ""}`}>
      <div class="left">
        <nav onMouseDown={keepFocus}>
          <button onClick={onLeave}>Leave</button>
          <button aria-pressed={session.debug} onClick={() => session.toggleDebug()}>
            Debug
          </button>
          {line.lagMs + line.jitterMs > 0 && <small>+{line.lagMs} ms lag</small>}
        </nav>
        {session.debug ? <DebugPanel session={session} /> : <Allies scene={scene} />}
        <Target scene={scene} />
      </div>
      <div class="middle">
        <Encounter scene={scene} />
        {!scene.game.connected && <p class="notice">Reconnecting…</p>}
        {scene.degraded && <p class="notice">Redis is away, so this fight is not being saved.</p>}
        {banner && !dead && (
          <div class="banner" key={banner.bornAt}>
            <h2>{banner.heading}</h2>
            <p>{banner.text}</p>
          </div>
        )}
        {dead && <Death scene={scene} />}
      </div>
      <div class="right">
        <ZoneMap scene={scene} />
        <Leaderboard session={session} />
        <KillFeed scene={scene} />
      </div>
      <p class="refusal" role="status">
        {refusal?.text}
      </p>
      {self && <Dashboard session={session} self={self} />}
      <Keys />
    </div>
  );
}

function Death({ scene }: { scene: Scene }): JSX.Element {
  const { killer, respawnAtMs } = scene.death ?? {};
  const stayingDown = scene.game.mirror.encounter?.respawn === false;
  const back =
    respawnAtMs === undefined
      ? stayingDown && "You stay down until this stage ends."
      : `Back in ${secondsTo(scene, respawnAtMs)} s`;
  return (
    <div class="death" role="alert">
      <h2>You fell</h2>
      {killer && <p>Slain by {killer}</p>}
      <strong>{back}</strong>
    </div>
  );
}
