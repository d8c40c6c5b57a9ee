"""Shortcuts for games with few replies, such as Mastermind. They change no verdict.

A guess's codes then fit in the bits of four bytes, so vectors give its exact score. The *sieve* is
a table of the guesses that score most on one state. No guess scores more on a child than on the
state, so a child's best score is the best of theirs, or at most that of the first one left out.
"""

from typing import NamedTuple

import numpy as np

from lexact.support import vectors as v
from lexact.support.jit import inlined, subroutine
from lexact.support.vectors import WIDTH, Lanes

from .format import Array
from .tables import Tables

MOST_BLOCKS, MOST_BYTES = 64, 1 << 23
SHARE = 6  # The sieve holds at most one guess in so many.
UNRANKED = -1


class Sieve(NamedTuple):
    members: Array  # Its state's candidates.
    counts: Array  # How many they are, and how many blocks of `columns` are filled, or `UNRANKED`.
    scores: Array  # [guess]: its score on them.
    guesses: Array  # The best, the best first.
    ceilings: Array  # [block]: the best score of its guesses, and of all that are not before it.
    columns: Array  # [block, place in `members`, lane]


def new_sieve(tables: Tables) -> Sieve:
    size, blocks = len(tables.weights), min(len(tables.codes) // WIDTH // SHARE, MOST_BLOCKS)
    blocks *= tables.has_few_replies
    return Sieve(
        members=np.empty(size, np.uint32),
        counts=np.zeros(2, np.int64),
        scores=np.empty(tables.columns.shape[1], np.uint8),
        guesses=np.empty((blocks + 1) * WIDTH, np.uint32),
        ceilings=np.empty(blocks + 1, np.int64),
        columns=np.empty(min(blocks * size * WIDTH, MOST_BYTES), np.uint8),
    )


@inlined
def _scores(columns: Array, start: int, stride: int, rows: Array, codes: int) -> Lanes:
    a = b = c = d = v.splat(0)
    for row in rows:
        v.prefetch(columns, start + row * stride + 2 * WIDTH)
        code = v.load(columns, start + row * stride)
        a = v.either(a, v.bit(code))
        b = v.either(b, v.bit(v.wrapping_subtract(code, v.splat(8))))
        if codes > 16:
            c = v.either(c, v.bit(v.wrapping_subtract(code, v.splat(16))))
        if codes > 24:
            d = v.either(d, v.bit(v.wrapping_subtract(code, v.splat(24))))
    parts = v.add(v.add(v.bits_in(a), v.bits_in(b)), v.add(v.bits_in(c), v.bits_in(d)))
    return v.add(parts, v.both(a, v.splat(1)))  # A win is the code 0, and counts twice.


@inlined
def _block_scores(tables: Tables, columns: Array, start: int, stride: int, rows: Array) -> Lanes:
    """Each case is compiled without the bytes that it has no use for."""
    if tables.branching < 16:
        return _scores(columns, start, stride, rows, 16)
    if tables.branching < 24:
        return _scores(columns, start, stride, rows, 24)
    return _scores(columns, start, stride, rows, 32)


@inlined
def scores_of_block(tables: Tables, members: Array, block: int) -> Lanes:
    """The lanes past the last guess score 1."""
    return _block_scores(tables, tables.columns, block * WIDTH, tables.columns.shape[1], members)


@subroutine
def prepare(tables: Tables, sieve: Sieve, members: Array) -> int:
    """Make the sieve that of some candidates, unless it is, and return their best score."""
    differences = sieve.counts[0] ^ len(members)
    for place, member in enumerate(members):
        differences |= sieve.members[place] ^ member
        sieve.members[place] = member
    if differences:
        sieve.counts[0], sieve.counts[1], best = len(members), UNRANKED, v.splat(1)
        for block in range(len(tables.ceilings)):
            scores = scores_of_block(tables, members, block)
            v.store(sieve.scores, block * WIDTH, scores)
            best = v.maximum(best, scores)
        sieve.ceilings[0] = v.largest(best)
    return int(sieve.ceilings[0])


@inlined
def _rank(tables: Tables, sieve: Sieve) -> None:
    """List the best guesses."""
    count, score, sieve.counts[1] = 0, sieve.ceilings[0], 0
    while count < len(sieve.guesses):
        for block in range(len(tables.ceilings)):
            lanes = v.equal(v.load(sieve.scores, block * WIDTH), v.splat(score))
            lanes &= tables.everyone[block]
            while lanes and count < len(sieve.guesses):
                sieve.guesses[count] = block * WIDTH + v.lowest_bit(lanes)
                lanes, count = lanes & lanes - 1, count + 1
        score -= 1
    for block in range(len(sieve.ceilings)):
        sieve.ceilings[block] = sieve.scores[sieve.guesses[block * WIDTH]]


@subroutine
def next_level(tables: Tables, sieve: Sieve, block: int) -> int:
    """The first block with a lower ceiling than this one, or 0. A call fills one block at most."""
    if sieve.counts[1] == UNRANKED and len(sieve.columns):
        _rank(tables, sieve)
    size, filled, end = sieve.counts[0], sieve.counts[1], block
    while end < len(sieve.ceilings) and sieve.ceilings[end] == sieve.ceilings[block]:
        end += 1
    if filled < end < len(sieve.ceilings) and end * size * WIDTH <= len(sieve.columns):
        guesses, stride = sieve.guesses[filled * WIDTH :], tables.columns.shape[1]
        for place, member in enumerate(sieve.members[:size]):
            codes = v.gather(tables.columns, member * stride, guesses)
            v.store(sieve.columns, (filled * size + place) * WIDTH, codes)
        sieve.counts[1] += 1
    return end if end <= sieve.counts[1] else 0


@subroutine
def sift(tables: Tables, sieve: Sieve, places: Array, first: int, end: int) -> int:
    """The best score in some blocks, on the candidates at these places."""
    best = v.splat(1)
    for block in range(first, end):
        start = block * sieve.counts[0] * WIDTH
        best = v.maximum(best, _block_scores(tables, sieve.columns, start, WIDTH, places))
    return int(v.largest(best))


@subroutine
def count_sizes(tables: Tables, members: Array, block: int, sizes: Array) -> None:
    """Fill `[code - 1, lane]` with the sizes of a block's parts. Past 255 they wrap around."""
    stride = tables.columns.shape[1]
    for first in range(0, tables.branching, 4):
        a = b = c = d = v.splat(0)
        for member in members:
            code = v.load(tables.columns, member * stride + block * WIDTH)
            a = v.count_equal(a, code, v.splat(first + 1))
            b = v.count_equal(b, code, v.splat(first + 2))
            c = v.count_equal(c, code, v.splat(first + 3))
            d = v.count_equal(d, code, v.splat(first + 4))
        for i, counts in enumerate((a, b, c, d)):
            v.store(sizes, (first + i) * WIDTH, counts)
