"""Successive halving over the guesses of a position.

At an effort of e, about 2 ** e promising guesses (`shortlist.py`) are played out greedily. The
better half of them is searched again at an effort of 1, the better half of those at 2, and so on.
"""

from lexact.support.jit import inlined, large_kernel

from ...rules.objective import INFEASIBLE
from ...tables.layout import EQUALITY
from ..kernel.layout import Search
from ..kernel.memo import Known, recall, remember
from ..kernel.positions import enter, is_running, key_at, members_at, narrow
from ..searcher import TOP_EFFORT
from .layout import Heuristic
from .parts import floor_of, split
from .shortlist import promote, shortlist

PLACES_PER_SECRET = 4  # A small set has few different partitions worth trying.
LAST_GUESSES = 3  # With this many left, a set is small, and its guess decides if it meets the cap.
EXTRA_EFFORT = 5


@large_kernel
def good_cost(search: Search, heuristic: Heuristic, depth: int, usual: int, writing: bool) -> int:
    """The cost of a good strategy at `depth`, or `INFEASIBLE` if none was found.

    If `writing`, the strategy is added to the plan. After a signal the outcome means nothing.
    """
    work, trying = search.work, depth < 0  # Never true. A constant would be a second signature.
    frame, members, listed = work.frames[depth], members_at(work, depth), heuristic.listed[depth]
    floor = floor_of(search, heuristic.penalty, depth, members)
    if _is_obvious(search, frame.size) or floor == INFEASIBLE:
        if writing and floor < INFEASIBLE:
            for turn, secret in enumerate(members):
                _write(search, heuristic, depth + turn, search.table.guess_of[secret])
        return floor
    narrow(search.table, search.legality, work, depth)
    known = recall(heuristic.memo, key_at(search.costs, work, depth))
    cost, choice, done = known.bound if known.score else INFEASIBLE, known.splitter, known.score - 1
    while 1 << usual > PLACES_PER_SECRET * frame.size:
        usual -= 1

    while True:
        # A small set whose strategy breaks the cap is worth much more effort than the others.
        is_late = floor + heuristic.penalty <= cost < INFEASIBLE
        is_critical = is_late and depth + LAST_GUESSES == search.costs.cap
        effort = min(usual + EXTRA_EFFORT, TOP_EFFORT) if is_critical else usual
        if done >= effort:
            break
        count = shortlist(search, heuristic, depth, 1 << effort)
        least = INFEASIBLE if search.table.uniform else floor
        for level in range(effort + 1):
            for place in range(count):
                guess = listed[place].guess
                total = split(search, heuristic.penalty, depth, guess)
                least = min(least, total)
                if total >= cost and guess != choice:  # Even its floor is too high.
                    total = INFEASIBLE
                for part in work.parts[depth, : frame.part_count]:
                    if total < INFEASIBLE and not _is_obvious(search, part.size):
                        enter(search, depth + 1, part.start, part.size)
                        own = good_cost(search, heuristic, depth + 1, level, trying)
                        total = _raised(total, part.bound, own)
                if not is_running(search):
                    return INFEASIBLE
                promote(listed, place, guess, total, 0)
                if total < cost:
                    cost, choice = total, guess
            count = min(count, 1 << effort >> level + 1)
        # Guesses with worse estimates seldom have lower floors, so no effort would beat `least`.
        done = TOP_EFFORT if cost <= least else effort
        known = Known(cost, True, done + 1, choice)
        remember(heuristic.memo, key_at(search.costs, work, depth), known)

    if writing and cost < INFEASIBLE:
        _write(search, heuristic, depth, choice)
        cost = split(search, heuristic.penalty, depth, choice)
        for part in work.parts[depth, : frame.part_count]:
            enter(search, depth + 1, part.start, part.size)
            own = good_cost(search, heuristic, depth + 1, usual, writing)
            cost = _raised(cost, part.bound, own)
    return cost


@inlined
def _is_obvious(search: Search, size: int) -> bool:
    """Whether the best strategy is to guess the candidates in turn, at the cost of `floor_of`."""
    return size <= 2 and search.table.ending == EQUALITY and search.legality.keeps_candidates


@inlined
def _raised(total: int, floor: int, cost: int) -> int:
    return INFEASIBLE if max(total, cost) >= INFEASIBLE else total - floor + cost


@inlined
def _write(search: Search, heuristic: Heuristic, depth: int, guess: int) -> None:
    heuristic.plan[heuristic.written[0]] = guess
    heuristic.written[0] += 1
    heuristic.written[1] += depth >= search.costs.cap
