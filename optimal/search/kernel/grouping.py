"""Sorting a set into the parts of one guess.

A store whose address comes from a load can hold up all later loads. Where it did, that was most of
the time of a split, so these loops load first and store afterwards.
"""

import numpy as np

from lexact.support import vectors as v
from lexact.support.jit import inlined
from lexact.support.vectors import WIDTH

from ...tables.layout import RARE, Array, Table
from .layout import GROUPING, Workspace

SMALL_SET = 4 * WIDTH


@inlined
def group(table: Table, work: Workspace, guess: int, members: Array, grouped: Array) -> int:
    """Sort members by their reply codes, stably, and return the number of different ones.

    `work.spare` gets those codes as they first occur, and `work.tally` where the run of each ends.
    """
    is_small = len(members) <= SMALL_SET and table.block_scores[guess // WIDTH] < RARE
    if is_small and not work.off & GROUPING:
        return _by_comparing(table, work, guess, members, grouped)
    return _by_counting(table.codes[guess], work, members, grouped)


@inlined
def _by_comparing(table: Table, work: Workspace, guess: int, members: Array, grouped: Array) -> int:
    """It reads the rows that a scan of the set has just brought into the cache."""
    replies, waiting, vectors = work.lanes, work.waiting, -(-len(members) // WIDTH)
    for i, secret in enumerate(members):
        replies[i] = table.rows[np.uint64(secret * table.stride + guess)]
    for vector in range(vectors):
        waiting[vector] = ~(-2 << min(len(members) - vector * WIDTH, WIDTH) - 1)
    count = end = 0
    for first in range(vectors):
        while waiting[first]:
            code = replies[first * WIDTH + v.lowest_bit(waiting[first])]
            for vector in range(first, vectors):
                same = waiting[vector] & v.equal(v.load(replies, vector * WIDTH), v.splat(code))
                waiting[vector] ^= same
                while same:
                    grouped[end] = members[np.uint64(vector * WIDTH + v.lowest_bit(same))]
                    same, end = same & same - 1, end + 1
            work.spare[count], work.tally[code], count = code, end, count + 1
    return count


@inlined
def _by_counting(codes: Array, work: Workspace, members: Array, grouped: Array) -> int:
    replies, ends, order, count = work.replies[: len(members)], work.tally, work.spare, 0
    for i, secret in enumerate(members):
        replies[i] = codes[secret]
    for code in replies:
        if not ends[code]:
            order[count], count = code, count + 1
        ends[code] += 1
    start = 0
    for code in order[:count]:
        ends[code], start = start, start + ends[code]
    deal(members, replies, ends, grouped)
    return count


@inlined
def deal(members: Array, replies: Array, places: Array, grouped: Array) -> None:
    """Put each member in the next place of its reply code. That uses up `replies`."""
    for i, code in enumerate(replies):
        replies[i], places[code] = places[code], places[code] + 1
    for i, place in enumerate(replies):
        grouped[place] = members[i]
