"""A position on several boards, tabulated and ready to search."""

import math
import threading
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from typing import TypeAlias

import numpy as np

from lexact.support.deadline import Deadline, Stopped
from lexact.support.errors import InputError
from lexact.support.jit import announcing_compilation, compile_for
from lexact.support.machine import resident_memory
from lexact.support.progress import Report
from lexact.support.references import by_reference

from ..rules.limits import on_the_clock
from ..rules.notation import Guess, Secret
from ..rules.position import Position
from ..search.kernel.memo import new_memo
from ..solver import replay_error
from ..tables.budget import memo_bytes, spare_bytes
from ..tables.layout import Array
from ..tables.table import build_table
from .kernel.guesses import rate_root
from .kernel.layout import ANY_GUESS, EVERY_GUESS, RUNNING, STOPPED, Search, longest_key, new_search
from .kernel.node import least_waste
from .kernel.positions import set_root
from .position import BoardsPosition
from .states import Sets, State

Cost: TypeAlias = int | float  # A total, or infinity where the cap cannot be met.

MAX_DEPTH = 256
MOST_DIGITS = 290  # Floats end at 308.
WORKSPACE_BYTES = 1 << 24  # What each thread may take outside the budget.
MEMO_FACTOR = 4  # The same table leads to more positions than on one board.


@dataclass(frozen=True)
class _Union(Position):
    """The candidates of all boards as one position, whose reply table serves them all."""

    given: dict[Secret, int] = field(default_factory=dict)

    @cached_property
    def weights(self) -> dict[Secret, int]:
        return self.given


class Engine:
    """Totals of lines of play, by the numbers of their guesses. Threads may share it."""

    def __init__(
        self,
        position: BoardsPosition,
        fixed: int,
        threads: int,
        memory: int | None,
        report: Report,
        deadline: Deadline | None = None,
    ) -> None:
        """No line will have more than `fixed` guesses."""
        secrets = {secret for board in position.boards.values() for secret in board.candidates}
        spare = spare_bytes(len(position.guesses), len(secrets), memory)
        # The memo gets half of that. The rest is for playing a strategy out.
        self.position, self.sets = position, Sets(position, spare // 8)
        _check_digits(heaviest(position, 1))
        weights = self.sets.secret_weights
        # Every useful guess removes a candidate from some board, and a fixed one may be useless.
        longest = fixed + sum(board.count for board in position.boards.values())
        self.left = (
            longest if position.guesses_left is None else min(position.guesses_left, longest)
        )
        self._levels = max(min(self.left, MAX_DEPTH), fixed) + 1
        union = _Union(self.sets.game, (), tuple(weights), given=weights)
        with (
            announcing_compilation(report),
            on_the_clock(union, deadline or Deadline(None)) as timed,
        ):
            self._indexed = indexed = build_table(timed, report)
        with announcing_compilation(report):
            self.guesses = indexed.guesses
            self.number_of = {guess: number for number, guess in enumerate(self.guesses)}
            self._row_of = {secret: row for row, secret in enumerate(indexed.secrets)}
            self._words: dict[int, list[int]] = {}
            self._scale: int = indexed.unit ** len(position.boards)
            size = memo_bytes(MEMO_FACTOR * indexed.table.codes.size, spare // 2, memory)
            self._memo = new_memo(size, longest_key(len(weights), len(position.boards)), threads)
            self._signal, self._local = np.zeros(1, np.int64), threading.local()
            self._counts: list[Array] = []
            self._root = self._words_of(self.sets.start)
            compile_for(least_waste, self._search_at(self._root, self.left), 0, 0.0)
            self._bounds, self.estimates = self._ratings(self._root, self.left)
        self._unavoidable = _unavoidable(position)
        self._most_resident = resident_memory() + spare + WORKSPACE_BYTES * threads

    @property
    def is_over_budget(self) -> bool:
        """It is measured, since no bound on a strategy's positions comes near their number."""
        return resident_memory() > self._most_resident

    def counts(self) -> tuple[int, int, int]:
        """The positions, scans and memo hits of all threads so far."""
        positions, scans, memo_hits = np.sum(self._counts, axis=0).tolist()
        return positions, scans, memo_hits

    def stop(self) -> None:
        """End every search, for good."""
        if self._signal[0] == RUNNING:
            self._signal[0] = STOPPED

    def check_running(self) -> None:
        """Raise what has ended the search, if anything has."""
        if self._signal[0] == STOPPED:
            raise Stopped
        if self._signal[0] != RUNNING:
            raise InputError(f"A game goes on for over {MAX_DEPTH} guesses. Give a lower cap.")

    def bound(self, guess: int) -> Cost:
        """A lower bound on every line that starts with a guess."""
        return self._total(self._bounds[guess])

    def cost(self, line: Sequence[int], cutoff: Cost, width: int = EVERY_GUESS) -> Cost:
        """The least total after a line if that is below `cutoff`, and otherwise a lower bound.

        With a `width`, a total below the cutoff is one that `choose` can reach, and no other
        result but infinity proves anything.
        """
        waste = cutoff if cutoff == math.inf else -((self._unavoidable - cutoff) // self._scale)
        return self._total(self._waste(self._search_at(self._root, self.left, line, width), waste))

    def choose(self, turn: int, state: State, width: int = EVERY_GUESS) -> Guess:
        """The best guess in a state that is reached after `turn` guesses and can meet the cap."""
        search = self._search_at(self._words_of(state), self.left - turn, (), width)
        if self._waste(search, math.inf) == math.inf:
            raise replay_error(self.position.game)
        return self.guesses[search.frames[0]["best_guess"]]

    def _total(self, waste: float) -> Cost:
        return math.inf if waste == math.inf else self._unavoidable + int(waste) * self._scale

    def _waste(self, search: Search, cutoff: Cost) -> float:
        waste = least_waste(search, 0, float(cutoff))
        self.check_running()
        return waste

    def _ratings(self, words: Array, left: int) -> tuple[list[float], list[float]]:
        """For each guess, a lower bound on its waste and an estimate."""
        search = self._search_at(words, left)
        rate_root(search)
        return search.bounds[0].tolist(), search.estimates[0].tolist()

    def _search_at(
        self, words: Array, left: int, line: Sequence[int] = (), width: int = EVERY_GUESS
    ) -> Search:
        """This thread's workspace, with a position at its root."""
        if not hasattr(self._local, "search"):
            sizes = len(self.position.boards), self._levels
            fresh = new_search(
                self._indexed.table, self._memo, self._signal, *sizes, self.sets.distinct
            )
            self._counts.append(fresh.counts)
            self._local.search = by_reference(fresh)
        search: Search = self._local.search
        search.line.fill(ANY_GUESS)
        search.line[: len(line)] = line
        set_root(search, words, left, width)
        return search

    def _words_of(self, state: State) -> Array:
        """A state as `set_root` takes it."""
        for number in state:
            if number not in self._words:
                self._words[number] = sorted(self._row_of[s] for s in self.sets.members[number])
        words: list[int] = []
        for before, rows in pairwise([[], *sorted(self._words[number] for number in state)]):
            words += [0] if rows is before else [len(rows), *rows]
        return np.array(words, np.int32)


def heaviest(position: BoardsPosition, unit: int) -> int:
    """The most that the position or any later one weighs."""
    return math.prod(board.weight // unit or 1 for board in position.boards.values())


def _check_digits(weight: int) -> None:
    if weight >= 10**MOST_DIGITS:
        raise InputError(
            f"The boards' weights multiply to over {MOST_DIGITS} digits. "
            "Round the weights, or play on fewer boards."
        )


def _unavoidable(position: BoardsPosition) -> int:
    """The total of the guesses that solve a board: each distinct secret of each tuple."""
    if position.game.distinct:
        return position.weight * len(position.boards)
    boards = {board.candidates: board for board in position.boards.values()}
    copies = Counter(board.candidates for board in position.boards.values())
    whole, total = position.weight, 0
    for candidates, board in boards.items():
        weight, count = board.weight, copies[candidates]
        others = whole // weight**count if whole else 0
        total += sum(whole - others * (weight - w) ** count for w in board.weights.values())
    return total
