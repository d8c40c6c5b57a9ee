"""The search for several boards behind the interface of a solver."""

import math
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from typing import TYPE_CHECKING, Any

from lexact.support.deadline import Stopped
from lexact.support.errors import InputError
from lexact.support.files import PathLike
from lexact.support.progress import Progress

from ..policies.greedy import Greedy
from ..policies.joint import best_on
from ..policies.names import Policy
from ..result import Statistics
from ..rules.game import Game
from ..rules.notation import Guess, MoveLike
from ..rules.position import Position
from ..search.run.threads import Threads
from ..solver import Solver, replay_error
from ..trees.strategy import Strategy
from . import files
from .position import BoardsPosition
from .states import Sets, State
from .strategy import BoardsStrategy, Decisions

if TYPE_CHECKING:
    from .root import Root

STATES_PER_REPORT = 1024
MOST_GAMES = 20_000_000  # For a policy, up to the order of the boards. Dordle has 2.7 million.


class OverBudget(InputError):
    """Playing a strategy out takes more memory than there is."""


class BoardsSolver(Solver):
    position: BoardsPosition

    def search_strategy(self) -> None:
        opening = self.question.opening
        guesses = opening[-1:] or self.position.known[:1] or self.position.guesses
        with self._searching(opening[:-1], guesses, by_promise=True) as root:
            for width in root.approach():
                try:
                    self._keep_better(self._strategy(root, width))
                except OverBudget as error:  # The search can still improve its guess and its bound.
                    self.report(Progress(str(error)))
            root.prove(1)
            if root.value < math.inf:
                self.strategy = self._strategy(root)
                if self._total(self.strategy) != root.value:
                    raise replay_error(self.position.game)

    def search_ranking(self, guesses: Sequence[Guess], top: int) -> None:
        opening = self.question.opening
        # No guess beats a known secret, so the others matter only for the later places.
        is_known = not opening and guesses[0] in self.position.known
        with self._searching(opening, guesses[:1] if is_known else guesses) as root:
            ranked = root
            try:
                if self.deadline.seconds_left < math.inf:  # The best comes first, and early.
                    for _ in root.approach():
                        pass
                    root.prove(1)
                if is_known and top > 1:
                    ranked = root.over(guesses)
                ranked.prove(top)
            finally:
                self.ranking = {guess: [total] for guess, total in ranked.ranking(top).items()}

    def play(self, name: str, policy: Policy, patience: float) -> Strategy:
        assert isinstance(policy, Greedy)
        game, sets = self.position.game, Sets(self.position)
        repeats = 0 if game.distinct else game.board_count - 1
        games = math.comb(len(game.single.secrets) + repeats, game.board_count)
        if games > MOST_GAMES:
            raise InputError(
                f"{game.name} has {games:,} different games, and a policy can be played against "
                f"{MOST_GAMES:,}. Use fewer answers or boards."
            )

        def choose(_: int, state: State) -> Guess:
            boards = [Position(sets.game, (), sets.members[n]) for n in state]
            return best_on(policy.measure, boards, game.distinct)

        decisions = Decisions(sets, self.question.opening)
        return BoardsStrategy.completed(
            self.position, decisions, choose, partial(self._watch, name)
        )

    def pack(self, strategy: Strategy) -> Any:
        return strategy.to_dict()

    def unpack(self, packed: Any) -> Strategy:
        strategy, opening = files.strategy_of(packed, self.position), self.question.opening
        if tuple(strategy.decisions.opening[: len(opening)]) != opening:
            raise replay_error(self.position.game)
        return strategy

    @staticmethod
    def load(path: PathLike, game: Game, moves: Iterable[MoveLike]) -> Strategy:
        position = Position.of(game, moves)
        assert isinstance(position, BoardsPosition)
        return files.load(path, position)

    @contextmanager
    def _searching(
        self, opening: Sequence[Guess], guesses: Sequence[Guess], by_promise: bool = False
    ) -> Iterator["Root"]:
        """A search of some guesses after an opening, whose findings are kept however it ends."""
        from .root import Root  # Numba is slow to import.
        from .rounding import engine_for

        with Threads(self.options) as threads:
            with self.deadline.watching(self.report) as report:

                def unhurried(progress: Progress) -> None:
                    """The time limit leaves a built-in table whole, so that there is a guess."""
                    with suppress(Stopped):
                        report(progress)

                sizes = len(opening) + 1, threads.threads, self.memory
                kind = engine_for(self.position, len(opening) + 1)
                engine = kind(self.position, *sizes, unhurried, self.deadline)
            threads.start(engine.stop)
            root = Root(engine, threads, opening, guesses, by_promise)
            try:
                yield root
            finally:
                threads.stop()
                self.favourite = [*opening, root.guess][0] if by_promise else root.guess
                self.reached = None if root.value == math.inf else [int(root.value)]
                self.bound = self.bound if root.bound == math.inf else int(root.bound)
                self.statistics = Statistics(*engine.counts(), threads.seconds)

    def _strategy(self, root: "Root", width: int | None = None) -> Strategy:
        """The strategy that the search has found, played out under the plain rules."""
        engine = root.engine

        def check() -> None:
            engine.check_running()
            if engine.is_over_budget:
                raise OverBudget(
                    "A whole strategy does not fit the memory budget. Raise --memory to get one."
                )

        def watch(turn: int, done: int, states: int) -> None:
            engine.check_running()
            if done % STATES_PER_REPORT == 0:
                check()
                self._watch("the strategy", turn, done, states)

        def grow() -> Strategy:
            decisions = Decisions(engine.sets, self.question.opening or [root.guess])
            choose = partial(engine.choose, width=width) if width else engine.choose
            engine.sets.watch = check
            try:
                return BoardsStrategy.completed(self.position, decisions, choose, watch)
            finally:
                engine.sets.watch = None  # The strategy keeps the sets, and outlives the search.

        [strategy] = root.threads.each([grow])
        if len(strategy.distribution()) > engine.left:
            raise replay_error(self.position.game)
        return strategy

    def _keep_better(self, strategy: Strategy) -> None:
        self.strategy = min(filter(None, (self.strategy, strategy)), key=self._total)

    def _total(self, strategy: Strategy) -> int:
        return strategy.values(self.question.objectives, self.position.weights)[0]

    def _watch(self, player: str, turn: int, done: int, states: int) -> None:
        self.deadline.check()
        if done % STATES_PER_REPORT == 0:
            self.report(Progress(f"Playing guess {turn} of {player}", done, states))
