"""The positions after a guess: one part from each board.

Round 0 generates them, and bounds each without a scan. Each later round asks those that are not
exact for a share of what the guess lacks to be refuted, since proving a bound takes much longer the
closer it is to the optimum.
"""

import numpy as np

from lexact.support.jit import inlined, subroutine

from .layout import ANY_GUESS, Search
from .positions import is_repeat, is_running, members_of, untaken

QUICK = 6  # So few candidates are tried at once.
FIRST_SHARE = 1.05  # Times what would just refute the guess. It doubles with each round.
LEAST_STEP = 2.0**-48  # Of a sum. Less could be lost in rounding, and be asked for without end.


@subroutine
def split(search: Search, depth: int) -> None:
    """Partition every board by `guess`, and start `total` at the bound of `scan.py`."""
    frame, first, end = search.frames[depth], search.first_part[depth], search.end_part[depth]
    parts, used, earlier, is_useful = 0, 0, 0, frame.only != ANY_GUESS
    missed, later, finished, rest, won = 1.0, 1.0, 1.0, 0.0, 0.0
    for board in range(frame.count):
        own = search.sets[depth, search.boards[depth, board]]
        if is_repeat(search, depth, board):
            first[board], end[board] = first[board - 1], end[board - 1]
            earlier += 1
        else:
            earlier = 0
            first[board], parts = parts, _partition(search, depth, board, parts, used)
            end[board], used, rest, won = parts, used + own.size, 0.0, 0.0
            for part in search.sets[depth + 1, first[board] : parts]:
                rest += part.rest
                won += 0.0 if part.size else part.weight
            is_useful = is_useful or parts - first[board] > 1
        search.chosen[depth, board] = first[board]
        missed *= untaken(search, own.weight - won, earlier)
        later *= untaken(search, rest, earlier)
        finished *= untaken(search, won, earlier)
    search.chosen[depth, frame.count - 1] -= 1
    frame.round = frame.kept = frame.waiting = 0
    frame.total = missed + later - finished if is_useful else np.inf


@inlined
def _partition(search: Search, depth: int, board: int, parts: int, used: int) -> int:
    """Append a board's parts to the next row of sets, single secrets last. Return the new end."""
    guess, tally, sets = search.frames[depth].guess, search.tally, search.sets[depth + 1]
    members = members_of(search, depth, search.sets[depth, search.boards[depth, board]])
    codes, start = search.codes[guess], parts
    for secret in members:
        tally[codes[secret]] += 1
    # Once a part has its place, its tally is that place, complemented.
    for secret in members:
        size, weight = tally[codes[secret]], search.weights[secret]
        if size > 1:
            part, tally[codes[secret]] = sets[parts], ~parts
            part.start, part.size, part.first, part.weight, part.rest = used, 1, secret, weight, 0.0
            search.members[depth + 1, used] = secret
            parts, used = parts + 1, used + size
        elif size < 0:
            part = sets[~size]
            search.members[depth + 1, part.start + part.size] = secret
            part.size += 1
            part.weight += weight
            part.rest += weight
    for part in sets[start:parts]:
        tally[codes[part.first]] = 0
    for secret in members:
        if tally[codes[secret]]:
            part, tally[codes[secret]] = sets[parts], 0
            part.start, part.size, part.first = used, secret != search.secret_of[guess], secret
            part.weight = search.weights[secret]
            part.rest = 0.0 if part.size else part.weight
            search.members[depth + 1, used] = secret
            parts, used = parts + 1, used + 1
    return parts


@inlined
def next_child(search: Search, depth: int) -> bool:
    """Set up the next child to search and its cutoff, unless the guess is refuted or exact."""
    frame, below = search.frames[depth], search.frames[depth + 1]
    if frame.total >= frame.ceiling or not is_running(search):
        return False
    share = np.inf
    if frame.round == 0 and _generate(search, depth):
        if frame.kept < search.child_boards.shape[1]:
            # Up to a waste of its whole weight, a position tries only its candidates.
            fresh = search.children[depth, frame.child]
            share = max(fresh.weight - fresh.bound, 1.0) if below.size <= QUICK else 1.0
    elif frame.waiting:
        _resume(search, depth)
        weight = search.children[depth, frame.child].weight
        share = max(np.ceil(frame.rate * weight), 1.0) if weight else 1.0
    else:
        return False
    child = search.children[depth, frame.child]
    below.count, below.left, below.width = child.count, frame.left - 1, frame.width
    lacking = max(frame.ceiling - frame.total, (frame.total + frame.weight) * LEAST_STEP)
    enough = np.ceil(lacking / child.factor)
    # A child that counts for nothing still has to keep to the cap.
    frame.child_cutoff = child.bound + min(share, enough) if child.factor else np.inf
    return True


@inlined
def raise_child(search: Search, depth: int, waste: float) -> None:
    """Take in the outcome of the search that `next_child` asked for."""
    frame, below = search.frames[depth], search.frames[depth + 1]
    child = search.children[depth, frame.child]
    frame.total += np.inf if waste == np.inf else child.factor * (waste - child.bound)
    child.bound, child.exact = waste, below.exact
    if frame.round:
        frame.waiting -= child.exact
    elif not child.exact:
        if frame.kept == search.child_boards.shape[1]:  # It was asked for all that was lacking.
            frame.total = max(frame.total, frame.ceiling)
            return
        for board in range(child.count):
            search.child_boards[depth, frame.kept, board] = search.boards[depth + 1, board]
        frame.kept += 1
        frame.waiting += 1


@inlined
def _generate(search: Search, depth: int) -> bool:
    frame, below = search.frames[depth], search.frames[depth + 1]
    last = frame.count - 1
    while _advance(search, depth):
        _enter(search, depth)
        child = search.children[depth, frame.child]
        if search.distinct and not child.factor * child.weight:
            continue  # More boards chose a part than it has secrets.
        is_known = below.size == child.count
        if not is_known or frame.count >= frame.left or search.line[depth + 1] != ANY_GUESS:
            return True
        # Known secrets waste nothing, and the last board's later parts are single too.
        search.chosen[depth, last] = search.end_part[depth, last] - 1
    return False


@inlined
def _advance(search: Search, depth: int) -> bool:
    """Choose the next parts, as an odometer. Equal boards take theirs in rising order only."""
    count, chosen = search.frames[depth].count, search.chosen[depth]
    turned = count - 1
    while turned >= 0 and chosen[turned] + 1 == search.end_part[depth, turned]:
        turned -= 1
    if turned < 0:
        return False
    chosen[turned] += 1
    for board in range(turned + 1, count):
        repeats = is_repeat(search, depth, board)
        chosen[board] = chosen[board - 1] if repeats else search.first_part[depth, board]
    return True


@inlined
def _enter(search: Search, depth: int) -> None:
    """Make the chosen parts the boards of the next depth, with the bound that `total` holds."""
    frame, chosen, sets = search.frames[depth], search.chosen[depth], search.sets[depth + 1]
    boards, weight = search.boards[depth + 1], 1.0
    count, size, ways, solved, bound, copies, alike = 0, 0, 1.0, 1.0, 1.0, 0, 0
    for board in range(frame.count):
        part = sets[chosen[board]]
        if is_repeat(search, depth, board):
            copies, alike = copies + 1, alike + 1 if chosen[board] == chosen[board - 1] else 1
            ways = ways * copies / alike
        else:
            copies = alike = 1
        if not part.size:
            solved *= untaken(search, part.weight, alike - 1)
            continue
        place = count
        while place and sets[boards[place - 1]].first > part.first:
            boards[place] = boards[place - 1]
            place -= 1
        boards[place] = chosen[board]
        count, size = count + 1, size + part.size
        bound *= untaken(search, part.rest, alike - 1)
        weight *= untaken(search, part.weight, alike - 1)
    frame.child, search.frames[depth + 1].size = frame.kept, size
    child = search.children[depth, frame.child]
    child.count, child.factor, child.weight = count, ways * solved, weight
    child.bound = bound if count else 0.0


@subroutine
def _resume(search: Search, depth: int) -> None:
    """Go to the next child that is not exact, in this round or a new one."""
    frame, children = search.frames[depth], search.children[depth]
    while True:
        frame.child += 1
        if frame.round == 0 or frame.child == frame.kept:
            weight = 1.0
            for child in children[: frame.kept]:
                weight += 0.0 if child.exact else child.factor * child.weight
            frame.rate = FIRST_SHARE * 2.0**frame.round * (frame.ceiling - frame.total) / weight
            frame.round, frame.child = frame.round + 1, 0
        if not children[frame.child].exact:
            break
    for board in range(children[frame.child].count):
        search.boards[depth + 1, board] = search.child_boards[depth, frame.child, board]
