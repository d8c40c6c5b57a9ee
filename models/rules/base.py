"""What a rule and an objective have to state."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

import numpy as np

from ..lexicon import Array, Lexicon
from ..slots import Cell, Slot

if TYPE_CHECKING:
    from ortools.sat.python.cp_model import LinearExprT

    from ..cpsat.by_slot import BySlot
    from ..cpsat.formulate import Encoding
    from ..problem.problem import Problem

Value: TypeAlias = int | Fraction | float
# `(test, *arguments)` keeps a slot's words for which `test(words, spelling, *arguments)` is true.
# Slots with equal filters share the work, so the arguments are hashable.
Filter: TypeAlias = tuple[Any, ...]


class Assignments(NamedTuple):
    """Ways to fill the slots: `rows[assignment, slot]` is a word's number."""

    lexicon: Lexicon
    rows: Array

    def words(self, slots: Iterable[Slot]) -> Array:
        """Indexed by slot, then by assignment."""
        return np.array([self.rows[:, slot.number] for slot in slots])

    def letters(self, cells: Iterable[Cell]) -> Array:
        """Indexed by cell, then by assignment."""
        return np.array([self.lexicon.letter(self.rows[:, c.slot.number], c) for c in cells])

    def lengths(self, slots: Iterable[Slot]) -> Array:
        """Indexed by slot, then by assignment. An empty slot's is 0."""
        return self.lexicon.lengths.take(self.words(slots))


class Rule(ABC):
    """A constraint, as a frozen dataclass. Only `holds` and `post` are required."""

    @abstractmethod
    def holds(self, assignments: Assignments) -> Array:
        """Whether each assignment obeys the rule. Every engine's solutions are checked by this."""

    @abstractmethod
    def post(self, encoding: "BySlot") -> None:
        """Add the rule to `encoding.cp`. The words have to determine any new variable."""

    def on_squares(self, problem: "Problem") -> "Rule":
        """The rule once crossings are known, for rules that count a shared letter once."""
        return self

    def filters(self, problem: "Problem") -> Iterator[tuple[Slot, Filter]]:
        """What the rule asks of single slots, whatever the others hold."""
        yield from ()

    def contradictions(self, problem: "Problem") -> Iterator[str]:
        """Clauses that say why the rule cannot hold, where that needs no search."""
        yield from ()


class FilterRule(Rule):
    """A rule that its filters state in full, so that every engine supports it."""

    def post(self, encoding: "BySlot") -> None:
        """The slots' domains hold only words that obey the rule."""


class Objective(ABC):
    """An integer score to maximise, and the value that it stands for."""

    @abstractmethod
    def score(self, assignments: Assignments) -> Array:
        """The score of each assignment."""

    @abstractmethod
    def expression(self, encoding: "Encoding") -> "LinearExprT":
        """The score as a linear expression of CP-SAT."""

    def bound(self, problem: "Problem") -> int | None:
        """An upper bound on the score that needs no search."""
        return None

    def value(self, score: int) -> Value:
        return score


@dataclass(frozen=True)
class OnCells:
    cells: frozenset[Cell]


@dataclass(frozen=True)
class OnSlots:
    slots: frozenset[Slot]


def every(conditions: Array | list[Array]) -> Array:
    """Whether all conditions hold, for each assignment."""
    return np.asarray(np.all(conditions, axis=0))


def count_distinct(values: Array, absent: int) -> Array:
    """How many different values each column has, other than `absent`."""
    different = 1 + np.count_nonzero(np.diff(np.sort(values, axis=0), axis=0), axis=0)
    return np.asarray(different - (values == absent).any(axis=0))
