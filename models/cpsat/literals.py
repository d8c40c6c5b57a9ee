"""Small building blocks of the encodings."""

from collections.abc import Iterable
from itertools import chain
from typing import TypeAlias

from ortools.sat.python.cp_model import CpModel, Domain, IntVar, LinearExpr, LinearExprT

from ..lexicon import Array

Choice: TypeAlias = dict[int, IntVar]  # A Boolean for each word or letter.


def any_of(cp: CpModel, literals: list[IntVar]) -> IntVar:
    some = cp.new_bool_var("")
    cp.add_bool_or(chain(literals, [~some]))
    cp.add_bool_and([~literal for literal in literals]).only_enforce_if(~some)
    return some


def booleans(cp: CpModel, values: Iterable[int]) -> Choice:
    return {value: cp.new_bool_var("") for value in values}


def integer_of(cp: CpModel, choice: Choice) -> IntVar:
    integer = cp.new_int_var_from_domain(Domain.from_values(list(choice)), "")
    for value, chosen in choice.items():
        equivalent(cp, chosen, integer, value)
    return integer


def equivalent(cp: CpModel, equal: IntVar, variable: IntVar, other: IntVar | int) -> IntVar:
    cp.add(variable == other).only_enforce_if(equal)
    cp.add(variable != other).only_enforce_if(~equal)
    return equal


def excess(cp: CpModel, used: LinearExprT, held: int, most: int) -> LinearExprT:
    """By how much `used` exceeds `held`, which may be `most` at most."""
    if not most:
        cp.add(used <= held)
        return 0
    over = cp.new_int_var(0, most, "")
    cp.add_max_equality(over, [used - held, 0])
    return over


def total(weights: Array, words: Choice) -> LinearExprT:
    return LinearExpr.weighted_sum(list(words.values()), weights[list(words)].tolist())
