"""What each constraint and objective means, in plain NumPy that shares nothing with the engines.

Every solution that an engine finds is checked against these definitions.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import combinations, pairwise
from typing import NamedTuple, TypeAlias

import numpy as np

from lexact.models.lexicon import Array, Lexicon
from lexact.models.slots import Cell, Slot


class Batch(NamedTuple):
    """Assignments of words to slots: `rows[assignment, slot]` is a word's number."""

    lexicon: Lexicon
    rows: Array

    def words(self, slots: Iterable[Slot]) -> Array:
        """Indexed by slot, then by assignment."""
        return np.array([self.rows[:, slot.number] for slot in slots])

    def letters(self, cells: Iterable[Cell]) -> Array:
        """Indexed by cell, then by assignment."""
        return np.array([self.lexicon.letter(self.rows[:, s.number], at) for s, at in cells])


class Rule(ABC):
    """A constraint."""

    @abstractmethod
    def holds(self, batch: Batch) -> Array:
        """Whether each assignment obeys the rule."""


@dataclass(frozen=True)
class OnCells:
    cells: frozenset[Cell]


@dataclass(frozen=True)
class OnSlots:
    slots: frozenset[Slot]


@dataclass(frozen=True)
class SameLetter(OnCells, Rule):
    """At a `crossing` the cells are one square of the puzzle, and otherwise they only agree."""

    crossing: bool

    def holds(self, batch: Batch) -> Array:
        letters = batch.letters(self.cells)
        return _all(letters == letters[0])


@dataclass(frozen=True)
class DistinctLetters(OnCells, Rule):
    def holds(self, batch: Batch) -> Array:
        return np.asarray(_distinct(batch.letters(self.cells)) == len(self.cells))


@dataclass(frozen=True)
class DistinctWords(OnSlots, Rule):
    def holds(self, batch: Batch) -> Array:
        return _all([a != b for a, b in combinations(batch.words(self.slots), 2)])


@dataclass(frozen=True)
class LetterFilter(OnCells, Rule):
    """Every cell holds one of the letters, or none does if they are `banned`."""

    letters: frozenset[str]
    banned: bool

    def holds(self, batch: Batch) -> Array:
        codes = batch.lexicon.codes(self.letters)
        return _all(np.isin(batch.letters(self.cells), codes, invert=self.banned))


@dataclass(frozen=True)
class WordFilter(OnSlots, Rule):
    """Every slot holds one of the words, or none does if they are `banned`."""

    words: frozenset[int]
    banned: bool

    def holds(self, batch: Batch) -> Array:
        return _all(np.isin(batch.words(self.slots), list(self.words), invert=self.banned))


@dataclass(frozen=True)
class RequiredLetter(OnCells, Rule):
    letter: str

    def holds(self, batch: Batch) -> Array:
        return ~_all(batch.letters(self.cells) != batch.lexicon.codes([self.letter]))


@dataclass(frozen=True)
class RequiredWord(OnSlots, Rule):
    word: int

    def holds(self, batch: Batch) -> Array:
        return ~_all(batch.words(self.slots) != self.word)


@dataclass(frozen=True)
class Order(Rule):
    """No group's words come before those of the last group, if the cells of `when` match.

    With `interchangeable`, the user holds that the order only picks one of several equal solutions.
    """

    groups: tuple[tuple[Slot, ...], ...]
    when: tuple[tuple[Cell, str], ...] = ()
    interchangeable: bool = False

    def holds(self, batch: Batch) -> Array:
        ordered = np.ones(len(batch.rows), bool)
        for earlier, later in pairwise(map(batch.words, self.groups)):
            deciding = (earlier != later).argmax(axis=0), np.arange(len(batch.rows))
            ordered &= earlier[deciding] <= later[deciding]
        matches = [batch.letters([cell])[0] == batch.lexicon.codes([c]) for cell, c in self.when]
        return np.where(_all(matches), ordered, True)


@dataclass(frozen=True)
class MostLetters(OnCells):
    def score(self, batch: Batch) -> Array:
        return _distinct(batch.letters(self.cells))

    def value(self, score: int) -> int:
        return score


@dataclass(frozen=True)
class MostWeight(OnSlots):
    """Word `w` weighs `weights[w] / scale`."""

    weights: tuple[int, ...]
    scale: int

    @cached_property
    def _table(self) -> Array:
        return np.array(self.weights, np.int64)

    def score(self, batch: Batch) -> Array:
        return np.asarray(self._table.take(batch.words(self.slots)).sum(axis=0))

    def value(self, score: int) -> int | Fraction:
        return score if self.scale == 1 else Fraction(score, self.scale)


Objective: TypeAlias = MostLetters | MostWeight


def _all(conditions: Array | list[Array]) -> Array:
    return np.asarray(np.all(conditions, axis=0))


def _distinct(values: Array) -> Array:
    """How many different values each column has."""
    return np.asarray(1 + np.count_nonzero(np.diff(np.sort(values, axis=0), axis=0), axis=0))
