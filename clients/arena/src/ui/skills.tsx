/** The player's own: health, mana, gauges, the cast bar, and a slot for each skill. */

import type { CostInfo, SkillInfo } from "@affray/client";
import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { ATTACK_ICONS, iconOf } from "../art/icons.ts";
import { schoolColour } from "../art/paint.ts";
import { type Actor, isStopped } from "../game/actors.ts";
import { SKILL_KEYS } from "../game/controls.ts";
import type { Scene } from "../game/scene.ts";
import type { Session } from "../game/session.ts";
import { attacksByTarget } from "../game/targeting.ts";
import { Effects } from "./frames.tsx";
import { gaugeColour, Gauges } from "./gauges.tsx";
import { Interaction } from "./interaction.tsx";
import { Bar, Icon } from "./parts.tsx";

const MAX_SLOTS = 24;
const REFUSED_MS = 400;

export function Dashboard({ session, self }: { session: Session; self: Actor }): JSX.Element {
  const { scene } = session;
  const { game } = scene;
  const maxMana = game.mirror.self.attributes.max_mana ?? 0;
  return (
    <section class="dashboard">
      <Interaction session={session} />
      <CastBar scene={scene} self={self} />
      <Effects scene={scene} actor={self} />
      <div class="panel">
        <div class="vitals">
          <Bar kind="self" label="Health" value={game.health} max={self.maxHealth} />
          {maxMana > 0 && (
            <Bar kind="mana" label="Mana" value={Math.floor(game.mana)} max={maxMana} />
          )}
          <Gauges scene={scene} />
        </div>
        <div class="slots">
          {game.combo.length > 0 && <Attack session={session} self={self} />}
          {[...game.skills.values()].slice(0, MAX_SLOTS).map((skill, index) => (
            <Slot key={skill.id} session={session} skill={skill} hotkey={SKILL_KEYS[index]} />
          ))}
        </div>
      </div>
    </section>
  );
}

function Attack({ session, self }: { session: Session; self: Actor }): JSX.Element {
  const { scene, controls } = session;
  const icon = (
    <Icon
      path={ATTACK_ICONS[self.kind?.ranged ? "ranged" : "melee"]}
      colour={schoolColour("physical")}
    />
  );
  if (!attacksByTarget(scene)) {
    return (
      <div class="slot attack">
        {icon}
        <kbd>Click</kbd>
      </div>
    );
  }
  return (
    <button
      class="slot attack"
      aria-label="Auto-attack"
      aria-pressed={scene.game.autoAttackTarget !== undefined}
      onClick={() => controls.toggleAutoAttack()}
    >
      {icon}
      <kbd>{scene.game.mirror.level ? "R-click" : "Space"}</kbd>
    </button>
  );
}

const round = (amount: number): number => Math.round(amount * 10) / 10;
const amountOf = ({ amount, upTo }: CostInfo): string =>
  upTo === undefined ? `${round(amount)}` : `${round(amount)}–${round(upTo)}`;

function CastBar({ scene, self: { act } }: { scene: Scene; self: Actor }): JSX.Element | null {
  const { presentMs } = scene.game;
  if (!act?.skillId || isStopped(act) || presentMs >= act.endsAt) return null;
  const name = scene.nameOf("skills", act.skillId);
  const heldMs = presentMs - act.startsAt;
  if (heldMs < act.holdMs) {
    const max = scene.game.skills.get(act.skillId)?.holdMaxMs ?? act.holdMs;
    return <Bar kind="charge" label="Charge" value={heldMs} max={max} text={name} />;
  }
  // A wind-up fills the bar, and a channel drains it.
  const [value, max] =
    presentMs < act.landsAt
      ? [heldMs - act.holdMs, act.landsAt - act.startsAt - act.holdMs]
      : [act.endsAt - presentMs, act.endsAt - act.landsAt];
  return <Bar kind="cast" label="Cast" value={value} max={max} text={name} />;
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
  const { scene } = session;
  const { game, lobby, refusals, now } = scene;
  const name = scene.nameOf("skills", skill.id);
  const about = lobby.skills[skill.id];
  const leftMs = game.cooldownLeftMs(skill.id);
  // The wait may be its own, its group's or the global one, so the sweep spans the longest seen.
  const spanMs = useRef(0);
  spanMs.current = leftMs > 0 ? Math.max(spanMs.current, leftMs) : 0;
  const open = (game.mirror.self.windows[skill.id] ?? 0) > game.presentMs;
  const [refusal] = refusals.items;
  const states = [
    leftMs > 0 && "cooling",
    !game.canAfford(skill.id) && "costly",
    skill.followUp && (open ? "open" : "shut"),
    refusal?.skillId === skill.id && now - refusal.bornAt < REFUSED_MS && "refused",
  ];
  const costs = [
    ...(skill.costMana ? [{ resource: "mana", amount: skill.costMana }] : []),
    ...skill.costs,
  ];
  const facts = [
    skill.rank > 1 && `rank ${skill.rank}`,
    ...costs.map(
      (cost) => `${amountOf(cost)} ${scene.nameOf("gauges", cost.resource).toLowerCase()}`,
    ),
    skill.cooldownMs && `${skill.cooldownMs / 1000} s cooldown`,
    skill.range && `${skill.range} m`,
    skill.holdMaxMs && `hold for up to ${skill.holdMaxMs / 1000} s`,
    skill.toggle && "toggle",
  ];
  return (
    <button
      class={["slot", ...states.filter(Boolean)].join(" ")}
      aria-label={name}
      aria-pressed={skill.toggle ? game.isOn(skill.id) : undefined}
      onMouseDown={({ button }) => session.controls.cast(skill.id, `Mouse${button}`)}
      // A click with no `detail` came from the keyboard.
      onClick={({ detail }) => detail || session.controls.cast(skill.id)}
    >
      <Icon {...iconOf(skill.id, about)} />
      {leftMs > 0 && (
        <span class="sweep" style={{ "--left": (leftMs / spanMs.current).toFixed(3) }}>
          {spanMs.current > 1000 &&
            (leftMs < 1000 ? (leftMs / 1000).toFixed(1) : Math.ceil(leftMs / 1000))}
        </span>
      )}
      {hotkey && <kbd>{hotkey}</kbd>}
      <span class="costs">
        {costs.map((cost) => (
          <b style={{ "--fill": gaugeColour(cost.resource) }}>{amountOf(cost)}</b>
        ))}
      </span>
      {skill.charges > 1 && <b class="charges">{game.charges(skill.id)}</b>}
      <span class="tip panel">
        <strong>{name}</strong>
        <small>{facts.filter(Boolean).join(" · ")}</small>
        {game.text("skills", skill.id).description}
        {about?.condition && (
          <small>
            Only if <code>{about.condition}</code>
          </small>
        )}
      </span>
    </button>
  );
}
