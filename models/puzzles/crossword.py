"""Filling a crossword grid."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass, replace
from decimal import Decimal
from typing import Any, Unpack

from lexact.support.display import Table, html_of
from lexact.support.errors import InputError
from lexact.support.status import Status
from lexact.wordlists import WordList, WordSource, letters, load_words, plain_forms, plain_letters

from ..model import WordModel
from ..results import Result, Solution, plain_number, standing
from ..rules.base import Value
from ..search import SearchOptions
from ..slots import Cell
from .grids import OPEN, find_entries, read_grid


@dataclass(frozen=True)
class Fill:
    """A filled grid or none, as rows of text. The other fields are as in `Result`."""

    status: Status
    grid: tuple[str, ...] | None
    entries: dict[str, str]  # The words by their names, such as "17 Across".
    score: Value | None
    bound: Value | None
    engine: str | None
    reason: str | None

    def to_dict(self) -> dict[str, Any]:
        """The keys of `lexact fill --json`, all but `lists`."""
        return asdict(self) | {
            "status": self.status.value,
            "grid": self.grid and list(self.grid),
            "score": plain_number(self.score),
            "bound": plain_number(self.bound),
        }

    def __repr__(self) -> str:
        found = "/".join(self.grid) if self.grid else self.reason or "no fill"
        return f"<Fill, {standing(self.status, self.score, self.bound)}: {found}>"

    def _repr_html_(self) -> str:
        lines = [standing(self.status, self.score, self.bound), *filter(None, [self.reason])]
        return html_of(lines, Table((), [letters(row) for row in self.grid or ()], left=0))


class Crossword:
    """A grid in which every run of two or more cells is a word, and no word occurs twice.

    In `grid`, `#` is a block, `.` an open cell and a letter a given one, and rows end at a line end
    or `/`. An entry that is given in full need not be on the list, and then scores 0. Rules may be
    added to `model`, in terms of `slots`, which has the slot of each entry by its name.

    >>> Crossword("a./..", {"as": 50, "at": 40, "so": 50, "to": 50, "an": 9}).fill(best=True).score
    190
    """

    def __init__(self, grid: str, words: WordSource = "english", *, min_score: float | None = None):
        self.words = load_words(words, scored=True)
        self._rows = read_grid(self.words.normalise(f"<{grid}>")[1:-1])  # Outer tabs are cells.
        self._entries = find_entries(self._rows)
        if min_score is not None:
            self._need_scores("a least score")
        self.model = model = WordModel(self._usable_words(min_score))
        self._cells: dict[tuple[int, int], Cell] = {}
        self.slots = {}
        # Without a word of some entry's length there is no slot for it, and so no model.
        self._unfillable = [e for e in self._entries if len(e.squares) not in model.words.lengths]
        if self._unfillable:
            return
        for name, squares, pattern in self._entries:
            self.slots[name] = slot = model.slot(len(squares))
            model.fix(slot, pattern)
            for square, cell in zip(squares, slot, strict=True):
                if self._cells.setdefault(square, cell) != cell:
                    model.cross(self._cells[square], cell)
        model.distinct_words(self.slots.values())
        model.maximise_weight(self.slots.values())

    def fill(self, *, best: bool = False, **options: Unpack[SearchOptions]) -> Fill:
        """One fill, which favours high scores, or with `best` the one of the highest score.

        Ctrl-C raises `Interrupted`, whose result `read` turns into the best fill so far.
        """
        if best:
            self._need_scores("a best fill")
        if self._unfillable:
            return self.read(Result(Status.INFEASIBLE, None, None, None, None, None))
        return self.read(self.model.solve(optimise=best, **options))

    def read(self, result: Result) -> Fill:
        """A result of `model` as a fill."""
        solution, reason = result.solution, result.reason
        if result.status is Status.INFEASIBLE:
            reason = next(self._faults(), reason)
        entries = {name: solution[slot] for name, slot in self.slots.items()} if solution else {}
        grid = self._grid(solution) if solution else None
        return Fill(result.status, grid, entries, result.value, result.bound, result.engine, reason)

    def _grid(self, solution: Solution) -> tuple[str, ...]:
        filled = {square: solution[cell] for square, cell in self._cells.items()}
        return tuple(
            "".join(filled.get((r, c), given) for c, given in enumerate(row))
            for r, row in enumerate(self._rows)
        )

    def _need_scores(self, purpose: str) -> None:
        if self.words.counts is None:
            raise InputError(
                f"{self.words.name} has no scores, which {purpose} needs. "
                "Use a list with lines like WORD;50."
            )

    def _usable_words(self, min_score: float | None) -> WordList:
        """The words that score enough, and the entries that are given in full."""
        words = self.words
        scores = words.counts or dict.fromkeys(words, Decimal(0))
        least = Decimal("-inf" if min_score is None else str(min_score))
        if least.is_nan():
            raise InputError(f"{min_score} is not a score. Give a number.")
        kept = {word: score for word, score in scores.items() if score >= least}
        given = [entry.pattern for entry in self._entries if OPEN not in entry.pattern]
        listed = {} if "".join(given).isascii() else {plain_forms(word): word for word in words}
        for entry in given:
            word = listed.setdefault(plain_forms(entry), entry)
            kept[word] = scores.get(word, Decimal(0))
        if not kept:
            raise InputError(f"No word of {words.name} scores {min_score} or more. Ask for less.")
        return replace(words, words=tuple(sorted(kept)), counts=kept)

    def _faults(self) -> Iterator[str]:
        """Entries that no word fits, or that are given twice."""
        given: dict[str, str] = {}
        spelt = [tuple(plain_letters(word)) for word in self.model.words]
        for name, squares, pattern in self._unfillable or self._entries:
            wanted = [(i, c) for i, c in enumerate(plain_letters(pattern)) if c != OPEN]
            sized = (word for word in spelt if len(word) == len(squares))
            if not any(all(word[i] == c for i, c in wanted) for word in sized):
                row, column = squares[0]
                yield f"no word fits {name}, '{pattern}', at row {row + 1}, column {column + 1}"
            if OPEN not in pattern and given.setdefault(plain_forms(pattern), name) != name:
                yield f"{given[plain_forms(pattern)]} and {name} are both '{pattern}'"
