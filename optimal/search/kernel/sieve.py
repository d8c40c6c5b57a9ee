"""Bounding the scores of a position's parts by the few guesses that split the position best.

No guess scores more on a part than on the position. So once the guesses that score over t there
have been tried on a part, its best score is the best of theirs, or at most t. In a game with few
replies, a few hundred guesses refute most of the moves that a scan of them all would.

The sieve is a table of just those guesses, the best first, built a block at a time. It has a bit
for each reply code and one for a win, so a score is the number of bits in the union of some rows.
"""

from lexact.support import vectors as v
from lexact.support.jit import inlined, subroutine
from lexact.support.vectors import WIDTH, Lanes

from ...tables.layout import Array
from .layout import Record, Search
from .positions import members_at

WORTH_STARTING = 16  # Guesses that have to be left to try.


@inlined
def start_sieve(search: Search, depth: int) -> bool:
    """Whether the position gets a sieve. The caller then has to fill in `Sieve.scores`."""
    frame, sieve = search.work.frames[depth], search.work.sieve
    frame.sieve_built = 0
    is_fit = depth < len(sieve.rows) and search.costs.rates[-1] > 0 and not frame.uses_nogoods
    if is_fit and frame.size >= 2 * frame.score:  # Otherwise few parts are large enough to gain.
        room = sieve.rows.shape[1] // (frame.size * _row_bytes(search))
        frame.sieve_room = min(room, sieve.guesses.shape[1])
    return bool(frame.sieve_room)


@inlined
def _row_bytes(search: Search) -> int:
    """What one secret takes in one block: a vector for every eight bits."""
    return int((search.table.block_scores[0] + 7) // 8 * WIDTH)


@subroutine
def next_level(search: Search, depth: int, block: int) -> int:
    """The first block with a lower ceiling than `block`, or 0 if the sieve does not get so far.

    A call adds one block at most, so the sieve grows only as fast as it is used.
    """
    frame, ceilings = search.work.frames[depth], search.work.sieve.ceilings[depth]
    end = block
    may_grow = frame.sieve_built or frame.guess_count - frame.next_guess >= WORTH_STARTING
    while end == block or ceilings[end] == ceilings[block]:
        if end == frame.sieve_built:
            if end == frame.sieve_room or not may_grow:
                return 0
            _add_block(search, depth)
            may_grow = False
        end += 1
    return end


@subroutine
def _add_block(search: Search, depth: int) -> None:
    table, work, sieve = search.table, search.work, search.work.sieve
    frame, members, width = work.frames[depth], members_at(work, depth), _row_bytes(search)
    if not frame.sieve_built:
        sieve.ceilings[depth, 0], frame.sieve_next = frame.score, 0
        for place, secret in enumerate(members):
            sieve.places[depth, secret] = place * width
    guesses, at = sieve.guesses[depth, frame.sieve_built], frame.sieve_built * frame.size * width
    _take_guesses(search, depth, guesses)
    for lane in range(WIDTH):
        work.lanes[lane] = table.win_code[guesses[lane]]
    winning = v.load(work.lanes, 0)
    for secret in members:
        codes = v.gather(table.rows, secret * table.stride, guesses)
        bits = v.splat(0)
        for first in range(0, width // 8, 8):
            bits = v.bit(v.wrapping_subtract(codes, v.splat(first)))
            v.store(sieve.rows[depth], at, bits)
            at += WIDTH
        # A guess that can win has fewer codes than its score, so the last bit is free.
        wins = v.bit(v.add(v.xor(codes, winning), v.splat(7)))
        v.store(sieve.rows[depth], at - WIDTH, v.either(bits, wins))
    frame.sieve_built += 1


@inlined
def _take_guesses(search: Search, depth: int, guesses: Array) -> None:
    """Fill a block with the best guesses that are left, and note the ceiling after it."""
    frame, sieve = search.work.frames[depth], search.work.sieve
    score, start, taken = sieve.ceilings[depth, frame.sieve_built], frame.sieve_next, 0
    while taken < WIDTH:
        column = start & -WIDTH
        lanes = v.equal(v.load(sieve.scores[depth], column), v.splat(score)) & -1 << start % WIDTH
        start = column + (v.lowest_bit(lanes) + 1 if lanes else WIDTH)
        if lanes and start <= len(search.table.codes):
            guesses[taken], taken = start - 1, taken + 1
        if start >= len(search.table.codes):
            score, start = score - 1, 0
    sieve.ceilings[depth, frame.sieve_built + 1], frame.sieve_next = score, start


@inlined
def is_sifted(search: Search, depth: int, part: Record) -> bool:
    """Whether the sieve has found a part's best score."""
    return bool(part.blocks and part.score >= search.work.sieve.ceilings[depth, part.blocks])


@subroutine
def sift(search: Search, depth: int, part: Record, secrets: Array, end: int) -> int:
    """Try the blocks before `end` on a part, and return the most that any guess can score on it."""
    sieve, width = search.work.sieve, _row_bytes(search)
    while part.blocks < end and not is_sifted(search, depth, part):
        block = sieve.rows[depth, part.blocks * search.work.frames[depth].size * width :]
        scores = _count_bits(block, sieve.places[depth], secrets, width)
        if v.at_least(scores, v.splat(part.score + 1)):
            part.score = v.largest(scores)
            lane = v.lowest_bit(v.equal(scores, v.splat(part.score)))
            part.splitter = sieve.guesses[depth, part.blocks, lane]
        part.blocks += 1
    return int(max(part.score, sieve.ceilings[depth, part.blocks]))


@inlined
def _count_bits(block: Array, places: Array, secrets: Array, width: int) -> Lanes:
    """Each lane's bits in the union of some secrets' rows, two vectors at a time."""
    counts = v.splat(0)
    for at in range(0, width, 2 * WIDTH):
        low = high = v.splat(0)
        next_at = min(at + WIDTH, width - WIDTH)
        for secret in secrets:
            low = v.either(low, v.load(block, places[secret] + at))
            high = v.either(high, v.load(block, places[secret] + next_at))
        counts = v.add(counts, v.bits_in(low))
        if next_at > at:
            counts = v.add(counts, v.bits_in(high))
    return counts
