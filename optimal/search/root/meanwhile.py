"""What goes on beside a proof: a better strategy, a higher bound, and a line that shows both."""

import math
from collections.abc import Callable, Iterator

from lexact.support.deadline import Deadline

from ...rules.objective import INFEASIBLE, Goal
from ..run.chores import Chore, Side, Wave
from ..run.tasks import Finding, GuessTask
from .improver import Improver
from .openers import OpenerSearch

HORIZON = 600  # The seconds after which a run counts as long, if its time limit is no shorter.
MOST_FOR_STRATEGY, MOST_FOR_BOUND = 0.5, 0.1  # Of the time.
URGENCY = 6  # Without any strategy, the horizon is this much nearer.
# A run is stuck while it has no strategy and the proof is still at its first opener. The heuristic
# then has most of the time, but only for a few openers, as there may be no strategy at all.
HORIZON_IF_STUCK, MOST_IF_STUCK, OPENERS_IF_STUCK = 10, 0.8, 8
MANY_OPENERS = 100  # A proof that is still at the first of so many is far from its end.
HALVINGS_BEHIND = 3  # Of the strategy's share, while the proof has a strategy as good.
BOUND_STEPS_PER_GUESS = 32
BATCH = 16
SHOW_SECONDS = 1.0


class Meanwhile(Side):
    """The chores' share of the time grows with the time, so a quick proof pays next to nothing."""

    def __init__(
        self, search: OpenerSearch, goal: Goal, has_strategy: bool, show: Callable[[], None]
    ) -> None:
        """`search` is the run's first, and `goal` what strategies are improved for."""
        self.search, self._has_strategy = search, has_strategy
        self._show, self._next_show = show, Deadline(SHOW_SECONDS)
        self.improver = Improver(search.runner, goal, search.openers)
        self._horizon = min(search.runner.deadline.seconds_left + 1e-9, HORIZON)
        self.chores = [Chore(self.improver.waves(), self._strategy_share)]
        if len(search.openers) > 1:  # A single one is solved in rounds that raise its bound.
            # The smaller share goes first, or the other might never leave it a thread.
            self.chores = [Chore(self._raising(), self._bound_share), *self.chores]

    @property
    def horizon(self) -> float:
        return self._horizon / (1 if self._is_served else URGENCY)

    @property
    def _is_served(self) -> bool:
        return self._has_strategy or self.search.has_plan or self.improver.cost < INFEASIBLE

    def tick(self) -> None:
        if self._next_show.passed:
            self._next_show = Deadline(SHOW_SECONDS)
            self._show()

    def _strategy_share(self, seconds: float) -> float:
        is_behind = any(cost <= self.improver.cost for cost, _, _ in self.search.leaders)
        halvings = self.improver.idle_rounds + HALVINGS_BEHIND * is_behind
        horizon, most = self.horizon, MOST_FOR_STRATEGY
        if not self.search.bounds:  # The proof is still at its first opener.
            if not self._is_served and self.improver.failures < OPENERS_IF_STUCK:
                horizon, most = min(horizon, HORIZON_IF_STUCK), MOST_IF_STUCK
            elif self._is_served and len(self.search.openers) >= MANY_OPENERS:
                most = MOST_IF_STUCK
        return min(seconds / horizon, most) / (1 << halvings)

    def _bound_share(self, seconds: float) -> float:
        return min(seconds / self._horizon / 4, MOST_FOR_BOUND)

    def _raising(self) -> Iterator[Wave]:
        """The bound is that of the weakest opener, so all of them are raised in step."""
        search, goal = self.search, self.search.goal
        weight = int(search.engine.table.weights.sum()) * max(goal.rates)
        while weight and not search.is_finished:
            lower = search.lower_bounds()
            target = min(lower.values()) + math.ceil(weight / BOUND_STEPS_PER_GUESS)
            low = [o for o, bound in lower.items() if bound < target and o not in search.bounds]
            if not low or target >= INFEASIBLE:
                return
            batches = (tuple(low[i : i + BATCH]) for i in range(0, len(low), BATCH))
            seconds = search.runner.slice()
            tasks = [GuessTask(goal, (), 0, b, (target,) * len(b), False, seconds) for b in batches]
            yield tasks, self._take
            if min(search.lower_bounds().values()) < target:  # That is an opener's exact cost.
                return

    def _take(self, task: GuessTask, findings: list[Finding]) -> list[GuessTask]:
        for opener, finding in zip(task.guesses, findings, strict=False):
            self.search.raise_bound(opener, finding.cost)
        rest = task.after(len(findings))
        seconds = task.seconds * (1 if findings else 2)
        return [rest._replace(seconds=seconds)] if rest.guesses else []
