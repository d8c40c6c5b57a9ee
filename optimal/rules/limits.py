"""Holding a game to the limit on its size, and its own functions to a time limit."""

import copy
import math
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from lexact.support.deadline import Deadline, Stopped
from lexact.support.errors import InputError

from .ending import ending_for
from .position import Position

MAX_SECRETS = 65_535


class _TimeUp(BaseException):
    """An `Exception` would be reported as a fault of the game's function."""


def check_secrets(count: int) -> None:
    """Refuse more candidates than the tables can number."""
    if count > MAX_SECRETS:
        raise InputError(f"{count:,} secrets are over the limit of {MAX_SECRETS:,}. Use fewer.")


@contextmanager
def on_the_clock(position: Position, deadline: Deadline) -> Iterator[Position]:
    """A copy for this block, which ends with `Stopped` if a user's function is asked too late.

    Such a function may be of any speed, so the clock is read before every call.
    """

    def timed(function: Any) -> Any:
        def call(*arguments: Any) -> Any:
            if deadline.passed:
                raise _TimeUp
            return function(*arguments)

        return call

    if deadline.seconds_left < math.inf:
        game: Any = copy.copy(position.game)
        if not str(getattr(game.feedback, "__module__", "")).startswith("lexact.optimal."):
            game.reply = timed(game.reply)  # `feedback` is recognised by its identity, so it stays.
        for name in ("legal", "wins", "identify", "cost"):
            if callable(function := getattr(game, name)):
                setattr(game, name, timed(function))
        game.ending = ending_for(game.wins, game.identify)
        game.symmetries = tuple(map(timed, game.symmetries))
        position = replace(position, game=game)
    try:
        yield position
    except _TimeUp:
        raise Stopped from None
