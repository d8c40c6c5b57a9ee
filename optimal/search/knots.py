"""Knots: small sets that no guess at all splits into singles, so that they need three guesses.

With three guesses left, a guess that leaves a whole knot in one part loses. Such a guess is
*blind* to the knot. A few hundred knots strike out nearly every guess of a hopeless position,
where each would otherwise take a scan.
"""

from lexact.optimal.search import vectors as v
from lexact.optimal.search.layout import KNOT_SIZE, RARE, Array, Knots, Table, Workspace
from lexact.optimal.search.scan import first_perfect
from lexact.optimal.search.vectors import WIDTH, Lanes
from lexact.support.jit import device, inlined

SAMPLED_BLOCKS = 8


@device
def strike_blind(table: Table, work: Workspace, members: Array, first: int, alive: Array) -> bool:
    """Strike out the guesses that are blind to a knot inside `members`, from knot `first` on.

    Tell whether any guess is still alive.
    """
    knots, inside, survivors = work.knots, work.is_member, -1
    for secret in members:
        inside[table.guess_of[secret]] = 1
    for knot in range(first, knots.known[0]):
        held = 1
        for guess in knots.guesses[knot]:
            held &= inside[guess]
        if held:
            blind, survivors = knots.blind[knot], 0
            for block in range(len(alive)):
                alive[block] &= ~blind[block]
                survivors |= alive[block]
            if not survivors:
                break
    for secret in members:
        inside[table.guess_of[secret]] = 0
    return survivors != 0


@device
def learn_knot(table: Table, work: Workspace, part: Array) -> bool:
    """Keep a small knot from inside `part`, if there is one and there is room."""
    knots, knot = work.knots, work.knots.draft
    if knots.known[0] == len(knots.blind):
        return False
    # Grow a set until nothing splits it. What failed on a subset need not be tried again.
    size = splitter = 0
    while splitter >= 0:
        size = _defeat(table, knots, part, size, splitter)
        if not size:
            return False
        splitter = first_perfect(table, work, knot[:size], splitter // WIDTH)
    # Then drop what it can do without, since more guesses are blind to a smaller knot.
    for i in range(size - 2, -1, -1):
        knot[i], knot[size - 1] = knot[size - 1], knot[i]
        if first_perfect(table, work, knot[: size - 1], 0) < 0:
            size -= 1
    if size > KNOT_SIZE:
        return False
    for i in range(KNOT_SIZE):
        knots.guesses[knots.known[0], i] = table.guess_of[knot[min(i, size - 1)]]
    for block in range(knots.blind.shape[1]):
        knots.blind[knots.known[0], block] = _blind(table, knot[:size], block)
    knots.known[0] += 1
    return True


@inlined
def _defeat(table: Table, knots: Knots, part: Array, size: int, guess: int) -> int:
    """Add a secret to the draft that `guess` confuses with one in it, and return the new size.

    If there is none, add any. Of several, take the one that leaves most guesses blind. Zero
    means that no secret or no room is left.
    """
    knot, codes = knots.draft, table.codes[guess]
    best, choice = -1, -1
    for secret in part if size < len(knot) else part[:0]:
        is_new, merit = True, 0
        for other in knot[:size]:
            is_new &= other != secret
            merit |= (codes[other] == codes[secret]) << 16
        if is_new and merit + WIDTH * SAMPLED_BLOCKS > best:
            knot[size] = secret
            for block in range(min(SAMPLED_BLOCKS, len(table.block_scores))):
                merit += v.count_bits(_blind(table, knot[: size + 1], block))
            if merit > best:
                best, choice = merit, secret
    if choice < 0:
        return 0
    knot[size] = choice
    return size + 1


@inlined
def _blind(table: Table, knot: Array, block: int) -> int:
    """The guesses of a block that give every secret of the knot the same reply."""
    first = v.load(table.rows, knot[0] * table.stride + block * WIDTH)
    differences: Lanes = v.subtract(first, v.splat(RARE - 1))  # `RARE` replies may differ.
    for secret in knot[1:]:
        reply = v.load(table.rows, secret * table.stride + block * WIDTH)
        differences = v.maximum(differences, v.xor(first, reply))
    return int(v.at_least(v.splat(0), differences))
