"""A game's replies as rows of numbers, by its fast function if it has one."""

import math
import random
from collections.abc import Iterator, Sequence
from itertools import islice

import numpy as np

from lexact.support.errors import InputError

from ..rules.game import Game
from ..rules.notation import Guess, Reply, Secret, text_of
from ..rules.table_trust import is_checked_whole, needs_checking
from .layout import Array

# Cells in a chunk, which is some tenths of a second of work.
FAST_CHUNK = 1 << 25
WINS_CHUNK = 1 << 22  # Where `wins` is called for each.
PLAIN_CHUNK = 1 << 15
SAMPLE = 32  # The cells that are checked in each row and each column of a large table.


def reply_rows(
    game: Game, guesses: Sequence[Guess], secrets: Sequence[Secret]
) -> Iterator[tuple[int, Array]]:
    """Chunks of rows, each with its first guess's index. In a row, equal means the same reply."""
    if game.feedback_table is None:
        step = max(PLAIN_CHUNK // len(secrets), 1)
        for start in range(0, len(guesses), step):
            chunk = guesses[start : start + step]
            yield start, np.array([_plain_row(game, guess, secrets) for guess in chunk])
        return
    checked, columns = _checked_per_row(game, len(guesses), len(secrets)), _shuffles(len(secrets))
    step = (WINS_CHUNK if game.wins else FAST_CHUNK) // len(secrets)
    step = max(min(step, PLAIN_CHUNK // checked) if checked else step, 1)
    for start in range(0, len(guesses), step):
        chunk = guesses[start : start + step]
        rows = _fast_rows(game, chunk, secrets)
        for guess, row in zip(chunk, rows, strict=True) if checked else ():
            if checked == len(secrets):
                _check_row(game, guess, secrets, row.tolist())
            else:
                sample = list(islice(columns, checked))
                _check_row(game, guess, [secrets[i] for i in sample], row[sample].tolist())
        yield start, rows


def _checked_per_row(game: Game, rows: int, columns: int) -> int:
    if not needs_checking(game):
        return 0
    if is_checked_whole(game, rows * columns):
        return columns
    return min(SAMPLE * math.ceil(columns / rows), columns)


def _shuffles(count: int) -> Iterator[int]:
    """The numbers below `count` again and again, so that each gets its turn as often."""
    sampler = random.Random(0)
    while True:
        yield from sampler.sample(range(count), count)


def _plain_row(game: Game, guess: Guess, secrets: Sequence[Secret]) -> list[int]:
    numbers: dict[Reply, int] = {}
    return [numbers.setdefault(game.reply(guess, secret), len(numbers)) for secret in secrets]


def _fast_rows(game: Game, guesses: Sequence[Guess], secrets: Sequence[Secret]) -> Array:
    assert game.feedback_table is not None
    try:
        rows = np.asarray(game.feedback_table(list(guesses), list(secrets)))
    except Exception as error:
        raise InputError(f"`feedback_table` raised {type(error).__name__}: {error}.") from error
    if rows.shape != (len(guesses), len(secrets)) or rows.dtype.kind not in "biu":
        raise InputError(
            f"`feedback_table` returned {rows.dtype} in shape {rows.shape}. Return integers in "
            f"shape {len(guesses), len(secrets)}: a row for each guess, a column for each secret."
        )
    return rows


def _check_row(game: Game, guess: Guess, secrets: Sequence[Secret], numbers: list[int]) -> None:
    replies = [game.reply(guess, secret) for secret in secrets]
    if len(set(replies)) == len(set(numbers)) == len(set(zip(replies, numbers, strict=True))):
        return
    first_by_reply: dict[Reply, Secret] = {}
    first_by_number: dict[int, Secret] = {}
    for secret, reply, number in zip(secrets, replies, numbers, strict=True):
        plain = first_by_reply.setdefault(reply, secret)
        fast = first_by_number.setdefault(number, secret)
        if plain != fast:
            other = fast if plain == secret else plain
            raise InputError(
                f"`feedback_table` and `feedback` disagree on whether the guess {text_of(guess)} "
                f"tells {text_of(secret)} from {text_of(other)}. Make them agree."
            )
