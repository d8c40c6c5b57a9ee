"""The CP-SAT model and variables that a user writes constraints with."""

import math
from collections import defaultdict
from dataclasses import dataclass, field
from fractions import Fraction
from typing import TYPE_CHECKING, Any, TypeVar

import numpy as np
from ortools.sat.python.cp_model import CpModel, IntVar, LinearExpr

from lexact.support.errors import InputError

from ..arguments import EXACT
from ..lexicon import Array
from ..rules.base import Assignments, Objective
from ..slots import Cell, Slot

if TYPE_CHECKING:
    from .formulate import Encoding

Key = TypeVar("Key")
MAX_SUM = 2**62  # CP-SAT adds up an objective exactly below this.
TOO_MANY_DIGITS = (
    "The objective has too many digits to add up exactly. "
    "Round its numbers, as in round(x, 9), or narrow its variables."
)


@dataclass(frozen=True)
class OwnObjective(Objective):
    """A user's objective as a sum of integers to maximise, which CP-SAT does not round."""

    coefficients: dict[int, int]  # By the index of the variable.
    unit: Fraction  # Negative if the user minimises.
    offset: Fraction
    first_column: int  # Where a solution's row has the values of the user's variables.

    def score(self, assignments: Assignments) -> Array:
        values = assignments.rows[:, self.first_column :][:, list(self.coefficients)]
        return values @ np.array(list(self.coefficients.values()), np.int64)

    def expression(self, encoding: "Encoding") -> LinearExpr:
        variables = list(map(encoding.cp.get_int_var_from_proto_index, self.coefficients))
        return LinearExpr.weighted_sum(variables, list(self.coefficients.values()))

    def value(self, score: int) -> int | float:
        exact = score * self.unit + self.offset
        return int(exact) if exact.denominator == 1 else float(exact)


@dataclass
class Variables:
    """`cp` holds only what the user added. A search copies it and adds the declared rules."""

    cp: CpModel = field(default_factory=CpModel)
    words: dict[Slot, IntVar] = field(default_factory=dict)
    letters: dict[Cell, IntVar] = field(default_factory=dict)
    used_words: dict[int, IntVar] = field(default_factory=dict)
    used_letters: dict[int, IntVar] = field(default_factory=dict)

    def get(self, made: dict[Key, IntVar], key: Key, values: int) -> IntVar:
        """The variable for `key`, which is made on first use."""
        if key not in made:
            made[key] = self.cp.new_int_var(0, values - 1, str(key))
        return made[key]

    @property
    def count(self) -> int:
        return len(self.cp.proto.variables)

    @property
    def follow_from_words(self) -> bool:
        """Whether the user has made no variables beyond those that the words determine."""
        places = len(self.words) + len(self.letters)
        return self.count == places + len(self.used_words) + len(self.used_letters)

    def objective(self, slots: int) -> OwnObjective:
        """The objective of `cp`, in which a float stands for the decimal that it prints as."""
        proto = self.cp.clone().proto  # Reading an absent field may create it.
        stated: Any = proto.floating_point_objective
        if len(stated.vars) or stated.offset:
            factor, sign = Fraction(1), 1 if stated.maximize else -1
        else:
            stated = proto.objective  # CP-SAT minimises this sum, and reports it times the factor.
            factor, sign = _exact(stated.scaling_factor or 1), -1
        terms: dict[int, Fraction] = defaultdict(Fraction)
        for index, coefficient in zip(stated.vars, stated.coeffs, strict=True):
            terms[index] += _exact(coefficient)
        scale = sign * math.lcm(*(c.denominator for c in terms.values()))
        whole = {index: int(c * scale) for index, c in terms.items()}
        largest = (max(1, *map(abs, proto.variables[index].domain)) for index in whole)
        if sum(abs(c) * x for c, x in zip(whole.values(), largest, strict=True)) >= MAX_SUM:
            raise InputError(TOO_MANY_DIGITS)
        return OwnObjective(whole, factor / scale, factor * _exact(stated.offset), slots)


def _exact(number: float) -> Fraction:
    if isinstance(number, float) and not abs(number) < EXACT:  # OR-Tools may have rounded it.
        raise InputError(TOO_MANY_DIGITS)
    return Fraction(str(number))
