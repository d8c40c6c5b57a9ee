"""Mastermind and Bulls and Cows, written with the public API alone."""

import math
import re
import string
from collections.abc import Callable, Iterable, Sequence
from itertools import permutations, product
from operator import methodcaller
from typing import Any

from lexact import InputError

from .. import Game
from .permutation import rotated, swapped

SYMBOLS = string.digits + string.ascii_lowercase
MAX_PEGS, MAX_CODES = 16, 65_535


class PegGame(Game):
    """Its replies are two counts, which people also type as `1-2`, `1B2W` or `2W1B`."""

    letters: tuple[str, ...] = ("bw",)  # For each notation, the letters of the two counts.

    def matching_replies(self, typed: Any, replies: Iterable[Any]) -> list[Any]:
        return super().matching_replies(self._counts(typed) or typed, replies)

    def read_reply(self, typed: Any) -> str:
        text = super().read_reply(self._counts(typed) or typed)
        if not text.isdecimal():
            raise InputError(
                f"{typed} is not a reply. Count what is in the right place, then what is in a "
                f"wrong one, as in 12, 1-2 or {'1{}2{}'.format(*self.letters[0].upper())}."
            )
        return text

    def _counts(self, typed: Any) -> tuple[int, int] | None:
        """None unless the text has exactly one reading: in Bulls and Cows, `2B` has two."""
        text = re.sub(r"[\s,]", "", str(typed).lower())
        if dashed := re.fullmatch(r"(\d\d?)[-–+](\d\d?)", text):
            return int(dashed[1]), int(dashed[2])
        if not re.fullmatch(r"\d\d?([a-z])(\d\d?(?!\1)[a-z])?", text):
            return None
        counts = {letter: int(count) for count, letter in re.findall(r"(\d+)(.)", text)}
        readings = {
            (counts.get(a, 0), counts.get(b, 0))
            for a, b in map(tuple, self.letters)
            if {*counts} <= {a, b}
        }
        return readings.pop() if len(readings) == 1 else None


def mastermind(pegs: int = 4, colours: int = 6, **rules: Any) -> Game:
    """Codes such as `1122`, over the colours 1, 2, ... `Game` takes the other `rules`."""
    symbols = _symbols(SYMBOLS[1:], pegs, colours, lambda: colours**pegs)
    return _peg_game(f"mastermind {pegs}x{colours}", product(symbols, repeat=pegs), symbols, rules)


def bulls_and_cows(pegs: int = 4, colours: int = 10, **rules: Any) -> Game:
    """Codes such as `0123`, in which no digit repeats. `Game` takes the other `rules`."""
    symbols = _symbols(SYMBOLS, pegs, colours, lambda: math.perm(colours, pegs))
    if pegs > colours:
        raise InputError(f"{pegs} different digits need {pegs} colours or more, not {colours}.")
    codes = permutations(symbols, pegs)
    game = _peg_game(f"bulls-and-cows {pegs}x{colours}", codes, symbols, rules)
    game.letters = ("bc", "ab", "bw")
    return game


def black_and_white(guess: str, secret: str) -> tuple[int, int]:
    """How many pegs are right, and how many more have a right colour in a wrong place."""
    black = sum(a == b for a, b in zip(guess, secret, strict=True))
    shared = sum(min(guess.count(colour), secret.count(colour)) for colour in set(guess))
    return black, shared - black


def _black_and_white_table(guesses: Sequence[str], secrets: Sequence[str]) -> Any:
    import numpy as np

    hidden = np.array([list(code.encode()) for code in secrets], np.uint8)
    pegs = hidden.shape[1]
    table = np.zeros((len(guesses), len(secrets)), np.min_scalar_type(pegs * (pegs + 2)))
    # The black pegs and the shared colours are the digits of one number. A peg of the guess is
    # shared if the secret has its colour more often than the guess has had it before.
    for place in range(pegs):
        kinds = [(ord(code[place]), code[:place].count(code[place])) for code in guesses]
        distinct, kind_of = np.unique(kinds, axis=0, return_inverse=True)
        rows = [
            (hidden[:, place] == colour) * (pegs + 1) + ((hidden == colour).sum(axis=1) > before)
            for colour, before in distinct.tolist()
        ]
        table += np.array(rows, table.dtype)[kind_of.ravel()]
    return table


def _peg_game(
    name: str, codes: Iterable[Iterable[str]], symbols: str, rules: dict[str, Any]
) -> PegGame:
    # A swap and a rotation generate every order of the places, and likewise of the colours.
    recolourings = (str.maketrans(symbols, move(symbols)) for move in (swapped, rotated))
    symmetries = [swapped, rotated, *(methodcaller("translate", table) for table in recolourings)]
    return PegGame(
        map("".join, codes),
        feedback=black_and_white,
        feedback_table=_black_and_white_table,
        **{"name": name, "symmetries": symmetries, **rules},
    )


def _symbols(available: str, pegs: int, colours: int, count_codes: Callable[[], int]) -> str:
    if not (1 <= pegs <= MAX_PEGS and 1 <= colours <= len(available)):
        raise InputError(f"Choose 1 to {MAX_PEGS} pegs and 1 to {len(available)} colours.")
    if count_codes() > MAX_CODES:
        raise InputError(
            f"{pegs} pegs in {colours} colours make {count_codes():,} codes, and the limit is "
            f"{MAX_CODES:,}. Choose fewer."
        )
    return available[:colours]
