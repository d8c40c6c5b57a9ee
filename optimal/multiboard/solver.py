"""`solve` and `rank` for several boards."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import partial
from typing import Any, Unpack

from lexact.support.deadline import Stopped
from lexact.support.errors import InputError, freeing_memory_on_interrupt
from lexact.support.files import PathLike
from lexact.support.progress import Progress

from ..result import Interrupted, Ranked, Ranking, Result, Status
from ..rules.notation import Guess, MoveLike
from ..rules.objective import TOTAL, Objectives
from ..search.run.options import RunOptions
from .engine import replay_error
from .game import Boards, refuse
from .kernel.layout import EVERY_GUESS
from .position import BoardsPosition, position_of
from .root import BoardsRunner, Root, check_options
from .strategy import BoardsStrategy, Decisions

ONLY_TOTAL = Objectives([TOTAL])
STATES_PER_REPORT = 1024


class OverBudget(InputError):
    """Playing a strategy out takes more memory than there is."""


@dataclass(frozen=True, repr=False)
class BoardsResult(Result):
    """A result that has a good `guess` even if there was no time for a whole strategy."""

    strategy: Any = field(repr=False)
    guess: Guess = None

    @property
    def opener(self) -> Guess:
        return self.strategy.guess if self.strategy else self.guess

    @property
    def values(self) -> list[int] | None:
        return None if self.value is None else [self.value]

    @property
    def mean(self) -> Fraction | None:
        weight = self.position.weight
        return Fraction(self.value, weight) if weight and self.value is not None else None


@freeing_memory_on_interrupt()
def solve(
    game: Boards,
    moves: Iterable[MoveLike] = (),
    *,
    opener: Guess = None,
    opening: Iterable[Guess] = (),
    objective: str = "total",
    certificate: PathLike | None = None,
    **options: Unpack[RunOptions],
) -> BoardsResult:
    position = position_of(game, moves)
    check_request(objective, options)
    if certificate is not None:
        refuse("certificates")
    fixed = position.legal_opening(opening)
    if opener is not None:
        if fixed:
            raise InputError("Give `opener` or `opening`, not both.")
        fixed = position.legal_opening([opener])
    result = BoardsResult(Status.STOPPED, None, None, None, "total", position, fixed)
    if position.is_over:
        return replace(result, status=Status.OPTIMAL, value=0, bound=0)
    root: Root | None = None

    def so_far() -> BoardsResult:
        if root is None:
            return replace(result, bound=position.weight)
        if root.bound == math.inf:
            return replace(result, status=Status.INFEASIBLE)
        return replace(result, bound=int(root.bound), guess=[*fixed, root.guess][0])

    try:
        with BoardsRunner(position, options, len(fixed) or 1, owes_guess=False) as runner:
            root = root_for(runner, position, fixed)
            for width in root.approach():
                try:
                    result = _with_strategy(result, root, width)
                except OverBudget as error:  # The search can still improve its guess and its bound.
                    runner.report(Progress(str(error)))
            root.prove(1)
            if root.value < math.inf:
                result = replace(_with_strategy(result, root, EVERY_GUESS), status=Status.OPTIMAL)
                if result.value != root.value:
                    raise replay_error(position)
    except Stopped:
        pass
    except KeyboardInterrupt:
        raise Interrupted(so_far()) from None
    return so_far()


@freeing_memory_on_interrupt()
def rank(
    game: Boards,
    moves: Iterable[MoveLike] = (),
    *,
    top: int | None = None,
    openers: Iterable[Guess] | None = None,
    opening: Iterable[Guess] = (),
    objective: str = "total",
    **options: Unpack[RunOptions],
) -> Ranking:
    position = position_of(game, moves)
    check_request(objective, options)
    fixed = position.legal_opening(opening)
    if top is not None and top < 1:
        raise InputError(f"Cannot list the top {top} openers. Ask for 1 or more.")
    if position.is_over:
        raise InputError("The game is over, so there are no guesses to rank.")
    given = [openers] if isinstance(openers, str) else openers
    chosen = set(game.guesses if given is None else map(position.legal_guess, given))
    listed = [guess for guess in game.guesses if guess in chosen]
    root: Root | None = None

    def ranking(status: Status) -> Ranking:
        found = root.ranking(top or len(listed)) if root else {}
        rows = [Ranked(guess, value) for guess, value in found.items()]
        if status != Status.STOPPED:
            rows += [Ranked(guess, None) for guess in listed if guess not in found]
            status = status if found else Status.INFEASIBLE
        values = {guess: [value] for guess, value in found.items()}
        return Ranking(status, rows[:top], "total", position, fixed, values)

    try:
        if listed:
            with BoardsRunner(position, options, len(fixed) + 1, owes_guess=False) as runner:
                root = Root(runner, fixed, listed)
                root.prove(top or len(listed))
    except Stopped:
        return ranking(Status.STOPPED)
    except KeyboardInterrupt:
        raise Interrupted(ranking(Status.STOPPED)) from None
    return ranking(Status.OPTIMAL)


def check_request(objective: str, options: RunOptions) -> None:
    """Refuse what several boards do not offer."""
    if Objectives.parse(objective) != ONLY_TOTAL:
        refuse("other objectives")
    check_options(options)


def root_for(runner: BoardsRunner, position: BoardsPosition, opening: tuple[Guess, ...]) -> Root:
    """The guesses that may be best: the end of an opening, a known secret, or else all."""
    guesses = opening[-1:] or position.known[:1] or position.guesses
    return Root(runner, opening[:-1], guesses, by_promise=True)


def _with_strategy(result: BoardsResult, root: Root, width: int) -> BoardsResult:
    """The result with the strategy that the search has found, valued under the plain rules."""
    engine, report = root.engine, root.runner.report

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
            report(Progress(f"Playing out guess {turn}", done, states))

    decisions = Decisions(engine.sets, result.opening or [root.guess])
    choose = partial(engine.choose, width=width)

    def grow() -> BoardsStrategy:
        engine.sets.watch = check
        try:
            return BoardsStrategy.grown(engine.position, decisions, choose, watch)
        finally:
            engine.sets.watch = None  # The strategy keeps the sets, and outlives the search.

    [strategy] = root.runner.each([grow])
    if len(strategy.distribution()) > engine.left:
        raise replay_error(engine.position)
    [value] = strategy.values(ONLY_TOTAL)
    is_better = width == EVERY_GUESS or result.value is None or value < result.value
    return replace(result, value=value, strategy=strategy) if is_better else result
