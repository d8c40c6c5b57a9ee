"""The search for games with costs behind the interface of a solver."""

import math
import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, TypeVar

from lexact.support.progress import Progress

from ..result import Loss, Result, Statistics
from ..rules.limits import on_the_clock
from ..rules.notation import Guess
from ..search.run.threads import Threads
from ..solver import Solver, replay_error
from ..trees.strategy import Strategy

if TYPE_CHECKING:
    from .objectives import Found, Optimiser

Outcome = TypeVar("Outcome")

WIDEST = 4  # Guesses a position, in the searches for a good strategy.
FINEST_STEP = 32  # The bound rises by at least this fraction of the best loss so far.


class CostSolver(Solver):
    _optimiser: "Optimiser"

    def search_strategy(self) -> None:
        self._run(lambda: self._prove(self.question.opening, with_plan=True))

    def search_ranking(self, guesses: Sequence[Guess], top: int) -> None:
        self._run(lambda: self._rank(guesses, top))

    def losses(self, optimal: Result, strategies: Sequence[Strategy | None]) -> list[list[Loss]]:
        if not any(strategies):
            return super().losses(optimal, strategies)

        def of(strategy: Strategy) -> list[Loss]:
            found = self._optimiser.losses(strategy, len(optimal.opening), optimal.value or 0)
            return sorted(found, key=Loss.worst_first)

        return self._run(lambda: [of(strategy) if strategy else [] for strategy in strategies])

    def _run(self, work: Callable[[], Outcome]) -> Outcome:
        """Do the work on another thread, so that the clock and Ctrl-C can end it."""
        from .engine import Engine  # Numba is slow to import.
        from .objectives import Optimiser

        if not hasattr(self, "_optimiser"):
            with (
                on_the_clock(self.position, self.deadline) as timed,
                self.deadline.watching(self.report) as report,
            ):
                engine = Engine(replace(self.question, position=timed), self.memory, report)
            engine.start = self.position
            self._optimiser = Optimiser(engine, self.question.objectives)
        engine = self._optimiser.engine
        engine.resume()
        with Threads(self.options) as threads:
            threads.start(engine.stop)
            try:
                [outcome] = threads.each([work])
            finally:
                threads.stop()
                self.statistics = Statistics(*engine.counts(), threads.seconds)
        return outcome

    def _prove(self, line: Sequence[Guess], with_plan: bool) -> None:
        optimiser = self._optimiser
        self._keep_better(optimiser.best(line, width=1), line, with_plan)
        if self.deadline.seconds_left < math.inf:
            self._approach(line, with_plan)
        elif self.reached:  # This much is quick to prove, and Ctrl-C then has a bound to show.
            self._raise_bound(line, optimiser.loss_of(self.reached[0]) * 2 // 3)
        if self.reached:  # A search with a cutoff is faster, and leaves its result in the memo.
            self._report()
            optimiser.bound(line, optimiser.loss_of(self.reached[0]) + 1)
        if found := optimiser.best(line):
            self.bound = found.values[0]
            self._keep(found, line, with_plan)

    def _approach(self, line: Sequence[Guess], with_plan: bool) -> None:
        """Improve the strategy and raise the bound, giving each about half of the time."""
        optimiser, width, lead = self._optimiser, 1, 0.0
        while self.reached or width < WIDEST:
            began = time.monotonic()
            if width < WIDEST and (lead <= 0 or not self.reached):
                width += 1
                self._keep_better(optimiser.best(line, width), line, with_plan)
                lead += time.monotonic() - began
                continue
            assert self.reached
            self._report()
            lower, upper = map(optimiser.loss_of, (self.bound, self.reached[0]))
            target = lower + max((upper - lower) // 2, upper // FINEST_STEP, 1)
            if target > upper or not self._raise_bound(line, target):
                return
            lead -= time.monotonic() - began

    def _raise_bound(self, line: Sequence[Guess], target: int) -> bool:
        """Prove that the loss is at least `target`, unless it is less."""
        if (proven := self._optimiser.bound(line, target)) is not None:
            self.bound = self._optimiser.value_of(proven)
        return proven is not None

    def _report(self) -> None:
        assert self.reached
        [best], [bound] = map(self.question.amounts, (self.reached[:1], [self.bound]))
        lower, upper = map(self._optimiser.loss_of, (self.bound, self.reached[0]))
        self.report(Progress("Raising the bound", lower, upper, f"best {best}, bound {bound}"))

    def _keep_better(self, found: "Found | None", line: Sequence[Guess], with_plan: bool) -> None:
        losses = self.question.objectives.losses
        if found and (not self.reached or losses(found.values) < losses(self.reached)):
            self._keep(found, line, with_plan)

    def _keep(self, found: "Found", line: Sequence[Guess], with_plan: bool) -> None:
        if with_plan:
            strategy = self._optimiser.strategy(line, found.goal)
            if strategy.values(self.question.objectives, self.position.weights) != found.values:
                raise replay_error(self.position.game)
            self.strategy = strategy
        self.favourite, self.reached = found.guess, found.values

    def _rank(self, guesses: Sequence[Guess], top: int) -> None:
        optimiser, opening = self._optimiser, self.question.opening
        losses, seniority = self.question.objectives.losses, {g: i for i, g in enumerate(guesses)}
        self.ranking = {}
        # A stopped run should have the best guess and a bound, so those come first.
        if len(guesses) == 1:
            try:
                self._prove([*opening, *guesses], with_plan=False)
            finally:
                self.favourite = guesses[0]
        elif not opening and top < len(guesses):
            self._prove((), with_plan=False)
        for done, guess in enumerate(sorted(guesses, key=lambda guess: guess != self.favourite)):
            self.report(Progress("Ranking", done, len(guesses)))
            if len(self.ranking) == top:
                last, values = [*self.ranking.items()][-1]
                may_tie = len(values) > 1 or seniority[guess] < seniority[last]
                target = optimiser.loss_of(values[0]) + may_tie
                if optimiser.bound([*opening, guess], target) is not None:
                    continue
            if found := optimiser.best([*opening, guess]):
                rows = [*self.ranking.items(), (guess, found.values)]
                rows.sort(key=lambda row: (losses(row[1]), seniority[row[0]]))
                self.ranking = dict(rows[:top])
