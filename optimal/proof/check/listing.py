"""Listing the guesses of a state that counting alone does not refute."""

from lexact.support import vectors as v
from lexact.support.jit import inlined, kernel
from lexact.support.vectors import WIDTH

from .counting import counting_bound, guess_bound, rate_at, weights_left
from .few_replies import count_sizes
from .format import Array
from .scores import Scratch, legal_lanes, may_exceed, score_of, top_score
from .states import signed
from .tables import Tables


@kernel
def list_doubtful(
    tables: Tables, scratch: Scratch, state: Array, bound: int, wanted: Array, found: Array
) -> int:
    """List the useful legal guesses of a bitset that counting does not bring to `bound`."""
    depth, members, count = signed(state[0]), state[1 + tables.width :], 0
    top = plain = winning = top_score(tables, scratch, state)
    if counting_bound(tables, scratch, depth, members, top) >= bound:
        return 0
    # The highest scores that are too low, for a guess that does not win and for one that does.
    rest = weights_left(tables, scratch, members)
    while plain > 1 and guess_bound(tables, rest, depth, 0, plain, top) < bound:
        plain -= 1
    while winning > 1 and guess_bound(tables, rest, depth, 1, winning, top) < bound:
        winning -= 1
    least = min(plain, winning)
    # In a smaller state, few guesses have parts that are large enough to tell.
    sizes_tell = tables.has_few_replies and len(members) >= 2 * top
    for size in range(1, min(len(members), 255) + 1 if sizes_tell else 0):
        most = min(size + 1, top)
        scratch.by_size[size] = counting_bound(tables, scratch, depth + 1, members[:size], most)
    for block in range(len(wanted)):
        if least >= min(top, tables.ceilings[block]):
            break
        lanes = wanted[block] & legal_lanes(tables, state, block)
        if tables.has_few_replies:
            lanes &= v.at_least(v.load(scratch.sieve.scores, block * WIDTH), v.splat(least + 1))
            if lanes and sizes_tell:
                lanes = _small_parts(tables, scratch, state, bound, block, lanes)
        elif lanes:
            lanes = may_exceed(tables, scratch.rows, members, block, least, lanes)
        while lanes:
            guess, lanes = block * WIDTH + v.lowest_bit(lanes), lanes & lanes - 1
            found[count] = guess
            if tables.has_few_replies and scratch.sieve.scores[guess] > max(plain, winning):
                count += 1
            else:
                score, wins = score_of(tables, scratch.tally, members, guess)
                count += score > (winning if wins else plain)
    return count


@inlined
def _small_parts(
    tables: Tables, scratch: Scratch, state: Array, bound: int, block: int, lanes: int
) -> int:
    """Those of some lanes that the sizes of their parts do not bring to `bound`.

    A size that has wrapped around is too low, and then so is the bound that follows from it.
    """
    count_sizes(tables, state[1:], block, scratch.rows)
    left, charge = lanes, rate_at(tables, signed(state[0])) * (len(state) - 1)
    while left:
        lane, left, total = v.lowest_bit(left), left & left - 1, charge
        for code in range(tables.branching):
            total += scratch.by_size[scratch.rows[code * WIDTH + lane]]
            if total >= bound:
                lanes &= ~(1 << lane)
                break
    return lanes
