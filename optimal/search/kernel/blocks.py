"""Scoring one block of 64 guesses on a set, with a lane of a vector for each guess."""

import numpy as np

from lexact.support import vectors as v
from lexact.support.jit import inlined
from lexact.support.vectors import WIDTH, WINDOW, Lanes

from ...tables.layout import AHEAD, IDENTIFY, RARE, Array, ByteTable, Table
from .layout import FEW_CODES, Workspace

# Comparing rows is quadratic, and loses to marking codes from about these sizes. The second is for
# guesses whose codes all fit in one window.
PAIRWISE_LIMIT, NARROW_PAIRWISE_LIMIT = 36, 8


@inlined
def is_new(reply: Lanes, gap: Lanes) -> Lanes:
    """One where a reply differs from all before it. Two `RARE` replies may differ, so count."""
    return v.maximum(v.minimum(gap, v.splat(1)), v.subtract(reply, v.splat(RARE - 1)))


@inlined
def compare_rows(
    byte_table: ByteTable, work: Workspace, members: Array, column: int, need: int, wanted: int
) -> int:
    """Score a block by comparing each row with those before it.

    Three rows at a time is the most that AVX2's registers hold.
    """
    rows, starts, kept, one = byte_table.rows, byte_table.row_starts, work.lanes, v.splat(1)
    last, has_rare = np.uint64(len(members) - 1), byte_table.block_scores[column // WIDTH] >= RARE
    # Every row is taken for a new part until it is seen. Past the end, the last row repeats.
    score = v.add(v.load(work.bonus, column), v.splat(len(members)))
    for i in range(0, len(members), 3):
        at_a = starts[members[np.uint64(i)]] + column
        at_b = starts[members[min(np.uint64(i + 1), last)]] + column
        at_c = starts[members[min(np.uint64(i + 2), last)]] + column
        v.prefetch(rows, at_a + AHEAD)
        v.prefetch(rows, at_b + AHEAD)
        v.prefetch(rows, at_c + AHEAD)
        a, b, c = v.load(rows, at_a), v.load(rows, at_b), v.load(rows, at_c)
        gap_a, gap_b, gap_c = one, v.xor(b, a), v.minimum(v.xor(c, a), v.xor(c, b))
        j = i * WIDTH
        while j:  # Unrolled, this loop would run out of registers.
            earlier, j = v.load(kept, j), v.opaque(j - WIDTH)
            gap_a = v.minimum(gap_a, v.xor(a, earlier))
            gap_b = v.minimum(gap_b, v.xor(b, earlier))
            gap_c = v.minimum(gap_c, v.xor(c, earlier))
        if has_rare:
            gap_a, gap_b, gap_c = is_new(a, gap_a), is_new(b, gap_b), is_new(c, gap_c)
        repeats = v.add(v.subtract(one, gap_a), v.subtract(one, gap_b))
        repeats = v.add(repeats, v.subtract(one, gap_c))
        score = v.subtract(score, v.subtract(repeats, v.splat(max(i + 3 - len(members), 0))))
        if not wanted & v.at_least(score, v.splat(need)):
            return 0
        v.store(kept, (i + 1) * WIDTH, a)
        v.store(kept, (i + 2) * WIDTH, b)
        v.store(kept, (i + 3) * WIDTH, c)
    v.store(kept, 0, score)
    return int(wanted & v.at_least(score, v.splat(need)))


@inlined
def _mark_codes(
    byte_table: ByteTable,
    work: Workspace,
    members: Array,
    column: int,
    need: int,
    wanted: int,
    once: bool,
) -> int:
    """Score a block by marking the codes that occur, or that occur just `once`, in windows."""
    rows, starts = byte_table.rows, byte_table.row_starts
    score, later = v.load(work.bonus, column), v.splat(0)
    for base in range(0, RARE, WINDOW):
        seen, repeated, later = v.empty_windows(), v.empty_windows(), v.splat(0)
        first, last = v.splat(base), v.splat(base + WINDOW - 1)
        for secret in members:
            v.prefetch(rows, starts[secret] + column + AHEAD)
            reply = v.load(rows, starts[secret] + column)
            place = v.minimum(v.wrapping_subtract(reply, first), v.splat(WINDOW))
            if once:
                repeated = v.mark_shared(repeated, seen, v.mark(v.empty_windows(), place))
            seen = v.mark(seen, place)
            later = v.add(later, v.minimum(v.subtract(reply, last), v.splat(1)))
        score = v.add(score, v.subtract(v.count_marks(seen), v.count_marks(repeated)))
        # Each secret with a later code adds at most one part. Common replies have the first
        # codes, so few are left and most blocks end here.
        wanted &= v.at_least(v.add(score, later), v.splat(min(need, 255)))
        if not wanted & v.at_least(later, v.splat(1)):
            break
    v.store(work.lanes, 0, v.add(score, later))
    return wanted


@inlined
def _mark_few_codes(
    byte_table: ByteTable, work: Workspace, members: Array, column: int, need: int, codes: int
) -> int:
    """`_mark_codes` for at most 16, 24 or 32 `codes`. A byte holds the marks of eight."""
    rows, starts, none = byte_table.rows, byte_table.row_starts, v.splat(0)
    a = b = c = d = none
    for secret in members:
        v.prefetch(rows, starts[secret] + column + AHEAD)
        reply = v.load(rows, starts[secret] + column)
        bit = v.bit(v.both(reply, v.splat(7)))
        from_8 = v.both(bit, v.above(reply, 7))
        from_16 = v.both(bit, v.above(reply, 15)) if codes > 16 else none
        from_24 = v.both(bit, v.above(reply, 23)) if codes > 24 else none
        a, b = v.either(a, v.xor(bit, from_8)), v.either(b, v.xor(from_8, from_16))
        c, d = v.either(c, v.xor(from_16, from_24)), v.either(d, from_24)
    parts = v.add(v.add(v.bits_in(a), v.bits_in(b)), v.add(v.bits_in(c), v.bits_in(d)))
    score = v.add(v.load(work.bonus, column), parts)
    v.store(work.lanes, 0, score)
    return int(v.at_least(score, v.splat(need)))


@inlined
def scan_block(
    table: Table,
    byte_table: ByteTable,
    work: Workspace,
    members: Array,
    block: int,
    need: int,
    wanted: int,
) -> int:
    """The `wanted` lanes whose score may reach `need`. `work.lanes` gets bounds on their scores."""
    column, size = block * WIDTH, len(members)
    if size > PAIRWISE_LIMIT and table.ending == IDENTIFY and not len(table.classes):
        return _mark_codes(byte_table, work, members, column, need, wanted, True)
    has_few_codes = byte_table.block_scores[block] <= WINDOW and not work.off & FEW_CODES
    if size > NARROW_PAIRWISE_LIMIT and has_few_codes:
        # Constants, so that each case is compiled without the bytes that it has no use for.
        if byte_table.block_scores[block] <= 16:
            return wanted & _mark_few_codes(byte_table, work, members, column, need, 16)
        if byte_table.block_scores[block] <= 24:
            return wanted & _mark_few_codes(byte_table, work, members, column, need, 24)
        return wanted & _mark_few_codes(byte_table, work, members, column, need, 32)
    if size > PAIRWISE_LIMIT:
        return _mark_codes(byte_table, work, members, column, need, wanted, False)
    return compare_rows(byte_table, work, members, column, need, wanted)
