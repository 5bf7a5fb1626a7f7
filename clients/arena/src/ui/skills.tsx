/** The player's own: health, mana, gauges, the cast bar, and a slot for each skill. */

import type { SkillInfo } from "@affray/client";
import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { ATTACK_ICONS, iconOf } from "../art/icons.ts";
import { schoolColour } from "../art/paint.ts";
import { type Actor, isStopped, title } from "../game/actors.ts";
import { SKILL_KEYS } from "../game/controls.ts";
import type { Scene } from "../game/scene.ts";
import type { Session } from "../game/session.ts";
import { Effects } from "./frames.tsx";
import { Bar, Icon } from "./parts.tsx";

const MAX_SLOTS = 24;
const REFUSED_MS = 400;

export function Dashboard({ session, self }: { session: Session; self: Actor }): JSX.Element {
  const { scene } = session;
  const { game } = scene;
  const { attributes, health, gauges } = game.mirror.self;
  const levels = Object.entries(game.mirror.gauges(game.presentMs)).filter(
    ([, level]) => level >= 1,
  );
  return (
    <section class="dashboard">
      <CastBar scene={scene} self={self} />
      <Effects scene={scene} actor={self} />
      {levels.map(([name, level]) => (
        <Bar
          key={name}
          kind="gauge"
          label={name}
          value={level}
          max={gauges[name]?.max ?? 1}
          text={`${title(name)} ${Math.round(level)}`}
        />
      ))}
      <div class="panel">
        <div class="vitals">
          <Bar kind="self" label="Health" value={health} max={self.maxHealth} />
          <Bar
            kind="mana"
            label="Mana"
            value={Math.floor(game.mana)}
            max={attributes.max_mana ?? 0}
          />
        </div>
        <div class="slots">
          {game.combo.length > 0 && (
            <div class="slot attack">
              <Icon
                path={ATTACK_ICONS[self.kind?.ranged ? "ranged" : "melee"]}
                colour={schoolColour("physical")}
              />
              <kbd>Click</kbd>
            </div>
          )}
          {[...game.skills.values()].slice(0, MAX_SLOTS).map((skill, index) => (
            <Slot key={skill.id} session={session} skill={skill} hotkey={SKILL_KEYS[index]} />
          ))}
        </div>
      </div>
    </section>
  );
}

function CastBar({ scene, self: { act } }: { scene: Scene; self: Actor }): JSX.Element | null {
  const { presentMs } = scene.game;
  if (!act?.skillId || isStopped(act) || presentMs >= act.endsAt) return null;
  // A wind-up fills the bar, and a channel drains it.
  const [value, max] =
    presentMs < act.landsAt
      ? [presentMs - act.startsAt, act.landsAt - act.startsAt]
      : [act.endsAt - presentMs, act.endsAt - act.landsAt];
  return <Bar kind="cast" label="Cast" value={value} max={max} text={title(act.skillId)} />;
}

function Slot({
  session,
  skill,
  hotkey,
}: {
  session: Session;
  skill: SkillInfo;
  hotkey: string | undefined;
}): JSX.Element {
  const { game, lobby, refusals, now } = session.scene;
  const about = lobby.skills[skill.id];
  const leftMs = game.cooldownLeftMs(skill.id);
  // The wait may be its own, its group's or the global one, so the sweep spans the longest seen.
  const spanMs = useRef(0);
  spanMs.current = leftMs > 0 ? Math.max(spanMs.current, leftMs) : 0;
  const open = (game.mirror.self.windows[skill.id] ?? 0) > game.presentMs;
  const [refusal] = refusals.items;
  const states = [
    leftMs > 0 && "cooling",
    game.mana < skill.costMana && "costly",
    skill.followUp && (open ? "open" : "shut"),
    refusal?.skillId === skill.id && now - refusal.bornAt < REFUSED_MS && "refused",
  ];
  const facts = [
    skill.costMana && `${skill.costMana} mana`,
    skill.cooldownMs && `${skill.cooldownMs / 1000} s cooldown`,
    skill.range && `${skill.range} m`,
  ];
  return (
    <button
      class={["slot", ...states.filter(Boolean)].join(" ")}
      aria-label={title(skill.id)}
      onMouseDown={(event) => event.preventDefault()}
      onClick={() => session.controls.cast(skill.id)}
    >
      <Icon {...iconOf(skill.id, about)} />
      {leftMs > 0 && (
        <span class="sweep" style={{ "--left": (leftMs / spanMs.current).toFixed(3) }}>
          {spanMs.current > 1000 &&
            (leftMs < 1000 ? (leftMs / 1000).toFixed(1) : Math.ceil(leftMs / 1000))}
        </span>
      )}
      {hotkey && <kbd>{hotkey}</kbd>}
      {skill.charges > 1 && <b class="charges">{game.charges(skill.id)}</b>}
      <span class="tip panel">
        <strong>{title(skill.id)}</strong>
        <small>{facts.filter(Boolean).join(" · ")}</small>
        {about?.description.replace(/`(\w+)`/g, (_, id: string) => title(id))}
      </span>
    </button>
  );
}
