"""One hit's stages. Each amount is the damage path's own, noted as it goes."""

from affray_combat.columns.entities import SLOT_MASK
from affray_combat.content import steps
from affray_combat.content.effects import EVADING, INVULNERABLE
from affray_combat.content.formats import SAFE
from affray_combat.core import contexts, events, trace
from affray_combat.core.records import Context
from affray_combat.core.state import State
from affray_combat.effects import status
from affray_combat.explain.entries import Formula, Hit, Stage
from affray_combat.explain.words import name_of
from affray_combat.teams import harm, threat


class HitTrace:
    def __init__(
        self, world: State, context: Context, target: int, hit: steps.Hit, scale: float
    ) -> None:
        self.context = context
        self._world = world
        self._mark = len(world.output)
        self._tags = status.tags(world, target)
        health, name = world.vitals.health.item(target & SLOT_MASK), name_of(world, target)
        self.entry = Hit(
            world.now_ms, target, name, hit.school, context.effect_id, [], (health, health)
        )
        self._formulas: list[Formula] = []
        self._is_barred = not harm.may_harm(world, context, target)
        self._is_out_of_reach = threat.is_out_of_reach(world, target, context.source)
        attacker = contexts.source_attributes(world, context) or {"attack_power": context.power}
        self._rules = rules = world.packs[context.version].combat
        defender = world.attributes(target)
        defence = "armour" if hit.school == "physical" else f"{hit.school}_resistance"
        base = {} if isinstance(hit.amount, str) else {"amount": hit.amount}
        if base or hit.power_scale:
            base |= {"attack_power": attacker["attack_power"], "power_scale": hit.power_scale}
        self._facts: dict[str, dict[str, float]] = {
            "base": base | {"scale": scale},
            "damage_dealt": _some(attacker, "damage_dealt"),
            "critical": _some(attacker, "crit_chance", "crit_multiplier") if hit.can_crit else {},
            "defence": {} if rules.mitigation else {defence: defender.get(defence, 0)},
            "damage_taken": _some(defender, "damage_taken"),
        }

    def takes(self, formula: Formula) -> bool:
        """Keep a formula for the stage that comes next, if it is one of this hit's."""
        if formula.field == "amount":
            own = not self.entry.stages
        else:
            own = "." in formula.field or formula.field in ("scaling", "mitigation")
        if own:
            self._formulas.append(formula)
        return own

    def reached(self, stage: trace.Stage, amount: float) -> None:
        name: str = stage
        if stage == "incoming":  # The hit of a source that has gone skips the attacker's stages.
            name = "critical" if self.entry.stages else "base"
        if name == "critical" and self._rules.outcomes:
            return
        if name == "defence" and self.entry.roll is not None:
            self._end_roll(self.entry.stages[-1].amount)
        self._add(name, amount)

    def _end_roll(self, amount: float) -> None:
        """A plain hit, and an avoided one, reach no stage of their own."""
        if self.entry.stages[-1].name != "outcome":
            later = [each for each in self._formulas if each.field == "mitigation"]
            self._formulas = [each for each in self._formulas if each not in later]
            self._add("outcome", amount)
            self._formulas = later

    def _add(self, name: str, amount: float) -> None:
        self.entry.stages.append(Stage(name, amount, self._facts.get(name, {}), self._formulas))
        self._formulas = []

    def settle(self) -> None:
        """Take the rest from the hit's event. Call it within the same tick."""
        entry, output = self.entry, self._world.output[self._mark :]
        kinds = events.Damage | events.Immune | events.Avoided
        event = None if self._is_barred else next(e for e in output if isinstance(e, kinds))
        if event is None:
            entry.immune = SAFE if SAFE in self._tags else "out of this fight"
        elif isinstance(event, events.Immune):
            states: list[str] = [tag for tag in (EVADING, INVULNERABLE) if tag in self._tags]
            states += ["unable to reach its attacker"] if self._is_out_of_reach else []
            entry.immune = states[0] if states else f"immune to {event.to}"
        elif isinstance(event, events.Avoided):
            entry.outcome, entry.avoided = event.outcome, True
            self._end_roll(0)
        else:
            entry.stages.append(Stage("shields", event.amount, {"absorbed": event.absorbed}))
            entry.health, entry.outcome = (entry.health[0], event.health), event.outcome


def _some(attributes: dict[str, float], *names: str) -> dict[str, float]:
    return {name: attributes[name] for name in names if name in attributes}
