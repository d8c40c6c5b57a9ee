"""Noting how much of the moves a policy reads.

A policy may depend on the moves, so positions with the same candidates need not have one value.
They do if the policy did not look at the moves in any position from there on.
"""

from collections.abc import Iterator, Sequence
from enum import IntEnum
from functools import cached_property
from typing import Any, cast

from ..rules.notation import Guess, Move, Reply, Secret
from ..rules.position import Position


class Reading(IntEnum):
    """What a policy has read, besides the candidates, the legal guesses and if any move is made."""

    NOTHING = 0
    TURN = 1
    MOVES = 2


class Watch:
    """Shows positions to a policy, and keeps the most that it has read of them."""

    def __init__(self) -> None:
        self.reading = Reading.NOTHING

    def show(self, position: Position) -> Position:
        return _WatchedPosition(position, self)


class _WatchedPosition(Position):
    """Its own methods read the real moves, where their results follow from the legal guesses."""

    _real: Position
    _watch: Watch

    def __init__(self, real: Position, watch: Watch) -> None:
        moves = cast(tuple[Move, ...], _WatchedMoves(real.moves, watch))
        vars(self).update(vars(real), moves=moves, _real=real, _watch=watch)

    @cached_property
    def guesses(self) -> tuple[Guess, ...]:
        return self._real.guesses

    def allows(self, guess: Guess) -> bool:
        return self._real.allows(guess)

    def outcomes(self, guess: Guess) -> tuple[tuple[Secret, ...], dict[Reply, Position]]:
        solved, parts = self._real.outcomes(guess)
        return solved, {reply: self._watch.show(part) for reply, part in parts.items()}


class _WatchedMoves(Sequence[Move]):
    """It is no tuple, since compiled code could read one of those unseen."""

    def __init__(self, moves: tuple[Move, ...], watch: Watch) -> None:
        self._moves, self._watch = moves, watch

    def _read(self, reading: Reading = Reading.MOVES) -> tuple[Move, ...]:
        self._watch.reading = max(self._watch.reading, reading)
        return self._moves

    def __bool__(self) -> bool:
        return bool(self._moves)

    def __len__(self) -> int:
        return len(self._read(Reading.TURN))

    def __getitem__(self, index: Any) -> Any:
        return self._read()[index]

    def __iter__(self) -> Iterator[Move]:
        return iter(self._read())

    def __eq__(self, other: object) -> bool:
        return self._read() == other

    def __hash__(self) -> int:
        return hash(self._read())

    def __repr__(self) -> str:
        return repr(self._read())
