"""Slots that are declared interchangeable have to be so, or ordering them would lose solutions."""

from collections.abc import Hashable, Iterable, Mapping, Set
from dataclasses import fields, is_dataclass
from itertools import chain

import numpy as np

from lexact.support.errors import InputError

from ..rules.base import FilterRule, Rule
from ..rules.lengths import EmptyLast
from ..rules.letters import SameLetter
from ..rules.words import Order
from ..slots import Cell, Slot
from .problem import Problem


def check_interchangeable(problem: Problem) -> None:
    """Refuse a model whose rules tell interchangeable slots apart."""
    orders = problem.each(Order)
    for order in (order for order in orders if order.interchangeable):
        if any(other is not order and _slots(other) & _slots(order) for other in orders):
            raise InputError("Interchangeable slots can be put in no other order. Drop one rule.")
        first, second, *rest = order.groups
        # One swap and one rotation generate every permutation.
        for moved in ((second, first, *rest), (second, *rest, first)):
            moves = dict(zip(chain(*order.groups), chain(*moved), strict=True))
            if not _is_symmetry(problem, moves):
                raise InputError(
                    "Some interchangeable slots have rules that the others lack. Leave those slots "
                    "out of interchangeable(), or state the rule for all, as require_words() does."
                )


def _slots(order: Order) -> set[Slot]:
    return {*chain(*order.groups), *(cell.slot for cell, _ in order.when)}


def _is_symmetry(problem: Problem, moves: Mapping[Slot, Slot]) -> bool:
    def moved(cell: Cell) -> Cell:
        return Cell(moves.get(cell.slot, cell.slot), cell.position)

    def covered(rule: Rule) -> bool:
        """The domains stand for the filters, and the squares and variables for the ties."""
        if type(rule) is EmptyLast:
            return problem.is_implied_by_order(rule)
        return isinstance(rule, FilterRule) or type(rule) in (SameLetter, Order)

    stated = [*(rule for rule in problem.rules if not covered(rule)), problem.objective]
    domains = problem.domains
    return (
        all(np.array_equal(domains[a.number], domains[b.number]) for a, b in moves.items())
        and all(
            classes[moved(cell)] == classes[moved(first)]
            for classes in (problem.square, problem.variable)
            for cell, first in classes.items()
            if cell != first
        )
        and _images(stated, moves, problem) == _images(stated, {}, problem)
    )


def _images(stated: Iterable[object], moves: Mapping[Slot, Slot], problem: Problem) -> set[object]:
    """The rules and the objective in a form to compare, with every slot in their fields moved."""

    def image(part: object) -> object:
        if isinstance(part, Cell):
            return problem.square[Cell(moves.get(part.slot, part.slot), part.position)]
        if isinstance(part, Slot):
            return moves.get(part, part)
        if isinstance(part, Set | Mapping):
            return frozenset(map(image, part.items() if isinstance(part, Mapping) else part))
        if isinstance(part, tuple | list):
            return tuple(map(image, part))
        if is_dataclass(part):
            return type(part), *(image(getattr(part, field.name)) for field in fields(part))
        return part if isinstance(part, Hashable) else id(part)

    return set(map(image, stated))
