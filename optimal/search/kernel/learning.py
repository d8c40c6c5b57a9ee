"""Learning nogoods from the guesses that break the cap, and using them at a position."""

from lexact.support import vectors as v
from lexact.support.jit import inlined, large_kernel, subroutine
from lexact.support.vectors import WIDTH

from ...rules.objective import INFEASIBLE
from ...tables.layout import EQUALITY, FREE, Array, Table
from .grouping import group
from .layout import NOGOODS, NOGOODS_FOR_THREE, Search, Workspace
from .memo import Known
from .nogoods import blind_lanes, keep, strike, strike_known
from .positions import allowed_at, is_running, look_up, members_at, narrow, scan
from .scan import FEW, first_perfect
from .uneven import strike_overfull

SAMPLED_BLOCKS = 8
LONGEST_DRAFT = 16
# Nogoods for three are dear, and where few guesses are blind to them, as in Mastermind, they never
# pay. So learning stops when its steps outnumber the guesses that it strikes out by this many.
MOST_NET_WORK = 2048


@inlined
def first_bound(search: Search, depth: int, cutoff: int) -> Known:
    """What the memo knows of a position, or else what its nogoods or a scan show."""
    frame, known = search.work.frames[depth], look_up(search, depth)
    left = search.costs.cap - depth
    frame.uses_nogoods = left == 3 or (left == 4 and _learns_for_three(search))
    frame.uses_nogoods &= search.table.ending == EQUALITY and frame.size > FEW
    frame.uses_nogoods &= not search.work.off & NOGOODS
    frame.uses_nogoods &= frame.choosing or not known.exact
    if frame.uses_nogoods and known.bound < cutoff and not _start_alive(search, depth):
        known = Known(INFEASIBLE, True, known.score, known.splitter)
    elif not known.score:
        known = scan(search, depth)
    return known


@inlined
def _learns_for_three(search: Search) -> bool:
    """Where guesses are restricted, most losses come from that, and hold no nogood."""
    is_on = not search.work.off & NOGOODS_FOR_THREE
    return is_on and search.legality.kind == FREE and search.table.ending == EQUALITY


@inlined
def _start_alive(search: Search, depth: int) -> bool:
    """Start the position's set of living guesses, and tell whether there are any."""
    table, work, turns = search.table, search.work, search.costs.cap - depth - 1
    narrow(table, search.legality, work, depth)
    allowed, alive = allowed_at(search.legality, work, depth), work.alive[depth]
    for block in range(len(alive)):
        alive[block] = allowed[block]
    if turns == 2 and not strike_overfull(search, depth, alive):
        return False
    return strike_known(work.nogoods, turns, members_at(work, depth), alive)


@inlined
def learn_from_loss(search: Search, depth: int) -> None:
    """If the guess just tried left a part that breaks the cap, learn a nogood from that part."""
    table, work, turns = search.table, search.work, search.costs.cap - depth - 1
    for part in work.parts[depth, : work.frames[depth].part_count]:
        if part.bound == INFEASIBLE:
            secrets = work.secrets[depth + 1, part.start : part.start + part.size]
            if turns == 2:
                number = _learn_for_two(table, work, secrets)
            else:
                number = _learn_for_three(search, secrets)
            if number:
                strike(work.nogoods, turns, number, work.alive[depth])
            break


@large_kernel
def find_core(search: Search, depth: int) -> int:
    """The number of a new nogood for three guesses inside the position at `depth`, or 0."""
    return _learn_for_three(search, members_at(search.work, depth))


@subroutine
def _learn_for_three(search: Search, part: Array) -> int:
    """Keep a nogood for three guesses from inside `part`, and return its number, or 0."""
    nogoods = search.work.nogoods
    if nogoods.net_work[0] > MOST_NET_WORK // 2 or not _learns_for_three(search):
        return 0
    core, trial = nogoods.core, nogoods.trial
    size = place = _core_of(search, part)
    while place:  # Drop what it can do without, since more guesses are blind to a smaller nogood.
        place -= 1
        for i in range(size - 1):
            trial[i] = core[i + (i >= place)]
        dropped, smaller = core[place], _core_of(search, trial[: size - 1])
        if smaller:
            size, place = smaller, 0
            for secret in core[:size]:
                place += secret < dropped
    number = keep(search.table, nogoods, 3, core[:size]) if size else 0
    for lanes in nogoods.blind[1, number, : len(nogoods.alive) if number else 0]:
        nogoods.net_work[0] -= v.count_bits(lanes)
    return number


@subroutine
def _core_of(search: Search, members: Array) -> int:
    """Show that three guesses cannot solve a set, by nogoods for two that strike out every guess.

    The secrets of those nogoods go into `nogoods.core`. Return their number, or 0 if it fails.
    """
    table, work, nogoods = search.table, search.work, search.work.nogoods
    alive, size = nogoods.alive, 0
    for secret in members:
        nogoods.used[secret] = 0
    for block in range(len(alive)):
        alive[block] = work.allowed[0, block]
    strike_known(nogoods, 2, members, alive)
    for block in range(len(alive)):
        while alive[block]:
            before = alive[block]
            number = _learn_from_guess(table, work, members, block * WIDTH + v.lowest_bit(before))
            if number:
                strike(nogoods, 2, number, alive)
            nogoods.net_work[0] += 1
            is_alive = alive[block] & before & -before
            if is_alive or nogoods.net_work[0] > MOST_NET_WORK or not is_running(search):
                return 0
    for secret in members:
        nogoods.core[size] = secret
        size += nogoods.used[secret]
    return int(size)


@inlined
def _learn_from_guess(table: Table, work: Workspace, members: Array, guess: int) -> int:
    """Keep a nogood for two guesses from one of a guess's parts, and return its number, or 0."""
    ends, grouped, number, start = work.tally, work.nogoods.grouped, 0, 0
    for code in work.spare[: group(table, work, guess, members, grouped)]:
        part = grouped[start : ends[code]]
        is_doubtful = not number and len(part) > 2
        if is_doubtful and (len(part) > LONGEST_DRAFT or first_perfect(table, work, part, 0) < 0):
            number = _learn_for_two(table, work, part)
        start, ends[code] = ends[code], 0
    return number


@subroutine
def _learn_for_two(table: Table, work: Workspace, part: Array) -> int:
    """Keep a small subset that no guess splits into singles, and return its number, or 0."""
    draft = work.nogoods.draft[:LONGEST_DRAFT]
    # Grow a set until nothing splits it. What failed on a subset need not be tried again.
    size = splitter = 0
    while splitter >= 0:
        size = _defeat(table, draft, part, size, splitter)
        if not size:
            return 0
        splitter = first_perfect(table, work, draft[:size], splitter // WIDTH)
    for i in range(size - 2, -1, -1):  # Then drop what it can do without.
        draft[i], draft[size - 1] = draft[size - 1], draft[i]
        if first_perfect(table, work, draft[: size - 1], 0) < 0:
            size -= 1
    return keep(table, work.nogoods, 2, draft[:size])


@inlined
def _defeat(table: Table, draft: Array, part: Array, size: int, guess: int) -> int:
    """Add a secret to the draft that `guess` confuses with one in it, and return the new size.

    If there is none, add any. Of several, take the one that leaves most guesses blind. Zero
    means that no secret or no room is left.
    """
    codes, best, choice = table.codes[guess], -1, -1
    for secret in part if size < len(draft) else part[:0]:
        is_new, merit = True, 0
        for other in draft[:size]:
            is_new &= other != secret
            if codes[other] == codes[secret]:
                merit = 1 << 16  # More than any number of blind guesses.
        if is_new and merit + WIDTH * SAMPLED_BLOCKS > best:
            draft[size] = secret
            for block in range(min(SAMPLED_BLOCKS, len(table.block_scores))):
                merit += v.count_bits(blind_lanes(table, draft[: size + 1], block))
            if merit > best:
                best, choice = merit, secret
    if choice < 0:
        return 0
    draft[size] = choice
    return size + 1
