"""The arrays that the heuristic search works on."""

from typing import NamedTuple

import numpy as np

from lexact.support.lanes import WIDTH

from ...tables.layout import RARE, Array, Table, aligned_bytes
from ..kernel.layout import Memo, record
from ..searcher import TOP_EFFORT

GUESS = 256  # Estimates count in these parts of a guess.
PAIRWISE_LIMIT = 128

LISTED = record("guess", "cost", "shape")


class Heuristic(NamedTuple):
    """What one thread needs besides its `Search`. Only `memo` is shared."""

    memo: Memo  # Each position's best cost and guess so far, and their effort plus one as a score.
    penalty: int  # What each secret costs for each guess past the cap, whatever its weight.
    surplus: Array  # [size]: what a part is expected to cost beyond a guess for each secret.
    pairwise_limit: int  # Up to this size, a byte counts a good guess's pairs with one reply.
    listed: Array  # [depth]: the guesses that are still being tried, the best first.
    misses: Array  # [guess]: 0 if it wins against a member of the set being scanned, and else 1.
    lanes: Array
    sizes: Array  # [code, lane]: the parts of a block of guesses.
    estimates: Array  # [lane]
    scores: Array  # [lane]
    plan: Array
    written: Array  # How many guesses the plan has, and how many of them are past the cap.


def new_heuristic(table: Table, levels: int, memo: Memo) -> Heuristic:
    secrets, misses = len(table.guess_of), aligned_bytes(table.stride)
    misses[:] = 1
    return Heuristic(
        memo=memo,
        penalty=0,
        surplus=_surplus_by_size(secrets),
        pairwise_limit=min(int((255 * table.branching) ** 0.5), PAIRWISE_LIMIT),
        listed=np.empty((levels, 4 << TOP_EFFORT), LISTED),
        misses=misses,
        lanes=aligned_bytes(WIDTH * (PAIRWISE_LIMIT + 8)),
        sizes=np.zeros((RARE + 8, WIDTH), np.uint16),
        estimates=np.empty(WIDTH, np.int64),
        scores=np.empty(WIDTH, np.int64),
        plan=np.empty(secrets * levels, np.int32),
        written=np.zeros(2, np.int64),
    )


def _surplus_by_size(secrets: int) -> Array:
    """A second guess for all secrets but one, and a logarithm fitted to Wordle and Mastermind."""
    others = np.maximum(np.arange(secrets + 1) - 1, 0)
    surplus = others * (1 + 0.38 * np.log1p(np.maximum(others - 1, 0) / 10))
    return np.array(np.rint(GUESS * surplus), np.int64)
