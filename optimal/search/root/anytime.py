"""What goes on beside a proof, in case it is stopped: a better strategy and a higher bound.

Their share of the time grows from nothing to a tenth, so a proof that ends pays little. A time
limit adds nothing to it until half the time is gone, and then gives them the rest.
"""

import math
from collections.abc import Iterator
from functools import partial

from ...rules.objective import INFEASIBLE
from ..run.background import Background, Round
from ..run.runner import SLICE_ON_THREADS
from ..run.tasks import Finding, GuessTask
from .improver import Improver
from .openers import OpenerSearch

LONG_RUN = 600  # The seconds by which the shares would reach all the time.
MOST_SHARE, MOST_FIRST_SHARE = 0.08, 0.5
LATE_SHARE = 0.8  # Of the second half of a time limit. The bound gets a quarter as much.
FIRST_STRATEGY_SECONDS = 10  # The same, while there is no strategy at all.
OPENERS_FOR_FIRST = 8  # If so many break the cap, there may be no strategy to find.
BOUND_STEPS_PER_GUESS = 32
BATCH = 16


def start_background(search: OpenerSearch, improver: Improver, has_strategy: bool) -> None:
    """Have the runner improve the strategy and the bound while `search` runs."""
    runner = search.runner
    limit = runner.deadline.seconds_left + 1e-9

    def usual_share(seconds: float) -> float:
        late = LATE_SHARE * (1 - limit / 2 / seconds) if seconds > limit / 2 else 0
        return max(min(seconds / LONG_RUN, MOST_SHARE), late)

    def strategy_share(seconds: float) -> float:
        if search.leaders and not search.with_plan:  # A ranking only needs one guess to offer.
            runner.longest_slice = SLICE_ON_THREADS
            return 0
        share, due = usual_share(seconds), max(limit / 2 - seconds, limit / 20)
        has_none = not (has_strategy or search.has_plan or improver.cost < INFEASIBLE)
        if has_none and not search.bounds and improver.failures < OPENERS_FOR_FIRST:
            span = min(limit, FIRST_STRATEGY_SECONDS)
            share, due = min(seconds / span, MOST_FIRST_SHARE), span / 20
        # The proof's tasks have to end now and then, or one thread would never be free.
        runner.longest_slice = min(max(due, 0.25), SLICE_ON_THREADS)
        is_behind = any(cost <= improver.cost for cost, _, _ in search.leaders)
        return share / 8 if is_behind else share  # The proof then has a strategy as good.

    # The smaller share goes first, or the other might never leave it a thread.
    runner.background = [
        Background(_raising(search), lambda seconds: usual_share(seconds) / 4 * search.with_plan),
        Background(improver.rounds(), strategy_share),
    ]


def _raising(search: OpenerSearch) -> Iterator[Round[GuessTask]]:
    """The bound is that of the weakest opener, so all of them are raised in step."""
    goal = search.goal
    weight = int(search.engine.table.weights.sum()) * max(goal.rates)
    while weight:
        lower = search.lower_bounds()
        target = min(lower.values()) + math.ceil(weight / BOUND_STEPS_PER_GUESS)
        low = [o for o, bound in lower.items() if bound < target and o not in search.bounds]
        if not low or target >= INFEASIBLE:
            return
        batches = (tuple(low[i : i + BATCH]) for i in range(0, len(low), BATCH))
        seconds = search.runner.slice()
        tasks = [GuessTask(goal, (), 0, b, (target,) * len(b), False, seconds) for b in batches]
        yield tasks, partial(_take, search)
        if search.bound() < target:  # That is an opener's exact cost.
            return


def _take(search: OpenerSearch, task: GuessTask, findings: list[Finding]) -> list[GuessTask]:
    for opener, finding in zip(task.guesses, findings, strict=False):
        search.raise_bound(opener, finding.cost)
    rest = task.after(len(findings))
    seconds = task.seconds if findings else 2 * task.seconds
    return [rest._replace(seconds=seconds)] if rest.guesses else []
