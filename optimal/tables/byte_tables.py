"""The tables that scans read: the whole game's, and a local one for a large position.

A local table sorts the guesses and ranks their replies for that position alone. Scans of its
subsets then find their best guesses sooner, end sooner, and need fewer windows of codes.
"""

import numpy as np

from lexact.support.lanes import WIDTH

from . import compiled_loops
from .layout import AHEAD, IDENTIFY, Array, ByteTable, Table, aligned_bytes
from .table import CACHED_CELLS, transpose


def whole_table(table: Table) -> ByteTable:
    lanes, rows = np.arange(table.stride, dtype=np.int32), np.arange(len(table.guess_of))
    return ByteTable(table.rows, rows * table.stride, table.block_scores, lanes, lanes)


def local_table(table: Table, members: Array) -> ByteTable:
    """It takes five bytes for each guess and member while it is built, and then one."""
    guesses, size = len(table.codes), len(members)
    codes = np.empty((guesses, size), np.uint16)
    scores, estimates = np.empty(guesses, np.int64), np.empty(guesses)
    step = max(CACHED_CELLS // size, 1)
    for start in range(0, guesses, step):
        span = slice(start, start + step)
        replies = table.codes[span].take(members, axis=1).astype(np.uint32)
        compiled_loops.rank_rows(
            replies, table.branching + 1, codes[span], scores[span], estimates[span]
        )
    can_win = np.zeros(guesses, bool)
    for member in members.tolist():  # One at a time, as each may have thousands of winners.
        can_win[table.winners[member]] = True
    scores += 2 if table.ending == IDENTIFY else can_win
    order = np.argsort(-scores, kind="stable")
    rows = aligned_bytes(table.stride * size + AHEAD)
    transpose(codes[order], rows[:-AHEAD].reshape(size, -1))
    starts = np.full(len(table.guess_of), -1)
    starts[members] = np.arange(size) * table.stride
    lanes = order.astype(np.int32), np.argsort(order).astype(np.int32)
    return ByteTable(rows, starts, scores[order][::WIDTH].copy(), *lanes)
