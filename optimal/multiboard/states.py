"""Positions as multisets of candidate sets, under the game's plain rules.

The candidates of two boards are parts of the same partitions, so they are equal or disjoint, and
it does not matter which board has which.
"""

import math
import sys
from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import TypeAlias

from ..rules.notation import Guess, Secret
from .position import BoardsPosition
from .tuples import arrangements

# The numbers of the open boards' sets, in rising order. A set of one secret has a negative number.
State: TypeAlias = tuple[int, ...]

KEPT_SPLITS, SPLIT_BYTES = 1 << 17, 512
MANY_CHILDREN = 4096


class Sets:
    """Numbers the candidate sets that a position leads to."""

    def __init__(self, position: BoardsPosition, cache_bytes: int = sys.maxsize) -> None:
        self.game, self.distinct = position.game.single, position.game.distinct
        self.secret_weights = {s: w for b in position.boards.values() for s, w in b.weights.items()}
        self.members: dict[int, tuple[Secret, ...]] = {}
        self._weights: dict[int, int] = {}
        self._numbers: dict[tuple[Secret, ...], int] = {}
        self._parts = lru_cache(min(KEPT_SPLITS, cache_bytes // SPLIT_BYTES))(self._split)
        self.watch: Callable[[], None] | None = None  # It may raise to end a long `children`.
        self.start = self.state_of(position)

    def number(self, members: tuple[Secret, ...]) -> int:
        """`members` have to be in the order of `secret_weights`."""
        if (number := self._numbers.get(members)) is None:
            number = len(self._numbers) if len(members) > 1 else ~len(self._numbers)
            self._numbers[members], self.members[number] = number, members
            self._weights[number] = sum(map(self.secret_weights.__getitem__, members))
        return number

    def state_of(self, position: BoardsPosition) -> State:
        return tuple(sorted(self.number(board.candidates) for board in position.boards.values()))

    def weight(self, state: State) -> int:
        """Of all its tuples."""
        if self.distinct:
            return arrangements(state, self._weights.__getitem__, distinct=True)
        return math.prod(map(self._weights.__getitem__, state))

    def children(self, state: State, guess: Guess) -> Iterable[tuple[State, tuple[int, int]]]:
        """Each state after a guess, with its number of ways and the weight solved on them."""
        found: dict[State, tuple[int, int]] = {(): (1, 1)}
        for board, number in enumerate(state):
            before, found = found, {}
            for part, solved in self._parts(number, guess):
                if self.watch and len(found) > MANY_CHILDREN:
                    self.watch()
                for others, (ways, weight) in before.items():
                    if self.distinct and self._is_taken(part, others, board):
                        continue
                    child = tuple(sorted(others + part))
                    earlier = found.get(child, (0, 0))
                    found[child] = earlier[0] + ways, earlier[1] + weight * solved
        return found.items()

    def _is_taken(self, part: State, others: State, earlier: int) -> bool:
        """Whether the `earlier` boards, of which `others` are open, hide every secret of a part."""
        if not part:
            return len(others) < earlier
        return others.count(part[0]) == len(self.members[part[0]])

    def _split(self, number: int, guess: Guess) -> list[tuple[State, int]]:
        """What one board may become, with its secret's weight if it is solved, and otherwise 1."""
        solved, parts = self.game.ending.partition(guess, self.members[number], self.game.reply)
        going_on: list[tuple[State, int]] = [((self.number((*p,)),), 1) for p in parts.values()]
        return going_on + [((), self.secret_weights[secret]) for secret in solved]
