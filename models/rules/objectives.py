"""What a model can optimise."""

from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING

import numpy as np

from ..lexicon import Array
from .base import Assignments, Objective, OnCells, OnSlots, Value, count_distinct

if TYPE_CHECKING:
    from ortools.sat.python.cp_model import LinearExprT

    from ..cpsat.formulate import Encoding
    from ..problem.problem import Problem


@dataclass(frozen=True)
class MostLetters(OnCells, Objective):
    def score(self, assignments: Assignments) -> Array:
        return count_distinct(assignments.letters(self.cells), assignments.lexicon.no_letter)

    def expression(self, encoding: "Encoding") -> "LinearExprT":
        alphabet = range(len(encoding.problem.lexicon.alphabet))
        covered = sum(encoding.has_letter(letter, self.cells) for letter in alphabet)
        encoding.cp.add(covered <= self.bound(encoding.problem))
        return covered

    def bound(self, problem: "Problem") -> int:
        """A cell holds one letter."""
        return min(len(problem.variables(self.cells)), len(problem.lexicon.alphabet))


@dataclass(frozen=True)
class MostWeight(OnSlots, Objective):
    """Word `w` weighs `weights[w] / scale`. With a negative scale, the least weight is best."""

    weights: Array
    scale: int

    def score(self, assignments: Assignments) -> Array:
        return np.asarray(self.weights.take(assignments.words(self.slots)).sum(axis=0))

    def expression(self, encoding: "Encoding") -> "LinearExprT":
        return encoding.total(self.weights, self.slots)

    def bound(self, problem: "Problem") -> int:
        """Each slot holds at best its heaviest word."""
        return sum(int(self.weights[problem.domains[slot.number]].max()) for slot in self.slots)

    def value(self, score: int) -> Value:
        return score * self.scale if abs(self.scale) == 1 else Fraction(score, self.scale)


@dataclass(frozen=True)
class FewestWords(MostWeight):
    """Every word weighs one, and the least weight is best."""
