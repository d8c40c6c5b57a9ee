"""Splitting a position by a guess, and stepping into one of its parts."""

from typing import Any

from lexact.support.jit import inlined, subroutine, view

from ...rules.objective import INFEASIBLE
from ...tables.layout import CONDITIONS, MEMBERS, Array
from .layout import ANY_GUESS, NO_LIMIT, Search


@view
def members_at(search: Search, depth: int) -> Array:
    frame = search.frames[depth]
    members: Array = search.members[depth][frame.start : frame.start + frame.size]
    return members


@inlined
def is_flat(search: Search, depth: int) -> bool:
    """Whether no budget of a `within` is still to be passed."""
    return bool(search.frames[depth].spent > search.goal[0].last_budget)


@subroutine
def counting_bound(search: Search, members: Array, left: int, room: int, skipped: int) -> int:
    """A bound on the charges, after the first `skipped` moves, if each has the least price.

    Where a guess wins by equality, each node of a tree ends one game, and has at most `branching`
    children. The heaviest secrets at best take the shallowest nodes.
    """
    rules = search.rules
    turn, nodes, free, moves = 1, 1, 1, 0
    if rules.least_price or left < len(members):
        for secret in members:
            if rules.branching and not free:
                turn, nodes = turn + 1, nodes * rules.branching
                free = nodes
            free -= 1
            moves += rules.weights[secret] * (turn - skipped)
    if turn > left or turn * rules.least_price > room:
        return INFEASIBLE
    return int(search.goal[0].rate * rules.least_price * moves)


@subroutine
def split(search: Search, depth: int, guess: int) -> int:
    """List the parts in which the game goes on, smallest first. Return the sum of their bounds."""
    rules, frame, tally = search.rules, search.frames[depth], search.tally
    members, below, parts = (
        members_at(search, depth),
        search.members[depth + 1],
        search.parts[depth],
    )
    codes, count = rules.codes[guess], 0
    for secret in members:
        if not tally[codes[secret]]:
            parts[count].code = codes[secret]
            count += 1
        tally[codes[secret]] += 1
    start = 0
    for part in parts[:count]:
        part.start, part.size = start, tally[part.code]
        tally[part.code] = start
        start += part.size
    for secret in members:
        below[tally[codes[secret]]] = secret
        tally[codes[secret]] += 1

    kept, total = 0, 0
    for index in range(count):
        start, size, code = parts[index].start, parts[index].size, parts[index].code
        tally[code] = 0
        if code != rules.win_code[guess] and not _is_identified(
            search, below[start : start + size]
        ):
            place = kept
            while place and parts[place - 1].size > size:
                earlier = parts[place - 1]
                _set(parts[place], earlier.start, earlier.size, earlier.code)
                place -= 1
            _set(parts[place], start, size, code)
            kept += 1
    frame.part_count = kept
    for part in parts[:kept]:
        part.price, part.exact = rules.price_rows[below[part.start], guess], False
        own = below[part.start : part.start + part.size]
        part.bound = counting_bound(search, own, frame.left - 1, frame.room - part.price, 0)
        total = min(total + part.bound, INFEASIBLE)
    return total


@inlined
def _set(part: Any, start: int, size: int, code: int) -> None:
    part.start, part.size, part.code = start, size, code


@inlined
def _is_identified(search: Search, members: Array) -> bool:
    labels = search.rules.labels
    if not len(labels):
        return False
    for secret in members:  # noqa: SIM110  Numba compiles no generators.
        if labels[secret] != labels[members[0]]:
            return False
    return True


@subroutine
def enter(search: Search, depth: int, guess: int, part: Any) -> None:
    """Make one of the parts of `guess` the position at the next depth."""
    rules, frame, child = search.rules, search.frames[depth], search.frames[depth + 1]
    child.start, child.size, child.left = part.start, part.size, frame.left - 1
    if child.fixed == ANY_GUESS:
        child.left = min(child.left, part.size)
    child.spent = min(frame.spent + part.price, search.goal[0].last_budget + 1)
    child.room = NO_LIMIT if frame.room == NO_LIMIT else frame.room - part.price
    legality, legal = rules.legality, search.legal[depth + 1]
    for block in range(len(legal)):
        legal[block] = 0 if legality.kind == MEMBERS else search.legal[depth, block]
    if legality.kind == MEMBERS:
        for secret in members_at(search, depth + 1):
            legal[rules.guess_of[secret] >> 6] |= 1 << (rules.guess_of[secret] & 63)
    elif legality.kind == CONDITIONS:
        for condition in legality.conditions[legality.first_move[guess] + part.code]:
            for block in range(len(legal)):
                legal[block] &= legality.meets[condition, block]
