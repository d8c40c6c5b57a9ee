"""Playing one guess: its parts, and the least that they cost."""

from lexact.support.jit import inlined, subroutine

from ...rules.objective import INFEASIBLE
from ...tables.layout import EQUALITY, Array
from ..kernel.bounds import rate_at
from ..kernel.endings import ends_game
from ..kernel.grouping import group
from ..kernel.layout import Search
from ..kernel.positions import members_at


@inlined
def _charge(search: Search, penalty: int, depth: int, members: Array) -> int:
    weight = len(members)
    if depth >= search.costs.cap:
        return penalty * len(members)
    if not search.table.uniform:
        for secret in members:
            weight += search.table.weights[secret] - 1
    return rate_at(search, depth) * weight


@inlined
def floor_of(search: Search, penalty: int, depth: int, members: Array) -> int:
    """Every secret takes one more guess, and under equality all but the heaviest take two."""
    if depth + 1 >= len(search.work.frames):
        return INFEASIBLE
    later = members[1:] if search.table.ending == EQUALITY else members[:0]
    return _charge(search, penalty, depth, members) + _charge(search, penalty, depth + 1, later)


@subroutine
def split(search: Search, penalty: int, depth: int, guess: int) -> int:
    """List a guess's parts by their first secrets, and return the guess's floor."""
    table, work = search.table, search.work
    frame, members, below = work.frames[depth], members_at(work, depth), work.secrets[depth + 1]
    count = group(table, work, guess, members, below)
    total, start = _charge(search, penalty, depth, members), 0
    frame.guess, frame.part_count = guess, 0
    for code in work.spare[:count]:
        secrets = below[start : work.tally[code]]
        if not ends_game(table, guess, code, secrets):
            part = work.parts[depth, frame.part_count]
            part.start, part.size = start, len(secrets)
            part.bound = floor_of(search, penalty, depth + 1, secrets) if count > 1 else INFEASIBLE
            total, frame.part_count = min(total + part.bound, INFEASIBLE), frame.part_count + 1
        start, work.tally[code] = work.tally[code], 0
    return total
