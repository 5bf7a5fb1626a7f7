"""A tiny pack with sheets beside it, and what loading it gives."""

import io
import json
import zipfile

import openpyxl
import pytest

from affray_combat.content.loader import load_pack
from affray_combat.content.parse import PackError

BASE = """\
defaults: {zone: yard, archetype: knight}
zones: {yard: {width: 10, depth: 10}}
archetypes: {knight: {}}
"""


class Folder:
    """Messages are given without the folder's own path."""

    def __init__(self, path):
        self.path = path
        self.warnings = []

    def write(self, files, yaml=""):
        (self.path / "base.yaml").write_text(f"{BASE}sheets: {json.dumps(list(files))}\n")
        (self.path / "more.yaml").write_bytes(yaml.encode())
        for name, data in files.items():
            (self.path / name).parent.mkdir(exist_ok=True)
            (self.path / name).write_bytes(data.encode() if isinstance(data, str) else data)

    def load(self, files, yaml=""):
        self.write(files, yaml)
        warnings = []
        pack = load_pack(self.path, warnings=warnings)
        self.warnings = [self._short(each) for each in warnings]
        return pack

    def refusal(self, files, yaml=""):
        self.write(files, yaml)
        with pytest.raises(PackError) as caught:
            load_pack(self.path)
        return self._short(caught.value)

    def _short(self, message):
        return str(message).replace(f"{self.path}/", "")


def workbook(sheets, change=None):
    """`sheets` has rows by name. `change` is given the first sheet before it is saved."""
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    if change:
        change(book.worksheets[0])
    book.save(saved := io.BytesIO())
    return saved.getvalue()


def repacked(data, change, part="xl/worksheets/sheet1.xml"):
    """A workbook with the XML of one part changed."""
    with (
        zipfile.ZipFile(io.BytesIO(data)) as old,
        zipfile.ZipFile(saved := io.BytesIO(), "w") as new,
    ):
        for name in old.namelist():
            text = old.read(name).decode()
            new.writestr(name, change(text) if name == part else text)
    return saved.getvalue()
