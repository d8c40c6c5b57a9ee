"""A game's ending as arrays: which guesses win against which secrets, and the secrets' classes."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import compress, repeat

import numpy as np

from ..rules.ending import Ending, Identify, Wins
from ..rules.notation import Guess, Secret
from .layout import EQUALITY, IDENTIFY, WINS, Array


def kind_of(ending: Ending) -> int:
    return {Ending: EQUALITY, Wins: WINS, Identify: IDENTIFY}[type(ending)]


def won_pairs(ending: Ending, guesses: Sequence[Guess], number_of: dict[Secret, int]) -> Array:
    """A row of two numbers for each guess and secret that it wins against, in order."""
    if isinstance(ending, Wins):
        won = [np.array(_won_by(ending, guess, number_of), np.int64) for guess in guesses]
        return np.column_stack([np.arange(len(won)).repeat([*map(len, won)]), np.concatenate(won)])
    found = ((row, guess) for row, guess in enumerate(guesses) if guess in number_of)
    pairs = [(row, number_of[guess]) for row, guess in found if ending.wins(guess, guess)]
    return np.array(pairs, np.int64).reshape(-1, 2)


def _won_by(ending: Wins, guess: Guess, number_of: dict[Secret, int]) -> list[int]:
    try:
        return list(compress(number_of.values(), map(ending.accepts, repeat(guess), number_of)))
    except Exception:  # The slower call names the guess and the secret.
        return [number for secret, number in number_of.items() if ending.wins(guess, secret)]


def ending_arrays(
    ending: Ending, secrets: Sequence[Secret], codes: Array, win_code: Array, most_winners: int
) -> tuple[Array, Array]:
    """`Table.winners` and `Table.classes`, read off the replies. A list of wins may not fit."""
    winners, found = np.zeros((len(secrets), most_winners), np.int32), np.zeros(len(secrets), int)

    def won_sets() -> Iterator[tuple[int, Array]]:
        for guess in np.flatnonzero(win_code >= 0).tolist():
            yield guess, np.flatnonzero(codes[guess] == win_code[guess])

    for guess, won in won_sets():
        winners[won, found[won]] = guess
        found[won] += 1
    for secret in np.flatnonzero(found < most_winners):
        winners[secret, found[secret] :] = winners[secret, found[secret] - 1]
    return winners, _classes(ending, secrets, (won for _, won in won_sets()))


def _classes(ending: Ending, secrets: Sequence[Secret], won_sets: Iterable[Array]) -> Array:
    """A class is named by one of its secrets."""
    classes = np.arange(len(secrets), dtype=np.int32)
    if isinstance(ending, Identify):
        first: dict[object, int] = {}
        classes[:] = [first.setdefault(ending.label(s), i) for i, s in enumerate(secrets)]
    elif isinstance(ending, Wins):  # Secrets that one guess wins against are joined.
        for won in won_sets:
            if len(joined := np.unique(classes[won])) > 1:
                classes[np.isin(classes, joined)] = joined[0]
    return classes[:0] if len(np.unique(classes)) == len(secrets) else classes
