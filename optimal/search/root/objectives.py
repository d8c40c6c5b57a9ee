"""Objectives in order, as a series of searches for the best openers.

All but `worst` add up over the secrets, and are blended into one cost. The worst case is found by
trying ever looser caps, on the openers that are best under the objectives before it.
"""

import math
from collections.abc import Mapping
from itertools import groupby
from operator import itemgetter

from lexact.support.deadline import Deadline

from ...rules.objective import INFEASIBLE, TOTAL, WORST, Blend, Goal, Objectives
from ..engine import Engine, Plan
from ..run.runner import Runner
from .anytime import start_background
from .improver import Improver
from .openers import OpenerSearch

# A strategy that is good at these rates has few long games, as `worst` asks.
STEEP_RATES = tuple(3**depth for depth in range(10))
SHOW_SECONDS = 1.0


def blend_for(objectives: Objectives, engine: Engine) -> Blend:
    longest = min(engine.goal().cap, engine.longest_game)
    return Blend(objectives, int(engine.table.weights.sum()), longest)


class ObjectiveSearch:
    """Finds the best few of some openers. The arguments are those of `OpenerSearch`."""

    def __init__(
        self,
        runner: Runner,
        objectives: Objectives,
        seniority: Mapping[int, int],
        places: int,
        with_plan: bool,
    ) -> None:
        self.runner, self.engine, self.objectives = runner, runner.engine, objectives
        self.seniority, self.places, self.with_plan = seniority, places, with_plan
        self.placed: dict[int, list[int]] = {}  # Openers with their values, the best first.
        self._blend = blend_for(objectives, self.engine)
        self._leading = blend_for(objectives.before_worst(), self.engine)
        self._unit = self.engine.indexed.unit
        self._searches: list[OpenerSearch] = []
        self._fallback: Plan = []
        self._improver: Improver | None = None
        self._next_show = Deadline(SHOW_SECONDS)

    @property
    def plans(self) -> list[Plan]:
        """The strategies found so far, the latest first. After a whole run, that is optimal."""
        found = (*(search.plan for search in reversed(self._searches)), self._fallback)
        improved = self._improver.plan if self._improver else []
        return [plan for plan in (*found, improved) if plan]

    @property
    def likeliest(self) -> list[int]:
        """The opener that was tried first, if any was."""
        return self._searches[0].openers[:1] if self._searches else []

    def run(self) -> None:
        """Fill `placed`, or raise `Stopped` and leave in it the openers whose values are known."""
        goal = self.engine.goal(self._blend.rates)
        if WORST not in self.objectives:
            self._place(goal, self.seniority, INFEASIBLE)
        elif not self._leading.objectives:
            if self.with_plan:
                self._fallback = OpenerSearch(self.runner, goal, self.seniority, 1, True).greedy()
            self._place_by_cap(goal, self.seniority, INFEASIBLE)
        else:
            search = self._start(self.engine.goal(self._leading.rates), self.seniority, INFEASIBLE)
            search.run(keep_ties=True)
            later_span = self._blend.span // self._leading.span
            for cost, tied in groupby(search.leaders, itemgetter(0)):
                seniority = {opener: rank for _, rank, opener in tied}
                self._place_by_cap(goal, seniority, (cost + 1) * later_span)

    def bound(self) -> int | None:
        """A proven bound on the first objective, if there is one."""
        if not self._searches:
            return None
        if self.objectives[0] == WORST:  # Every tighter cap has failed.
            return self._searches[-1].goal.cap
        cost = self._searches[0].bound()
        return None if cost >= INFEASIBLE else self._leading.values(cost, 0, self._unit)[0]

    def _place_by_cap(self, goal: Goal, seniority: Mapping[int, int], limit: int) -> None:
        for cap in range(1, min(goal.cap, self.engine.longest_game) + 1):
            seniority = {o: rank for o, rank in seniority.items() if o not in self.placed}
            if not seniority or len(self.placed) >= self.places:
                return
            self._place(goal._replace(cap=cap), seniority, limit)

    def _place(self, goal: Goal, seniority: Mapping[int, int], limit: int) -> None:
        search = self._start(goal, seniority, limit)
        try:
            search.run()
        finally:
            for cost, _, opener in search.leaders:
                self.placed[opener] = self._blend.values(cost, goal.cap, self._unit)

    def _start(self, goal: Goal, seniority: Mapping[int, int], limit: int) -> OpenerSearch:
        places = self.places - len(self.placed)
        self._searches.append(
            OpenerSearch(self.runner, goal, seniority, places, self.with_plan, limit)
        )
        wants_strategy = self.with_plan or self.runner.deadline.seconds_left < math.inf
        if len(self._searches) == 1 and wants_strategy and self.engine.can_slice:
            self._start_background(self._searches[0])
        return self._searches[-1]

    def _start_background(self, search: OpenerSearch) -> None:
        rates = self._leading.rates
        if not self._leading.objectives:
            is_light = int(self.engine.table.weights.sum()) < 1 << 32
            rates = STEEP_RATES if is_light else TOTAL.rates
        self._improver = Improver(self.runner, self.engine.goal(rates), search.openers)
        start_background(search, self._improver, bool(self._fallback))
        self.runner.on_tick = self._show

    def _show(self) -> None:
        """Put the first objective's bound and best value so far beside the progress."""
        if not self._next_show.passed:
            return
        self._next_show = Deadline(SHOW_SECONDS)
        first, latest = self._searches[0], self._searches[-1]
        latest.standing = f"bound {latest.goal.cap}"
        if self._leading.objectives and self._improver:
            best = min([self._improver.cost, *(cost for cost, _, _ in first.leaders)])
            costs = {"value": best, "bound": first.bound()}
            latest.standing = ", ".join(
                f"{name} {self._leading.values(cost, 0, self._unit)[0]:,}"
                for name, cost in costs.items()
                if cost < INFEASIBLE
            )
        latest.show()
