"""The tables that scans read: the whole game's, and two with the guesses in other orders.

A local table sorts the guesses and ranks their replies for that position alone. Scans of its
subsets then find their best guesses sooner, end sooner, and need fewer windows of codes.

A table by conditions puts the guesses that meet the same conditions side by side. Where few are
legal, they then fill few blocks, and a scan skips the others.
"""

import numpy as np

from lexact.support.lanes import WIDTH

from . import compiled_loops
from .layout import AHEAD, IDENTIFY, Array, ByteTable, Legality, Table, aligned_bytes
from .table import CACHED_CELLS, transpose

SORTING_CONDITIONS, SAMPLE_STEP = 64, 17  # The commonest, among one move in so many.


def whole_table(table: Table) -> ByteTable:
    lanes, rows = np.arange(table.stride, dtype=np.int32), np.arange(len(table.guess_of))
    return ByteTable(table.rows, rows * table.stride, table.block_scores, lanes, lanes)


def table_by_conditions(table: Table, legality: Legality) -> tuple[ByteTable, Array]:
    """The table, and `Legality.meets` in the order of its lanes."""
    guesses, whole = len(table.codes), whole_table(table)
    meets = np.unpackbits(legality.meets.view(np.uint8), axis=1, bitorder="little")
    uses = np.bincount(legality.conditions[::SAMPLE_STEP].ravel(), minlength=len(meets))
    commonest = np.argsort(-uses, kind="stable")[:SORTING_CONDITIONS]
    # In Gray code order, neighbouring runs differ in one condition, so the runs of each are longer.
    keys = np.bitwise_xor.accumulate(meets[commonest, :guesses])
    order = whole.guess_at.copy()
    order[:guesses] = np.lexsort(keys[::-1])
    rows = aligned_bytes(len(table.rows))
    by_secret = table.rows[:-AHEAD].reshape(-1, table.stride)
    by_secret.take(order, axis=1, out=rows[:-AHEAD].reshape(by_secret.shape), mode="clip")
    meets = np.packbits(meets.take(order[: meets.shape[1]], axis=1), axis=1, bitorder="little")
    # These scores are in no order, so every block gets the best of all.
    scores = np.full_like(table.block_scores, table.block_scores[0])
    lanes = order, np.argsort(order).astype(np.int32)
    return ByteTable(rows, whole.row_starts, scores, *lanes), meets.view(np.int64)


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
