"""What the driver asks of a search. `compiled.py` and `small/engine.py` each answer it."""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from typing import TypeAlias

import numpy as np

from lexact.support.deadline import Stopped
from lexact.support.errors import InputError

from ..rules.objective import INFEASIBLE, NO_CAP, TOTAL, Goal
from ..tables import groups
from ..tables.layout import EQUALITY, IDENTIFY, MAX_DEPTH, Problem

# A strategy as its guesses in preorder. Parts come in the order of their first secrets.
Plan: TypeAlias = list[int]
# The guesses that lead from the start to a position. A secret of that position gives the replies.
Path: TypeAlias = Sequence[int]

TOP_EFFORT = 10  # At an effort of e, the heuristic tries 2 ** e guesses at a position.
WIDENING = 32  # After each guess that breaks the cap, so many more may be the next.


class Overdue(Exception):
    """A search has outlasted its `Searcher.slice`."""


class Searcher(ABC):
    """Exact costs of positions and guesses, by their numbers in the table."""

    can_prefilter = False
    can_slice = False  # Only then are the methods that are not implemented here needed.

    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        self.table, self.legality, self.generators, _, self.opening, _ = problem
        # Every useful guess rules out a secret, and a fixed one may be useless.
        self.longest_game = len(self.table.guess_of) + len(self.opening) + 1
        self._levels = min(self.goal().cap, self.longest_game, MAX_DEPTH) + 1
        self._is_stopped = False

    @abstractmethod
    def line_cost(self, goal: Goal, path: Path, secret: int, line: Path, cutoff: int) -> int:
        """A position's `cost` if the guesses of `line` are played there whatever the replies."""

    @abstractmethod
    def choose(self, goal: Goal, path: Path, secret: int, greedy: bool) -> int:
        """A position's first optimal guess. A `greedy` one has the best score, or is -1 if lost."""

    @abstractmethod
    def quick_bound(self, goal: Goal, path: Path, secret: int) -> int:
        """A position's lower bound from the memo or one scan. It works after `stop` too."""

    @abstractmethod
    def counts(self) -> list[int]:
        """The positions, scans and memo hits of all threads so far."""

    def opener_bounds(
        self, goal: Goal, openers: Sequence[int], cutoffs: Sequence[int]
    ) -> list[int]:
        """Lower bounds from the prefilter, if there is one, for hundreds of openers at a time."""
        return [0] * len(openers)

    def slice(self, seconds: float) -> AbstractContextManager[None]:
        """Raise `Overdue` from this thread's searches after so many seconds, if it `can_slice`."""
        return nullcontext()

    def hurry(self) -> None:  # noqa: B027
        """End the slices that are running now."""

    def list_guesses(
        self, goal: Goal, path: Path, secret: int, cutoff: int
    ) -> tuple[list[int], int]:
        """The guesses that may beat `cutoff`, in the order of `choose`, and a bound on the rest."""
        raise NotImplementedError

    def good_strategy(
        self, goal: Goal, path: Path, members: Sequence[int], effort: int
    ) -> tuple[int, Plan]:
        """A strategy for a position and its cost, or `INFEASIBLE` if none was found."""
        raise NotImplementedError

    def whole_nogoods(self, members: Sequence[int], guesses: Sequence[int]) -> list[int]:
        """How many of the nogoods inside `members` each guess leaves whole."""
        raise NotImplementedError

    def goal(self, rates: tuple[int, ...] = TOTAL.rates, cap: int | None = None) -> Goal:
        """A goal under `cap`, or under the game's. A cap that no strategy reaches is no cap."""
        cap = self.problem.guesses_left if cap is None else cap
        return Goal(NO_CAP if cap is None or cap >= self.longest_game else cap, rates)

    def stop(self) -> None:
        """End every search, for good."""
        self._is_stopped = True

    def check_running(self) -> None:
        """Raise what has ended the search, if anything has."""
        if self._is_stopped:
            raise Stopped

    def cost(self, goal: Goal, path: Path, secret: int, cutoff: int = INFEASIBLE) -> int:
        """A position's cost if that is below `cutoff`, and otherwise a bound at or above it."""
        return self.line_cost(goal, path, secret, (), cutoff)

    def guess_cost(
        self, goal: Goal, path: Path, secret: int, guess: int, cutoff: int = INFEASIBLE
    ) -> int:
        """The cost of a position if `guess` is played there."""
        if len(path) >= goal.cap:
            return INFEASIBLE
        return self.line_cost(goal, path, secret, [guess], cutoff)

    def take_safest(self, members: Sequence[int], untried: list[int], failures: int) -> int:
        """Take from the first few of `untried` the guess that is least likely to break the cap."""
        counts = self.whole_nogoods(members, untried[: 1 + WIDENING * failures])
        return untried.pop(counts.index(min(counts)))

    def members(self, path: Path, secret: int) -> list[int]:
        """The candidates of a position."""
        codes = self.table.codes[list(path)]
        members: list[int] = np.flatnonzero((codes == codes[:, [secret]]).all(axis=0)).tolist()
        return members

    def parts(self, guess: int, members: Sequence[int] | None = None) -> list[list[int]]:
        """The parts in which the game goes on, of the given secrets or of all."""
        table, parts = self.table, defaultdict(list)
        members = range(len(table.guess_of)) if members is None else members
        for secret, code in zip(members, table.codes[guess, members].tolist(), strict=True):
            parts[code].append(secret)
        parts.pop(int(table.win_code[guess]), None)
        if table.ending != IDENTIFY:
            return list(parts.values())
        labels = table.classes.__getitem__ if len(table.classes) else int
        return [part for part in parts.values() if len(set(map(labels, part))) > 1]

    def frontier(
        self, goal: Goal, line: Path, members: Sequence[int] = (), played: int = 0
    ) -> tuple[int, list[list[int]]]:
        """What it costs to play `line` whatever the replies, and the parts that it leaves.

        That is from the start, or from the `members` that are left after so many guesses.
        """
        cost, parts = 0, [list(members or range(len(self.table.guess_of)))]
        for depth, guess in enumerate(line, played):
            if parts and depth >= goal.cap:
                return INFEASIBLE, []
            cost += goal.rate(depth) * sum(int(self.table.weights[part].sum()) for part in parts)
            parts = [part for members in parts for part in self.parts(guess, members)]
        return cost, parts

    def joined(
        self, path: Path, plans: Mapping[int, Plan], members: Sequence[int] | None = None
    ) -> Plan:
        """One plan that plays `path`, from those of its parts, by their first secrets."""
        if not path:
            return plans[members[0]] if members else []
        parts = self.parts(path[0], members)
        return [path[0], *(guess for part in parts for guess in self.joined(path[1:], plans, part))]

    def plan(self, goal: Goal, path: Path, members: Sequence[int], greedy: bool = False) -> Plan:
        """An optimal strategy for a feasible position, the same one every time.

        A `greedy` one takes each position's best score instead, and is empty if that loses.
        """
        plan: Plan = []
        pending = [(tuple(path), members)]
        while pending:
            path, members = pending.pop()
            guess = self._next_guess(goal, path, members, greedy)
            if guess < 0:
                return []
            plan.append(guess)
            pending += [((*path, guess), part) for part in reversed(self.parts(guess, members))]
        return plan

    def distinct_openers(self, openers: Sequence[int]) -> Iterator[tuple[int, int]]:
        """Each opener, with the first of those listed that a symmetry maps it to."""
        orbit = groups.first_of_orbits(self.generators, len(self.table.secret_of)).tolist()
        first: dict[int, int] = {}
        return ((opener, first.setdefault(orbit[opener], opener)) for opener in openers)

    def _next_guess(self, goal: Goal, path: Path, members: Sequence[int], greedy: bool) -> int:
        depth = len(path)
        if depth >= min(goal.cap, self._levels - 1):
            if greedy:
                return -1
            raise too_deep()
        if len(members) <= 2 and self.legality.keeps_candidates and self.table.ending == EQUALITY:
            return int(self.table.guess_of[members[0]])
        return self.choose(goal, path, members[0], greedy)


def too_deep() -> InputError:
    return InputError(
        f"This game takes the search past its limit of {MAX_DEPTH} guesses. "
        "Set --max-guesses, or give the game more telling replies."
    )
