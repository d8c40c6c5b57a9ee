"""Short searches in a row: for a fill whose lowest score is high, and for a small conflict.

Their effort is counted in steps, not in seconds, so that a seed gives the same result on every run.
"""

from collections.abc import Callable, Collection
from typing import TypeVar

import numpy as np

from lexact.support.deadline import Deadline
from lexact.support.status import Interrupted, Status

from ..lexicon import Array
from ..model import WordModel
from ..results import Result, Solution
from ..rules.words import WeightFilter
from ..search import SearchOptions
from ..slots import Slot

Part = TypeVar("Part")

FLOOR_EFFORT = 300  # The steps of an attempt at a higher lowest score: a few seconds.
CONFLICT_EFFORT = 30  # The same for an attempt to refute a part of a conflict,
UNDECIDED = 12  # and how many of those may run out of steps.


def highest_floor(
    model: WordModel, slots: Collection[Slot], weights: Array, options: SearchOptions
) -> Result:
    """A solution in which the lightest word in these slots is as heavy as can soon be found.

    One search has no floor and is never given up, so "infeasible" is a proof about all words.
    """
    deadline, floors = Deadline(options.get("time_limit")), np.unique(weights[:-1])

    def attempt(floor: int, share: float = 1) -> Result:
        rules = [WeightFilter(frozenset(slots), weights, int(floors[floor]))] if floor else []
        timed = options | {"time_limit": share * deadline.seconds_left}
        return model._attempt(rules, FLOOR_EFFORT if floor else None, timed)

    def reached(solution: Solution) -> int:
        words = model._lexicon.numbers([solution[slot] for slot in slots])
        return int(np.searchsorted(floors, weights[words].min()))

    # Many lists give all good words the top score, and then the first attempt is the only one.
    failed = len(floors) - 1
    if failed and (best := attempt(failed, share=0.5)).solution:
        return best
    best = attempt(0)
    try:
        while best.solution and (low := reached(best.solution)) + 1 < failed:
            if deadline.passed:
                break
            middle = (low + failed + 1) // 2
            result = attempt(middle)
            best, failed = (result, failed) if result.solution else (best, middle)
    except KeyboardInterrupt:
        raise Interrupted(best) from None
    return best


def small_conflict(
    parts: list[Part], attempt: Callable[[list[Part]], Result], deadline: Deadline
) -> list[Part]:
    """Some of the parts, which as a whole have no solution, that still have none.

    Ever shorter runs of them are left out, each only if the rest is proven to have no solution.
    """
    size, undecided = len(parts), 0
    while size > 1:
        size, start = (min(size, len(parts)) + 1) // 2, 0
        while start < len(parts) > size and undecided < UNDECIDED and not deadline.passed:
            rest = parts[:start] + parts[start + size :]
            status = attempt(rest).status
            undecided += status is Status.STOPPED
            parts, start = (rest, start) if status is Status.INFEASIBLE else (parts, start + size)
    return parts
