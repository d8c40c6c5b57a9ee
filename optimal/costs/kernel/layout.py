"""The arrays of a search. Compiled code cannot allocate, so each depth has its own rows."""

from typing import Any, NamedTuple

import numpy as np

from ...rules.objective import INFEASIBLE
from ...tables.layout import Array, Legality

RUNNING, STOPPED, TOO_DEEP = range(3)
POSITIONS, SCANS, MEMO_HITS = range(3)
ANY_GUESS = -1
NO_LIMIT = INFEASIBLE
LANES = 32  # Rows are padded to a multiple of this, so that a scan is all vector instructions.

# The memo keeps positions of up to 8 candidates, of up to 64, and larger ones apart, so that the
# many small ones do not push out those that took long.
SHELVES, SMALL, MEDIUM = 3, 8, 64
BUCKET = 4
WORDS_PER_SLOT = 8
KEY_HEADER = 3


def _record(*names: str) -> np.dtype[Any]:
    return np.dtype([(name, np.int64) for name in names])


FRAME = _record(
    "start",  # The candidates are a run of this depth's `members`, heaviest first.
    "size",
    "left",  # Guesses. After the fixed ones, at most one for each candidate can be useful.
    "spent",
    "room",  # What may still be spent on any one secret, or `NO_LIMIT`.
    "fixed",  # The guess that has to be played, or `ANY_GUESS`.
    "exact",  # Whether the loss that was last returned is more than a bound.
    "best_guess",
    "is_scanned",
    "guess_count",
    "part_count",
)
PART = _record("start", "size", "code", "price", "bound", "exact")
GOAL = _record(
    "rate",  # The charge for a unit of price and of weight.
    "budget_count",  # How many of `budgets` apply.
    "last_budget",  # The largest of them, or -1.
    "width",  # How many guesses to try in a position, or 0 for all.
    "tag",  # Tells the memo's entries for different goals apart.
)
BUDGET = _record("most", "penalty")  # A unit of weight is charged once for costing over `most`.


class Rules(NamedTuple):
    """A game in numbers, which are those of its `Table`."""

    codes: Array  # [guess, secret]
    code_rows: Array  # [secret, guess], padded.
    price_rows: Array  # The same for prices.
    win_code: Array  # [guess]
    labels: Array  # [secret]. It is empty unless the game ends by identification.
    weights: Array
    guess_of: Array
    least_price: int
    branching: int  # The most parts that a guess leaves, or 0 unless it wins by equality.
    legality: Legality


class Memo(NamedTuple):
    """Each shelf is a ring of entries, in which the newest overwrites the oldest."""

    words: Array  # [shelf, i]
    slots: Array  # [shelf, i]: some bits of an entry's hash, and where it was written.
    written: Array  # [shelf]: the words so far, over all laps.
    key: Array


class Search(NamedTuple):
    rules: Rules
    memo: Memo
    goal: Array  # One `GOAL`.
    budgets: Array
    signal: Array
    counts: Array
    # By depth.
    frames: Array
    members: Array
    legal: Array  # Bitsets of guesses.
    guesses: Array  # Those to try, in order.
    guess_charges: Array
    parts: Array
    # By guess, from the latest scan.
    sums: Array
    peaks: Array
    telling: Array
    charges: Array
    # Scratch.
    estimates: Array
    tally: Array  # [code]: zero between uses.
    masses: Array  # Likewise.


def new_search(rules: Rules, levels: int, most_parts: int, memo_bytes: int) -> Search:
    secrets, lanes = rules.code_rows.shape
    blocks = rules.legality.meets.shape[1]
    buckets = max(memo_bytes // (8 * SHELVES * (WORDS_PER_SLOT + 1) * BUCKET), 1)
    memo = Memo(
        words=np.zeros((SHELVES, buckets * BUCKET * WORDS_PER_SLOT), np.int64),
        slots=np.zeros((SHELVES, buckets * BUCKET), np.int64),
        written=np.zeros(SHELVES, np.int64),
        key=np.zeros(KEY_HEADER + blocks + secrets, np.int64),
    )
    return Search(
        rules,
        memo,
        goal=np.zeros(1, GOAL),
        budgets=np.zeros(0, BUDGET),
        signal=np.zeros(1, np.int64),
        counts=np.zeros(3, np.int64),
        frames=np.zeros(levels, FRAME),
        members=np.zeros((levels, secrets), np.uint16),
        legal=np.zeros((levels, blocks), np.int64),
        guesses=np.zeros((levels, lanes), np.int32),
        guess_charges=np.zeros((levels, lanes), np.int64),
        parts=np.zeros((levels, most_parts), PART),
        sums=np.zeros(lanes, np.int64),
        peaks=np.zeros(lanes, np.int32),
        telling=np.zeros(lanes, np.uint16),
        charges=np.zeros(lanes, np.int64),
        estimates=np.zeros(lanes),
        tally=np.zeros(most_parts, np.int64),
        masses=np.zeros(most_parts),
    )
