"""Solving a position and ranking its openers."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Unpack

from lexact.support.errors import InputError, freeing_memory_on_interrupt
from lexact.support.files import PathLike
from lexact.support.status import Status, unless_stopped

from .result import Ranked, Ranking, Result, ranked
from .rules.game import Game
from .rules.notation import Guess, MoveLike
from .rules.offer import Feature
from .rules.question import Question
from .search.run.options import RunOptions, start_clock
from .solver import solver_for


@freeing_memory_on_interrupt()
def solve(
    game: Game,
    moves: Iterable[MoveLike] = (),
    *,
    opener: Guess = None,
    opening: Iterable[Guess] = (),
    objective: str = "total",
    certificate: PathLike | None = None,
    **options: Unpack[RunOptions],
) -> Result:
    """Find a strategy and prove that none is better.

    >>> solve(Game(range(7), feedback=lambda guess, secret: guess < secret)).value
    17

    Args:
        moves: Moves already played, each `"guess:reply"` or a pair. They count against the cap,
            but not in the value.
        opener: The guess to play next, if it is not free.
        opening: Guesses to play next, in order, whatever the replies, unless the game has ended.
        objective: `total`, `worst` or `within:R`, or several with commas between them. Each
            breaks the ties of those before it.
        certificate: Where to write a proof that `verify` can check. It is written unless the
            status is `stopped`. A stop during the writing leaves `bound` equal to `value`.
        options: `threads`, `time_limit`, `memory`, `progress`, `checkpoint`, `scheduler` and
            `engine`.
    """
    start_clock(options)
    question = Question.of(game, moves, objective, opening)
    if opener is not None:
        if question.opening:
            raise InputError("Give `opener` or `opening`, not both.")
        question = replace(question, opening=question.position.legal_opening([opener]))
    solver = solver_for(question, options)
    if certificate is None:
        return solver.solve()
    game.offer.require(Feature.CERTIFICATES)
    return solver.certify(certificate)


@freeing_memory_on_interrupt()
def rank(
    game: Game,
    moves: Iterable[MoveLike] = (),
    *,
    top: int | None = None,
    openers: Iterable[Guess] | None = None,
    opening: Iterable[Guess] = (),
    objective: str = "total",
    **options: Unpack[RunOptions],
) -> Ranking:
    """The optimal value after each opener: the given ones or all, and of those the best `top`.

    Ties follow the game's order of guesses. Under `worst`, most openers tie, and those that make
    the most parts come first. With an `opening`, the guess that is fixed to follow it is ranked,
    and one that some reply makes illegal is infeasible. The other arguments are those of `solve`.
    """
    start_clock(options)
    question = Question.of(game, moves, objective, opening)
    position = question.position
    if top is not None and top < 1:
        raise InputError(f"Cannot list the top {top} openers. Ask for 1 or more.")
    if position.is_over:
        raise InputError("The game is over, so there are no guesses to rank.")
    solver = solver_for(question, options)
    given = [openers] if isinstance(openers, str) else openers
    chosen = set(position.guesses if given is None else map(position.legal_guess, given))
    listed = [guess for guess in position.guesses if guess in chosen]

    def so_far() -> Ranking:
        return Ranking(question, Status.STOPPED, ranked(solver.ranking), solver.ranking)

    def work() -> Ranking:
        solver.rank(listed, top or len(listed))
        found = solver.ranking
        rows = ranked(found) + [Ranked(guess, None) for guess in listed if guess not in found]
        return Ranking(question, Status.OPTIMAL if found else Status.INFEASIBLE, rows[:top], found)

    return unless_stopped(work, so_far)
