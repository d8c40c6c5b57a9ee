"""The scan: how many parts each guess makes of a set, 64 guesses at a time."""

from typing import Any

import numpy as np

from lexact.support import vectors as v
from lexact.support.jit import inlined, subroutine
from lexact.support.vectors import WIDTH

from ...tables.layout import EQUALITY, IDENTIFY, RARE, Array, ByteTable, Table
from .blocks import compare_rows, scan_block
from .endings import identifying_score
from .layout import Workspace

FEW = 10  # Up to here, scoring the members one by one is cheap and often ends the scan.
ALL_LANES: Any = np.int64(-1)  # Numba cannot type a bare -1 here.


@inlined
def is_few(table: Table, members: Array) -> bool:
    """Whether to go through the members one by one, as all the guesses that can win."""
    return len(members) <= FEW and table.ending == EQUALITY


@inlined
def count_parts(codes: Array, members: Array, tally: Array) -> int:
    """The number of different replies in one guess's row of codes."""
    parts = 0
    for secret in members:
        parts += 1 - tally[codes[secret]]
        tally[codes[secret]] = 1
    for secret in members:
        tally[codes[secret]] = 0
    return parts


@inlined
def byte_table_for(work: Workspace, members: Array) -> ByteTable:
    """The local table if it covers the set, and otherwise the whole one."""
    for secret in members:
        if work.local.row_starts[secret] < 0:
            return work.whole
    return work.local


@inlined
def is_whole(work: Workspace, byte_table: ByteTable) -> bool:
    """Whether it has all the secrets. A set of allowed guesses is then one of its lanes."""
    return len(byte_table.rows) == len(work.whole.rows)


@inlined
def is_allowed(allowed: Array, guess: int) -> bool:
    return bool(allowed[guess // WIDTH] >> guess % WIDTH & 1)


@inlined
def _wanted(work: Workspace, byte_table: ByteTable, allowed: Array, block: int) -> int:
    """A block's lanes to scan. A local table's blocks are not those of `allowed`."""
    if is_whole(work, byte_table):
        return int(allowed[block])
    return int(
        ALL_LANES if block + 1 < len(allowed) else ~(-2 << (len(byte_table.guess_at) - 1) % WIDTH)
    )


@inlined
def score_of(
    table: Table, byte_table: ByteTable, work: Workspace, members: Array, lane: int
) -> int:
    if table.ending == IDENTIFY:
        return identifying_score(table, work.tally, members, byte_table.guess_at[lane])
    if byte_table.block_scores[lane // WIDTH] >= RARE:  # Bytes gave only an upper bound.
        codes = table.codes[byte_table.guess_at[lane]]
        return count_parts(codes, members, work.tally) + int(work.bonus[lane])
    return int(work.lanes[lane % WIDTH])


@inlined
def flag_winners(
    table: Table, byte_table: ByteTable, work: Workspace, members: Array, flag: int
) -> None:
    for secret in members:
        for guess in table.winners[secret]:
            work.bonus[byte_table.lane_of[guess]] = flag


@inlined
def best_member(table: Table, tally: Array, members: Array) -> tuple[int, int]:
    """The best score among the members of a set, and the first member's guess that has it."""
    best, splitter = 0, -1
    for secret in members:
        guess = table.guess_of[secret]
        score = count_parts(table.codes[guess], members, tally) + 1
        if score > best:
            best, splitter = score, guess
            if best > len(members):
                break
    return best, splitter


@inlined
def has_perfect_member(table: Table, members: Array) -> bool:
    """Whether some member's guess gives every member another reply. Most fail within a few."""
    for secret in members:
        codes, is_repeat = table.codes[table.guess_of[secret]], False
        for i in range(1, len(members)):
            code = codes[members[i]]
            for earlier in members[:i]:
                is_repeat |= codes[earlier] == code
            if is_repeat:
                break
        if not is_repeat:
            return True
    return False


@subroutine
def best_score(
    table: Table, byte_table: ByteTable, work: Workspace, members: Array, allowed: Array
) -> tuple[int, int]:
    """The best score of any allowed guess on a set whose members are allowed, and that guess."""
    best, splitter, ceiling = 0, -1, len(members) + (2 if table.ending == IDENTIFY else 1)
    if is_few(table, members):
        best, splitter = best_member(table, work.tally, members)
        ceiling = len(members)  # Only a member can score more.
    if best >= ceiling:
        return best, splitter
    flag_winners(table, byte_table, work, members, 1)
    for block in range(len(allowed)):
        # No guess scores more on a subset than on all the secrets, and later blocks score less.
        if best >= min(ceiling, byte_table.block_scores[block]):
            break
        lanes = lanes_scoring(table, byte_table, work, members, allowed, block, best + 1)
        while lanes:
            lane = block * WIDTH + v.lowest_bit(lanes)
            lanes &= lanes - 1
            # A lane's byte is never below its score, unless it has stopped at 255.
            if work.lanes[lane % WIDTH] >= min(best + 1, 255):
                score = score_of(table, byte_table, work, members, lane)
                guess = byte_table.guess_at[lane]
                if score > best and (is_whole(work, byte_table) or is_allowed(allowed, guess)):
                    best, splitter = score, guess
    flag_winners(table, byte_table, work, members, 0)
    return best, splitter


@subroutine
def first_perfect(table: Table, work: Workspace, members: Array, first_block: int) -> int:
    """The first guess, legal or not, that may split a few secrets into singles, or -1."""
    for block in range(first_block, len(table.block_scores)):
        lanes = compare_rows(work.whole, work, members, block * WIDTH, len(members), ALL_LANES)
        if lanes:
            return int(block * WIDTH + v.lowest_bit(lanes))
    return -1


@inlined
def lanes_scoring(
    table: Table,
    byte_table: ByteTable,
    work: Workspace,
    members: Array,
    allowed: Array,
    block: int,
    need: int,
) -> int:
    """The lanes of a block that may be allowed and reach `need`. The winners have to be flagged."""
    wanted = _wanted(work, byte_table, allowed, block)
    return wanted and scan_block(table, byte_table, work, members, block, need, wanted)
