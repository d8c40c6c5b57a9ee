"""Which part of a guess to search next, and how much to ask of it. No result depends on that."""

import math

from lexact.support.jit import inlined

from ...rules.objective import INFEASIBLE
from ...tables.layout import Array
from .bounds import is_total
from .layout import CAP_FIRST, EASY_GAINS, SHARES, Record, Search

SMALL_PART = 8  # Up to here a part is cheap to solve outright, and may turn out infeasible.


@inlined
def is_about_the_cap(search: Search, depth: int, cutoff: int) -> bool:
    """Whether only a broken cap can refute the guess."""
    if search.work.off & CAP_FIRST:
        return False
    is_tight = search.costs.cap - depth <= 4
    return bool(depth + 1 >= search.costs.free_from or (is_tight and cutoff == INFEASIBLE))


@inlined
def next_part(search: Search, depth: int, cutoff: int, total: int) -> tuple[int, int]:
    """The next part to search and the gain to ask of it, or -1 once every part is exact.

    Proving a bound takes much longer the closer it is to the cost. So a large part is asked only
    for its share of what is missing, smallest part first, in rounds until that is enough.
    """
    frame, parts, missing = search.work.frames[depth], search.work.parts[depth], cutoff - total
    if is_about_the_cap(search, depth, cutoff):  # The largest part is the likeliest to break it.
        for index in range(frame.part_count):
            if not parts[index].exact:
                return index, missing
    for _ in range(frame.part_count):
        frame.next_part = (frame.next_part or frame.part_count) - 1
        if not parts[frame.next_part].exact:
            return frame.next_part, _share(search, parts[: frame.next_part + 1], missing)
    return -1, 0


@inlined
def _share(search: Search, parts: Array, missing: int) -> int:
    """The last part's share: first in proportion to the parts' easy gains, and then equal."""
    if parts[-1].size <= SMALL_PART or search.work.off & SHARES:
        return missing
    own, easy, count = _easy_gain(search, parts[-1]), 0.0, 0
    for part in parts:
        if not part.exact:
            easy, count = easy + _easy_gain(search, part), count + 1
    share = own * missing / easy if easy >= missing else own + (missing - easy) / count
    return max(math.ceil(share), 1)


@inlined
def _easy_gain(search: Search, part: Record) -> float:
    """Roughly how far a part's total can still be raised without searching its own parts.

    The larger it is for its score, the more of its secrets need a fourth guess. The curve is a fit.
    """
    if not (is_total(search) and search.table.uniform) or search.work.off & EASY_GAINS:
        return 0.0
    late = part.size**2 / (part.size + 1.5 * part.score**2)
    return float(max(3 * part.size - part.score + late - part.bound, 0.0))
