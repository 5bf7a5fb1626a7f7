"""The console resolves a draft's inheritance as it is typed, and must agree with the server."""

import json

import pytest

from affray_combat.content.inheritance import resolved, source_of
from affray_combat.content.parse import parse_pack
from affray_combat.content.schema import file_schema
from affray_services.pack_diff import plain
from tests.support import node
from tests.support.beasts import beasts


@pytest.mark.needs("node")
def test_the_overrides_that_the_console_writes_mean_the_same_to_the_server(tmp_path):
    pack = parse_pack(beasts(skills={"nip": {"extends": "bite"}}))
    given = {"schema": file_schema(partial=False), "source": plain(source_of(pack))}
    (tmp_path / "pack.json").write_text(json.dumps(given))
    script = "console/test/editAtRandom.ts"
    cases = json.loads(node.run("node", script, tmp_path / "pack.json", cwd=node.workspace()))
    assert cases
    for case in cases:
        section, id = case["section"], case["id"]
        assert resolved({section: case["entries"]}, section, id) == case["written"], case
