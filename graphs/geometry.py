"""Where the steps of a lattice cross, and which of its cells lie on opposite sides."""

import operator
from collections import defaultdict
from collections.abc import Iterable
from itertools import pairwise
from typing import Any, TypeAlias

from lexact.support.errors import InputError

from .board import Board, Cell, Node, dimensions

Step: TypeAlias = frozenset[Node]  # Its two ends, in no order.
Point: TypeAlias = Cell  # The middle of a step, doubled to keep it whole.


def crossings(board: Board) -> dict[Point, list[Step]]:
    """The steps through each point that has several. Two steps can cross only at their middles."""
    _check_cells(board, "which steps cross")
    through: dict[Point, dict[Step, None]] = defaultdict(dict)
    for a, b in board.edges():
        if max(map(abs, map(operator.sub, a, b))) > 1:
            raise InputError(f"Cannot tell which steps cross: {a} and {b} are joined, but apart.")
        through[_middle(a, b)][frozenset((a, b))] = None
    return {point: list(steps) for point, steps in through.items() if len(steps) > 1}


def diagonals(walk: Iterable[Any]) -> dict[Step, Point]:
    """The diagonal steps of a walk over cells, each with its middle."""
    steps = ((a, b) for a, b in pairwise(walk) if sum(map(operator.ne, a, b)) > 1)
    return {frozenset(step): _middle(*step) for step in steps}


def cross(*walks: Iterable[Node]) -> bool:
    """Whether any two steps of these walks cross. Taking one step twice is no crossing.

    >>> cross([(1, 1), (2, 2), (1, 2), (2, 1)]), cross([(1, 1), (2, 2), (1, 1)])
    (True, False)
    """
    middles = {step: point for walk in walks for step, point in diagonals(walk).items()}
    return len(set(middles.values())) < len(middles)


class Sides:
    """A board's first and last row, its first and last column, and so too for layers."""

    def __init__(self, board: Board) -> None:
        _check_cells(board, "where its sides are")
        self._ends = [{min(axis), max(axis)} for axis in zip(*board, strict=True)]

    def are_joined_by(self, cells: Iterable[Any]) -> bool:
        """Whether the cells touch two opposite sides."""
        return any(map(set.issubset, self._ends, zip(*cells, strict=True)))


def _middle(a: Cell, b: Cell) -> Point:
    return tuple(map(operator.add, a, b))


def _check_cells(board: Board, question: str) -> None:
    if board and not dimensions(board):
        raise InputError(
            f"The board has no rows and columns to tell {question}. "
            "Give it as rows, or give its nodes ids such as [1, 2]."
        )
