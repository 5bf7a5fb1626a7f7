"""For tests of what writes a pack's files."""

import copy
import json
from contextlib import suppress

from typer.testing import CliRunner

from affray_cli.content.folder import plan_files, read_files, write_files
from affray_cli.main import app
from affray_combat.content.loader import load_pack
from affray_combat.content.parse import PackError, parse_pack
from affray_services.pack_diff import outline, plain

BASE = "defaults: {zone: z, archetype: a}\nzones: {z: {width: 4, depth: 4}}\narchetypes: {a: {}}\n"
GONE = object()


def source_in(folder):
    return plain(outline(load_pack(folder)))


def exactly(data):
    """Text that differs if the data does, even where Python takes true for 1."""
    return json.dumps(data, sort_keys=True)


def export(folder, out, *flags, status=0):
    done = CliRunner().invoke(app, ["content", "export", str(folder), str(out), *flags])
    assert done.exit_code == status, (done.output, done.exception)
    return done.output + str(done.exception or "")


def tuned(source, edits):
    """A pack with these dotted paths set. A path that ends in + inserts before that item."""
    source = copy.deepcopy(source)
    for dotted, value in edits.items():
        holder, (*way, last) = source, dotted.removesuffix("+").split(".")
        for key in way:
            holder = holder[int(key)] if isinstance(holder, list) else holder.setdefault(key, {})
        key = int(last) if isinstance(holder, list) else last
        if value is GONE:
            del holder[key]
        elif dotted.endswith("+"):
            holder.insert(key, value)
        else:
            holder[key] = value
    return parse_pack(source)


def pull(folder, pack):
    """Returns the plan. `pack` may be edits, as `tuned` takes them."""
    pack = tuned(source_in(folder), pack) if isinstance(pack, dict) else pack
    old = read_files(folder)
    plan = plan_files(folder, old, pack)
    write_files(old, plan.files)
    assert exactly(source_in(folder)) == exactly(plan.source)
    assert bool(plan.by_hand) == (exactly(plan.source) != exactly(plain(outline(pack))))
    return plan


def mutate(data, chance):
    """Change, drop, repeat or move one thing somewhere."""
    edited = [name for name in data if data[name] and name not in ("format", "levels")]
    parent, key = data, chance.choice(edited)
    while isinstance(parent[key], dict | list) and parent[key] and chance.random() < 0.85:
        parent = parent[key]
        key = chance.choice(list(parent) if isinstance(parent, dict) else range(len(parent)))
    value = copy.deepcopy(parent[key])
    if isinstance(value, bool):
        parent[key] = not value
    elif isinstance(value, int | float) and chance.random() < 0.8:
        parent[key] = value + 1
    elif isinstance(value, str):
        odd = ["", "a: b #c", "two\nlines\n", " no", "1e3", "\u2028'\"", "=1;2"]
        parent[key] = chance.choice(odd)
    elif chance.random() < 0.4:
        del parent[key]
    elif isinstance(parent, list):
        if chance.random() < 0.3:
            del parent[key]
        parent.insert(chance.randrange(len(parent) + 1), value)
    else:
        parent[f"{key}_2"] = value


def mutated(pack, chance, times):
    """With those of so many random edits that leave it valid."""
    for _ in range(times):
        data = plain(outline(pack))
        mutate(data, chance)
        with suppress(PackError):
            pack = parse_pack(data)
    return pack
