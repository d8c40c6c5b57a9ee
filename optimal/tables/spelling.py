"""The rules of `rules/colours.py` for whole lists at once."""

from collections.abc import Sequence

import numpy as np

from lexact.wordlists import plain_letters

from .layout import Array

CACHED_ROWS = 64


def _spell(*lists: Sequence[str]) -> list[Array]:
    """Each list as `[word, place]` letter numbers, in one alphabet that starts at zero."""
    alphabet: dict[str, int] = {}
    return [
        np.array(
            [
                alphabet.setdefault(letter, len(alphabet))
                for word in words
                for letter in plain_letters(word)
            ]
        ).reshape(len(words), -1)
        for words in lists
    ]


def colour_table(guesses: Sequence[str], secrets: Sequence[str]) -> Array:
    """Every reply as a number in base three, with a digit for each tile."""
    played, hidden = _spell(guesses, secrets)
    length, hidden = played.shape[1], np.ascontiguousarray(hidden.T)
    table = np.zeros((len(guesses), len(secrets)), np.min_scalar_type(3**length))
    for place in range(length):
        # A tile's colour depends only on its letter and on where else the guess has that letter,
        # so it is worked out once for each such kind of tile.
        twins = (played == played[:, [place]]) @ (1 << np.arange(length))
        kinds, kind_of = np.unique(played[:, place] << length | twins, return_inverse=True)
        digits = np.empty((len(kinds), len(secrets)), table.dtype)
        for row, kind in zip(digits, kinds.tolist(), strict=True):
            places = [i for i in range(length) if kind >> i & 1]
            row[:] = _tile(hidden == kind >> length, place, places) * 3**place
        for start in range(0, len(table), CACHED_ROWS):
            table[start : start + CACHED_ROWS] += digits[kind_of[start : start + CACHED_ROWS]]
    return table


def _tile(matches: Array, place: int, places: list[int]) -> Array:
    """One tile's colour against each secret. `matches[place, secret]` is where its letter is."""
    # Every earlier twin uses up a copy of the letter, and so does every later green one.
    rank = places.index(place)
    spare = matches.sum(axis=0, dtype=np.int8) - rank
    for later in places[rank + 1 :]:
        spare -= matches[later]
    return np.where(matches[place], 2, spare > 0)


class Spelling:
    """Hard or strict mode for a list of words, by the facts that replies reveal.

    A fact is "this letter is in this place" or "this letter occurs at least so many times". A
    guess asks about its own facts, and the reply tells just which of them hold for the secret.
    Hard mode demands those that do. Strict mode also bans those that do not.
    """

    def __init__(self, words: Sequence[str], mode: str) -> None:
        [spelt] = _spell(words)
        length = spelt.shape[1]
        places = np.arange(length)
        repeats = np.stack([(spelt[:, :i] == spelt[:, [i]]).sum(axis=1) for i in places], axis=1)
        names = np.hstack([spelt * 2 * length + places, spelt * 2 * length + length + repeats])
        facts, asks = np.unique(names, return_inverse=True)
        holds = np.zeros((len(facts), len(words)), bool)
        holds[asks, np.arange(len(words))[:, None]] = True
        self.asks = asks.astype(np.int32) + 1  # [word, k]: the conditions that its facts hold.
        # [condition, word]: no condition at all, then that each fact holds, then that it does not.
        self.meets = np.vstack([np.ones(len(words), bool), holds, ~holds])
        self._is_strict = mode == "strict"

    def conditions(self, guesses: Array, secrets: Array) -> Array:
        """`[move, k]`, ascending: what each guess imposes when it is played against its secret."""
        asked = self.asks[guesses]
        denied = asked + len(self.meets) // 2 if self._is_strict else 0
        return np.sort(np.where(self.meets[asked, secrets[:, None]], asked, denied), axis=1)
