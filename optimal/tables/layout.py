"""A position in numbers alone. Searching it runs none of the game's own code.

Secrets are numbered heaviest first, and guesses by their score on all the secrets, best first.
A guess's *score* on a set is its number of parts, the winning one included, plus one if it can win.
In a game of identification it is 2 plus the parts that end the game, or 1 if it splits nothing.
"""

from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from lexact.support.lanes import WIDTH, WINDOW

Array: TypeAlias = NDArray[Any]

MAX_DEPTH = 256
LEAST_USEFUL_SCORE = 2  # A guess that scores less only uses up a turn, and frees no other.
RARE = 8 * WINDOW  # In the byte table, this stands for every reply code from here up.
AHEAD = 2 * WIDTH  # How far along a row of the byte table a scan prefetches.

# Values of `Legality.kind`: every guess is legal, only candidates are, or conditions decide.
FREE, MEMBERS, CONDITIONS = range(3)
# Values of `Table.ending`, for the classes of `rules/ending.py`.
EQUALITY, WINS, IDENTIFY = range(3)


class Table(NamedTuple):
    """Every reply of a game. Each guess numbers its own replies, the commonest first."""

    codes: Array  # [guess, secret]: exact, for splitting a set by one guess.
    rows: Array  # [secret * stride + guess]: bytes, for scanning all guesses at once.
    stride: int
    block_scores: Array  # The most that any of a block of 64 guesses scores on any set.
    # Secrets that cannot be guessed get the numbers after the last guess.
    guess_of: Array  # [secret]: the guess that equals it.
    secret_of: Array  # [guess]: the secret that equals it, or -1.
    ending: int
    win_code: Array  # [guess]: the code of the part that it wins against, or -1.
    winners: Array  # [secret, i]: the guesses that win against it. The last one fills the row.
    # [secret]: a label, so that only secrets with one label can be solved by one move. It is
    # empty if all labels differ.
    classes: Array
    weights: Array  # [secret]
    uniform: bool  # Every weight is one.
    wide: bool  # Some score does not fit in a byte.
    branching: int  # The most parts, the winning one aside, that any guess makes.


class ByteTable(NamedTuple):
    """What a scan reads: some secrets' reply codes as bytes, with a lane for each guess."""

    rows: Array
    row_starts: Array  # [secret]: where its row begins, or -1 if it has none.
    block_scores: Array  # As in `Table`, for sets of these secrets.
    guess_at: Array  # [lane]
    lane_of: Array  # [guess]


class Legality(NamedTuple):
    """Which guesses stay legal. Each move adds conditions, and a legal guess meets them all."""

    kind: int
    keeps_candidates: bool  # No move ever bans the guess that would solve a candidate.
    first_move: Array  # [guess]: its moves are this number plus the reply code.
    conditions: Array  # [move, k]. Condition 0 is met by every guess.
    meets: Array  # [condition, block]: a bitset of guesses.


class Problem(NamedTuple):
    """All that a worker needs to search a position."""

    table: Table
    legality: Legality
    generators: list[Array]  # Of its symmetries.
    guesses_left: int | None
    opening: tuple[int, ...] = ()  # Guesses that are played before the opener that is searched for.
    words: tuple[str, ...] = ()  # The secrets, if all are text. They only make the search faster.


def aligned_bytes(size: int) -> Array:
    """Zeroed bytes that start on a cache line, so that no vector straddles two."""
    raw = np.zeros(size + WIDTH, np.uint8)
    start = -raw.ctypes.data % WIDTH
    return raw[start : start + size]
