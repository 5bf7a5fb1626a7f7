"""Two designers interleave console edits, saves, pushes, pulls, restarts, crashes and rollbacks.

Every edit writes a number that no other does. In the end each number must be live, or have been
replaced by somebody who saw it, or have lost a conflict that was reported. Where nobody
edits what another does, there must be no conflict either.

Set EDIT_EXAMPLES=500 for a long run with fresh examples.
"""

import copy
import csv
import itertools
import json
import os
import tempfile
from collections import Counter
from contextlib import redirect_stderr, redirect_stdout, suppress
from io import StringIO
from pathlib import Path

import pytest
import yaml
from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, rule, run_state_machine_as_test

from affray_cli.content.conflicts import Conflicted
from affray_cli.content.server import source
from affray_cli.errors import CommandError
from affray_combat.content.inheritance import resolved
from affray_combat.content.loader import load_pack
from affray_services.merging.three_way import Joiner, Merge
from tests.support.studio import running_studio

if os.environ.get("EDIT_EXAMPLES"):
    pytestmark = pytest.mark.timeout(0)

IN_SHEET, IN_YAML, IN_STEP = "cooldown_ms", "cost_mana", ("amount", "power_scale")
WRITTEN = {IN_YAML, *IN_STEP, "do", "steps", "extends", "abstract", "aim", "kind", "range"}
REST = {
    "defaults": {"zone": "z", "archetype": "a"},
    "zones": {"z": {"width": 4, "depth": 4}},
    "archetypes": {"a": {}},
    "sheets": ["skills.csv"],
}

DESIGNER = st.sampled_from(["ada", "bea"])
SIDE = st.sampled_from([None, "files", "live"])
EDIT = st.tuples(
    st.sampled_from(["tune", "tune", "insert", "remove", "swap", IN_SHEET, IN_YAML]),
    st.sampled_from(["jab", "jab", "swing", "chop"]),
    st.integers(0, 3),
    st.sampled_from(IN_STEP),
)
EDITS = st.lists(EDIT, min_size=1, max_size=3)
JOBS = {
    ("ada", "console"): ("insert", "jab"),
    ("bea", "console"): (IN_SHEET, "jab"),
    ("ada", "files"): (IN_YAML, "jab"),
    ("bea", "files"): (IN_YAML, "swing"),
}
UNTIL_IT_FAILS = {
    "max_examples": 200,
    "derandomize": True,
    "phases": [Phase.generate],
    "report_multiple_bugs": False,
}


def numbers(value, key=None):
    """Those that edits wrote. In a step, the whole part says which step it is."""
    if isinstance(value, dict):
        return {number for key, member in value.items() for number in numbers(member, key)}
    if isinstance(value, list):
        return {number for item in value for number in numbers(item)}
    is_edited = key in (None, IN_SHEET, IN_YAML, *IN_STEP) and isinstance(value, int | float)
    return {value} if is_edited and value > 2 else set()


class Ledger:
    def __init__(self):
        self.written, self.replaced, self.lost, self.won = set(), set(), set(), set()
        self._serial = itertools.count(3)

    def step(self):
        number = next(self._serial)
        return {"do": "damage"} | {field: self._in_step(number) for field in IN_STEP}

    def _in_step(self, number):
        return int(number) + next(self._serial) / 1024

    def edit(self, skills, edits):
        """Make the edits to what a designer sees."""
        for edit in edits:
            before = numbers(skills)
            self._apply(skills, *edit)
            self.written |= numbers(skills) - before
            self.replaced |= before - numbers(skills)

    def _apply(self, skills, verb, id, at, field):
        if verb in (IN_SHEET, IN_YAML):
            skills[id][verb] = next(self._serial)
            return
        own, steps = (
            skills[id].get("steps", {}),
            resolved({"skills": skills}, "skills", id)["steps"],
        )
        if isinstance(own, dict):
            if verb == "insert":
                own[str(len(steps))] = self.step()
            elif steps:
                at %= len(steps)
                own.setdefault(str(at), {})[field] = self._in_step(steps[at][field])
            skills[id] |= {"steps": own} if own else {}
            return
        was = list(own)
        if verb == "insert":
            own.insert(at, self.step())
        elif own and verb == "tune":
            own[at % len(own)][field] = self._in_step(own[at % len(own)][field])
        elif len(own) > 1 and verb == "remove":
            del own[at % len(own)]
        elif own:
            own.insert(0, own.pop(at % len(own)))
        if id == "swing" and isinstance(skills["chop"].get("steps"), dict):
            _renumber(skills["chop"], was, own)

    def settle(self, winners, losers):
        self.won |= numbers(winners)
        self.lost |= numbers(losers)

    def check(self, skills):
        live = numbers(skills)
        assert not self.written - live - self.replaced - self.lost, "an edit was lost"
        assert not live & self.replaced - self.won, "an edit was undone"
        for id in ("jab", "chop"):
            steps = resolved({"skills": skills}, "skills", id)["steps"]
            clear = [numbers(step) for step in steps if not numbers(step) & self.won]
            named = [{int(number) for number in step} for step in clear]
            assert all(len(each) == 1 for each in named), "an edit landed on another step"
            assert max(Counter(map(min, named)).values(), default=1) == 1, "a step is there twice"


def _renumber(child, was, now):
    """Whoever changes a template's list keeps its child's positions on their steps."""
    moved = {}
    for key, own in child.pop("steps").items():
        if int(key) >= len(was):
            moved[str(int(key) - len(was) + len(now))] = own
        elif was[int(key)] in now:
            moved[str(now.index(was[int(key)]))] = own
    child |= {"steps": moved} if moved else {}


def write_folder(folder, skills):
    def lean(value):
        if isinstance(value, dict):
            return {key: lean(it) for key, it in value.items() if key in WRITTEN or key.isdigit()}
        return [lean(item) for item in value] if isinstance(value, list) else value

    folder.mkdir(exist_ok=True)
    entries = {id: lean(entry) for id, entry in skills.items()}
    (folder / "pack.yaml").write_text(yaml.safe_dump(REST | {"skills": entries}))
    with (folder / "skills.csv").open("w", newline="") as file:
        rows = [(id, entry.get(IN_SHEET, "")) for id, entry in skills.items()]
        csv.writer(file).writerows([("id", IN_SHEET), *rows])


class Console:
    """One designer's draft, kept as the console keeps it."""

    def __init__(self, studio):
        self.studio, self.edits, self.conflicts = studio, [], []
        self.refresh()

    def refresh(self, **decisions):
        merged = self.studio.call("POST", "content/merge", {"edits": self.edits, **decisions})
        self.edits, self.conflicts, self.version = (
            merged[key] for key in ("edits", "conflicts", "version")
        )
        self.live = self.studio.api.source(self.version)["skills"]

    def type(self, change):
        edits = {edit["path"][1]: edit for edit in self.edits}
        seen = json.loads(json.dumps(self.live | {id: edit["after"] for id, edit in edits.items()}))
        change(seen)
        for id, entry in seen.items():
            if id in edits or entry != self.live[id]:
                new = {"path": ["skills", id], "before": self.live[id], "version": self.version}
                edits[id] = edits.get(id, new) | {"after": entry}
        self.edits = list(edits.values())

    def publish(self):
        answer = self.studio.http.post("/v1/content/edits", json={"edits": self.edits})
        assert answer.is_success or answer.json().get("conflicts"), answer.text
        self.edits = [] if answer.is_success else self.edits
        self.refresh()
        return answer.is_success


class Designers(RuleBasedStateMachine):
    """Ada's folder is the one that `affray dev` runs."""

    hits = 3

    def __init__(self, studio, root):
        super().__init__()
        self.studio, self.ledger, self.root = studio, Ledger(), Path(tempfile.mkdtemp(dir=root))
        aim, step = {"aim": {"kind": "entity", "range": 2}}, self.ledger.step
        skills = {
            "jab": copy.deepcopy(aim) | {"steps": [step() for _ in range(self.hits)]},
            "swing": aim | {"abstract": True, "steps": [step(), step()]},
            "chop": {"extends": "swing"},
        }
        self.ledger.written |= numbers(skills)
        for who in ("ada", "bea"):
            write_folder(self.root / who, skills)
        studio.begin(self.root / "data")
        studio.start(self.root / "ada")
        self.consoles = {who: Console(studio) for who in ("ada", "bea")}

    @rule(who=DESIGNER, edits=EDITS, then=st.sampled_from([None, "refresh", "publish", "publish"]))
    def edit_in_the_console(self, who, edits, then):
        self.consoles[who].type(lambda skills: self._edit((who, "console"), skills, edits))
        if then:
            getattr(self.consoles[who], then)()

    @rule(who=DESIGNER, side=st.sampled_from(["mine", "theirs"]))
    def choose_in_the_console(self, who, side):
        console = self.consoles[who]
        console.refresh()
        while conflicts := console.conflicts:
            for each in conflicts:
                self._settle(each["kind"], each.get("mine"), each.get("theirs"), side == "mine")
            console.refresh(choices={each["id"]: side for each in conflicts})

    @rule(who=DESIGNER, edits=EDITS)
    def edit_the_files(self, who, edits):
        skills = source(load_pack(self.root / who))["skills"]
        self._edit((who, "files"), skills, edits)
        write_folder(self.root / who, skills)

    @rule(edits=EDITS)
    def save(self, edits):
        self.edit_the_files("ada", edits)
        self.studio.save()

    @rule(edits=EDITS)
    def restart(self, edits):
        self.edit_the_files("ada", edits)
        self.studio.start(self.root / "ada")

    @rule(who=DESIGNER, verb=st.sampled_from(["push", "pull"]), side=SIDE)
    def sync(self, who, verb, side):
        chosen = []
        while True:
            try:
                getattr(self.studio, verb)(self.root / who, **{side or "files": chosen})
                return
            except CommandError as error:
                if not isinstance(found := error.__context__, Conflicted):
                    raise
            if not side:
                return
            for each in found.conflicts:
                self._settle(each.kind, each.mine, each.theirs, side == "files")
                chosen.append(each.field)

    @rule(who=DESIGNER, edits=EDITS)
    def crash_in_a_push(self, who, edits):
        self.edit_the_files(who, edits)
        with suppress(SystemExit, CommandError):
            self.studio.push(self.root / who, self.studio.unanswered)

    @rule()
    def roll_back(self):
        version = self.studio.newest()["version"]
        undone, restored = (self.studio.api.source(max(n, 1)) for n in (version, version - 1))
        self.studio.call("POST", "content/rollback", {"version": max(version - 1, 1)})
        undone, restored = numbers(undone["skills"]), numbers(restored["skills"])
        self.ledger.settle(list(restored - undone), list(undone - restored))

    def _edit(self, editor, skills, edits):
        self.ledger.edit(skills, edits)

    def _settle(self, kind, mine, theirs, is_mine):
        if kind == "value":
            self.ledger.settle(*((mine, theirs) if is_mine else (theirs, mine)))

    def teardown(self):
        for who in self.consoles:
            self.choose_in_the_console(who, "mine")
            assert self.consoles[who].publish()
            self.sync(who, "push", "files")
        live = self.studio.api.source(self.studio.newest()["version"])["skills"]
        self.ledger.check(live)
        for who in self.consoles:
            self.studio.pull(self.root / who)
            assert source(load_pack(self.root / who))["skills"] == live


class DesignersApart(Designers):
    """Each console and each folder has a step and one other kind of edit to itself."""

    hits = 4
    roll_back = None

    def __init__(self, studio, root):
        super().__init__(studio, root)
        studio.pull(self.root / "bea")  # A fresh checkout doubts any list that has changed live.
        steps = self.consoles["ada"].live["jab"]["steps"]
        self._steps = {who: int(it["amount"]) for who, it in zip(JOBS, steps, strict=True)}

    def _edit(self, editor, skills, edits):
        for verb, _, at, field in edits:
            names = [int(step["amount"]) for step in skills["jab"]["steps"]]
            tune = ("tune", "jab", names.index(self._steps[editor]), "amount")
            self.ledger.edit(skills, [tune if verb == "tune" else (*JOBS[editor], at, field)])

    def _settle(self, kind, mine, theirs, is_mine):
        raise AssertionError(f"an edit is in a needless conflict: {mine} against {theirs}")


@pytest.fixture(scope="module")
def studio():
    with running_studio() as studio:
        yield studio


def run(studio, root, machine=Designers, examples=8, **options):
    count = os.environ.get("EDIT_EXAMPLES")
    options = {"max_examples": int(count or examples), "derandomize": not count} | options
    options["suppress_health_check"] = list(HealthCheck)
    with redirect_stdout(StringIO()), redirect_stderr(StringIO()):
        chosen = settings(stateful_step_count=20, deadline=None, database=None, **options)
        run_state_machine_as_test(lambda: machine(studio, root), settings=chosen)


def test_every_edit_ends_live_or_in_a_reported_conflict(studio, tmp_path):
    run(studio, tmp_path)


def test_edits_to_different_steps_and_fields_all_end_live(studio, tmp_path):
    run(studio, tmp_path, DesignersApart, examples=4)


def test_it_would_notice_a_merge_that_calls_any_two_edits_of_a_list_a_conflict(
    studio, tmp_path, monkeypatch
):
    monkeypatch.setattr(Joiner, "_lists", lambda *_: None)
    with pytest.raises(AssertionError, match="needless conflict"):
        run(studio, tmp_path, DesignersApart, **UNTIL_IT_FAILS)


@pytest.mark.parametrize("part", ["conflict", "_lists"])
def test_it_would_notice_a_merge_in_which_the_last_writer_wins(studio, tmp_path, monkeypatch, part):
    monkeypatch.setattr(Joiner, part, lambda _, base, mine, theirs, at: Merge(mine, theirs))
    with pytest.raises(AssertionError, match="an edit"):
        run(studio, tmp_path, **UNTIL_IT_FAILS)
