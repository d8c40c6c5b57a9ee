"""Rules about the letters in cells."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import combinations
from typing import TYPE_CHECKING

import numpy as np

from lexact.support.errors import InputError

from ..lexicon import Array, Lexicon
from ..slots import Slot, length_to_reach
from .base import Assignments, Filter, FilterRule, OnCells, Rule, count_distinct, every
from .lengths import SameLetterIfFilled

if TYPE_CHECKING:
    from ..cpsat.by_slot import BySlot
    from ..problem.problem import Problem


@dataclass(frozen=True)
class SameLetter(OnCells, Rule):
    """At a `crossing` the cells are one square of the puzzle, and otherwise they only agree."""

    crossing: bool

    def holds(self, assignments: Assignments) -> Array:
        letters = assignments.letters(self.cells)
        return every(letters == letters[0])

    def post(self, encoding: "BySlot") -> None:
        """The cells share one variable."""

    def filters(self, problem: "Problem") -> Iterator[tuple[Slot, Filter]]:
        for slot, positions in problem.positions(self.cells).items():
            yield from ((slot, (_equal, positions[0], i)) for i in positions[1:])


class CountingRule(OnCells, Rule):
    """A rule that counts letters, and so counts a square that two words share only once."""

    def on_squares(self, problem: "Problem") -> Rule:
        from_start = {slot for slot, position in self.cells if position >= 0}
        if any(rule.crossing for rule in problem.each(SameLetterIfFilled)) or any(
            position < 0 and slot in from_start for slot, position in self.cells
        ):
            raise InputError(
                "Letters cannot be counted where a square's place depends on a word's length. Use "
                "same_letter() for cross(), name cells from one end, or fix the slots' lengths."
            )
        return replace(self, cells=frozenset(problem.square[cell] for cell in self.cells))


@dataclass(frozen=True)
class DistinctLetters(CountingRule):
    def holds(self, assignments: Assignments) -> Array:
        letters, absent = assignments.letters(self.cells), assignments.lexicon.no_letter
        return np.asarray(count_distinct(letters, absent) == (letters != absent).sum(axis=0))

    def post(self, encoding: "BySlot") -> None:
        for letter in range(encoding.problem.lexicon.no_letter):
            encoding.cp.add_at_most_one(encoding.holding_letter(letter, self.cells))

    def filters(self, problem: "Problem") -> Iterator[tuple[Slot, Filter]]:
        for slot, positions in problem.positions(self.cells).items():
            absent = problem.lexicon.no_letter if slot.shorter else None
            variables = {problem.variable[slot[i]]: i for i in positions}
            yield slot, (_unequal, tuple(variables.values()), absent)

    def contradictions(self, problem: "Problem") -> Iterator[str]:
        if len(problem.variables(self.cells)) < len(self.cells):
            yield "some cells have to hold the same letter, but no letter may occur twice"
        needed = sum(min(slot.lengths) >= length_to_reach(at) for slot, at in self.cells)
        if (held := len(problem.possible_letters(self.cells))) < needed:
            yield f"that takes {needed} different letters, and the words offer {held}"


@dataclass(frozen=True)
class Tiles(CountingRule):
    """Each letter in the cells takes its tile or a blank. If `exactly`, none is left over."""

    tiles: tuple[str, ...]
    blanks: int
    exactly: bool

    def holds(self, assignments: Assignments) -> Array:
        lexicon, letters = assignments.lexicon, assignments.letters(self.cells)
        bag = Counter(lexicon.codes(self.tiles)).items()
        tiled = sum(np.count_nonzero(letters == c, axis=0).clip(max=held) for c, held in bag)
        filled = np.count_nonzero(letters != lexicon.no_letter, axis=0)
        all_used = filled == len(self.tiles) + self.blanks
        return np.asarray((filled - tiled <= self.blanks) & (all_used | (not self.exactly)))

    def post(self, encoding: "BySlot") -> None:
        from ..cpsat.literals import excess

        lexicon, cp, blanks = encoding.problem.lexicon, encoding.cp, []
        bag = Counter(lexicon.codes(self.tiles))
        for letter in sorted({*bag, *range(lexicon.no_letter)}):
            used = sum(encoding.holding_letter(letter, self.cells))
            blanks.append(excess(cp, used, bag[letter], self.blanks))
            if self.exactly:
                cp.add(used == bag[letter] + blanks[-1])
        cp.add(sum(blanks) == self.blanks if self.exactly else sum(blanks) <= self.blanks)

    def filters(self, problem: "Problem") -> Iterator[tuple[Slot, Filter]]:
        bag = tuple(Counter(problem.lexicon.codes(self.tiles)).items())
        for slot in problem.slots:
            cells = (cell for cell in problem.cells_of(slot) if problem.square[cell] in self.cells)
            positions = tuple({problem.square[cell]: cell.position for cell in cells}.values())
            if positions:
                yield slot, (_within, positions, bag, self.blanks, problem.lexicon.no_letter)

    def contradictions(self, problem: "Problem") -> Iterator[str]:
        possible = problem.possible_letters(self.cells) if self.exactly else None
        for tile, code in zip(self.tiles, problem.lexicon.codes(self.tiles), strict=True):
            if possible is not None and code not in possible:
                yield f"no word that can be made of the letters has {tile}"


@dataclass(frozen=True)
class LetterFilter(OnCells, FilterRule):
    """The cells hold only these letters, or none of them if they are `banned`."""

    letters: frozenset[str]
    banned: bool

    def holds(self, assignments: Assignments) -> Array:
        codes = self._codes(assignments.lexicon)
        return every(np.isin(assignments.letters(self.cells), codes, invert=self.banned))

    def filters(self, problem: "Problem") -> Iterator[tuple[Slot, Filter]]:
        codes = self._codes(problem.lexicon)
        for slot, positions in problem.positions(self.cells).items():
            yield from ((slot, (_among, i, codes, self.banned)) for i in positions)

    def _codes(self, lexicon: Lexicon) -> tuple[int, ...]:
        return *lexicon.codes(self.letters), *([] if self.banned else [lexicon.no_letter])


@dataclass(frozen=True)
class RequiredLetter(OnCells, Rule):
    letter: str

    def holds(self, assignments: Assignments) -> Array:
        return ~every(assignments.letters(self.cells) != assignments.lexicon.codes([self.letter]))

    def post(self, encoding: "BySlot") -> None:
        [code] = encoding.problem.lexicon.codes([self.letter])
        encoding.cp.add_bool_or(encoding.holding_letter(code, self.cells))

    def contradictions(self, problem: "Problem") -> Iterator[str]:
        if problem.possible_letters(self.cells).isdisjoint(problem.lexicon.codes([self.letter])):
            yield f"the letter {self.letter} is required, but no word that fits has it"


def _equal(words: Array, spelling: Array, i: int, j: int) -> Array:
    return np.asarray(spelling[i] == spelling[j])


def _unequal(
    words: Array, spelling: Array, positions: tuple[int, ...], absent: int | None
) -> Array:
    passes = np.ones(len(words), bool)
    for i, j in combinations(positions, 2):
        differ = spelling[i] != spelling[j]
        passes &= differ if absent is None else differ | (spelling[i] == absent)
    return passes


def _within(
    words: Array,
    spelling: Array,
    positions: tuple[int, ...],
    bag: tuple[tuple[int, int], ...],
    blanks: int,
    absent: int,
) -> Array:
    letters = spelling[list(positions)]
    tiled = sum(np.minimum((letters == letter).sum(axis=0), most) for letter, most in bag)
    return np.asarray(tiled + blanks >= (letters != absent).sum(axis=0))


def _among(words: Array, spelling: Array, i: int, codes: tuple[int, ...], banned: bool) -> Array:
    return np.isin(spelling[i], codes, invert=banned)
