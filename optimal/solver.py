"""Solving a position and ranking its openers."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Unpack

from lexact.support.deadline import Deadline, Stopped
from lexact.support.errors import InputError, freeing_memory_on_interrupt
from lexact.support.files import PathLike, check_writable

from .result import Interrupted, Ranked, Ranking, Result, Status
from .rules.game import Game
from .rules.limits import check_secrets, on_the_clock
from .rules.notation import Guess, MoveLike
from .rules.objective import WORST, Objectives
from .rules.overrides import overridable
from .rules.position import Position
from .search.engine import Engine, Plan
from .search.root.objectives import ObjectiveSearch
from .search.run.options import RunOptions, start_clock
from .search.run.runner import Runner, compiled_for, with_runner
from .search.run.threads import checked
from .tables.budget import spare_bytes
from .tables.layout import LEAST_USEFUL_SCORE
from .trees.strategy import Strategy
from .trees.write import check_format


class CertificateError(InputError):
    """The search finished with `result`, but its certificate could not be written."""

    def __init__(self, message: str, result: Result) -> None:
        super().__init__(message)
        self.result = result


@freeing_memory_on_interrupt()
@overridable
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
    position, objectives = Position.of(game, moves), Objectives.parse(objective)
    fixed = position.legal_opening(opening)
    if opener is not None:
        if fixed:
            raise InputError("Give `opener` or `opening`, not both.")
        fixed = position.legal_opening([opener])
    if certificate is not None:
        check_writable(certificate)
        check_format(game, "json")
        options = compiled_for("A certificate", options)
    result = Result(Status.INFEASIBLE, None, None, None, str(objectives), position, fixed)
    at_once = objectives[0].value(dict.fromkeys(position.candidates, 1), position.weights)
    infeasible, result = result, replace(result, status=Status.STOPPED, bound=at_once)
    deadline, score_bytes = start_clock(options), None
    try:
        if certificate is not None and not position.is_over:
            options["memory"], score_bytes = _shares(position, options)
        if (settled := _without_search(infeasible, options)) is not None:
            if certificate is not None:
                _write_certificate(certificate, settled, None, deadline)
            return settled
        if certificate is None:
            return with_runner(
                lambda r: _solve(r, objectives, result), position, options, fixed[:-1]
            )
        with Runner(position, options, opening=fixed[:-1]) as runner:
            outcome = _solve(runner, objectives, result)
            if outcome.status != Status.STOPPED:
                result = replace(outcome, status=Status.STOPPED)
                _write_certificate(certificate, outcome, runner, deadline, score_bytes)
            return outcome
    except Stopped:
        return result
    except Interrupted:
        raise
    except KeyboardInterrupt:
        raise Interrupted(result) from None


@freeing_memory_on_interrupt()
@overridable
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
    deadline = start_clock(options)
    position, objectives = Position.of(game, moves), Objectives.parse(objective)
    fixed = position.legal_opening(opening)
    if top is not None and top < 1:
        raise InputError(f"Cannot list the top {top} openers. Ask for 1 or more.")
    if position.is_over:
        raise InputError("The game is over, so there are no guesses to rank.")
    if isinstance(openers, str):
        openers = [openers]
    chosen = set(position.guesses if openers is None else map(position.legal_guess, openers))
    listed = [guess for guess in position.guesses if guess in chosen]
    found: dict[Guess, list[int]] = {}

    def ranking(status: Status) -> Ranking:
        rows = [Ranked(guess, values[0]) for guess, values in found.items()]
        if status != Status.STOPPED:
            rows += [Ranked(guess, None) for guess in listed if guess not in found]
        return Ranking(status, rows[:top], str(objectives), position, fixed, found)

    try:
        _check_size(position, options)
        with on_the_clock(position, deadline) as timed:
            reached = timed.reached(fixed) if game.restricts_guesses and fixed else []
            legal = [guess for guess in listed if all(later.allows(guess) for later in reached)]
        if legal and position.guesses_left != 0 and not _why_endless(position, options):
            places = top or len(legal)
            with_runner(
                lambda r: _rank(r, objectives, legal, places, found), position, options, fixed
            )
    except Stopped:
        return ranking(Status.STOPPED)
    except KeyboardInterrupt:
        raise Interrupted(ranking(Status.STOPPED)) from None
    return ranking(Status.OPTIMAL if found else Status.INFEASIBLE)


def _without_search(infeasible: Result, options: RunOptions) -> Result | None:
    """The result if the game is over, or cannot be ended at all."""
    position = infeasible.position
    if position.is_over:
        value, *_ = infeasible.values or []
        return replace(infeasible, status=Status.OPTIMAL, value=value, bound=value)
    _check_size(position, options)
    reason = _why_endless(position, options)
    return replace(infeasible, reason=reason) if reason or position.guesses_left == 0 else None


def _check_size(position: Position, options: RunOptions) -> None:
    """Refuse a game that is too large before its functions are asked about every pair."""
    check_secrets(position.count)
    spare_bytes(len(position.guesses), position.count, checked(options)[1])


def _why_endless(position: Position, options: RunOptions) -> str | None:
    """The tables and the search's shortcuts need this to be None."""
    with on_the_clock(position, start_clock(options)) as timed:
        return timed.game.ending.why_endless(position.guesses, timed.candidates, timed.game.reply)


def _shares(position: Position, options: RunOptions) -> tuple[int | None, int | None]:
    """The user's budget, divided between the search and the prover."""
    from .proof.write.budget import share_budget

    check_secrets(position.count)
    _, memory = checked(options)
    return (None, None) if memory is None else share_budget(position, memory)


def _solve(runner: Runner, objectives: Objectives, so_far: Result) -> Result:
    engine = runner.engine
    useful = (engine.indexed.scores >= LEAST_USEFUL_SCORE).nonzero()[0].tolist()
    openers = engine.numbers(so_far.opening[-1:]) or useful
    seniority = {first: first for _, first in engine.distinct_openers(openers)}
    search = ObjectiveSearch(runner, objectives, seniority, places=1, with_plan=True)
    try:
        search.run()
    except (Stopped, KeyboardInterrupt) as stop:
        runner.stop()
        bound = search.bound()
        result = so_far if bound is None else replace(so_far, bound=bound)
        found = [_with_plan(result, engine, plan) for plan in search.plans]
        result = min(found, key=lambda r: objectives.losses(r.values or []), default=result)
        result = replace(result, statistics=runner.statistics())
        if isinstance(stop, Stopped):
            return result
        raise Interrupted(result) from None
    so_far = replace(so_far, statistics=runner.statistics())
    for values in search.placed.values():
        result = _with_plan(so_far, engine, search.plans[0])
        if result.values != values:
            raise _replay_error(engine.position.game)
        return replace(result, status=Status.OPTIMAL, bound=values[0])
    return replace(so_far, status=Status.INFEASIBLE, bound=None)


def _write_certificate(
    path: PathLike,
    result: Result,
    runner: Runner | None,
    deadline: Deadline,
    score_bytes: int | None = None,
) -> None:
    from .proof.write.certify import certify
    from .proof.write.file import write

    try:
        write(path, certify(result, runner, deadline, score_bytes))
    except InputError as error:
        raise CertificateError(str(error), result) from error


def _rank(
    runner: Runner,
    objectives: Objectives,
    openers: list[Guess],
    top: int,
    found: dict[Guess, list[int]],
) -> None:
    """Fill `found` with the feasible openers, best first, even if the search is stopped."""
    found.clear()
    engine = runner.engine
    numbers = engine.numbers(openers)
    twins = dict(engine.distinct_openers(sorted(numbers) if objectives[0] == WORST else numbers))
    seniority = {first: place for place, first in enumerate(dict.fromkeys(twins.values()))}
    search = ObjectiveSearch(runner, objectives, seniority, top, with_plan=False)
    try:
        search.run()
    finally:
        placed = {o: search.placed[first] for o, first in twins.items() if first in search.placed}
        for opener in sorted(placed, key=lambda opener: objectives.losses(placed[opener]))[:top]:
            found[engine.indexed.guesses[opener]] = placed[opener]


def _with_plan(result: Result, engine: Engine, plan: Plan) -> Result:
    """The result with a plan's strategy, valued by playing it under the game's plain rules."""
    start = replace(engine.position, candidates=tuple(engine.indexed.secrets))
    guesses = [engine.indexed.guesses[number] for number in reversed(plan)]

    def choose(position: Position) -> Guess:
        if not guesses or position.guesses_left == 0 or not position.allows(guesses[-1]):
            raise _replay_error(position.game)
        return guesses.pop()

    result = replace(result, strategy=Strategy.grown(start, choose))
    if guesses:
        raise _replay_error(start.game)
    value, *_ = result.values or []
    return replace(result, value=value)


def _replay_error(game: Game) -> InputError:
    cause = "`feedback_table` has to agree with `feedback`, and " if game.feedback_table else ""
    return InputError(
        f"The strategy does not replay under the rules of {game.name}: {cause}"
        "the game's functions have to give the same answer every time."
    )
