"""Both quick ways to read YAML, against ruamel.yaml as it comes."""

import random
from itertools import pairwise

import pytest
from ruamel.yaml import YAML, YAMLError

from affray_combat.content import yaml_events
from affray_combat.content.loader import template_dirs

ROUNDS = 1500
LINES = ["\n  ", "\n  ", "\r\n  ", "\n", "\r", " ", "\t", "#.", "#.", "é\ufeff", "\x85", "\nb: |"]
PIECES = [
    *"ab1é火😀   \n\r:,[]{}?-&*.\"'#|>\t\\!%@\x85\u2028\xa0\ufeff",
    *(
        "\n  ",
        "\n- ",
        "\r\n",
        ": ",
        ", ",
        "? ",
        "- ",
        "&x",
        "*x",
        " #",
        "!!str ",
        "<<",
        "---",
        "...",
    ),
]
PLACES = ["k: ~", "k: [~]", "k: {~}", "k: {a: ~}", "- ~", 'k: "~"', "k: |\n  ~", "~", "k: &x~ v"]


def outcome(events):
    try:
        return list(map(facts, events))
    except (YAMLError, AssertionError, ValueError) as error:
        return str(error)


def facts(event):
    kind = type(event).__name__
    said = [getattr(event, name, None) or None for name in ("value", "anchor", "tag", "style")]
    said.append(bool(getattr(event, "flow_style", None)))
    if not (said[0] or kind.endswith(("AliasEvent", "SequenceStartEvent", "MappingStartEvent"))):
        return kind, said
    return kind, said, event.start_mark.index, event.start_mark.line, event.end_mark.index


def assert_read_alike(text):
    own = outcome(YAML(typ="safe", pure=True).parse(text))
    ours = outcome(yaml_events.parse(text))
    if isinstance(own, str):
        assert ours == own or isinstance(ours, list), repr(text)  # libyaml lets more tabs pass.
    elif ("DocumentStartEvent", "ScalarEvent") not in pairwise(event[0] for event in own):
        assert ours == own, repr(text)  # A document that is only a text is no pack.


def test_blocks_have_the_same_text_and_places():
    dice = random.Random(1)
    for _ in range(ROUNDS):
        start = dice.choice(["a: ", "- "]) + dice.choice(["|", "|", "|-", "|+", "|2", ">"])
        assert_read_alike(f"{start}\n  ..{''.join(dice.choices(LINES, k=dice.randrange(14)))}")


def test_odd_texts_have_the_same_events_or_the_same_error():
    dice = random.Random(1)
    for _ in range(ROUNDS):
        filling = "".join(dice.choices(PIECES, k=dice.randrange(1, 7)))
        assert_read_alike(dice.choice(PLACES).replace("~", filling) + dice.choice(["\n", ""]))


@pytest.mark.parametrize(
    "text",
    ["a: &火 1\nb: *火\n", "a: 1\nb: &x.y {c:}\n", "a: &x:y 1\n", "a: [?b, :c]\n", "a: [&x :b]"],
)
def test_what_only_yaml_1_2_allows(text):
    assert isinstance(outcome(yaml_events.parse(text)), list)
    assert_read_alike(text)


def test_the_shipped_packs_need_only_libyaml(monkeypatch):
    monkeypatch.setattr(yaml_events, "YAML", None)
    for folder in template_dirs().values():
        for path in folder.rglob("*.yaml"):
            assert list(yaml_events.parse(path.read_text("utf-8")))
