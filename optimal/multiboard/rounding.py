"""Exact totals where the products of the weights are too long for floats."""

import math
import threading
from collections.abc import Iterable, Sequence

from lexact.support.deadline import Deadline
from lexact.support.progress import Report

from ..rules.notation import Guess
from .engine import Cost, Engine, heaviest
from .kernel.layout import EVERY_GUESS
from .position import BoardsPosition
from .states import State

EXACT_FLOATS = 1 << 52
# A waste is right to this fraction of its position's weight. That allows for 2^29 additions at
# each of 16 depths, all rounded the same way.
PRECISION = 1 << 16


class RoundingEngine(Engine):
    """For weights whose products floats cannot hold exactly.

    The compiled search then only narrows each choice to the guesses that are within its rounding
    error of the best. Python's integers decide among those.
    """

    def __init__(
        self,
        position: BoardsPosition,
        fixed: int,
        threads: int,
        memory: int | None,
        report: Report,
        deadline: Deadline | None = None,
    ) -> None:
        super().__init__(position, fixed, threads, memory, report, deadline)
        self._margin = self.position.weight // PRECISION + self._scale
        self._settled: dict[tuple[int, State], tuple[Cost, Guess]] = {}
        self._lock = threading.Lock()  # `Sets` numbers its sets on one thread at a time.

    def bound(self, guess: int) -> Cost:
        return max(super().bound(guess) - self._margin, self._unavoidable)

    def cost(self, line: Sequence[int], cutoff: Cost, width: int = EVERY_GUESS) -> Cost:
        rough = super().cost(line, cutoff + self._margin, width)
        if rough >= cutoff + self._margin:
            return rough - self._margin
        if width != EVERY_GUESS:
            return rough + self._margin
        with self._lock:
            return self._after([self.guesses[number] for number in line], 0, self.sets.start)

    def choose(self, turn: int, state: State, width: int = EVERY_GUESS) -> Guess:
        if width != EVERY_GUESS:
            return super().choose(turn, state, width)
        return self._best(turn, state)[1]

    def _after(self, line: Sequence[Guess], turn: int, state: State) -> Cost:
        self.check_running()
        if not state:
            return 0
        if turn == self.left:
            return math.inf
        if not line:
            return self._best(turn, state)[0]
        total: Cost = self.sets.weight(state)
        for child, (_, solved) in self.sets.children(state, line[0]):
            if (later := self._after(line[1:], turn + 1, child)) == math.inf:
                return later
            total += solved * later
        return total

    def _best(self, turn: int, state: State) -> tuple[Cost, Guess]:
        if (turn, state) not in self._settled:
            close = self.sets.members[state[0]] if state[0] < 0 else self._close(turn, state)
            options = ((self._after([guess], turn, state), guess) for guess in close)
            self._settled[turn, state] = min(options, key=lambda o: o[0], default=(math.inf, None))
        return self._settled[turn, state]

    def _close(self, turn: int, state: State) -> Iterable[Guess]:
        words, left = self._words_of(state), self.left - turn
        least = self._waste(self._search_at(words, left), math.inf)
        if least == math.inf:
            return []
        weight = self.sets.weight(state) // self._indexed.unit ** len(state)
        if not weight:  # All that meet the cap are equal.
            return [self.guesses[self._local.search.frames[0]["best_guess"]]]
        cutoff = least + 2 * weight / PRECISION
        bounds, _ = self._ratings(words, left)
        return [
            self.guesses[guess]
            for guess, bound in enumerate(bounds)
            if bound < cutoff
            and self._waste(self._search_at(words, left, [guess]), cutoff) < cutoff
        ]


def engine_for(position: BoardsPosition, fixed: int) -> type[Engine]:
    """The plain one if no sum can be rounded. No tuple wastes more than all its guesses."""
    unit = math.gcd(*(w for board in position.boards.values() for w in board.weights.values())) or 1
    longest = fixed + sum(board.count for board in position.boards.values())
    turns = max(min(position.guesses_left or longest, longest), len(position.boards))
    return Engine if heaviest(position, unit) * turns < EXACT_FLOATS else RoundingEngine
