"""What a balance run found."""

from typing import Literal

from pydantic import BaseModel, ConfigDict, JsonValue

from affray_combat.balance.plan import Build, Plan, Rotation

Verdict = Literal["higher", "lower", "same", "unclear"]
RangeStatus = Literal["inside", "below", "above", "unmeasured", "unfinished"]
Unit = Literal["%", "s", "/s"]


class _Part(BaseModel):
    model_config = ConfigDict(frozen=True, use_attribute_docstrings=True)


class Estimate(_Part):
    """A mean, and its 95% confidence interval."""

    mean: float
    low: float
    high: float


class Measure(_Part):
    """One number on both versions. An estimate is null if under two fights gave that number."""

    id: str
    label: str
    unit: Unit
    live: Estimate | None
    draft: Estimate | None
    change: Estimate | None
    """Draft minus live, from fights paired by seed."""
    verdict: Verdict | None
    """`same` if no pair differed, and `unclear` if the interval of the change includes 0."""


class FighterReport(_Part):
    """A player, or the monsters of one archetype. It is credited with its summons and pets."""

    name: str
    archetype: str
    side: Literal["player", "opponent"]
    measures: list[Measure]
    """`dps` and `hps`; for a player, `no_mana` and `no_GAUGE` too; `controlled`; `health_left`."""
    skills: list[Measure]
    """Damage per second by cause, largest first. They add up to `dps`."""
    live_rotation: Rotation | None
    """As it was played. Null for a monster."""
    draft_rotation: Rotation | None
    build: Build | None = None
    """All that the plan gave it. Null if it was as its archetype is."""
    outcomes_dealt: list[Measure] = []
    """The share of its direct hits that had each outcome. Empty if all were plain."""
    outcomes_taken: list[Measure] = []
    """Likewise, of those on it."""


class Spread(_Part):
    """The times to kill of single fights, in seconds."""

    low: float
    """19 in 20 were from `low` to `high`."""
    high: float
    counts: list[int]
    """How many fell between each two neighbours in the scenario's `kill_time_edges`."""


class ScenarioReport(_Part):
    title: str
    kind: Literal["dummies", "duel", "boss"]
    measures: list[Measure]
    """Of the player's side: `win_rate`, `draw_rate`, `time_to_kill`, `time_to_die` and `dps`."""
    fighters: list[FighterReport]
    kill_time_edges: list[float]
    live_kill_times: Spread | None
    draft_kill_times: Spread | None


class Change(_Part):
    """A value that the draft changes. It is null in a version that lacks it."""

    path: str
    live: JsonValue
    draft: JsonValue


class RangeCheck(_Part):
    """How one range of the plan came out, in one matchup. Only `inside` passes."""

    scenario: int
    """Its place in the report's `scenarios`."""
    measure: str
    min: float | None
    max: float | None
    value: Estimate | None
    """On the draft or, if there is none, on the live version."""
    status: RangeStatus
    by: float
    """How far the mean is outside the range, in the measure's unit."""
    marginal: bool
    """Whether the interval crosses an end of the range, so that chance may have decided."""
    message: str


class Report(_Part):
    format: Literal[1] = 1
    live_name: str
    """Such as `version 7`, or a folder."""
    has_draft: bool
    plan: Plan
    """With its scenarios filled in, so that it can be sent again."""
    fights: int
    changes: list[Change]
    scenarios: list[ScenarioReport]
    notes: list[str]
    """What to know before trusting the numbers, such as a skill that was never used."""
    ranges: list[RangeCheck] = []
    """Empty if the plan states none."""

    @property
    def failed_ranges(self) -> list[RangeCheck]:
        return [check for check in self.ranges if check.status != "inside"]
