"""How long `affray check` takes on a large pack, written as YAML and as a workbook."""

import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path
from statistics import median
from typing import Any

import yaml

from affray_cli.content.tables import table_of
from affray_cli.content.workbook import workbook
from affray_combat.content.loader import load_pack
from bench import big_pack
from bench.chaos.builds import Build, other_build
from bench.findings import Figure, Findings, Options
from bench.processes import BenchError

_THIS: Build = (sys.executable, "-m", "affray_cli")
_OTHER, _YAML, _WORKBOOK = "the other build, YAML", "YAML", "a workbook"
_FEW, _TENFOLD = "a workbook of 40 rows", "a workbook of ten times the rows"
_TIMEOUT_S = 600


def run(options: Options, findings: Findings) -> None:
    with ExitStack() as stack:
        scratch = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="affray-check-")))
        skills = max(round(big_pack.SKILLS * options.scale), 10)
        archetypes = max(round(big_pack.ARCHETYPES * options.scale), 10)
        content = big_pack.content(skills, archetypes)
        as_yaml = _write_yaml(scratch / "yaml", content)
        as_workbook = _write_workbook(scratch / "workbook", content)
        if load_pack(as_workbook).to_json() != load_pack(as_yaml).to_json():
            findings.problems.append("check: the pack came back changed from its workbook")
        turns = {
            _YAML: (_THIS, as_yaml),
            _WORKBOOK: (_THIS, as_workbook),
            _FEW: (_THIS, _write_workbook(scratch / "few", big_pack.content(10, 10))),
            _TENFOLD: (
                _THIS,
                _write_workbook(scratch / "many", big_pack.content(skills * 10, archetypes * 10)),
            ),
        }
        if options.against:
            turns[_OTHER] = stack.enter_context(other_build(options.against)), as_yaml
        rounds = [
            {name: _time_check(build, folder) for name, (build, folder) in turns.items()}
            for _ in range(options.rounds)
        ]
    seconds = {name: median(each[name] for each in rounds) for name in turns}
    findings.add(*(Figure(f"check: {name}, s", value) for name, value in seconds.items()))
    for name in (_YAML, _WORKBOOK) if options.against else ():
        ratio = seconds[name] / seconds[_OTHER]
        findings.add(Figure(f"check: {name}, times the other build", ratio, 0.2))
    growth = (seconds[_TENFOLD] - seconds[_FEW]) / (seconds[_WORKBOOK] - seconds[_FEW])
    findings.add(Figure("check: ten times the rows, times the time, less the start", growth, 12))


def _write_yaml(folder: Path, content: dict[str, Any]) -> Path:
    folder.mkdir()
    for section, value in content.items():
        text = yaml.dump({section: value}, Dumper=yaml.CSafeDumper, sort_keys=False)
        (folder / f"{section}.yaml").write_text(text, encoding="utf-8")
    return folder


def _write_workbook(folder: Path, content: dict[str, Any]) -> Path:
    """A pack whose every entry is in a workbook, as `affray content export` writes one."""
    _write_yaml(folder, {"defaults": content["defaults"], "sheets": ["game.xlsx"]})
    tables = [table_of(name, entries) for name, entries in content.items() if name != "defaults"]
    (folder / "game.xlsx").write_bytes(workbook(tables, []))
    return folder


def _time_check(build: Build, folder: Path) -> float:
    began = time.perf_counter()
    command = [*build, "check", str(folder)]
    done = subprocess.run(command, capture_output=True, text=True, timeout=_TIMEOUT_S)
    if done.returncode:
        raise BenchError(f"`affray check` failed:\n{done.stderr[-2000:]}")
    return time.perf_counter() - began
