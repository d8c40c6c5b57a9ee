"""Slots that are declared interchangeable have to be so, or ordering them would lose solutions."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import chain

import numpy as np

from lexact.models.plan import Plan
from lexact.models.rules import (
    LetterFilter,
    OnCells,
    OnSlots,
    Order,
    SameLetter,
    WordFilter,
)
from lexact.models.slots import Cell, Slot
from lexact.support.errors import InputError


def check_interchangeable(plan: Plan) -> None:
    """Refuse a model whose rules tell interchangeable slots apart."""
    orders = plan.each(Order)
    for order in (order for order in orders if order.interchangeable):
        if any(other is not order and _slots(other) & _slots(order) for other in orders):
            raise InputError("Interchangeable slots can be put in no other order. Drop one rule.")
        first, second, *rest = order.groups
        # One swap and one rotation generate every permutation.
        for moved in ((second, first, *rest), (second, *rest, first)):
            if not _is_symmetry(plan, dict(zip(chain(*order.groups), chain(*moved), strict=True))):
                raise InputError(
                    "Some interchangeable slots have rules that the others lack. Leave those slots "
                    "out of interchangeable(), or state the rule for all, as require_words() does."
                )


def _slots(order: Order) -> set[Slot]:
    return {*chain(*order.groups), *(cell.slot for cell, _ in order.when)}


def _is_symmetry(plan: Plan, moves: Mapping[Slot, Slot]) -> bool:
    def moved(cell: Cell) -> Cell:
        return Cell(moves.get(cell.slot, cell.slot), cell.position)

    def image(rule: object, move: bool) -> object:
        if isinstance(rule, OnCells) and len(rule.cells) == len(plan.square):
            return rule  # It is about every cell, wherever they go.
        if isinstance(rule, OnSlots) and move:
            return replace(rule, slots=frozenset(moves.get(slot, slot) for slot in rule.slots))
        if isinstance(rule, OnCells):
            cells = map(moved, rule.cells) if move else rule.cells
            return replace(rule, cells=frozenset(plan.square[cell] for cell in cells))
        return rule

    # The domains stand for the filters, and the squares and variables for the ties.
    rules = [r for r in plan.rules if not isinstance(r, LetterFilter | WordFilter | SameLetter)]
    domains = plan.domains
    return (
        all(np.array_equal(domains[a.number], domains[b.number]) for a, b in moves.items())
        and all(
            classes[moved(cell)] == classes[moved(leader)]
            for classes in (plan.square, plan.variable)
            for cell, leader in classes.items()
            if cell != leader
        )
        and {image(rule, True) for rule in rules} == {image(rule, False) for rule in rules}
        and image(plan.objective, True) == image(plan.objective, False)
    )
