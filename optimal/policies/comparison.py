"""Policies beside the proven optimum."""

import math
import os
from collections.abc import Iterable
from dataclasses import replace
from fractions import Fraction
from operator import sub
from typing import Unpack

from lexact.support.deadline import Stopped
from lexact.support.errors import InputError, freeing_memory_on_interrupt
from lexact.support.files import PathLike
from lexact.support.progress import Progress, as_report

from ..cache.optima import StoredOptimum
from ..result import Interrupted, Result, Status
from ..rules.game import Game
from ..rules.notation import Guess
from ..rules.objective import TOTAL, Objectives
from ..rules.overrides import overridable
from ..rules.position import Position
from ..search.run.options import RunOptions, start_clock
from ..tables.budget import parse_size, spare_bytes
from ..trees.strategy import Strategy
from .names import Policy, PolicyLike, is_built_in, named_policy, usual_policies
from .playout import PolicyFault, play_out
from .reports import Comparison, PolicyReport

PATIENCE = 30.0
KEPT_LOSSES = 5
UNPLAYED = "Stopped before it had played every secret."
UNPLAYABLE = "No policy can end every game."


@freeing_memory_on_interrupt()
@overridable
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
        policies: Each is a function from a `Position` to a guess, a class of such functions, a
            `Strategy`, a built-in name, `FILE.py:NAME`, `exec:COMMAND` or a strategy file.
            By default, the built-in ones that suit the game.
        opening: Guesses that the policies and the optimal strategy all play first.
        objective: What the values and gaps measure, as for `solve`.
        patience: The seconds that a policy of your own may take for one guess.
        cache: A folder in which to keep the optimum.
        options: As for `solve`. The time limit covers all the work.
    """
    trial = Trial(game, policies, opening, objective, patience, options)
    try:
        trial.play()
        trial.prove(cache)
        trial.find_losses()
    except Stopped:
        return trial.comparison(Status.STOPPED)
    except KeyboardInterrupt as stop:
        if isinstance(stop, Interrupted):
            trial.optimal = stop.result
        raise Interrupted(trial.comparison(Status.STOPPED)) from None
    return trial.comparison(trial.optimal.status)


class Trial:
    """A comparison, step by step. Each step may raise `Stopped`, and what is done is kept."""

    def __init__(
        self,
        game: Game,
        policies: Iterable[PolicyLike] | PolicyLike | None,
        opening: Iterable[Guess],
        objective: str,
        patience: float,
        options: RunOptions,
    ) -> None:
        self.start, self.objectives = Position.of(game), Objectives.parse(objective)
        game.require("other policies")
        fixed = self.start.legal_opening(opening)
        if self.start.is_over:
            raise InputError("The game is over before any guess, so there is nothing to compare.")
        if not (isinstance(patience, int | float) and patience > 0):
            raise InputError(f"A patience of {patience} makes no sense. Give a number of seconds.")
        if isinstance(policies, str | os.PathLike | Strategy) or callable(policies):
            policies = [policies]
        given = usual_policies(game) if policies is None else policies
        self.policies = [named_policy(policy, game) for policy in given]
        memory = options.get("memory")
        budget = None if memory is None else parse_size(memory)
        spare_bytes(len(game.guesses), len(game.secrets), budget)  # Refuse before any policy plays.

        self.patience, self.options, self.deadline = patience, options, start_clock(options)
        self.report = options["progress"] = as_report(options.get("progress"))
        self.reports = [PolicyReport(name, fault=UNPLAYED) for name, _ in self.policies]
        self.optimal = Result(
            Status.STOPPED, None, None, None, str(self.objectives), self.start, fixed
        )
        self.cached = False

    def comparison(self, status: Status) -> Comparison:
        return compared(status, self.optimal, self.reports, self.cached)

    def play(self) -> None:
        """Give each policy its values, or its fault."""
        from .tables import release_tables

        game = self.start.game
        if reason := game.ending.why_endless(game.guesses, game.secrets, game.reply):
            self.optimal = replace(self.optimal, status=Status.INFEASIBLE, reason=reason)
            self.reports = [replace(report, fault=UNPLAYABLE) for report in self.reports]
            return
        for place, (name, policy) in enumerate(self.policies):
            self.reports[place] = self._played(name, policy)
        release_tables(game)

    def prove(self, cache: PathLike | None) -> None:
        """Find the optimum, and with it the gaps."""
        if self.optimal.reason:
            return
        stored = None if cache is None else StoredOptimum(cache, self.optimal, self.deadline.check)
        if stored and (known := stored.load()):
            self.optimal, self.cached = known, True
        else:
            from ..solver import solve

            opening, objective = self.optimal.opening, self.optimal.objective
            self.optimal = solve(
                self.start.game, opening=opening, objective=objective, **self.options
            )
            if stored:
                stored.save(self.optimal)
        self.reports = [_with_gaps(report, self.optimal) for report in self.reports]

    def find_losses(self) -> None:
        """Find where each policy loses most, if the optimum is proven."""
        if self.optimal.status != Status.OPTIMAL:
            return
        from .losses import find_losses

        # The losses add up to the gap, so without one there are none.
        strategies = [None if report.gap == 0 else report.strategy for report in self.reports]
        local = self.options | {"checkpoint": None, "scheduler": None}
        losses = find_losses(self.optimal, strategies, local)
        self.reports = [
            replace(report, losses=tuple(found[:KEPT_LOSSES]))
            for report, found in zip(self.reports, losses, strict=True)
        ]

    def _played(self, name: str, policy: Policy) -> PolicyReport:
        def watch(solved: int) -> None:
            self.report(Progress(f"Playing {name}", solved, len(start.candidates)))
            self.deadline.check()

        start, patience = self.start, math.inf if is_built_in(policy) else self.patience
        try:
            strategy = play_out(start, policy, patience, watch, self.optimal.opening)
        except PolicyFault as fault:
            if is_built_in(policy) and isinstance(fault.__cause__, InputError):
                raise fault.__cause__ from None  # The game is at fault, or does not suit it.
            return PolicyReport(name, fault=str(fault))
        lengths, cap = strategy.lengths(), start.game.max_guesses or math.inf
        values = self.objectives.values(lengths, start.weights)
        return PolicyReport(
            name,
            value=values[0],
            mean=Fraction(TOTAL.value(lengths, start.weights), sum(start.weights.values())),
            failures=sum(length > cap for length in lengths.values()),
            strategy=strategy,
            values=values,
        )


def compared(
    status: Status, optimal: Result, reports: list[PolicyReport], cached: bool = False
) -> Comparison:
    """The policies with their gaps. A stopped search gives way to a policy that did better."""
    if optimal.status == Status.STOPPED:
        losses = Objectives.parse(optimal.objective).losses
        for report in reports:
            if not report.values or report.failures:
                continue
            if not optimal.values or losses(report.values) < losses(optimal.values):
                optimal = replace(optimal, value=report.value, strategy=report.strategy)
        if optimal.values == [optimal.bound]:  # The bound is on the first objective alone.
            optimal = replace(optimal, status=Status.OPTIMAL)
    return Comparison(status, optimal, [_with_gaps(r, optimal) for r in reports], cached)


def _with_gaps(report: PolicyReport, optimal: Result) -> PolicyReport:
    if not (optimal.status == Status.OPTIMAL and report.values and optimal.values):
        return report
    gaps = Objectives.parse(optimal.objective).losses(map(sub, report.values, optimal.values))
    # The optimum keeps to the cap, so a policy that breaks it may not claim to be as good.
    if report.failures and gaps[0] <= 0:
        return report
    return replace(report, gap=gaps[0], gaps=gaps)
