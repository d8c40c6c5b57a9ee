"""The interface between the public functions and the search for a kind of game."""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from pkgutil import resolve_name
from typing import Any

from lexact.support.errors import InputError
from lexact.support.files import PathLike
from lexact.support.progress import Progress, as_report
from lexact.support.status import Status, unless_stopped

from .policies.expectation import Expectation
from .policies.names import Policy, is_built_in
from .policies.playout import play_out
from .result import Loss, Result, Statistics
from .rules.game import Game
from .rules.limits import on_the_clock
from .rules.notation import Guess, MoveLike
from .rules.offer import Feature
from .rules.position import Position
from .rules.question import Question
from .search.run.options import RunOptions, start_clock
from .search.run.threads import checked
from .tables.budget import spare_bytes
from .trees.strategy import Strategy, load_tree_strategy


class Solver(ABC):
    """Answers one question. What it has found so far is in its attributes, even after a stop.

    A new kind of game implements `search_strategy` and `search_ranking`, and lists in its `Offer`
    what it lacks. The methods after those suit any game whose strategies are trees.
    """

    def __init__(self, question: Question, options: RunOptions) -> None:
        self.question, self.position = question, question.position
        for feature, is_wanted in (
            (Feature.CHECKPOINTS, options.get("checkpoint") is not None),
            (Feature.CLUSTERS, options.get("scheduler") is not None),
            (Feature.PLAIN_ENGINE, options.get("engine") == "plain"),
        ):
            if is_wanted:
                question.game.offer.require(feature)
        _, self.memory = checked(options)
        self.options = options.copy()
        self.deadline = start_clock(self.options)
        self.report = self.options["progress"] = as_report(options.get("progress"))
        for board in self.position.boards.values():  # Before any function is asked about each pair.
            spare_bytes(len(board.guesses), board.count, self.memory)

        self.strategy: Strategy | None = None
        self.ranking: dict[Guess, list[int]] = {}  # Exact values of feasible guesses, best first.
        self.favourite: Guess = None  # The guess that looks best.
        self.reached: list[int] | None = None  # Some play from `favourite` on has these values.
        # No play beats this under the first objective. At best, one guess ends every game.
        least = 0 if question.game.has_costs else 1
        self.bound = question.objectives[0].value({0: least}, {0: self.position.weight})
        self.reason: str | None = None
        self.statistics: Statistics | None = None

    @abstractmethod
    def search_strategy(self) -> None:
        """Set `strategy` to an optimal one, if any is feasible. It may raise `Stopped`."""

    @abstractmethod
    def search_ranking(self, guesses: Sequence[Guess], top: int) -> None:
        """Set `ranking` to the `top` of the guesses, each played after the opening.

        A tie goes to the earlier guess. It may raise `Stopped`.
        """

    def solve(self) -> Result:
        def work() -> Result:
            if self.needs_search():
                self.search_strategy()
            return self.proven()

        return unless_stopped(work, lambda: self.stopped().settled())

    def rank(self, guesses: Sequence[Guess], top: int) -> None:
        """The same as `search_ranking`, for guesses that may be illegal after the opening."""
        if self.question.game.restricts_guesses and self.question.opening:
            with on_the_clock(self.position, self.deadline) as timed:
                reached = timed.reached(self.question.opening)
                guesses = [g for g in guesses if all(later.allows(g) for later in reached)]
        if guesses and self.needs_search():
            self.search_ranking(guesses, top)

    def needs_search(self) -> bool:
        """Whether the game goes on and can be ended, which a search takes for granted."""
        if self.position.is_over:
            return False
        for board in self.position.boards.values():
            with on_the_clock(board, self.deadline) as timed:
                game = timed.game
                self.reason = game.ending.why_endless(board.guesses, board.candidates, game.reply)
            if self.reason:
                return False
        return self.position.guesses_left != 0

    def stopped(self) -> Result:
        found = self.strategy, self.bound, None, self.statistics, self.favourite
        return Result(self.question, Status.STOPPED, *found)

    def proven(self) -> Result:
        """The result of a search that has finished."""
        value = self.stopped().value
        status = Status.INFEASIBLE if value is None else Status.OPTIMAL
        return Result(self.question, status, self.strategy, value, self.reason, self.statistics)

    def certify(self, path: PathLike) -> Result:
        """`solve`, with a certificate. Only a solver that offers them needs this."""
        raise NotImplementedError

    def losses(self, optimal: Result, strategies: Sequence[Strategy | None]) -> list[list[Loss]]:
        """Each strategy's losing guesses, the worst first, if this solver can find them."""
        return [[] for _ in strategies]

    def play(self, name: str, policy: Policy, patience: float) -> Strategy | Expectation:
        """What a policy plays against every secret, past the cap if need be."""

        def watch(solved: int) -> None:
            self.report(Progress(f"Playing {name}", solved, self.position.count))
            self.deadline.check()

        patience = math.inf if is_built_in(policy) else patience
        return play_out(self.position, policy, patience, watch, self.question.opening)

    def pack(self, strategy: Strategy) -> Any:
        """A strategy as JSON, for the cache."""
        number_of = {guess: number for number, guess in enumerate(self.question.game.guesses)}
        return [number_of[guess] for guess in _preorder(self.position, strategy)]

    def unpack(self, packed: Any) -> Strategy:
        """The reverse of `pack`. A strategy that breaks the rules raises `InputError`."""
        return self.replay(self.position, [self.question.game.guesses[n] for n in packed])

    @staticmethod
    def load(path: PathLike, game: Game, moves: Iterable[MoveLike]) -> Strategy:
        """The strategy in a file, checked against the game."""
        return load_tree_strategy(path, game, moves)

    def replay(self, start: Position, plan: Sequence[Guess]) -> Strategy:
        """The tree with these guesses in preorder, played under the game's plain rules."""
        guesses, opening = [*reversed(plan)], self.question.opening

        def choose(position: Position) -> Guess:
            turn = len(position.moves) - len(start.moves)
            if not guesses or position.guesses_left == 0 or not position.allows(guesses[-1]):
                raise replay_error(start.game)
            if turn < len(opening) and guesses[-1] != opening[turn]:
                raise replay_error(start.game)
            return guesses.pop()

        strategy = Strategy.grown(start, choose)
        if guesses:
            raise replay_error(start.game)
        return strategy


def solver_for(question: Question, options: RunOptions) -> Solver:
    kind: type[Solver] = resolve_name(question.game.offer.solver)
    return kind(question, options)


def _preorder(position: Position, strategy: Strategy) -> Iterator[Guess]:
    """The guesses as `Strategy.grown` asks for them. The branches may be in another order."""
    yield strategy.guess
    for reply, part in position.split(strategy.guess).items():
        yield from _preorder(part, strategy[reply])


def replay_error(game: Game) -> InputError:
    cause = "`feedback_table` has to agree with `feedback`, and " if game.feedback_table else ""
    return InputError(
        f"The strategy does not replay under the rules of {game.name}: {cause}"
        "the game's functions have to give the same answer every time."
    )
