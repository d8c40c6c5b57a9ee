"""Scoring the guesses of a state.

A guess's *score* is its number of parts, plus two if it wins some candidate. In a game of
identification it is two plus the parts that have one label. A guess that splits nothing scores 1.
"""

from typing import NamedTuple

import numpy as np

from lexact.support import vectors as v
from lexact.support.jit import inlined, subroutine
from lexact.support.references import by_reference
from lexact.support.vectors import WIDTH, WINDOW

from .few_replies import Sieve, new_sieve, prepare, scores_of_block
from .format import Array
from .states import Store, fetch, is_legal, keep, new_store
from .tables import RARE, WIN, Tables

FEW = 16  # Up to here the candidates are scored first, as one of them often cannot be beaten.
PAIRWISE = 32  # Up to here, comparing every two candidates is faster than marking codes.
MOST_STATES, MOST_WORDS = (1 << 20) - 1, 1 << 26
PART = np.dtype([(name, np.int64) for name in ("start", "size", "bound", "score", "blocks")])


class Scratch(NamedTuple):
    """One thread's working memory."""

    scores: Store  # The best scores of states that were scanned lately.
    sieve: Sieve
    rows: Array  # [candidate of the state, lane]: the codes of one block.
    tally: Array  # [code]: all zero between uses.
    totals: Array  # [class]
    rest: Array  # See `counting.weights_left`.
    by_size: Array  # [size]: a bound on a child with so many candidates.
    replies: Array  # One guess's codes,
    parts: Array  # its children,
    grouped: Array  # their candidates,
    places: Array  # the places of those in the state,
    state: Array  # and one child in full.


def new_scratch(tables: Tables, threads: int) -> Scratch:
    size, longest = len(tables.weights), 1 + tables.width + len(tables.weights)
    share = max(threads // 4, 1)  # More threads do not take more memory than four.
    states = min(tables.codes.size, MOST_STATES // share)
    rows = np.empty((PAIRWISE + 2) * WIDTH, np.uint8)
    scratch = Scratch(
        scores=new_store(states, min(states * longest, MOST_WORDS // share), longest),
        sieve=new_sieve(tables),
        rows=rows[-rows.ctypes.data % WIDTH :],
        tally=np.zeros(size + 1, np.int32),
        totals=np.empty(size, np.int64),
        rest=np.arange(size, -1, -1),
        by_size=np.zeros(size + 1, np.int64),
        replies=np.empty(size, np.uint16),
        parts=np.empty(size, PART),
        grouped=np.empty(size, np.uint32),
        places=np.empty(size, np.uint32),
        state=np.empty(longest, np.uint32),
    )
    return by_reference(scratch)


@subroutine
def score_of(tables: Tables, tally: Array, members: Array, guess: int) -> tuple[int, int]:
    """A guess's score, and 1 if it wins some candidate or else 0."""
    codes, kinds, mixed = tables.codes[guess], 0, 0
    if tables.identifies:
        for member in members:  # A part's tally is one more than its label, or -1 for several.
            label = 1 + (tables.classes[member] if len(tables.classes) else np.int64(member))
            seen = tally[codes[member]]
            kinds, mixed = kinds + (seen == 0), mixed + ((seen > 0) & (seen != label))
            tally[codes[member]] = label if (seen == 0) | (seen == label) else -1
        kinds += (2 - mixed) * (kinds > 1)
    else:
        for member in members:
            kinds += 1 - tally[codes[member]]
            tally[codes[member]] = 1
    wins = int(np.int64(tally[WIN]))
    for member in members:
        tally[codes[member]] = 0
    return kinds + wins, wins


@inlined
def legal_lanes(tables: Tables, state: Array, block: int) -> int:
    if not tables.width:
        return int(tables.everyone[block])
    return int(np.int64(state[1 + 2 * block]) | np.int64(state[2 + 2 * block]) << 32)


@subroutine
def may_exceed(
    tables: Tables, rows: Array, members: Array, block: int, score: int, lanes: int
) -> int:
    """Some of `lanes`, among them every guess of the block that scores more than `score`."""
    columns, stride = tables.columns, tables.columns.shape[1]
    one, lowest = v.splat(1), v.splat(RARE)
    for i, member in enumerate(members):
        v.prefetch(columns, member * stride + (block + 2) * WIDTH)
        row = v.load(columns, member * stride + block * WIDTH)
        v.store(rows, min(i, PAIRWISE) * WIDTH, row)
        lowest = v.minimum(lowest, row)
    # A win is the code 0, and counts once more than a part.
    count = v.splat(2) if tables.identifies else v.subtract(one, lowest)
    only_singles = tables.identifies and not len(tables.classes)
    if len(members) <= PAIRWISE:
        for i in range(len(members)):
            row, is_new = v.load(rows, i * WIDTH), one
            for other in range(i):
                is_new = v.minimum(is_new, v.xor(row, v.load(rows, other * WIDTH)))
            for other in range(i + 1, len(members) * only_singles):
                is_new = v.minimum(is_new, v.xor(row, v.load(rows, other * WIDTH)))
            # Two `RARE` codes may differ, so each counts. So may each candidate still to come.
            count = v.add(count, v.maximum(is_new, v.subtract(row, v.splat(RARE - 1))))
            lanes &= v.at_least(count, v.splat(min(max(score + 2 + i - len(members), 0), 255)))
            if not lanes:
                break
        return lanes
    for first in range(0, RARE, WINDOW):
        seen, twice, later = v.empty_windows(), v.empty_windows(), v.splat(0)
        for member in members:
            row = v.load(columns, member * stride + block * WIDTH)
            place = v.minimum(v.wrapping_subtract(row, v.splat(first)), v.splat(WINDOW))
            if only_singles:
                twice = v.mark_shared(twice, seen, v.mark(v.empty_windows(), place))
            seen = v.mark(seen, place)
            later = v.add(later, v.minimum(v.subtract(row, v.splat(first + WINDOW - 1)), one))
        # Each candidate whose code is past this window adds at most one part. Sums stop at 255.
        count = v.add(count, v.subtract(v.count_marks(seen), v.count_marks(twice)))
        lanes &= v.at_least(v.add(count, later), v.splat(min(score + 1, 255)))
        if not lanes & v.at_least(later, one):
            break
    return lanes


@subroutine
def best_score(tables: Tables, scratch: Scratch, state: Array) -> int:
    """The best score of any legal guess. It is 1 if none is useful, or a candidate is banned."""
    members, best = state[1 + tables.width :], 1
    most = len(members) + 1 + tables.identifies
    if len(tables.guess_of):
        for member in members:
            if not is_legal(tables, state, tables.guess_of[member]):
                return 1
    known = fetch(scratch.scores, state)
    if known:
        return known
    if len(tables.guess_of) and len(members) <= FEW:
        for member in members:
            best = max(best, score_of(tables, scratch.tally, members, tables.guess_of[member])[0])
            if best == most:
                break
        most -= 1  # No other guess wins.
    for block in range(len(tables.ceilings)):
        if best >= min(tables.ceilings[block], most):
            break
        if tables.has_few_replies:
            scores = scores_of_block(tables, members, block)
            if v.at_least(scores, v.splat(best + 1)):
                best = v.largest(scores)
            continue
        lanes = legal_lanes(tables, state, block)
        if lanes:
            lanes = may_exceed(tables, scratch.rows, members, block, best, lanes)
        while lanes:
            guess, lanes = block * WIDTH + v.lowest_bit(lanes), lanes & lanes - 1
            best = max(best, score_of(tables, scratch.tally, members, guess)[0])
    keep(scratch.scores, state, best)
    return best


@inlined
def top_score(tables: Tables, scratch: Scratch, state: Array) -> int:
    """The best score of a state whose guesses are about to be tried."""
    if tables.has_few_replies:
        return prepare(tables, scratch.sieve, state[1:])
    return best_score(tables, scratch, state)
