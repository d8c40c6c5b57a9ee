"""Estimating what each guess leaves to do from the sizes of its parts, 64 guesses at a time.

An estimate is the surplus of the parts, and one guess more if the guess cannot win.
"""

from lexact.support import vectors as v
from lexact.support.jit import inlined, vectorised
from lexact.support.vectors import WIDTH, Lanes

from ...tables.layout import AHEAD, RARE, Array
from .layout import GUESS, Race

PAIR = 11  # In small parts the surplus is nearly linear: this much for each pair after the first.


@inlined
def _unless_equal(count: Lanes, a: Lanes, b: Lanes) -> Lanes:
    return v.wrapping_subtract(count, v.minimum(v.xor(a, b), v.splat(1)))


@vectorised
def estimate_by_pairs(race: Race, members: Array, column: int, limit: int, wanted: int) -> int:
    """Estimate the `wanted` lanes that may stay below `limit`, and return those."""
    rows, stride, kept = race.table.rows, race.table.stride, race.track.lanes
    repeats, pairs, one = v.load(race.track.misses, column), v.splat(0), v.splat(1)
    most = v.splat(min((limit - 1) // GUESS, 255))
    for i in range(len(members)):
        at = members[i] * stride + column
        v.prefetch(rows, at + AHEAD)
        reply, same = v.load(rows, at), v.splat(i)
        for j in range(i):
            same = _unless_equal(same, reply, v.load(kept, j * WIDTH))
        repeats, pairs = v.add(repeats, v.minimum(same, one)), v.add(pairs, v.subtract(same, one))
        wanted &= v.at_least(most, repeats)
        if not wanted:
            return 0
        v.store(kept, i * WIDTH, reply)
    v.store(kept, 0, repeats)
    v.store(kept, WIDTH, pairs)
    for lane in range(WIDTH):
        race.track.estimates[lane] = GUESS * kept[lane] + PAIR * kept[WIDTH + lane]
    return wanted


@vectorised
def estimate_by_codes(race: Race, members: Array, column: int) -> None:
    """Estimate and score every lane, by counting each reply code."""
    track, codes = race.track, 0
    for start in range(0, len(members), 255):  # As many as a byte counts.
        codes = max(codes, _count_codes(race, members[start : start + 255], column))
    estimates, sizes, surplus = track.estimates, track.sizes, race.surplus
    for lane in range(WIDTH):
        estimate, score = GUESS * track.misses[column + lane], 1 - track.misses[column + lane]
        for code in range(codes):
            estimate += surplus[sizes[code, lane]]
            score += sizes[code, lane] > 0
        estimates[lane], track.scores[lane] = estimate, score
    for code in range(codes):
        for lane in range(WIDTH):
            sizes[code, lane] = 0


@inlined
def _count_codes(race: Race, members: Array, column: int) -> int:
    """Add to `track.sizes`, four codes at a time, and return how many codes that took."""
    rows, stride, track = race.table.rows, race.table.stride, race.track
    left, lanes = v.splat(len(members)), track.lanes
    for secret in members:
        v.prefetch(rows, secret * stride + column + AHEAD)
    code = 0
    while code <= RARE and v.at_least(left, v.splat(1)):
        a = b = c = d = v.splat(len(members))
        for secret in members:
            reply = v.load(rows, secret * stride + column)
            a = _unless_equal(a, reply, v.splat(code))
            b = _unless_equal(b, reply, v.splat(code + 1))
            c = _unless_equal(c, reply, v.splat(code + 2))
            d = _unless_equal(d, reply, v.splat(code + 3))
        left = v.subtract(left, v.add(v.add(a, b), v.add(c, d)))
        v.store(lanes, 0, a)
        v.store(lanes, WIDTH, b)
        v.store(lanes, 2 * WIDTH, c)
        v.store(lanes, 3 * WIDTH, d)
        for i in range(4):
            sizes, counted = track.sizes[code + i], lanes[i * WIDTH :]
            for lane in range(WIDTH):
                sizes[lane] += counted[lane]
        code += 4
    return code
