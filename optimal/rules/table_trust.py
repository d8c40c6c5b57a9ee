"""How far a game's `feedback_table` is checked against `feedback`, which is the definition."""

import statistics
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from itertools import cycle, islice
from typing import Any
from weakref import WeakKeyDictionary

from lexact.wordlists import plain_letters

from .game import Game

# The size decides, so that every run says the same. The clock only spares a very slow `feedback`.
MOST_CHECKED_CELLS, MOST_CHECKING_SECONDS = 4_000_000, 20
TIMED_CALLS = 15
# Measured once for each function, so that a check and what a result says of it agree.
_SECONDS_A_CALL: WeakKeyDictionary[Callable[..., Any], float] = WeakKeyDictionary()


def _word_length(value: Any) -> int:
    return _code_length(value) or (len(plain_letters(value)) if isinstance(value, str) else 0)


def _code_length(value: Any) -> int:
    return len(value) if isinstance(value, str) and value.isascii() else 0


def _order_length(value: Any) -> int:
    fits = isinstance(value, tuple) and len(value) <= 8 and {*map(type, value)} == {int}
    return len(value) if fits else 0


# A `feedback`, a table that the tests hold to it, and a value's length, or 0 if the table is not
# made for such values. They go by name because they live in higher layers.
_TESTED_TABLES = [
    ("rules.colours:colours", "games.words:_colour_table", _word_length),
    ("rules.colours:colours", "tables.spelling:colour_table", _word_length),
    ("games.pegs:black_and_white", "games.pegs:_black_and_white_table", _code_length),
    ("games.permutation:right_places", "games.permutation:_right_places_table", _order_length),
]


def needs_checking(game: Game) -> bool:
    """Whether the game has a table, other than a built-in one in the use that it is tested for."""
    if game.feedback_table is None:
        return False
    for feedback, table, length_of in _TESTED_TABLES:
        if game.feedback is _loaded(feedback) and game.feedback_table is _loaded(table):
            lengths = set(map(length_of, {*game.guesses, *game.secrets}))
            return len(lengths) > 1 or 0 in lengths
    return True


def is_checked_whole(game: Game, cells: int) -> bool:
    """Whether a piece of the game's table with so many cells is checked in each of them."""
    return cells <= MOST_CHECKED_CELLS and cells * _seconds_a_call(game) <= MOST_CHECKING_SECONDS


def is_table_sampled(game: Game) -> bool:
    """Whether a result may rest on cells of `feedback_table` that were never checked."""
    game = getattr(game, "single", game)  # Several boards read the table of one.
    if not needs_checking(game):
        return False
    # Strict mode reads the replies that guesses give each other, and so do unlisted secrets.
    is_square = game.mode == "strict" or game.has_unlisted_secrets
    columns = {*game.secrets, *(game.guesses if is_square else ())}
    return not is_checked_whole(game, len(game.guesses) * len(columns))


def _loaded(name: str) -> object:
    module, function = name.split(":")
    return getattr(sys.modules.get(f"lexact.optimal.{module}"), function, None)


def _seconds_a_call(game: Game) -> float:
    with suppress(TypeError):  # A function that cannot be a key goes by the table's size alone.
        if game.feedback not in _SECONDS_A_CALL:
            seconds = []
            for pair in islice(zip(cycle(game.guesses), cycle(game.secrets[::-1])), TIMED_CALLS):
                start = time.perf_counter()
                game.reply(*pair)
                seconds.append(time.perf_counter() - start)
            _SECONDS_A_CALL.setdefault(game.feedback, statistics.median(seconds))
        return _SECONDS_A_CALL[game.feedback]
    return 0
