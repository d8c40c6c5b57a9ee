"""Playing policies out, and proving the optimum that they are held to."""

import os
from collections.abc import Iterable
from dataclasses import replace
from fractions import Fraction
from operator import sub
from typing import Unpack

from lexact.support.errors import InputError, freeing_memory_on_interrupt
from lexact.support.files import PathLike
from lexact.support.status import Interrupted, Status, unless_stopped

from ..cache.optima import StoredOptimum
from ..policies.chance import random_candidate
from ..policies.expectation import Expectation
from ..policies.faults import PolicyFault
from ..policies.names import Policy, PolicyLike, is_built_in, named_policy, usual_policies
from ..policies.playout import OutOfReach
from ..policies.tables import release_tables
from ..result import Result, mean_of
from ..rules.game import Game
from ..rules.notation import Guess
from ..rules.objective import ONLY_TOTAL
from ..rules.question import Question
from ..search.run.options import RunOptions
from ..solver import solver_for
from ..trees.strategy import Strategy
from .results import Comparison, PolicyReport

PATIENCE = 30.0
KEPT_LOSSES = 5
UNPLAYED = "Stopped before it had played every secret."
OUT_OF_REACH = (
    "Stopped before its exact expected total was known. That needs every guess that it may play, "
    "in every position. Raise --time-limit, or use a smaller game."
)
NO_TOTAL = "It plays at random, so it has only an expected total. Use the objective total."
UNPLAYABLE = "No policy can end every game."


@freeing_memory_on_interrupt()
def compare(
    game: Game,
    policies: Iterable[PolicyLike] | PolicyLike | None = None,
    *,
    opening: Iterable[Guess] = (),
    objective: str = "total",
    patience: float = PATIENCE,
    cache: PathLike | None = None,
    **options: Unpack[RunOptions],
) -> Comparison:
    """Play each policy against every secret, and measure it against the proven optimum.

    >>> from lexact.optimal import mastermind
    >>> compare(mastermind(3, 4), ["minimax"]).policies[0].gap
    10

    Args:
        policies: Each is a function from a `Position` to a guess or a `Chance`, a class of such
            functions, a `Strategy`, a built-in name, `FILE.py:NAME`, `exec:COMMAND` or a strategy
            file. By default, the built-in ones that suit the game.
        opening: Guesses that the policies and the optimal strategy all play first.
        objective: What the values and gaps measure, as for `solve`.
        patience: The seconds that a policy of your own may take for one guess.
        cache: A folder in which to keep the optimum.
        options: As for `solve`. The time limit covers all the work.
    """
    trial = Trial(Question.of(game, (), objective, opening), policies, patience, options)

    def work() -> Comparison:
        trial.play()
        trial.prove(cache)
        trial.find_losses()
        return trial.comparison(trial.optimal.status)

    return unless_stopped(work, lambda: trial.comparison(Status.STOPPED))


class Trial:
    """A comparison, step by step. Each step may raise `Stopped`, and what is done is kept."""

    def __init__(
        self,
        question: Question,
        policies: Iterable[PolicyLike] | PolicyLike | None,
        patience: float,
        options: RunOptions,
    ) -> None:
        self.question, self.patience, game = question, patience, question.game
        if question.position.is_over:
            raise InputError("The game is over before any guess, so there is nothing to compare.")
        if not (isinstance(patience, int | float) and patience > 0):
            raise InputError(f"A patience of {patience} makes no sense. Give a number of seconds.")
        if isinstance(policies, str | os.PathLike | Strategy) or callable(policies):
            policies = [policies]
        given = usual_policies(game) if policies is None else policies
        self.policies = [named_policy(policy, game) for policy in given]
        self.solver = solver_for(question, options)
        self.reports = [PolicyReport(name, fault=UNPLAYED) for name, _ in self.policies]
        self.optimal, self.cached = Result(question, Status.STOPPED), False

    def comparison(self, status: Status) -> Comparison:
        return Comparison(self.question, status, self.optimal, self.reports, self.cached)

    def play(self) -> None:
        """Give each policy its values, or its fault."""
        if not self.solver.needs_search():
            self.optimal = self.solver.proven()
            self.reports = [replace(report, fault=UNPLAYABLE) for report in self.reports]
            return
        for place, (name, policy) in enumerate(self.policies):
            try:
                self.reports[place] = self._played(name, policy)
            except OutOfReach:
                self.reports[place] = PolicyReport(name, fault=OUT_OF_REACH)
                raise
            self._take(self.optimal)
        release_tables(self.question.position.boards[1].game)

    def prove(self, cache: PathLike | None) -> None:
        """Find the optimum, and with it the gaps."""
        if self.optimal.reason:
            return
        stored = None if cache is None else StoredOptimum(cache, self.solver)
        known = stored.load() if stored else None
        self.cached = known is not None
        try:
            self._take(known or self.solver.solve())
        except Interrupted as stop:
            self._take(stop.result)
            raise
        if stored and not known:
            stored.save(self.optimal)

    def find_losses(self) -> None:
        """Find where each policy loses most, if the optimum is proven."""
        if self.optimal.status == Status.OPTIMAL:
            # The losses add up to the gap, so without one there are none.
            strategies = [None if report.gap == 0 else report.strategy for report in self.reports]
            pairs = zip(self.reports, self.solver.losses(self.optimal, strategies), strict=True)
            self.reports = [replace(r, losses=tuple(found[:KEPT_LOSSES])) for r, found in pairs]

    def _played(self, name: str, policy: Policy) -> PolicyReport:
        is_total = self.question.objectives == ONLY_TOTAL
        if policy is random_candidate and not is_total:
            return PolicyReport(name, fault=NO_TOTAL)
        try:
            strategy = self.solver.play(name, policy, self.patience)
        except PolicyFault as fault:
            if is_built_in(policy) and isinstance(fault.__cause__, InputError):
                raise fault.__cause__ from None  # The game is at fault, or does not suit it.
            return PolicyReport(name, fault=str(fault))
        start = self.question.position
        if isinstance(strategy, Expectation):
            if not is_total:
                return PolicyReport(name, fault=NO_TOTAL)
            total, lost = strategy.total, len(strategy.lost)
            mean = total / start.weight if start.weight else None
            value = float(total)
            return PolicyReport(name, value, mean, None, lost, values=[value], exact=str(total))
        values = strategy.values(self.question.objectives, start.weights)
        failures = sum(strategy.distribution()[start.guesses_left :]) if start.guesses_left else 0
        mean = mean_of(strategy, start)
        return PolicyReport(
            name, values[0], mean, None, failures, strategy=strategy, values=[*values]
        )

    def _take(self, optimal: Result) -> None:
        """Set the optimum and the gaps. A stopped search gives way to a policy that did better."""
        losses = self.question.objectives.losses
        if optimal.status == Status.STOPPED:
            for report in self.reports:
                if not (report.strategy and report.values) or report.failures:
                    continue
                if not optimal.values or losses(report.values) < losses(optimal.values):
                    optimal = replace(optimal, strategy=report.strategy)
            optimal = optimal.settled()
        self.optimal = optimal
        for place, report in enumerate(self.reports):
            if optimal.status == Status.OPTIMAL and report.values and optimal.values:
                gaps: list[float] = losses(map(sub, report.values, optimal.values))
                if report.exact:
                    gaps = [float(Fraction(report.exact) - optimal.values[0])]
                # The optimum keeps to the cap, so a policy that breaks it cannot be as good.
                if gaps[0] > 0 or not report.failures:
                    self.reports[place] = replace(report, gap=gaps[0], gaps=gaps)
