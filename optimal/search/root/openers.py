"""The top of the search: finding the best few openers for one goal."""

import bisect
import math
from collections.abc import Iterator, Mapping

from lexact.support.progress import Progress

from ...rules.notation import text_of
from ...rules.objective import INFEASIBLE, Goal
from ...tables.layout import IDENTIFY
from ..engine import Plan
from ..run.runner import Runner
from ..run.tasks import Finding, GuessTask, PartTask, PrefilterTask
from .sharing import Sharing

FAVOURITES = 30
LARGEST_BATCH = 16
SMALLEST_PREFILTER, LARGEST_PREFILTER = 256, 4096  # Openers in one task.


class OpenerSearch:
    """Openers compete for `places`. Only this class moves the cutoff, and only between tasks.

    `seniority` gives each opener a number, and the lower one wins a tie. So the outcome does not
    depend on the order in which tasks finish. Only a cost below `limit` earns a place.
    """

    def __init__(
        self,
        runner: Runner,
        goal: Goal,
        seniority: Mapping[int, int],
        places: int,
        with_plan: bool,
        limit: int = INFEASIBLE,
    ) -> None:
        self.runner, self.engine, self.goal = runner, runner.engine, goal
        self.seniority, self.places, self.with_plan = seniority, places, with_plan
        self.limit, self._keeps_ties = limit, False
        self.openers = sorted(seniority)  # The table's order, which is the best score first.
        if goal.rates[-1] or self.engine.table.ending == IDENTIFY:  # Even parts matter more there.
            self.openers.sort(key=self.engine.indexed.estimates.tolist().__getitem__)
        self.leaders: list[tuple[int, int, int]] = []  # Cost, seniority, opener; the best first.
        self.bounds: dict[int, int] = {}  # For the openers that are finished.
        self._leading_plan: Plan = []
        self._part_plans: dict[int, Plan] = {}  # The first opener's best so far, by first secrets.
        self._floor = 0
        self._raised: dict[int, int] = {}  # Bounds on the openers that are not finished.
        self._sharing = Sharing(runner)
        self._progress, self.standing = Progress("Searching", 0, 1), ""
        self._part_costs: dict[int, int] = {}  # The first opener's, by each part's first secret.

    @property
    def plan(self) -> Plan:
        """The leader's, or until there is one the best that is known."""
        if self._leading_plan or not self._part_plans:
            return self._leading_plan
        return self._joined(self._part_plans)

    @property
    def has_plan(self) -> bool:
        plans = self._part_plans.values()
        return bool(self._leading_plan or (plans and all(plans)))

    def run(self, keep_ties: bool = False) -> None:
        """Finish, or raise `Stopped` and leave what is known so far.

        With `keep_ties`, all that tie for the last place get it, and only the first gets a plan.
        """
        self._keeps_ties = keep_ties
        self.runner.resume(self.goal, self.seniority, self.places, self.with_plan)
        self._floor = self.engine.cost(self.goal, (), 0, cutoff=0)
        if self._floor >= self.limit:
            self.bounds = dict.fromkeys(self.openers, self._floor)
            return
        self._report()
        # The favourites bring the cutoff near its last value, so that the prefilter can work.
        favourites = 2 * self.places + FAVOURITES
        are_many = len(self.openers) >= favourites + SMALLEST_PREFILTER and any(self.goal.rates)
        self._solve_by_parts(self.openers[0])
        if are_many and self.engine.table.wide:  # Scans are so slow that a few openers repay it.
            self._prefilter(self.openers[1:favourites], 1)
        self._search(self.openers[1:favourites])
        while are_many and len(self.leaders) < self.places and favourites < len(self.openers):
            favourites *= 2  # They broke the cap, so there is no cutoff yet.
            self._search(self.openers[:favourites])
        self._prefilter(self.openers[favourites:], SMALLEST_PREFILTER)
        self._search(self.openers)

    def bound(self) -> int:
        """A proven lower bound on the best opener's cost."""
        return min(self.lower_bounds().values(), default=INFEASIBLE)

    def lower_bounds(self) -> dict[int, int]:
        """What the tasks so far have proven of each opener."""
        if not self.bounds and self.openers:
            self.raise_bound(self.openers[0], self._first_by_parts())
        return {o: max(self._floor, self._raised.get(o, 0)) for o in self.openers} | self.bounds

    def raise_bound(self, opener: int, bound: int) -> None:
        self._raised[opener] = min(max(bound, self._raised.get(opener, 0)), INFEASIBLE)

    def show(self, progress: Progress | None = None) -> None:
        """Report some progress, or the latest again, with the `standing` of the whole run."""
        self._progress = progress or self._progress
        detail = "; ".join(filter(None, (self._progress.detail, self.standing)))
        self.runner.report(self._progress._replace(detail=detail))

    def _first_by_parts(self) -> int:
        """A bound on the first opener. A checkpoint or a cluster may have solved some parts."""
        cost, parts = self.engine.frontier(self.goal, self._path)
        for secret, *_ in parts:
            solved = self._part_costs.get(secret)
            cost += solved or self.engine.quick_bound(self.goal, self._path, secret)
        return min(cost, INFEASIBLE)

    def greedy(self) -> Plan:
        """Something to show if the search is stopped, or nothing if greed breaks the cap."""
        cost, parts = self.engine.frontier(self.goal, self._path)
        self._part_plans = {
            part[0]: self.engine.plan(self.goal, self._path, part, greedy=True) for part in parts
        }
        return self._joined(self._part_plans) if cost < INFEASIBLE else []

    @property
    def _path(self) -> tuple[int, ...]:
        """The guesses up to the first opener."""
        return (*self.engine.opening, self.openers[0])

    def _joined(self, plans: Mapping[int, Plan]) -> Plan:
        return self.engine.joined(self._path, plans) if all(plans.values()) else []

    def _solve_by_parts(self, opener: int) -> None:
        """With no cutoff yet, all threads share one opener rather than each solving its own."""
        cost, parts = self.engine.frontier(self.goal, self._path)
        if self.with_plan:
            self.greedy()
        tasks = (
            PartTask(self.goal, self._path, part[0], INFEASIBLE, self.with_plan)
            for part in sorted(parts, key=len, reverse=True)
            if cost < self.limit
        )
        for done, (task, [finding]) in enumerate(self._sharing.run(tasks), 1):
            cost = min(cost + finding.cost, INFEASIBLE)
            self._part_costs[task.secret], self._part_plans[task.secret] = finding
            if len(self.openers) == 1:
                self.show(Progress("Solving replies", done, len(parts)))
        plan = self._joined(self._part_plans) if self.with_plan and cost < self.limit else []
        self._record(opener, self.limit, Finding(cost, plan))

    def _search(self, openers: list[int]) -> None:
        openers = [opener for opener in openers if opener not in self.bounds]
        for task, findings in self._sharing.run(self._batches(openers)):
            for opener, cutoff, finding in zip(task.guesses, task.cutoffs, findings, strict=True):
                self._record(opener, cutoff, finding)
            self._report()

    def _prefilter(self, openers: list[int], fewest: int) -> None:
        """Finish the openers whose parts' scores refute them, in tasks of `fewest` or more."""
        openers = [opener for opener in openers if self._floor < self._cutoff(opener) < INFEASIBLE]
        if len(openers) < fewest or not self.engine.can_prefilter:
            return
        room = min(self.runner.room(), len(openers) // fewest)
        count = room * math.ceil(len(openers) / room / LARGEST_PREFILTER)
        shares = (tuple(openers[first::count]) for first in range(count))
        tasks = (
            PrefilterTask(self.goal, share, tuple(map(self._cutoff, share))) for share in shares
        )
        for task, findings in self.runner.run(tasks):
            for opener, cutoff, finding in zip(task.openers, task.cutoffs, findings, strict=True):
                self.raise_bound(opener, finding.cost)
                if finding.cost >= cutoff:
                    self.bounds[opener] = finding.cost
            self._report()

    def _batches(self, openers: list[int]) -> Iterator[GuessTask]:
        batch: list[int] = []
        for position, opener in enumerate(openers, 1):
            if self._cutoff(opener) <= self._floor:  # No opener at all costs less than the floor.
                self.bounds[opener] = self._floor
            else:
                batch.append(opener)
            # Early openers are slow and may move the cutoff. Late ones fall in microseconds.
            is_full = len(batch) > min(position // 128, LARGEST_BATCH - 1)
            if batch and (is_full or position == len(openers)):
                cutoffs = tuple(map(self._cutoff, batch))
                with_plan = self.with_plan and not self._keeps_ties
                yield GuessTask(self.goal, (), 0, tuple(batch), cutoffs, with_plan)
                batch = []

    def _cutoff(self, opener: int) -> int:
        if len(self.leaders) < self.places:
            return self.limit
        cost, seniority, _ = self.leaders[self.places - 1]
        return cost + (self._keeps_ties or self.seniority[opener] < seniority)

    def _record(self, opener: int, cutoff: int, finding: Finding) -> None:
        self.bounds[opener] = finding.cost
        if finding.cost < cutoff:
            bisect.insort(self.leaders, (finding.cost, self.seniority[opener], opener))
            last = self.leaders[: self.places][-1][0]
            tied = bisect.bisect(self.leaders, (last + 1,))
            del self.leaders[tied if self._keeps_ties else self.places :]
            if self.leaders[0][2] == opener and finding.plan:
                self._leading_plan = finding.plan

    def _report(self) -> None:
        if len(self.openers) > 1:
            guesses = self.engine.indexed.guesses
            leader = f"best: {text_of(guesses[self.leaders[0][2]])}" if self.leaders else ""
            done = len(self.bounds)
            self.show(Progress("Searching openers", done, len(self.openers), leader))
