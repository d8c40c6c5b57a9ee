"""Estimating what each guess leaves to do from the sizes of its parts, 64 guesses at a time.

An estimate is the surplus of the parts, and one guess more if the guess cannot win.
"""

from lexact.support import vectors as v
from lexact.support.jit import inlined, vectorised
from lexact.support.vectors import WIDTH

from ...tables.layout import AHEAD, RARE, Array, Table
from .layout import GUESS, Heuristic

PAIR = 11  # In small parts the surplus is nearly linear: this much for each pair after the first.


@vectorised
def estimate_by_pairs(
    table: Table, heuristic: Heuristic, members: Array, column: int, limit: int, wanted: int
) -> int:
    """Estimate the `wanted` lanes that may stay below `limit`, and return those."""
    rows, stride, kept = table.rows, table.stride, heuristic.lanes
    repeats, pairs, one = v.load(heuristic.misses, column), v.splat(0), v.splat(1)
    most = v.splat(min((limit - 1) // GUESS, 255))
    for i in range(len(members)):
        at = members[i] * stride + column
        v.prefetch(rows, at + AHEAD)
        reply, same = v.load(rows, at), v.splat(0)
        for j in range(i):
            same = v.count_equal(same, reply, v.load(kept, j * WIDTH))
        repeats, pairs = v.add(repeats, v.minimum(same, one)), v.add(pairs, v.subtract(same, one))
        wanted &= v.at_least(most, repeats)
        if not wanted:
            return 0
        v.store(kept, i * WIDTH, reply)
    v.store(kept, 0, repeats)
    v.store(kept, WIDTH, pairs)
    for lane in range(WIDTH):
        heuristic.estimates[lane] = GUESS * kept[lane] + PAIR * kept[WIDTH + lane]
    return wanted


@vectorised
def estimate_by_codes(table: Table, heuristic: Heuristic, members: Array, column: int) -> None:
    """Estimate and score every lane, by counting each reply code."""
    codes = 0
    for start in range(0, len(members), 255):  # As many as a byte counts.
        codes = max(codes, _count_codes(table, heuristic, members[start : start + 255], column))
    estimates, sizes, surplus = heuristic.estimates, heuristic.sizes, heuristic.surplus
    for lane in range(WIDTH):
        estimate, score = (
            GUESS * heuristic.misses[column + lane],
            1 - heuristic.misses[column + lane],
        )
        for code in range(codes):
            estimate += surplus[sizes[code, lane]]
            score += sizes[code, lane] > 0
        estimates[lane], heuristic.scores[lane] = estimate, score
    for code in range(codes):
        for lane in range(WIDTH):
            sizes[code, lane] = 0


@inlined
def _count_codes(table: Table, heuristic: Heuristic, members: Array, column: int) -> int:
    """Add to `heuristic.sizes`, four codes at a time, and return how many codes that took."""
    rows, stride = table.rows, table.stride
    left, lanes = v.splat(len(members)), heuristic.lanes
    for secret in members:
        v.prefetch(rows, secret * stride + column + AHEAD)
    code = 0
    while code <= RARE and v.at_least(left, v.splat(1)):
        a = b = c = d = v.splat(0)
        for secret in members:
            reply = v.load(rows, secret * stride + column)
            a = v.count_equal(a, reply, v.splat(code))
            b = v.count_equal(b, reply, v.splat(code + 1))
            c = v.count_equal(c, reply, v.splat(code + 2))
            d = v.count_equal(d, reply, v.splat(code + 3))
        left = v.subtract(left, v.add(v.add(a, b), v.add(c, d)))
        v.store(lanes, 0, a)
        v.store(lanes, WIDTH, b)
        v.store(lanes, 2 * WIDTH, c)
        v.store(lanes, 3 * WIDTH, d)
        for i in range(4):
            sizes, counted = heuristic.sizes[code + i], lanes[i * WIDTH :]
            for lane in range(WIDTH):
                sizes[lane] += counted[lane]
        code += 4
    return code
