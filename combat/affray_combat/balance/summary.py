"""From the outcomes of single fights to a report."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import Final

import numpy as np

from affray_combat.balance import intervals, ranges, rotations
from affray_combat.balance.intervals import Floats, Ratio
from affray_combat.balance.matchups import (
    NORMAL_ATTACK,
    OPPONENT,
    PLAYER,
    REFLECTION,
    Fought,
    Matchup,
    Outcome,
    Tally,
    batches_of,
    matchups_of,
)
from affray_combat.balance.plan import Build, Plan, Rotation
from affray_combat.balance.report import (
    Change,
    Estimate,
    FighterReport,
    Measure,
    Report,
    ScenarioReport,
    Spread,
    Unit,
    Verdict,
)
from affray_combat.content.combat import PLAIN
from affray_combat.content.pack import Pack

MAX_NOTES: Final = 50
_BINS: Final = 24

Read = Callable[[Outcome], float]


def summarise(
    plan: Plan,
    packs: Sequence[Pack],
    fought: Sequence[Fought],
    live_name: str,
    changes: list[Change],
) -> Report:
    """`fought` has one entry for each of the plan's batches, in their order."""
    matchups = matchups_of(plan)
    pairs = [_Pairs() for _ in matchups]
    for batch, result in zip(batches_of(plan, len(packs)), fought, strict=True):
        pairs[batch.matchup].versions[batch.version].extend(result.outcomes)
    scenarios = [_scenario(plan, packs, *each) for each in zip(matchups, pairs, strict=True)]
    notes = [note for result in fought for note in result.troubles]
    notes += _left_out(plan, packs, matchups)
    notes += _notes(scenarios, pairs, has_draft=len(packs) > 1)
    return Report(
        live_name=live_name,
        has_draft=len(packs) > 1,
        plan=plan,
        fights=sum(len(result.outcomes) for result in fought),
        changes=changes,
        scenarios=scenarios,
        notes=list(dict.fromkeys(notes))[:MAX_NOTES],
        ranges=[
            check
            for index, (matchup, scenario) in enumerate(zip(matchups, scenarios, strict=True))
            for check in ranges.judge(
                index, matchup, scenario, pairs[index].versions[len(packs) - 1], len(packs) > 1
            )
        ],
    )


class _Pairs:
    """A matchup's fights on each version. One that it was not fought on has none."""

    def __init__(self) -> None:
        self.versions: tuple[list[Outcome], list[Outcome]] = ([], [])

    def __iter__(self) -> Iterator[Outcome]:
        return (outcome for outcomes in self.versions for outcome in outcomes)

    def columns(self, read: Read) -> list[Floats]:
        return [np.fromiter(map(read, each), np.float64, len(each)) for each in self.versions]

    def rate(self, id: str, label: str, winner: int | None) -> Measure:
        live, draft = self.columns(lambda outcome: outcome.winner == winner)
        both = [intervals.of_rate(hits) if len(hits) else None for hits in (live, draft)]
        change = intervals.of_rate_change(live, draft) if all(both) else None
        return _measure(id, label, "%", both, change, np.array_equal(live, draft))

    def ratio(self, id: str, label: str, unit: Unit, top: Read, bottom: Read) -> Measure:
        live, draft = map(Ratio, self.columns(top), self.columns(bottom))
        most = 100 if unit == "%" else np.inf
        both = [intervals.of_ratio(live, most), intervals.of_ratio(draft, most)]
        same = np.array_equal(live.top, draft.top) and (
            np.array_equal(live.bottom, draft.bottom) or not live.top.any()
        )
        return _measure(id, label, unit, both, intervals.of_ratio_change(live, draft), same)

    def per_second(self, id: str, label: str, read: Read) -> Measure:
        return self.ratio(id, label, "/s", read, lambda outcome: outcome.ms / 1000)

    def share(self, id: str, label: str, read_ms: Read) -> Measure:
        return self.ratio(id, label, "%", lambda o: 100 * read_ms(o), lambda o: o.ms)

    def time_to_win(self, id: str, label: str, side: int) -> Measure:
        return self.ratio(
            id, label, "s", lambda o: o.ms / 1000 * (o.winner == side), lambda o: o.winner == side
        )


def _measure(
    id: str,
    label: str,
    unit: Unit,
    both: list[Estimate | None],
    change: Estimate | None,
    same: bool,
) -> Measure:
    verdict: Verdict | None = None
    if change:
        clear: Verdict = "higher" if change.low > 0 else "lower" if change.high < 0 else "unclear"
        verdict = "same" if same else clear
    live, draft = both
    return Measure(
        id=id, label=label, unit=unit, live=live, draft=draft, change=change, verdict=verdict
    )


def _scenario(plan: Plan, packs: Sequence[Pack], matchup: Matchup, pairs: _Pairs) -> ScenarioReport:
    ours = [index for index, combatant in enumerate(matchup.combatants) if combatant.side == PLAYER]
    dps = pairs.per_second(
        "dps", "Damage per second", lambda o: sum(sum(o.tallies[i].damage.values()) for i in ours)
    )
    to_kill = pairs.time_to_win("time_to_kill", "Time to kill", PLAYER)
    if matchup.kind == "dummies":
        killed = pairs.rate("win_rate", f"All killed within {matchup.seconds} s", PLAYER)
        measures = [dps, to_kill, killed]
    else:
        wins, draws = pairs.rate("win_rate", "Win rate", PLAYER), ("draw_rate", "Out of time")
        to_die = pairs.time_to_win("time_to_die", "Time to die", OPPONENT)
        measures = [wins, pairs.rate(*draws, None), to_kill, to_die, dps]
    times = [[o.ms / 1000 for o in each if o.winner == PLAYER] for each in pairs.versions]
    edges = np.histogram_bin_edges(times[0] + times[1], _BINS).tolist() if any(times) else []
    return ScenarioReport(
        title=matchup.title,
        kind=matchup.kind,
        measures=measures,
        fighters=[
            _fighter(plan, packs, matchup, pairs, combatant)
            for combatant in range(len(matchup.combatants))
        ],
        kill_time_edges=edges,
        live_kill_times=_spread(times[0], edges),
        draft_kill_times=_spread(times[1], edges),
    )


def _spread(times: list[float], edges: list[float]) -> Spread | None:
    if not times:
        return None
    low, high = np.percentile(times, (2.5, 97.5)).tolist()
    return Spread(low=low, high=high, counts=np.histogram(times, edges)[0].tolist())


def _fighter(
    plan: Plan, packs: Sequence[Pack], matchup: Matchup, pairs: _Pairs, index: int
) -> FighterReport:
    combatant = matchup.combatants[index]
    name, names = combatant.loadout.name, [other.loadout.name for other in matchup.combatants]
    if names.count(name) > 1:
        name += f" {names[: index + 1].count(name)}"
    lacked = {resource for outcome in pairs for resource in outcome.tallies[index].starved_ms}
    resources = [] if combatant.ping_ms is None else ["mana", *sorted(lacked - {"mana"})]

    def starved(resource: str) -> Measure:
        label = f"Time without {resource}"
        return pairs.share(
            f"no_{resource}", label, lambda o: o.tallies[index].starved_ms.get(resource, 0)
        )

    measures = [
        pairs.per_second(
            "dps", "Damage per second", lambda o: sum(o.tallies[index].damage.values())
        ),
        pairs.per_second("hps", "Healing per second", lambda o: o.tallies[index].healing),
        *map(starved, resources),
        pairs.share(
            "controlled",
            "Time under control",
            lambda o: o.tallies[index].controlled_ms / combatant.count,
        ),
    ]
    if matchup.kind != "dummies":
        # A lopsided fight's win rate can't move, but this does.
        left = (lambda o: 100 * o.tallies[index].health_left, lambda o: 1)
        measures.append(pairs.ratio("health_left", "Health left at the end", "%", *left))
    totals: Counter[str] = Counter()
    for outcome in pairs:
        totals.update(outcome.tallies[index].damage)

    def by_cause(cause: str) -> Measure:
        return pairs.per_second(
            cause, _label(cause), lambda o: o.tallies[index].damage.get(cause, 0)
        )

    played: list[Rotation | None] = [None, None]
    for version, pack in enumerate(packs):
        if combatant.ping_ms is not None and matchup.fits(pack):
            played[version] = rotations.played(plan, pack, combatant.loadout)
    return FighterReport(
        name=name,
        archetype=combatant.archetype,
        side="player" if combatant.side == PLAYER else "opponent",
        measures=measures,
        skills=[by_cause(cause) for cause, _ in totals.most_common()],
        live_rotation=played[0],
        draft_rotation=played[1],
        build=None if combatant.loadout.build == Build() else combatant.loadout.build,
        outcomes_dealt=_outcomes(pairs, index, "dealt", lambda tally: tally.dealt),
        outcomes_taken=_outcomes(pairs, index, "taken", lambda tally: tally.taken),
    )


def _outcomes(
    pairs: _Pairs, index: int, verb: str, counts: Callable[[Tally], dict[str, int]]
) -> list[Measure]:
    totals: Counter[str] = Counter()
    for outcome in pairs:
        totals.update(counts(outcome.tallies[index]))

    def share(name: str) -> Measure:
        return pairs.ratio(
            *(name, f"Hits {verb}: {'plain' if name == PLAIN else name}", "%"),
            lambda o: 100 * counts(o.tallies[index]).get(name, 0),
            lambda o: sum(counts(o.tallies[index]).values()),
        )

    return [share(name) for name, _ in totals.most_common()] if totals.keys() - {PLAIN} else []


def _left_out(plan: Plan, packs: Sequence[Pack], matchups: list[Matchup]) -> Iterator[str]:
    players = (each for matchup in matchups for each in matchup.combatants)
    for name, loadout in {
        c.loadout.name: c.loadout for c in players if c.ping_ms is not None
    }.items():
        for pack in packs:
            if loadout.archetype in pack.archetypes and (
                skills := rotations.left_out(plan, pack, loadout)
            ):
                yield f"The derived rotation of {name} has no use for {', '.join(skills)}."


def _label(cause: str) -> str:
    kind, _, name = cause.rpartition(":")
    plain = {NORMAL_ATTACK: "normal attack", REFLECTION: "reflection"}.get(cause, name)
    return f"{name} ({kind})" if kind else plain


def _notes(scenarios: list[ScenarioReport], pairs: list[_Pairs], has_draft: bool) -> Iterator[str]:
    listed: dict[str, dict[str, None]] = {}
    used: dict[str, set[str]] = {}
    for scenario, fights in zip(scenarios, pairs, strict=True):
        if has_draft and not all(fights.versions):
            yield f"Only one version has the archetypes for {scenario.title}."
        for index, fighter in enumerate(scenario.fighters):
            both = (fighter.live_rotation, fighter.draft_rotation)
            orders = [[each.skill for each in one.priorities or ()] for one in both if one]
            if len(orders) == 2 and orders[0] != orders[1]:
                yield f"{fighter.archetype} has another order of priorities in the draft."
            for order in orders:
                listed.setdefault(fighter.archetype, {}).update(dict.fromkeys(order))
            casts = (outcome.tallies[index].casts for outcome in fights)
            used.setdefault(fighter.archetype, set()).update(*casts)
    for archetype, skills in listed.items():
        if unused := [skill for skill in skills if skill not in used[archetype]]:
            yield f"{archetype} never used {', '.join(unused)}, so a change there can't show."
    measures = [each for s in scenarios for f in s.fighters for each in (*s.measures, *f.measures)]
    if {each.verdict for each in measures} - {None} == {"same"}:
        yield "Every fight went the same way on both versions."
