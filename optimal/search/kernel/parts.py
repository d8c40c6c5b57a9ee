"""Refuting one guess in stages, by raising the bounds of its parts until they are enough."""

from lexact.support.jit import inlined, subroutine

from ...rules.objective import INFEASIBLE
from ...tables.layout import EQUALITY, Array
from .bounds import charge, is_attained, part_bound, set_bound
from .endings import count_classes, ends_game, largest_obvious
from .grouping import group
from .layout import ANY_GUESS, PERFECT_MEMBERS, Record, Search
from .memo import Known
from .positions import enter, is_running, look_up, members_at, remember_score, scan
from .scan import has_perfect_member
from .shares import is_about_the_cap
from .sieve import is_sifted, next_level, sift

MOST_MEMBERS = 20  # A larger part gains too little from trying them.


@subroutine
def bound_parts(search: Search, depth: int, cutoff: int) -> int:
    """Bound the guess being tried without recursion: by counting, members, sieve, memo, scans."""
    work, frame, parts = search.work, search.work.frames[depth], search.work.parts[depth]
    total = split(search, depth)
    only_cap_refutes = is_about_the_cap(search, depth, cutoff)
    if search.table.ending == EQUALITY and not (only_cap_refutes or work.off & PERFECT_MEMBERS):
        total = _try_members(search, depth, cutoff, total)
    if frame.sieve_room and total < cutoff:
        total = _sift_parts(search, depth, cutoff, total)
    for part in parts[: frame.part_count]:
        if total >= cutoff:
            return total
        if not part.exact:
            enter(search, depth + 1, part.start, part.size)
            total = learn(part, look_up(search, depth + 1), total)
    # Where only the cap is left to meet, a scan seldom refutes a part with three guesses in hand.
    scans_tell = not only_cap_refutes or search.costs.cap - depth <= 3
    for part in parts[: frame.part_count]:
        if total >= cutoff or not is_running(search):
            return total
        if scans_tell and not (part.scanned or part.exact):
            enter(search, depth + 1, part.start, part.size)
            if is_sifted(search, depth, part):
                known = remember_score(search, depth + 1, part.score, part.splitter)
            else:
                known = scan(search, depth + 1)
            total = learn(part, known, total)
    if _is_next_fixed(search, depth):  # What free play would cost is then only a lower bound.
        for part in parts[: frame.part_count]:
            part.exact = False
    frame.next_part = 0
    return total


@inlined
def _try_members(search: Search, depth: int, cutoff: int, total: int) -> int:
    """Counting assumes that a member of a small part tells the others apart. Few parts have one.

    No other guess scores more than the part's size.
    """
    work, frame = search.work, search.work.frames[depth]
    for index in range(frame.part_count - 1, -1, -1):
        part = work.parts[depth, index]
        if total >= cutoff or part.size >= min(frame.score, MOST_MEMBERS + 1):
            break
        secrets = work.secrets[depth + 1, part.start : part.start + part.size]
        if has_perfect_member(search.table, secrets):
            part.exact = is_attained(search, depth + 1, secrets, part.size + 1)
        else:
            bound = set_bound(search, depth + 1, secrets, part.size, part.size)
            total = raise_part(part, bound, False, total)
    return total


@inlined
def _sift_parts(search: Search, depth: int, cutoff: int, total: int) -> int:
    """Lower the parts' scores in step, since each level of the sieve is longer than the last."""
    work, end = search.work, next_level(search, depth, 0)
    while end:
        for part in work.parts[depth, : work.frames[depth].part_count]:
            if part.size < work.sieve.ceilings[depth, end]:  # Its size already bounds its score.
                break
            if not (part.exact or is_sifted(search, depth, part)):
                secrets = work.secrets[depth + 1, part.start : part.start + part.size]
                score = sift(search, depth, part, secrets, end)
                bound = set_bound(search, depth + 1, secrets, score, score)
                total = raise_part(part, bound, False, total)
                if total >= cutoff:
                    return total
        end = next_level(search, depth, end)
    return total


@inlined
def _is_next_fixed(search: Search, depth: int) -> bool:
    return bool(search.work.frames[depth + 1].fixed != ANY_GUESS)


@inlined
def learn(part: Record, known: Known, total: int) -> int:
    part.scanned = known.score > 0
    part.score = known.score or part.score
    return raise_part(part, known.bound, known.exact, total)


@inlined
def raise_part(part: Record, bound: int, exact: bool, total: int) -> int:
    """Give a part a new bound, and return the guess's new total."""
    gain = max(bound - part.bound, 0)
    part.bound += gain
    part.exact = exact
    return int(min(total + gain, INFEASIBLE))


@subroutine
def split(search: Search, depth: int) -> int:
    """Lay out the parts one level down, list the open ones largest first, and sum their bounds."""
    table, work = search.table, search.work
    frame, members = work.frames[depth], members_at(work, depth)
    tally, below = work.tally, work.secrets[depth + 1]
    count = group(table, work, frame.guess, members, below)
    total = charge(search, depth, members, count_classes(table, work, members), 0)
    obvious = 0 if _is_next_fixed(search, depth) else largest_obvious(search)
    frame.part_count = start = 0
    for code in work.spare[:count]:
        part = below[start : tally[code]]
        if not ends_game(table, frame.guess, code, part):
            bound = part_bound(search, depth + 1, part, frame.score)
            total = min(total + bound, INFEASIBLE)
            if len(part) > obvious:
                _insert(work.parts[depth], frame.part_count, start, len(part), bound)
                frame.part_count += 1
        start, tally[code] = tally[code], 0
    return total


@inlined
def _insert(parts: Array, count: int, start: int, size: int, bound: int) -> None:
    while count and parts[count - 1].size < size:
        parts[count] = parts[count - 1]
        count -= 1
    part = parts[count]
    part.start, part.size, part.bound, part.scanned, part.exact = start, size, bound, False, False
    part.blocks = part.score = 0
