"""Calling the compiled search on one problem, with the memo that all its searches share."""

import operator
import sys
import threading
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager
from functools import lru_cache, partial
from itertools import count
from typing import Any, cast

import numpy as np

from lexact.support.deadline import Stopped
from lexact.support.jit import announcing_compilation, compile_for
from lexact.support.lanes import WINDOW
from lexact.support.progress import Report, silent
from lexact.support.references import by_reference

from ..rules.game import Game
from ..rules.notation import Guess
from ..rules.objective import INFEASIBLE, NO_CAP, Goal
from ..rules.position import Position
from ..tables import groups
from ..tables.budget import memo_bytes, spare_bytes
from ..tables.byte_tables import local_table, table_by_conditions
from ..tables.layout import CONDITIONS, EQUALITY, MAX_DEPTH, Array, Problem
from .engine import Engine
from .heuristic.halving import good_cost
from .heuristic.layout import Heuristic, new_heuristic
from .heuristic.planner import MOST_PAST_CAP, Planner
from .kernel.layout import (
    STOPPED,
    TOO_DEEP,
    Costs,
    Search,
    Workspace,
    longest_key,
    new_workspace,
)
from .kernel.listing import list_guesses
from .kernel.memo import new_memo
from .kernel.node import cost_of_position, descend
from .kernel.nogoods import count_blind
from .kernel.partitions import partitions_bytes
from .kernel.prefilter import compile_prefilter, prefilter
from .kernel.regions import Regions, find_regions, regions_within
from .searcher import Overdue, Path, Plan, Searcher, too_deep
from .signals import Signals

SYMMETRY_CELLS = 1 << 25
SMALLEST_LOCAL = 128  # Smaller positions do not repay the building of a local table.
SMALLEST_BY_CONDITIONS = 1 << 22  # In cells. Smaller games are over before it pays.
LOCAL_BYTES_PER_REPLY = 6  # Five to build a table, while the last one is still held.


class CompiledSearcher(Searcher):
    """Threads may share it."""

    can_slice = True

    def __init__(
        self, problem: Problem, threads: int, memory: int | None, headroom: int = sys.maxsize
    ) -> None:
        """`memory` is the user's budget, and `headroom` the most to add to the given tables."""
        super().__init__(problem)
        guesses, secrets = self.table.codes.shape
        spare = spare_bytes(guesses, secrets, memory) - self.table.winners.nbytes
        spare = min(spare - self.legality.conditions.nbytes - self.legality.meets.nbytes, headroom)
        # Two bytes a cell, for the group and each thread's opener, in a quarter of what is spare.
        cells = min(SYMMETRY_CELLS, max(spare, 0) // 8 // (threads + 2)) if self.generators else 0
        values = len(self.table.secret_of)
        self._most_symmetries = cells // values
        fixing = groups.elements_fixing(self.generators, values, self._most_symmetries)
        self._symmetries_fixing = lru_cache(threads + 1)(fixing)
        self._no_symmetries = np.empty((0, values), np.uint16)
        spare -= 2 * cells * (threads + 2)
        self._by_conditions: dict[str, Any] = {}
        if _gains_by_conditions(problem) and 4 * self.table.rows.nbytes <= spare:
            table, meets = table_by_conditions(self.table, self.legality)
            self._by_conditions = {"by_conditions": table, "lane_meets": meets}
            spare -= table.rows.nbytes + meets.nbytes
        is_usual = self.table.ending == EQUALITY and not self.opening
        whole = partitions_bytes(self.table, secrets)
        self.can_prefilter = is_usual and 2 * whole <= spare
        self._region_count, self._regions_lock = 0, threading.Lock()
        self._regions: Regions | None = None
        if self.can_prefilter:
            self._region_count, used = regions_within(problem, (spare - whole) // 2)
            spare -= whole + used
        self._largest_local = 0
        if self.table.branching > WINDOW:  # With few replies, scans gain nothing from one.
            per_secret = LOCAL_BYTES_PER_REPLY * guesses * threads
            self._largest_local = max(min(secrets // 2, spare // 5 // per_secret), 0)
            spare -= per_secret * self._largest_local
        self._workspaces: list[Workspace] = []
        size = memo_bytes(guesses * secrets, spare, memory)
        self._work_levels = min(self._levels + MOST_PAST_CAP, MAX_DEPTH + 1)
        key = longest_key(self.table, self.legality, self._work_levels)
        self._heuristic_memo = new_memo(size // 8, key, threads)
        self.memo = new_memo(size - size // 8, key, threads)
        self._signals = Signals()
        self._local = threading.local()
        self._costs = lru_cache(8)(
            partial(_as_arrays, self._work_levels, defaultdict(count().__next__))
        )
        # Few runs need every kernel, but compiling one later would stall the run that does.
        search = self.search_at(self.goal(), (), 0)
        compile_for(cost_of_position, search, 0, 0)
        compile_for(list_guesses, search, 0, 0, np.empty(0, np.int64))
        compile_for(good_cost, search, self._heuristic(), 0, 0, False)
        if self.can_prefilter:
            compile_prefilter(search)

    def stop(self) -> None:
        self._signals.stop()

    def slice(self, seconds: float) -> AbstractContextManager[None]:
        return self._signals.slice(seconds)

    def hurry(self) -> None:
        self._signals.hurry()

    def check_running(self) -> None:
        signal = self._signals.own()[0]
        if signal == TOO_DEEP:
            raise too_deep()
        if signal == STOPPED:
            raise Stopped if self._signals.stopped.is_set() else Overdue

    def line_cost(self, goal: Goal, path: Path, secret: int, line: Path, cutoff: int) -> int:
        search = self._with_local_table(self.search_at(goal, path, secret, *line), len(path))
        return self._finished(cost_of_position(search, len(path), cutoff))

    def choose(self, goal: Goal, path: Path, secret: int, greedy: bool) -> int:
        search, depth = self.search_at(goal, path, secret), len(path)
        frame = search.work.frames[depth]
        cost = self._finished(cost_of_position(search, depth, 0 if greedy else INFEASIBLE))
        if greedy:
            return int(frame["splitter"]) if cost < INFEASIBLE else -1
        frame["choosing"] = True
        self._finished(cost_of_position(search, depth, cost + 1))
        assert frame["best_guess"] >= 0, "no guess attains the position's cost"
        return int(frame["best_guess"])

    def quick_bound(self, goal: Goal, path: Path, secret: int) -> int:
        return cost_of_position(self.search_at(goal, path, secret), len(path), 0)

    def opener_bounds(
        self, goal: Goal, openers: Sequence[int], cutoffs: Sequence[int]
    ) -> list[int]:
        if not self.can_prefilter:  # A worker may have less memory than its driver.
            return [0] * len(openers)
        bounds = prefilter(self.search_at(goal, (), 0), self.regions(), openers, cutoffs)
        return list(map(self._finished, bounds))

    def list_guesses(
        self, goal: Goal, path: Path, secret: int, cutoff: int
    ) -> tuple[list[int], int]:
        listed = np.empty(len(self.table.codes), np.int64)
        count, floor = list_guesses(self.search_at(goal, path, secret), len(path), cutoff, listed)
        return listed[:count].tolist(), self._finished(floor)

    def good_strategy(
        self, goal: Goal, path: Path, members: Sequence[int], effort: int
    ) -> tuple[int, Plan]:
        heuristic, longest = self._heuristic(), self._levels - 1
        planner = Planner(self, self.search_at, heuristic, self._signals, longest, effort)
        return planner.strategy(goal, path, members)

    def whole_nogoods(self, members: Sequence[int], guesses: Sequence[int]) -> list[int]:
        return count_blind([work.nogoods for work in self._workspaces], members, guesses)

    def take_symmetries(self, fixing: Callable[[int], Array]) -> None:
        """Use the lists of a caller that keeps them all, as it goes to and fro between openers."""
        self._symmetries_fixing = lru_cache(None)(lambda o: fixing(o)[: self._most_symmetries])

    def regions(self) -> Regions:
        """Those of the prefilter of openers, found on first use."""
        with self._regions_lock:
            if self._regions is None:
                found = find_regions(self.problem, self._region_count) if self._region_count else []
                members = [np.arange(len(self.table.guess_of)), *found]
                self._regions = Regions(self.table, members)
            return self._regions

    def search_at(self, goal: Goal, path: Path, secret: int, *fixed: int) -> Search:
        """This thread's search, set to a position, and to play the `fixed` guesses from there."""
        if len(path) >= self._levels:
            raise too_deep()
        line, turn = [*path, *fixed], len(self.opening)
        has_any = self.generators and turn < len(line)
        symmetries = self._symmetries_fixing(line[turn]) if has_any else self._no_symmetries
        costs = self._costs(goal)
        search: Search | None = getattr(self._local, "search", None)
        if search is None:
            work = new_workspace(
                self.table, self.legality, self._work_levels, self._most_symmetries
            )._replace(**self._by_conditions)
            self._workspaces.append(work)
            fields = self.table, self.legality, costs, self.memo, work, symmetries
            search = by_reference(Search(*fields, self._signals.own()))
        elif search.costs is not costs or search.symmetries is not symmetries:
            search = search._replace(costs=costs, symmetries=symmetries)
        self._local.search = search
        descend(search, np.array(line, np.int64), len(path), secret)
        return search

    def counts(self) -> list[int]:
        return [*map(int, np.sum([work.counts for work in self._workspaces], axis=0))]

    def _heuristic(self) -> Heuristic:
        if not hasattr(self._local, "heuristic"):
            heuristic = new_heuristic(self.table, self._work_levels, self._heuristic_memo)
            self._local.heuristic = by_reference(heuristic)
        return cast(Heuristic, self._local.heuristic)

    def _with_local_table(self, search: Search, depth: int) -> Search:
        """Give a large position a local table, unless this thread's last one covers it."""
        work = search.work
        members = work.secrets[depth, : work.frames[depth]["size"]]
        is_large = SMALLEST_LOCAL <= len(members) <= self._largest_local
        if is_large and work.local.row_starts[members].min() < 0:
            work = work._replace(local=local_table(self.table, members))
            self._local.search = search = search._replace(work=work)
        return search

    def _finished(self, cost: int) -> int:
        self.check_running()
        return cost


class CompiledEngine(CompiledSearcher, Engine):
    """The compiled search of a position."""

    def __init__(
        self,
        position: Position,
        threads: int,
        memory: int | None,
        report: Report,
        opening: Sequence[Guess] = (),
    ):
        # The clock waits for the compiler, so the loops are compiled before the game is asked.
        with announcing_compilation(report):
            coin = Game((False, True), feedback=operator.eq, symmetries=[operator.not_])
            self.tabulate(Position.of(coin), None, silent, (), compiled=True)
        problem = self.tabulate(position, memory, report, opening, compiled=True)
        with announcing_compilation(report):
            super().__init__(problem, threads, memory)


def _gains_by_conditions(problem: Problem) -> bool:
    """A game's own rule may have a condition for each move. Symmetries go by the guesses' order."""
    table, legality = problem.table, problem.legality
    are_few = legality.kind == CONDITIONS and len(legality.meets) <= len(table.guess_of)
    return are_few and not problem.generators and table.codes.size >= SMALLEST_BY_CONDITIONS


def _as_arrays(levels: int, stage_of: Mapping[Goal, int], goal: Goal) -> Costs:
    stages = [stage_of[goal.after(depth)] for depth in range(levels)]
    free_from = NO_CAP if goal.rates[-1] else len(goal.rates) - 1
    return Costs(goal.cap, np.array(goal.rates, np.int64), np.array(stages, np.uint32), free_from)
