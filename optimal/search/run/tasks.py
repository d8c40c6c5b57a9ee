"""The pieces of work that the driver hands out. They and their outcomes are plain integers.

A task names a position by its `path` and its first `secret`. One that has `seconds` returns only
the findings that it has finished by then, and leaves the rest of its work in the memo.
"""

import math
from contextlib import suppress
from typing import NamedTuple, TypeAlias

from ...rules.objective import Goal
from ..searcher import Overdue, Plan, Searcher


class Finding(NamedTuple):
    """A cost. It is exact if it is below the cutoff, and then it may come with a plan."""

    cost: int
    plan: Plan


class PartTask(NamedTuple):
    """Solve a position, or show that it costs `cutoff` or more."""

    goal: Goal
    path: tuple[int, ...]
    secret: int
    cutoff: int
    with_plan: bool
    seconds: float = math.inf

    def run(self, engine: Searcher) -> list[Finding]:
        with suppress(Overdue), engine.slice(self.seconds):
            cost, plan = engine.cost(self.goal, self.path, self.secret, self.cutoff), []
            if self.with_plan and cost < self.cutoff:
                plan = engine.plan(self.goal, self.path, engine.members(self.path, self.secret))
            return [Finding(cost, plan)]
        return []


class GuessTask(NamedTuple):
    """Refute some guesses at a position, or solve those that beat their cutoffs.

    At the start of the game, each is played after the opening.
    """

    goal: Goal
    path: tuple[int, ...]
    secret: int
    guesses: tuple[int, ...]
    cutoffs: tuple[int, ...]
    with_plan: bool
    seconds: float = math.inf

    def run(self, engine: Searcher) -> list[Finding]:
        goal, path, findings = self.goal, self.path, []
        with suppress(Overdue), engine.slice(self.seconds):
            for guess, cutoff in zip(self.guesses, self.cutoffs, strict=True):
                line = self.line(engine, guess)
                cost, plan = engine.line_cost(goal, path, self.secret, line, cutoff), []
                if self.with_plan and cost < cutoff:
                    members = engine.members(path, self.secret)
                    _, parts = engine.frontier(goal, line, members, len(path))
                    plans = {part[0]: engine.plan(goal, (*path, *line), part) for part in parts}
                    plan = engine.joined(line, plans, members)
                findings.append(Finding(cost, plan))
        return findings

    def line(self, engine: Searcher, guess: int) -> tuple[int, ...]:
        return (guess,) if self.path else (*engine.opening, guess)

    def after(self, count: int) -> "GuessTask":
        """The task without its first guesses."""
        return self._replace(guesses=self.guesses[count:], cutoffs=self.cutoffs[count:])


class PrefilterTask(NamedTuple):
    """Bound many openers cheaply. No cost is exact, even below its cutoff."""

    goal: Goal
    openers: tuple[int, ...]
    cutoffs: tuple[int, ...]

    def run(self, engine: Searcher) -> list[Finding]:
        bounds = engine.opener_bounds(self.goal, self.openers, self.cutoffs)
        return [Finding(bound, []) for bound in bounds]


class HeuristicTask(NamedTuple):
    """Find a good strategy for a position. Its cost proves nothing, even if it is `INFEASIBLE`."""

    goal: Goal
    path: tuple[int, ...]
    secret: int
    effort: int
    seconds: float = math.inf

    def run(self, engine: Searcher) -> list[Finding]:
        members = engine.members(self.path, self.secret)
        with suppress(Overdue), engine.slice(self.seconds):
            return [Finding(*engine.good_strategy(self.goal, self.path, members, self.effort))]
        return []


Task: TypeAlias = PartTask | GuessTask | PrefilterTask | HeuristicTask
