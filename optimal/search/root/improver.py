"""Ever better strategies: the race of `heuristic/race.py` among openers, a task to each part."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial

from ...rules.objective import INFEASIBLE, Goal
from ..engine import Plan
from ..heuristic.layout import TOP_EFFORT
from ..run.chores import Wave
from ..run.runner import Runner
from ..run.tasks import Finding, HeuristicTask

TRIES_PER_PLACE = 16  # Until an opener is found that meets the cap.
MARGIN = 0.01  # An opener this much worse than the best in the first heat is out. It then shrinks.
REPAIR_SECONDS = 1.0  # For each exact search that mends a strategy, at an effort of 0.
MOST_EXTENSIONS = 8  # Of that time, since the proof may have to wait for a whole repair.


class Improver:
    """`cost` is that of `plan`, and so an upper bound. The proof never relies on it."""

    def __init__(self, runner: Runner, goal: Goal, openers: Sequence[int]) -> None:
        self.runner, self.engine, self.goal = runner, runner.engine, goal
        self.cost, self.opener = INFEASIBLE, -1
        self.idle_rounds = 0  # How many of the latest rounds found nothing better.
        self.failures = 0  # How many openers broke the cap at their first try.
        self._unseen = sorted(openers, key=self.engine.indexed.estimates.__getitem__)
        self._costs: dict[int, list[int]] = {}  # For each opener, at each effort so far.
        self._parts: dict[int, Finding] = {}  # The best opener's, by their first secrets.
        self._culprits: Counter[int] = Counter()  # How often a secret's part broke the cap.

    @property
    def plan(self) -> Plan:
        plans = {secret: finding.plan for secret, finding in self._parts.items()}
        return self.engine.joined(self._path(self.opener), plans) if self.opener >= 0 else []

    def waves(self) -> Iterator[Wave]:
        self.runner.prepare(self.engine.prepare_heuristic)
        secrets = range(len(self.engine.table.guess_of))
        for effort in range(TOP_EFFORT + 1):
            before = self.cost
            while self._unseen and len(self._costs) < self._tries_per_place << effort:
                opener = self.engine.take_safest(secrets, self._unseen, self.failures)
                yield from self._try(opener)
                self.failures += self._costs[opener][0] >= INFEASIBLE
            for heat in range(1, effort + 1):
                for opener in self._entrants(heat)[: 1 << effort - heat]:
                    if len(self._costs[opener]) == heat:
                        yield from self._try(opener)
            self.idle_rounds = self.idle_rounds + 1 if self.cost == before and effort > 2 else 0

    @property
    def _tries_per_place(self) -> int:
        return 1 if self.cost < INFEASIBLE else TRIES_PER_PLACE

    def _entrants(self, heat: int) -> list[int]:
        costs = {o: own[heat - 1] for o, own in self._costs.items() if len(own) >= heat}
        most = min(costs.values()) * (1 + MARGIN / heat)
        return sorted((o for o in costs if costs[o] <= most), key=lambda o: self._costs[o][-1])

    def _try(self, opener: int) -> Iterator[Wave]:
        """Search an opener with one more effort than before, until one of its parts fails."""
        path, costs = self._path(opener), self._costs.setdefault(opener, [])
        charge, parts = self.engine.frontier(self.goal, path)
        found = self._parts if opener == self.opener else {}
        blame = {p[0]: sum(map(self._culprits.__getitem__, p)) / len(p) ** 0.5 for p in parts}
        parts.sort(key=lambda part: (-blame[part[0]], -len(part)))
        # Until there is a strategy, a failure may only mean that this machine needs more time.
        extensions = min(self.failures, MOST_EXTENSIONS) if self.opener < 0 else 0
        patience = REPAIR_SECONDS * (2 ** len(costs) + extensions)
        failed: list[int] = []
        tasks = (
            HeuristicTask(self.goal, path, part[0], len(costs), patience, self.runner.slice())
            for part in parts
            if not failed
        )
        yield tasks, partial(self._take, found, failed)
        self._culprits.update(secret for part in parts if part[0] in failed for secret in part)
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
