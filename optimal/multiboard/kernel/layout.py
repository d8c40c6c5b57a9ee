"""The arrays that the compiled search works on. Most have a row for each depth."""

from typing import Any, NamedTuple, TypeAlias

import numpy as np

from lexact.support.vectors import WIDTH

from ...search.kernel.layout import Memo
from ...tables.layout import Array, Table, aligned_bytes

Record: TypeAlias = Any

ANY_GUESS = -1
EVERY_GUESS = 1 << 30  # The width of an exact search.
# Values of `Search.signal`.
RUNNING, STOPPED, TOO_DEEP = range(3)
# Places in `Search.counts`.
POSITIONS, SCANS, MEMO_HITS = range(3)
CHILD_CELLS = 1 << 15  # Boards of all the children that may wait at one depth.


def _record(integers: tuple[str, ...], floats: tuple[str, ...]) -> np.dtype[Any]:
    return np.dtype([(name, np.int64) for name in integers] + [(name, float) for name in floats])


# The candidates of a board: a run of `Search.members`. `rest` is their weight less the heaviest's.
# A board that has just been solved has size 0, and its secret's weight as both `weight` and `rest`.
SET = _record(("start", "size", "first"), ("weight", "rest"))

# A position after a guess. `factor` is the weight of the boards solved on the way to it, times the
# number of ways to deal its sets to the boards.
CHILD = _record(("count", "exact"), ("bound", "factor", "weight"))

FRAME = _record(
    (
        "count",  # Open boards.
        "size",  # Their candidates, added up.
        "left",  # Guesses that the cap still allows.
        "width",  # How many guesses to try.
        "only",  # The one guess to try, or `ANY_GUESS`.
        "key_length",  # 0 if the position is not for the memo.
        "exact",  # Whether the waste that was returned is exact, and not just a lower bound.
        "scanned",  # Whether all guesses have been listed, and not just the candidates.
        "listed",  # The length of its row of `Search.heap`.
        "tries",  # Guesses of this list that have been tried, and may keep to the cap.
        "guess",  # The guess being tried.
        "best_guess",  # The guess that wastes `best`.
        "round",  # Over the children of `guess`. Round 0 generates them.
        "child",  # The one in hand, in its row of `Search.children`.
        "kept",  # The length of that row.
        "waiting",  # How many in it are not exact.
    ),
    (
        "weight",  # Of all its tuples.
        "proven",  # A lower bound from before any guess was tried.
        "best",  # The least waste found, or the cutoff until a guess beats that.
        "ceiling",  # What a guess has to beat.
        "floor",  # The least of the lower bounds on the guesses that are done.
        "total",  # A lower bound on the waste of `guess`.
        "rate",  # What this round asks of a child, for each unit of its weight.
        "child_cutoff",
    ),
)


class Search(NamedTuple):
    """What all threads share, and then one thread's workspace."""

    codes: Array  # These six are the reply table's.
    rows: Array
    stride: int
    wide: bool
    guess_of: Array
    secret_of: Array
    weights: Array  # [secret], the heaviest first.
    distinct: bool  # Whether the secrets of a tuple all differ.
    memo: Memo
    signal: Array

    counts: Array
    line: Array  # [depth]: the guess that is fixed there, or `ANY_GUESS`.
    frames: Array  # [depth]
    members: Array  # [depth, i]: secrets, in rising order within each set.
    sets: Array  # [depth, i]: at the root its own, and below it the parts of the parent's sets.
    boards: Array  # [depth, board]: its set. They are in the order of their first members.
    keys: Array  # [depth, word]
    heap: Array  # [depth, i]: the guesses still to try, the least estimate on top.
    bounds: Array  # [depth, guess]
    estimates: Array  # [depth, guess]
    first_part: Array  # [depth, board]: its parts are `sets[depth + 1, first_part:end_part]`.
    end_part: Array
    chosen: Array  # [depth, board]: its part in the child that was generated last.
    children: Array  # [depth, child]
    child_boards: Array  # [depth, child, board]
    tally: Array  # [code]: all zero between uses.
    alike: Array  # [i]: secrets that give one reply.
    repeats: Array  # [guess]: bytes, all zero between uses.
    rests: Array  # [guess]: the `rest` of its parts of one set, added up.
    spreads: Array  # [guess]


def new_search(
    table: Table, memo: Memo, signal: Array, boards: int, levels: int, distinct: bool
) -> Search:
    """A workspace for positions of so many boards. It is paged in only as it is used."""
    guesses, secrets = table.codes.shape
    children = CHILD_CELLS // boards

    def rows(*shape: int, dtype: Any = np.int32) -> Array:
        return np.zeros((levels, *shape), dtype)

    return Search(
        codes=table.codes,
        rows=table.rows,
        stride=table.stride,
        wide=table.wide,
        guess_of=table.guess_of,
        secret_of=table.secret_of,
        weights=table.weights.astype(float),
        distinct=distinct,
        memo=memo,
        signal=signal,
        counts=np.zeros(3, np.int64),
        line=np.full(levels, ANY_GUESS, np.int64),
        frames=rows(dtype=FRAME),
        members=rows(secrets),
        sets=rows(secrets, dtype=SET),
        boards=rows(boards),
        keys=rows(longest_key(secrets, boards), dtype=np.uint32),
        heap=rows(guesses),
        bounds=rows(guesses, dtype=float),
        estimates=rows(guesses, dtype=float),
        first_part=rows(boards),
        end_part=rows(boards),
        chosen=rows(boards),
        children=rows(children + 1, dtype=CHILD),
        child_boards=rows(children, boards),
        tally=np.zeros(secrets + 1, np.int32),
        alike=np.zeros(secrets + 1, np.int32),
        repeats=aligned_bytes(guesses + WIDTH),
        rests=np.zeros(guesses),
        spreads=np.zeros(guesses),
    )


def longest_key(secrets: int, boards: int) -> int:
    return 2 + boards + secrets
