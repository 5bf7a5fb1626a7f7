"""Where in a pack's files something was written."""

from dataclasses import dataclass

from affray_combat.content.parse import describe
from affray_combat.content.problems import Path, Problem


@dataclass(frozen=True)
class Location:
    """`line` counts from 1, and is 0 for a whole file or folder. In a workbook it is the row."""

    file: str
    line: int = 0
    sheet: str = ""
    cell: str = ""

    def __str__(self) -> str:
        if self.sheet:
            within = f", cell {self.cell}" if self.cell else f", row {self.line}"
            return f"{self.file}, sheet {self.sheet}{within if self.line else ''}"
        place = f"{self.file}:{self.line}" if self.line else self.file
        return f"{place}, cell {self.cell}" if self.cell else place

    def problem(self, path: Path, message: str) -> "FileProblem":
        return FileProblem(path, message, self.file, self.line, self.sheet, self.cell)


@dataclass(frozen=True)
class FileProblem(Problem):
    """A problem and its `Location`."""

    file: str
    line: int = 0
    sheet: str = ""
    cell: str = ""

    @property
    def place(self) -> str:
        return str(Location(self.file, self.line, self.sheet, self.cell))

    @property
    def as_warning(self) -> str:
        return f"{self.place}: warning: {describe(self)}"

    def __str__(self) -> str:
        return f"{self.place}: {describe(self)}"
