"""The command's flags and files as a plan, a live pack and a draft. Each may raise `PackError`."""

import re
from dataclasses import replace
from pathlib import Path
from typing import Any

from affray_cli.content.api import connect
from affray_cli.content.levels import fetch_from
from affray_cli.errors import CommandError
from affray_cli.packs import read_pack
from affray_combat.balance.plan import Expect, Plan
from affray_combat.content.inheritance import INHERITING, is_abstract, section_source
from affray_combat.content.loader import default_pack_dir, load_pack
from affray_combat.content.pack import Pack
from affray_combat.content.parse import parse_model, parse_pack
from affray_combat.content.problems import suggest
from affray_combat.content.yaml_reader import Reader, UnreadableError
from affray_services.simulation.job import Job

_RANGE = re.compile(r"(?P<name>[^=]+)=(?P<min>\d+(\.\d+)?)?\.\.(?P<max>\d+(\.\d+)?)?")
_BUILD_FLAGS = {
    "--attribute": ("attributes", "armour=50"),
    "--gear": ("gear", "raid"),
    "--rank": ("ranks", "fireball=3"),
    "--talent": ("talents", "ignite=2"),
}


def scenarios(dummies: list[str], duels: list[str], bosses: list[str]) -> list[dict[str, Any]]:
    found: list[dict[str, Any]] = [{"kind": "dummies", "player": name} for name in dummies]
    for text in duels:
        player, opponent = _sides("--duel", text, "mage:guardian")
        found.append({"kind": "duel", "player": player, "opponent": opponent})
    for text in bosses:
        party, boss = _sides("--boss", text, "guardian,mage:ash_tyrant")
        found.append({"kind": "boss", "party": party.split(","), "boss": boss})
    return found


def _sides(flag: str, text: str, example: str) -> list[str]:
    if len(sides := text.split(":")) != 2:
        raise CommandError(f"{flag} must look like {example}, not {text!r}")
    return sides


def builds(
    level: int | None, opponent_level: int | None, flags: dict[str, list[str] | None]
) -> dict[str, Any]:
    """The part of a plan that the flags for levels, attributes, gear, ranks and talents give."""
    found: dict[str, Any] = {}
    for side, number in (("players", level), ("opponents", opponent_level)):
        if number is not None:
            found[side] = {"level": number}
    for flag, texts in flags.items():
        field, example = _BUILD_FLAGS[flag]
        for text in texts or ():
            head, equals, value = text.partition("=")
            fighter, _, name = head.rpartition(":")
            lacks_value = not value and (equals or flag in ("--attribute", "--rank"))
            if not name or lacks_value or (equals and flag == "--gear"):
                raise CommandError(
                    f"{flag} must look like {example} or mage:{example}, not {text!r}"
                )
            given = _yaml(f"{flag} {head}", value.encode(errors="replace")) if equals else 1
            build = {field: [name] if flag == "--gear" else {name: given}}
            found = _merged(
                found, {"fighters": {fighter: build}} if fighter else {"players": build}
            )
    return found


def _merged(old: Any, new: Any) -> Any:
    if isinstance(old, dict) and isinstance(new, dict):
        return old | {key: _merged(old.get(key), value) for key, value in new.items()}
    return old + new if isinstance(old, list) and isinstance(new, list) else new


def plan(
    file: Path | None,
    fights: list[dict[str, Any]],
    flags: dict[str, int | str | None],
    growth: dict[str, Any],
) -> Plan:
    """A flag that is given replaces what the file says, but for gear, which is added."""
    data = _yaml(str(file), file.read_bytes()) if file else {}
    if not isinstance(data, dict):
        raise CommandError(f"{file} must hold a mapping, with `scenarios` or `rotations`")
    given = {name: v for name, v in {**flags, "scenarios": fights or None}.items() if v is not None}
    return parse_model(Plan, _merged(data, growth) | given)


def with_ranges(plan: Plan, texts: list[str]) -> Plan:
    """Each `--expect` goes to every scenario, in place of its own range for that measure."""
    if not texts:
        return plan
    if not plan.scenarios:
        raise CommandError("--expect needs fights: give --dummies, --duel, --boss or --plan")
    stated: dict[str, Any] = {}
    for text in texts:
        if not (found := _RANGE.fullmatch(text)):
            raise CommandError(f"--expect must look like win_rate=40..60 or dps=20.., not {text!r}")
        name = found["name"]
        if name not in Expect.model_fields:
            known = ", ".join(Expect.model_fields)
            raise CommandError(f"--expect: there is no measure {name!r}; choose from {known}")
        if name in stated:
            raise CommandError(f"--expect: {name} is given twice")
        stated[name] = {end: float(found[end]) for end in ("min", "max") if found[end]}
    data = plan.model_dump(mode="json", exclude_unset=True, by_alias=True)
    for scenario in data["scenarios"]:
        scenario["expect"] = scenario.get("expect", {}) | stated
    return parse_model(Plan, data)


def live(place: str | None, data: Path) -> tuple[str, Pack]:
    """A name for the report, and the pack."""
    if place is None:
        return "the default pack", load_pack(default_pack_dir())
    if place.startswith(("http://", "https://")):
        with connect(place, data) as api:
            found = api.live()
        return f"version {found['version']}", parse_pack(found["pack"])
    return place, read_pack(Path(place), warns=True)


def draft(live: Pack, folder: Path | None, edits: list[str] | None) -> Pack | None:
    pack = read_pack(folder, warns=True) if folder else None
    if not edits:
        return pack
    pack = pack or live
    data = pack.model_dump(mode="json", exclude={"levels"})
    for section in INHERITING:
        source = section_source(pack, section)
        if templates := {id: own for id, own in source.items() if is_abstract(own)}:
            data[section] = templates | data.get(section, {})
    for edit in edits:
        _set(data, edit)
    return parse_pack(data | {"levels": pack.levels})  # Those keep the levels open.


def with_levels(job: Job, place: str | None, data: Path) -> Job:
    """A folder's levels are open already. Those of a `place` that is a URL are downloaded."""
    found = (fetch_from(entry.digest, place or "", data) for entry in job.level_entries)
    return replace(job, levels=tuple(found))


def _set(data: Any, edit: str) -> None:
    path, equals, text = edit.partition("=")
    if not equals:
        raise CommandError(f"--set must look like skills.bash.cost_mana=8, not {edit!r}")
    keys = path.split(".")
    for depth, key in enumerate(keys, 1):
        names = list(data) if isinstance(data, dict) else []
        if isinstance(data, list):
            names = [str(index) for index in range(len(data))]
        if key not in names and (depth < len(keys) or not isinstance(data, dict)):
            missing = ".".join(keys[:depth])
            raise CommandError(f"--set: the pack has no {missing}{suggest(key, names)}")
        place = int(key) if isinstance(data, list) else key
        if depth == len(keys):
            data[place] = _yaml(f"--set {path}", text.encode(errors="replace"))
        data = data[place]


def _yaml(name: str, text: bytes) -> Any:
    reader = Reader()
    try:
        documents = reader.read(name, text)
    except UnreadableError as error:
        raise CommandError(f"{name}:{error.line}: {error}") from None
    for twice in reader.duplicates:
        raise CommandError(f"{name}:{twice.second.line}: {twice.path[-1]!r} is given twice")
    if len(documents) != 1:
        raise CommandError(f"{name} must hold one value, and holds {len(documents)}")
    return documents[0].plain()
