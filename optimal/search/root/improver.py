"""Ever better strategies: successive halving among openers, a task to each part."""

from collections.abc import Iterator, Sequence
from functools import partial

from ...rules.objective import INFEASIBLE, Goal
from ..engine import Plan
from ..run.background import Round
from ..run.runner import Runner
from ..run.tasks import Finding, HeuristicTask
from ..searcher import TOP_EFFORT

TRIES_PER_PLACE = 16  # Until an opener is found that meets the cap.
MARGIN = 0.01  # An opener this much worse than the best is dropped. It shrinks with the effort.


class Improver:
    """`cost` is that of `plan`, and so an upper bound. The proof never relies on it."""

    def __init__(self, runner: Runner, goal: Goal, openers: Sequence[int]) -> None:
        self.runner, self.engine, self.goal = runner, runner.engine, goal
        self.cost, self.opener = INFEASIBLE, -1
        self.failures = 0  # How many openers broke the cap at their first try.
        self._unseen = sorted(openers, key=self.engine.indexed.estimates.__getitem__)
        self._costs: dict[int, list[int]] = {}  # For each opener, at each effort so far.
        self._parts: dict[int, Finding] = {}  # The best opener's, by their first secrets.

    @property
    def plan(self) -> Plan:
        plans = {secret: finding.plan for secret, finding in self._parts.items()}
        return self.engine.joined(self._path(self.opener), plans) if self.opener >= 0 else []

    def rounds(self) -> Iterator[Round[HeuristicTask]]:
        secrets = range(len(self.engine.table.guess_of))
        for effort in range(TOP_EFFORT + 1):
            while self._unseen and len(self._costs) < self._places(effort):
                opener = self.engine.take_safest(secrets, self._unseen, self.failures)
                yield from self._try(opener)
                self.failures += self._costs[opener][0] >= INFEASIBLE
            for level in range(1, effort + 1):
                for opener in self._contenders(level)[: 1 << effort - level]:
                    if len(self._costs[opener]) == level:
                        yield from self._try(opener)

    def _places(self, effort: int) -> int:
        return (1 if self.cost < INFEASIBLE else TRIES_PER_PLACE) << effort

    def _contenders(self, level: int) -> list[int]:
        costs = {o: own[level - 1] for o, own in self._costs.items() if len(own) >= level}
        most = min(costs.values()) * (1 + MARGIN / level)
        return sorted((o for o in costs if costs[o] <= most), key=lambda o: self._costs[o][-1])

    def _try(self, opener: int) -> Iterator[Round[HeuristicTask]]:
        """Search an opener with one more effort than before, until one of its parts fails."""
        path, costs = self._path(opener), self._costs.setdefault(opener, [])
        charge, parts = self.engine.frontier(self.goal, path)
        found = self._parts if opener == self.opener else {}
        failed: list[int] = []
        tasks = (
            HeuristicTask(self.goal, path, part[0], len(costs), self.runner.slice())
            for part in sorted(parts, key=len, reverse=True)
            if not failed
        )
        yield tasks, partial(self._take, found, failed)
        costs.append(min(charge + sum(finding.cost for finding in found.values()), INFEASIBLE))
        if costs[-1] < self.cost:
            self.cost, self.opener, self._parts = costs[-1], opener, found

    def _take(
        self,
        found: dict[int, Finding],
        failed: list[int],
        task: HeuristicTask,
        findings: list[Finding],
    ) -> list[HeuristicTask]:
        if not findings:  # With twice the time, it ends even if its results have been forgotten.
            return [] if failed else [task._replace(seconds=2 * task.seconds)]
        before = found.get(task.secret, findings[0])
        found[task.secret] = min(before, *findings)
        if found[task.secret].cost >= INFEASIBLE:
            failed.append(task.secret)
        if found is self._parts:
            self.cost -= before.cost - found[task.secret].cost
        return []

    def _path(self, opener: int) -> tuple[int, ...]:
        return (*self.engine.opening, opener)
