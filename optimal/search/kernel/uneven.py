"""Refuting guesses by how unevenly they split a position, 64 at a time and without splitting it.

Each rule is a weaker form of what counting shows once the parts are laid out. With t the best
score here, which no guess beats on a part:

- For the total, a part of p secrets costs at least 2p - 1, and at least 3p - t. So a guess on n
  secrets costs at least 3n less its score, plus what its parts have over t - 1.
- With weights, each secret takes two guesses, but for the one that is guessed, and three if it is
  not the heaviest of its part.
- With three guesses left, a part of over t - 1 secrets is lost, as a member has to split it fully.
  This rule comes before the scan, so its t is that of the position above.
"""

import numpy as np

from lexact.support import vectors as v
from lexact.support.jit import inlined, subroutine
from lexact.support.vectors import WIDTH, WINDOW, Lanes

from ...tables.layout import AHEAD, RARE, Array, ByteTable
from .blocks import is_new
from .bounds import charge, is_total
from .layout import UNEVEN, Search
from .positions import members_at

COUNTED_CODES = 8
HEAVIEST = 64  # `Workspace.lanes` has room for so many rows.
# Few guesses leave too large a part of a smaller set, and nearly all do of a larger one.
FEWEST_ROOMS, MOST_ROOMS = 4, 9
NO_RULE, BY_WEIGHT, BY_SIZE = range(3)


@inlined
def uneven_rule(search: Search, depth: int) -> int:
    """The rule that is likeliest to refute guesses at a position."""
    table, frame = search.table, search.work.frames[depth]
    if not is_total(search) or frame.score >= RARE or search.work.off & UNEVEN:
        return NO_RULE
    if not table.uniform:
        return BY_WEIGHT
    return BY_SIZE if frame.size >= 2 * frame.score else NO_RULE


@subroutine
def even_lanes(
    search: Search, byte_table: ByteTable, depth: int, rule: int, block: int, lanes: int
) -> int:
    """Those of a block's lanes that the rule does not refute. Their scores are in `work.lanes`."""
    table, work = search.table, search.work
    frame, members = work.frames[depth], members_at(work, depth)
    shift = winners = 0
    if rule == BY_WEIGHT:
        least = 2 * charge(search, depth, members, len(members), 0)
        while (frame.best - least) >> shift >= 255:  # So that a lane can hold enough.
            shift += 1
        excess = _weigh_repeats(search, byte_table, members, block, shift)
        winners = v.equal(v.load(work.bonus, block * WIDTH), v.splat(1))
    else:
        least = 3 * len(members) - frame.score
        excess, room = v.subtract(v.splat(frame.score), v.load(work.lanes, 0)), frame.score - 1
        excess = _overflow(byte_table, members, block, lanes, room, excess, frame.best - least)
    # A guess that is refuted and cannot lower the floor needs no further look.
    lanes &= winners | ~_reaching(excess, shift, max(frame.best, frame.floor) - least)
    doubtful = lanes & _reaching(excess, shift, frame.best - least)
    v.store(work.lanes, WIDTH, excess)
    while doubtful:
        lane, doubtful = v.lowest_bit(doubtful), doubtful & doubtful - 1
        bound = least + (np.int64(work.lanes[WIDTH + lane]) << shift)
        if winners >> lane & 1:
            bound -= table.weights[table.secret_of[byte_table.guess_at[block * WIDTH + lane]]]
        if bound >= frame.best:
            frame.floor, lanes = min(frame.floor, bound), lanes & ~(1 << lane)
    return lanes


@subroutine
def strike_overfull(search: Search, depth: int, alive: Array) -> bool:
    """With three guesses left, strike out those that leave too large a part. Are any left alive?"""
    work, members, survivors = search.work, members_at(search.work, depth), 0
    # Where that was not scanned, `descend` has left it the best score of the game.
    room = (work.frames[depth - 1].score if depth else search.table.block_scores[0]) - 1
    if len(members) < FEWEST_ROOMS * room or room >= WINDOW or work.off & UNEVEN:
        return True
    some = members[: MOST_ROOMS * room]
    for block in range(len(alive)):
        excess = _overflow(work.whole, some, block, alive[block], room, v.splat(0), 1)
        alive[block] &= ~_reaching(excess, 0, 1)
        survivors |= alive[block]
    return survivors != 0


@inlined
def _reaching(excess: Lanes, shift: int, amount: int) -> int:
    """The lanes where `excess << shift >= amount`."""
    steps = max(-(-amount >> shift), 0)
    return int(v.at_least(excess, v.splat(steps))) if steps <= 255 else 0


@inlined
def _overflow(
    byte_table: ByteTable,
    members: Array,
    block: int,
    lanes: int,
    room: int,
    total: Lanes,
    enough: int,
) -> Lanes:
    """Add to `total` at most how far each guess's parts exceed `room`, until that is `enough`.

    Among many codes only the first few are counted, since they are the commonest.
    """
    rows, starts, column = byte_table.rows, byte_table.row_starts, block * WIDTH
    codes, zero, rest = byte_table.block_scores[block], v.splat(0), v.splat(len(members))
    for base in range(0, codes if codes <= WINDOW else COUNTED_CODES, 4):
        lanes &= ~_reaching(total, 0, enough)
        if len(members) <= 255:  # Too few secrets may be left to exceed it.
            lanes &= _reaching(rest, 0, room + 1)
        if not lanes:
            break
        a = b = c = d = zero
        for secret in members:  # A count that wraps around only comes out too low.
            v.prefetch(rows, starts[secret] + column + AHEAD)
            reply = v.load(rows, starts[secret] + column)
            a = v.count_equal(a, reply, v.splat(base))
            b = v.count_equal(b, reply, v.splat(base + 1))
            c = v.count_equal(c, reply, v.splat(base + 2))
            d = v.count_equal(d, reply, v.splat(base + 3))
        for count in (a, b, c, d):
            total, rest = v.add(total, v.subtract(count, v.splat(room))), v.subtract(rest, count)
    return total


@inlined
def _weigh_repeats(
    search: Search, byte_table: ByteTable, members: Array, block: int, shift: int
) -> Lanes:
    """At most the weight, over `2 ** shift`, of the members that share a part with a heavier."""
    kept, total, one = search.work.lanes, v.splat(0), v.splat(1)
    for i, secret in enumerate(members[:HEAVIEST]):
        weight = min(search.table.weights[secret] >> shift, 255)
        if not weight or v.at_least(total, v.splat(255)) == -1:
            break
        reply, gap = v.load(byte_table.rows, byte_table.row_starts[secret] + block * WIDTH), one
        for earlier in range(i):
            gap = v.minimum(gap, v.xor(reply, v.load(kept, (earlier + 1) * WIDTH)))
        v.store(kept, (i + 1) * WIDTH, reply)
        total = v.add(total, v.both(v.wrapping_subtract(is_new(reply, gap), one), v.splat(weight)))
    return total
