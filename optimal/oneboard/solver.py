"""The exact search behind the interface of a solver."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from lexact.support.deadline import Stopped
from lexact.support.errors import InputError
from lexact.support.files import PathLike, check_writable
from lexact.support.status import unless_stopped

from ..result import CertificateError, Loss, Result
from ..rules.notation import Guess
from ..rules.objective import WORST
from ..search.engine import Engine, Plan
from ..search.root.objectives import ObjectiveSearch
from ..search.run.runner import Runner, compiled_for, with_runner
from ..solver import Solver, replay_error
from ..tables.layout import LEAST_USEFUL_SCORE
from ..trees.strategy import Strategy
from ..trees.write import check_format
from .losses import find_losses


class OneBoardSolver(Solver):
    def search_strategy(self) -> None:
        with_runner(self._solve, self.position, self.options, self.question.opening[:-1])

    def search_ranking(self, guesses: Sequence[Guess], top: int) -> None:
        opening = self.question.opening
        with_runner(lambda r: self._rank(r, guesses, top), self.position, self.options, opening)

    def losses(self, optimal: Result, strategies: Sequence[Strategy | None]) -> list[list[Loss]]:
        local = self.options | {"checkpoint": None, "scheduler": None}
        return find_losses(optimal, strategies, local)

    def certify(self, path: PathLike) -> Result:
        from ..proof.write.budget import share_budget
        from ..proof.write.certify import certify
        from ..proof.write.file import write

        check_writable(path)
        check_format(self.question.game, "json")
        options, score_bytes = compiled_for("A certificate", self.options.copy()), None
        if self.memory is not None and not self.position.is_over:
            options["memory"], score_bytes = share_budget(self.position, self.memory)

        def written(runner: Runner | None) -> Result:
            result = self.proven()
            try:
                write(path, certify(result, runner, self.deadline, score_bytes))
            except InputError as error:
                raise CertificateError(str(error), result) from error
            return result

        def work() -> Result:
            if not self.needs_search():
                return written(None)
            with Runner(self.position, options, self.question.opening[:-1]) as runner:
                self._solve(runner)
                return written(runner)

        return unless_stopped(work, self.stopped)

    def _solve(self, runner: Runner) -> None:
        engine, objectives = runner.engine, self.question.objectives
        useful = (engine.indexed.scores >= LEAST_USEFUL_SCORE).nonzero()[0].tolist()
        openers = engine.numbers(self.question.opening[-1:]) or useful
        seniority = {first: first for _, first in engine.distinct_openers(openers)}
        search = ObjectiveSearch(runner, objectives, seniority, places=1, with_plan=True)
        try:
            self._run(search, runner)
        except (Stopped, KeyboardInterrupt):
            found = (self._replayed(engine, plan) for plan in search.plans)
            self.strategy = min(
                found, key=lambda s: objectives.losses(self._values_of(s)), default=None
            )
            raise
        for values in search.placed.values():
            strategy = self._replayed(engine, search.plans[0])
            if self._values_of(strategy) != values:
                raise replay_error(self.position.game)
            self.strategy, self.bound = strategy, values[0]

    def _rank(self, runner: Runner, guesses: Sequence[Guess], top: int) -> None:
        engine, objectives = runner.engine, self.question.objectives
        numbers = engine.numbers(guesses)
        twins = dict(
            engine.distinct_openers(sorted(numbers) if objectives[0] == WORST else numbers)
        )
        seniority = {first: place for place, first in enumerate(dict.fromkeys(twins.values()))}
        search = ObjectiveSearch(runner, objectives, seniority, top, with_plan=False)

        def place() -> None:
            found = search.placed
            self._place(
                {engine.indexed.guesses[o]: found[t] for o, t in twins.items() if t in found}, top
            )

        try:
            self._run(search, runner)
        except (Stopped, KeyboardInterrupt):
            place()
            self._offer_unproven(search, engine)
            raise
        place()

    def _offer_unproven(self, search: ObjectiveSearch, engine: Engine) -> None:
        """Favour the heuristic's guess if it beats those that are solved, or else the likeliest."""
        guesses, losses = engine.indexed.guesses, self.question.objectives.losses
        for opener in () if self.reached else search.likeliest:
            self.favourite = guesses[opener]
        for plan in search.plans:
            strategy = self._replayed(engine, plan)
            values, turn = self._values_of(strategy), len(strategy.moves) + len(engine.opening)
            # Some games end within the opening, so the plan's order does not show the next guess.
            ranked = [node.guess for node in strategy.walk() if len(node.moves) == turn]
            if ranked and (not self.reached or losses(values) < losses(self.reached)):
                self.favourite, self.reached = ranked[0], values

    def _replayed(self, engine: Engine, plan: Plan) -> Strategy:
        start = replace(self.position, candidates=tuple(engine.indexed.secrets))
        return self.replay(start, [engine.indexed.guesses[number] for number in plan])

    def _values_of(self, strategy: Strategy) -> list[int]:
        return strategy.values(self.question.objectives, self.position.weights)

    def _run(self, search: ObjectiveSearch, runner: Runner) -> None:
        try:
            search.run()
        except (Stopped, KeyboardInterrupt):
            runner.stop()
            self.bound = self.bound if (bound := search.bound()) is None else bound
            raise
        finally:
            self.statistics = runner.statistics()

    def _place(self, values: Mapping[Guess, list[int]], top: int) -> None:
        objectives = self.question.objectives
        best = sorted(values, key=lambda guess: objectives.losses(values[guess]))[:top]
        self.ranking = {guess: values[guess] for guess in best}
        if best:
            self.favourite, self.reached = best[0], values[best[0]]
            if objectives[0] == WORST:  # The search has gone on to looser caps for later places.
                self.bound = min(self.bound, self.reached[0])
