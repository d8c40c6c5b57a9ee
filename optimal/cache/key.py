"""A digest of everything about a game that a result depends on."""

import hashlib
import inspect
import json
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path

from lexact import __version__

from ..games.pegs import black_and_white
from ..games.permutation import right_places
from ..rules.colours import colours
from ..rules.ending import Identify
from ..rules.game import Game
from ..rules.limits import check_secrets
from ..rules.notation import Guess, Move, text_of
from ..rules.table_trust import is_table_sampled, needs_checking

OWN_FEEDBACK = (colours, black_and_white, right_places)
PRICE_ROWS_PER_CHECK = 16


def game_key(game: Game, check_time: Callable[[], None] = lambda: None) -> str:
    """Users' functions may lean on anything, so they are known only by all that they answer."""
    board = game.start().boards[1].game
    check_secrets(len(board.secrets))
    values = [*dict.fromkeys([*board.guesses, *board.secrets])]
    number_of = {value: number for number, value in enumerate(values)}
    secrets = [(number_of[secret], weight) for secret, weight in board.weights.items()]
    rules = [__version__, game.mode, game.max_guesses, game.board_count, game.distinct]
    feedback = board.feedback.__name__ if _replies_follow_from_texts(board, values) else None
    digest = hashlib.sha256(
        json.dumps([rules, feedback, [*map(text_of, values)], secrets]).encode()
    )
    for piece in _answers(board, values, with_replies=feedback is None):
        digest.update(hashlib.sha256(piece).digest())
        check_time()
    if board.has_costs:
        from ..costs.prices import price_rows

        for done, row in enumerate(price_rows(board), 1):
            digest.update(b"costs" + row.tobytes())
            if done % PRICE_ROWS_PER_CHECK == 0:
                check_time()
    return digest.hexdigest()


def _answers(game: Game, values: list[Guess], with_replies: bool) -> Iterator[bytes]:
    if with_replies:
        from ..tables.replies import reply_rows

        asked = values if game.mode == "strict" else game.secrets
        yield from (rows.tobytes() for _, rows in reply_rows(game, game.guesses, asked))
        if is_table_sampled(game):
            yield from _definition(game.feedback)
    if game.legal is not None:
        for guess in game.guesses:
            for reply in game.ending.unwon(guess, game.secrets, game.reply):
                yield bytes(game.allows(other, Move(guess, reply)) for other in game.guesses)
    if isinstance(ending := game.ending, Identify):
        first: dict[object, int] = {}
        classes = [first.setdefault(ending.label(s), i) for i, s in enumerate(game.secrets)]
        yield f"identify {len(game.guesses)} {classes}".encode()
    elif not game.is_won_by_equality:
        for guess in game.guesses:
            yield b"wins" + bytes(ending.wins(guess, secret) for secret in game.secrets)


def _definition(function: Callable[..., object]) -> Iterator[bytes]:
    """What stands for a function that has too many answers to ask for: its code and its data."""
    import cloudpickle  # type: ignore[import-untyped]

    with suppress(TypeError, OSError):  # A pickle only names a function that can be imported.
        yield Path(inspect.getfile(function)).read_bytes()
    with suppress(Exception):  # Its data may be anything, such as an open file.
        yield cloudpickle.dumps(function)


def _replies_follow_from_texts(game: Game, values: list[Guess]) -> bool:
    """The search reads `feedback_table` in place of `feedback`, so both have to be built in."""
    return (
        any(game.feedback is own for own in OWN_FEEDBACK)
        and not needs_checking(game)
        and all(map(_is_spelled_by_its_text, values))
    )


def _is_spelled_by_its_text(value: Guess) -> bool:
    """Whether each character of its text is one of its items."""
    if isinstance(value, tuple):
        return all(type(item) is int and 0 <= item <= 9 for item in value)
    return isinstance(value, str)
