"""Calling the heuristic search, and mending its strategies where they break the cap."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass

from ...rules.objective import INFEASIBLE, Goal
from ..kernel.layout import Search
from ..searcher import Overdue, Path, Plan, Searcher
from ..signals import Signals
from .halving import good_cost
from .layout import Heuristic

# A hard cap would not tell a near miss from a hopeless guess. So a guess past the cap is allowed,
# and costs as much as this many guesses for an average secret.
PENALTY = 64
MOST_PAST_CAP = 16  # How many guesses past the cap a trial may go.
NOGOOD_TURNS = 4  # With so many guesses left, the exact search strikes guesses out by nogoods.
REPAIR_SECONDS = 1.0  # For each exact search that mends a strategy, at an effort of 0.


@dataclass
class Planner:
    """One thread's search at one effort. Its strategies take at most `longest` guesses."""

    exact: Searcher
    search_at: Callable[[Goal, Path, int], Search]
    heuristic: Heuristic
    signals: Signals
    longest: int
    effort: int

    def strategy(self, goal: Goal, path: Path, members: Sequence[int]) -> tuple[int, Plan]:
        """The cost and plan of a strategy for a part that `path` leaves, if one is found."""
        cost, plan = self._by_halving(goal._replace(cap=min(goal.cap, self.longest)), path, members)
        if plan or (guess := self._safe_guess(goal, path, members)) < 0:
            return cost, plan
        cost, parts = self.exact.frontier(goal, [guess], members, len(path))
        found = [self.strategy(goal, (*path, guess), part) for part in parts]
        cost += sum(own for own, _ in found)
        if cost >= INFEASIBLE:
            return INFEASIBLE, []
        return cost, [guess, *(later for _, plan in found for later in plan)]

    def _by_halving(self, goal: Goal, path: Path, members: Sequence[int]) -> tuple[int, Plan]:
        if len(path) >= goal.cap:
            return INFEASIBLE, []
        search, weights = self.search_at(goal, path, members[0]), self.exact.table.weights
        penalty = PENALTY * max(*goal.rates, 1) * max(int(weights.mean()), 1)
        penalty = min(penalty, INFEASIBLE // (len(weights) * len(search.work.frames)))
        heuristic = self.heuristic._replace(penalty=penalty)
        heuristic.written[:] = 0
        cost = good_cost(search, heuristic, len(path), self.effort, True)
        self.exact.check_running()
        length, past_cap = heuristic.written
        if cost >= INFEASIBLE or past_cap:
            return INFEASIBLE, []
        return cost, heuristic.plan[:length].tolist()

    def _safe_guess(self, goal: Goal, path: Path, members: Sequence[int]) -> int:
        """A guess that the exact search shows to meet the cap, or -1 if it finds none in time."""
        if len(path) >= goal.cap or goal.cap > self.longest:
            return -1
        seconds = REPAIR_SECONDS * 2**self.effort
        if self.signals.seconds_left() < seconds:  # The task is run again with more time.
            raise Overdue
        exact, cap_alone, secret = self.exact, goal._replace(rates=(0,)), members[0]
        # If an idle thread could cut this short, a part that can meet the cap would seem lost.
        with suppress(Overdue), self.signals.slice(seconds, can_hurry=False):
            if goal.cap - len(path) <= NOGOOD_TURNS:
                is_lost = exact.cost(cap_alone, path, secret, 1)
                return -1 if is_lost else exact.choose(cap_alone, path, secret, greedy=False)
            untried, _ = exact.list_guesses(cap_alone, path, secret, 1)
            for tried in range(len(untried)):
                guess = exact.take_safest(members, untried, tried)
                if exact.guess_cost(cap_alone, path, secret, guess, 1) == 0:
                    return guess
        return -1
