"""How a search ends."""

from collections.abc import Callable
from enum import StrEnum
from typing import Any, TypeVar

from .deadline import Stopped

Outcome = TypeVar("Outcome")


class Status(StrEnum):
    """What was proven. Each equals its name in lower case. Guessing games have no `feasible`."""

    OPTIMAL = "optimal"  # No solution is better.
    FEASIBLE = "feasible"  # There is a solution. If there is an objective, others may be better.
    INFEASIBLE = "infeasible"  # There is no solution.
    STOPPED = "stopped"  # Time ran out before the question was answered.


class Interrupted(KeyboardInterrupt):
    """Ctrl-C during a search. `result` is what the call would have returned at a time limit."""

    def __init__(self, result: Any) -> None:
        super().__init__()
        self.result = result

    def __reduce__(self) -> tuple[type["Interrupted"], tuple[object]]:
        return type(self), (self.result,)


def unless_stopped(work: Callable[[], Outcome], so_far: Callable[[], Outcome]) -> Outcome:
    """What `work` returns, or at the time limit what `so_far` does. Ctrl-C raises the latter."""
    try:
        return work()
    except Stopped:
        return so_far()
    except KeyboardInterrupt:
        raise Interrupted(so_far()) from None
