"""A crossword grid with its entries, and grids that are typed as rows."""

import re
import textwrap
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import groupby
from typing import NamedTuple, TypeAlias

from lexact.support.errors import InputError
from lexact.support.text import counted
from lexact.wordlists import letters, normalise
from lexact.wordlists.letters import has_turkish_i

from ..arguments import BLANKS
from ..model import MAX_SLOTS

Square: TypeAlias = tuple[int, int]  # Its row and column, from 0.
Rows: TypeAlias = Sequence[Sequence[str]]

BLOCKS, BLOCK, OPEN = frozenset("#■█"), "#", "."
ABOUT = ("title", "author", "copyright", "notes")
MAX_CHARACTERS = 20_000
REBUS = re.compile(r"(\[[^][\s#.?_]+\])")


class Entry(NamedTuple):
    """A run of two or more squares. `pattern` has their letters, and `.` for an open one."""

    number: int
    direction: str
    squares: tuple[Square, ...]
    pattern: str

    @property
    def name(self) -> str:
        return f"{self.number} {self.direction}"

    @property
    def is_given(self) -> bool:
        return OPEN not in self.pattern


@dataclass(frozen=True)
class Grid:
    """A square holds `BLOCK`, `OPEN`, or what is given: a letter, or in a rebus any text."""

    rows: Rows
    bars: frozenset[tuple[Square, Square]] = frozenset()  # The upper or left square is first.
    circles: frozenset[Square] = frozenset()
    about: Mapping[str, str] = field(default_factory=dict)  # By the keys in `ABOUT`.
    clues: Mapping[Entry, str] = field(default_factory=dict)  # So a changed entry has none.
    path: str | None = None  # The file that it came from.

    def __getitem__(self, square: Square) -> str:
        return self.rows[square[0]][square[1]]

    @cached_property
    def squares(self) -> list[list[Square]]:
        return [[(r, c) for c in range(len(row))] for r, row in enumerate(self.rows)]

    @cached_property
    def entries(self) -> list[Entry]:
        """Across and then down, with the numbers that a printed grid would have."""
        ways = ("Across", self.squares), ("Down", list(zip(*self.squares, strict=True)))
        runs = [(way, run) for way, lines in ways for line in lines for run in self._runs(line)]
        if not 1 <= len(runs) <= MAX_SLOTS:
            raise InputError(f"The grid has {len(runs):,} entries. Give one with 1 to {MAX_SLOTS}.")
        used = {square for _, run in runs for square in run}
        for r, c in (square for line in self.squares for square in line if square not in used):
            if self[r, c] == OPEN:
                place = f"row {r + 1}, column {c + 1}"
                raise InputError(f"The cell at {place} is in no word. Make it a #.")
        numbers = {start: n for n, start in enumerate(sorted({run[0] for _, run in runs}), 1)}
        return [
            Entry(numbers[run[0]], direction, run, "".join(self[square] for square in run))
            for direction, run in sorted(runs)
        ]

    @cached_property
    def numbers(self) -> dict[Square, int]:
        return {entry.squares[0]: entry.number for entry in self.entries}

    def changed(self, text: Callable[[Square], str]) -> "Grid":
        """With a new text in each square that is no block."""
        rows = [[BLOCK if self[s] == BLOCK else text(s) for s in line] for line in self.squares]
        return replace(self, rows=rows)

    def in_capitals(self) -> "Grid":
        """ß stays, since its capital would make a rebus."""
        turkish = any(has_turkish_i("".join(row)) for row in self.rows)

        def capitals(square: Square) -> str:
            text = self[square].replace("i", "İ") if turkish else self[square]
            return text.upper() if len(text.upper()) == len(text) else text

        return self.changed(capitals)

    def typed(self) -> list[list[str]]:
        """The squares as `read_rows` takes them, with a rebus in brackets."""
        return [[text if _is_plain(text) else f"[{text}]" for text in row] for row in self.rows]

    def _runs(self, line: Sequence[Square]) -> Iterator[tuple[Square, ...]]:
        runs: list[list[Square]] = [[]]
        for square in line:
            if self[square] == BLOCK or (runs[-1] and (runs[-1][-1], square) in self.bars):
                runs.append([])
            if self[square] != BLOCK:
                runs[-1].append(square)
        return (tuple(run) for run in runs if len(run) > 1)


def check_size(characters: int) -> None:
    if characters > MAX_CHARACTERS:
        raise InputError(f"The grid has over {MAX_CHARACTERS:,} characters. Give only the grid.")


def read_rows(text: str) -> Grid:
    """A grid that is typed as rows of `#`, `.` and letters."""
    check_size(len(text))
    text = normalise(f"<{text}>")[1:-1].replace("…", "...")  # Outer tabs are cells.
    lines = [line for line in re.split(r"/? *\r?\n|[/\r]", text) if not line.startswith("```")]
    if len(marks := sorted(BLANKS.intersection(text))) > 1:
        raise InputError(
            f"The grid has both {marks[0]} and {marks[1]}, so one of them may mean a block. "
            "Write # for every block, and . for every open cell."
        )
    if not marks and _has_spaces_for_cells(text):
        raise InputError("The grid seems to have spaces for open cells. Write a dot for each: #...")
    rows = _one_grid([_cells(line) for line in lines], bool(marks))
    for r, row in enumerate(rows, 1):
        if (odd := next((c for c in row if not _is_cell(c)), None)) is not None:
            held = repr(odd[:20]) if odd else "a blank"
            raise InputError(
                f"Row {r} of the grid holds {held}. Use # for a block, . for an open cell, "
                "and letters, with nothing above or below the grid."
            )
        if len(row) != len(rows[0]):
            raise InputError(
                f"Row {r} of the grid has {counted(len(row), 'cell')}, and row 1 has "
                f"{len(rows[0])}. Write every open cell as . and nothing above or below the grid."
            )
    meaning = dict.fromkeys(BLOCKS, BLOCK) | dict.fromkeys(BLANKS, OPEN)
    return Grid([[meaning.get(cell, cell.strip("[]")) for cell in row] for row in rows])


def _has_spaces_for_cells(text: str) -> bool:
    """Whether some spaces neither indent the whole grid nor stand singly between two cells."""
    text = text.replace("/", "\n").replace("\r", "")
    stray = re.search(" $", text, re.M) or re.search("^ |  ", textwrap.dedent(text), re.M)
    return bool(stray) and not re.search("[,;\t]", text)


def _cells(line: str) -> list[str]:
    """Spaces may part the cells, or a spreadsheet's separator."""
    if len(fields := re.split("[,;\t]", line)) > 1:
        return [field.strip(' "') for field in fields]
    if len(fields := line.split()) > 1:
        return fields
    parts = REBUS.split(line.strip())
    return [cell for i, part in enumerate(parts) for cell in ([part] if i % 2 else letters(part))]


def _one_grid(rows: list[list[str]], marks_open_cells: bool) -> list[list[str]]:
    """Blank cells are open ones, unless the grid marks those. Then they can only be its margin."""
    if marks_open_cells:
        used = [c for row in rows for c, cell in enumerate(row) if cell]
        rows = [row[min(used) : max(used) + 1] if any(row) else [] for row in rows]
    else:
        rows = [[cell or OPEN for cell in row] for row in rows]
    parts = [list(part) for has_cells, part in groupby(rows, bool) if has_cells]
    is_double_spaced = len(parts) > 2 and all(len(part) == 1 for part in parts)
    if len(parts) > 1 and not is_double_spaced:
        raise InputError(
            f"There is an empty line after row {len(parts[0])}, so there may be two grids or a "
            "title. Give one grid, with no empty line in it and nothing above or below it."
        )
    return [row for part in parts for row in part]


def _is_plain(text: str) -> bool:
    return text in BLOCKS | BLANKS or (len(letters(text)) == 1 and text[0].isalpha())


def _is_cell(text: str) -> bool:
    return _is_plain(text) or bool(REBUS.fullmatch(text))


def stored_rows(rows: Rows) -> Rows:
    """The squares of a puzzle file, as a `Grid` holds them. A blank one is open."""
    texts = ["".join(text.split()) for row in rows for text in row]
    check_size(sum(max(len(text), 1) for text in texts))
    texts = [OPEN if text in ("", "-", *BLANKS) else text for text in texts]
    for text in texts:
        if not (text.isprintable() and (text in (BLOCK, OPEN) or REBUS.fullmatch(f"[{text}]"))):
            raise ValueError(f"a square holds {text[:20]!r}")
    lowered = iter(normalise("\n".join(texts)).split("\n"))  # Together, to tell Turkish.
    return [[next(lowered) for _ in row] for row in rows]
