"""Calling the heuristic search on one problem."""

import threading
import weakref
from collections.abc import Sequence
from contextlib import suppress

import numpy as np

from lexact.support.jit import compile_for
from lexact.support.references import by_reference

from ...rules.objective import INFEASIBLE, Goal
from ...tables.layout import CONDITIONS, Array
from ..searcher import Overdue, Path, Plan, Searcher
from ..signals import Signals
from .layout import TOP_EFFORT, Race, new_track, pairwise_limit, surplus_by_size
from .race import run_race
from .results import new_results

# A hard cap would not tell a near miss from a hopeless guess. So each guess past the cap is fined
# as so many guesses of an average secret, and a miss is tried again with this much more effort.
ATTEMPTS = (0, 0, 1, 1)
FINE = 64
NOGOOD_TURNS = 4  # With so many guesses left, the exact search strikes guesses out by nogoods.
OVERTIME = 16  # How far past the cap a trial may go.


class Racer:
    """Threads may share it. Its strategies take at most `longest` guesses."""

    def __init__(self, exact: Searcher, longest: int, memory: int, signals: Signals) -> None:
        self._exact: Searcher = weakref.proxy(exact)  # A cycle would keep the tables in memory.
        self._table, self._legality = exact.table, exact.legality
        self._longest, self._levels, self._signals = longest, longest + OVERTIME, signals
        self._surplus = surplus_by_size(len(self._table.guess_of))
        self._results = new_results(memory)
        self._local = threading.local()
        compile_for(run_race, self._race(Goal(1, (1,))), 0, 0, 0, 0, 0, False)
        exact.prepare_listing()

    def strategy(
        self, goal: Goal, path: Path, members: Sequence[int], effort: int, patience: float
    ) -> tuple[int, Plan]:
        """The cost and plan of a strategy for a part that `path` leaves, if one is found.

        Where the race breaks the cap, the exact search tries guesses until one can meet it.
        """
        cost, plan = self._raced(goal, path, members, effort)
        if plan or (guess := self._safe_guess(goal, path, members, patience)) < 0:
            return cost, plan
        cost, parts = self._exact.frontier(goal, [guess], members, len(path))
        found = [self.strategy(goal, (*path, guess), part, effort, patience) for part in parts]
        cost += sum(own for own, _ in found)
        if cost >= INFEASIBLE:
            return INFEASIBLE, []
        return cost, [guess, *(later for _, plan in found for later in plan)]

    def _safe_guess(self, goal: Goal, path: Path, members: Sequence[int], seconds: float) -> int:
        if len(path) >= goal.cap or goal.cap > self._longest:
            return -1
        if self._signals.seconds_left() < seconds:  # The task is run again with more time.
            raise Overdue
        # If an idle thread could cut this short, a part that can meet the cap would seem lost.
        with suppress(Overdue), self._signals.slice(seconds, can_hurry=False):
            return self._first_feasible(goal._replace(rates=(0,)), path, members)
        return -1

    def _first_feasible(self, cap_alone: Goal, path: Path, members: Sequence[int]) -> int:
        exact, secret = self._exact, members[0]
        if cap_alone.cap - len(path) <= NOGOOD_TURNS:
            is_lost = exact.cost(cap_alone, path, secret, 1)
            return -1 if is_lost else exact.choose(cap_alone, path, secret, greedy=False)
        untried, _ = exact.list_guesses(cap_alone, path, secret, 1)
        for tried in range(len(untried)):
            guess = exact.take_safest(members, untried, tried)
            if exact.guess_cost(cap_alone, path, secret, guess, 1) == 0:
                return guess
        return -1

    def _raced(
        self, goal: Goal, path: Path, members: Sequence[int], effort: int
    ) -> tuple[int, Plan]:
        depth, cap = len(path), min(goal.cap, self._longest)
        for attempt, more in enumerate(ATTEMPTS if depth < cap else ()):
            race = self._race(goal._replace(cap=cap))
            track = race.track
            track.secrets[depth, : len(members)], track.written[:] = members, 0
            track.blamed[:] *= attempt > 0
            track.allowed[:] = self._allowed_after(path, members[0])
            tried = min(effort + more, TOP_EFFORT)
            cost = run_race(race, depth, 0, len(members), path[-1], tried, True)
            self._exact.check_running()
            length, overtime = track.written
            if cost < INFEASIBLE and not overtime:
                return cost, track.plan[:length].tolist()
        return INFEASIBLE, []

    def _allowed_after(self, path: Path, secret: int) -> Array:
        legality, conditions = self._legality, [0]
        for guess in path if legality.kind == CONDITIONS else ():
            move = legality.first_move[guess] + self._table.codes[guess, secret]
            conditions.extend(legality.conditions[move])
        allowed: Array = np.bitwise_and.reduce(legality.meets[conditions])
        return allowed

    def _race(self, goal: Goal) -> Race:
        if not hasattr(self._local, "races"):
            self._local.track, self._local.races = new_track(self._table, self._levels), {}
        races: dict[Goal, Race] = self._local.races
        if goal not in races:
            depths, weights = range(self._levels), self._table.weights
            amount = FINE * max(*goal.rates, 1) * max(int(weights.mean()), 1)
            race = Race(
                self._table,
                self._legality,
                cap=goal.cap,
                rates=np.array([goal.rate(d) for d in depths], np.int64),
                fine=min(amount, INFEASIBLE // (len(weights) * self._levels)),
                salts=np.array([hash((goal, d)) for d in depths], np.int64),
                surplus=self._surplus,
                pairwise_limit=pairwise_limit(self._table),
                results=self._results,
                track=self._local.track,
                signal=self._signals.own(),
            )
            races[goal] = by_reference(race)
        return races[goal]
