"""`affray replay`."""

from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from affray_cli.content.command import DataDir, Url
from affray_cli.content.local import LOCAL_URL
from affray_cli.errors import CommandError
from affray_cli.plugins import Plugins, load_named


def replay(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A recording or a given-up world.")],
    content: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Run its inputs under this pack.")
    ] = None,
    version: Annotated[
        int | None,
        typer.Option(min=1, metavar="N", help="Or under this version from the admin API."),
    ] = None,
    characters: Annotated[
        bool, typer.Option("--characters", help="List the characters in it.")
    ] = False,
    character: Annotated[
        str | None, typer.Option(metavar="SUB", help="List this character's requests.")
    ] = None,
    seq: Annotated[
        int | None, typer.Option(metavar="N", help="Explain this request of the character's.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
    plugins: Plugins = None,
    url: Url = LOCAL_URL,
    data: DataDir = Path(".affray"),
) -> None:
    """Run a recording again: check its hashes, try other content, or ask why a request missed.

    --version needs AFFRAY_ADMIN_TOKEN, or on loopback the token that `affray dev` keeps in --data.
    """
    if content is not None and version is not None:
        raise CommandError("Give --content or --version, not both.")
    if seq is not None and character is None:
        raise CommandError("--seq needs --character; --characters lists them.")

    import msgspec

    from affray_cli.content.levels import fetch_from
    from affray_cli.packs import read_pack
    from affray_cli.replay import text
    from affray_cli.replay.versions import fetch_version
    from affray_services.replay.file import RecordingError, read
    from affray_services.replay.report import make_report
    from affray_services.store.placement import base_zone
    from affray_services.zone import given_up

    load_named(plugins)
    try:
        pack = None if content is None else read_pack(content)
        fetch = partial(fetch_from, url=url, data=data)
        recording = given_up.read(file, fetch) if given_up.is_given_up(file) else read(file)
        if version is not None:
            pack = fetch_version(version, url, data)
            if entry := pack.level_of(base_zone(recording.header.zone)):
                recording = replace(recording, levels=(*recording.levels, fetch(entry.digest)))
        report = make_report(recording, pack, character, seq)
    except RecordingError as error:
        raise CommandError(text.plain(str(error))) from None
    if as_json:
        typer.echo(msgspec.json.encode(report))
    else:
        for line in text.lines(report, characters=characters):
            print(text.plain(line))
    if report.mismatch:
        raise typer.Exit(1)
