"""The two public functions. Each checks what it returns under the game's plain rules."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Unpack

import numpy as np

from lexact.support.errors import InputError, freeing_memory_on_interrupt
from lexact.support.jit import announcing_compilation
from lexact.support.status import Status, unless_stopped
from lexact.support.text import counted

from ..rules.ending import Identify
from ..rules.game import Game
from ..rules.limits import on_the_clock
from ..rules.notation import Guess, MoveLike, Reply, Secret, text_of
from ..rules.objective import INFEASIBLE
from ..rules.offer import Feature
from ..rules.position import Position
from ..rules.question import Question
from ..search.run.options import RunOptions
from ..search.run.runner import Runner, compiled_for, with_runner
from ..search.run.threads import Threads
from ..solver import replay_error, solver_for
from ..tables.budget import is_small, spare_bytes
from ..tables.layout import MAX_DEPTH, WINS, Array
from ..tables.legality import build_legality
from ..tables.symmetry import symmetries_of
from ..tables.table import ReplyTable, build_table
from .fewest import FewestSearch
from .most import MostSearch
from .openings import OpeningSearch
from .results import BestOpening, RankedOpening, StaticSet
from .splits import Splits


@freeing_memory_on_interrupt()
def static_guesses(
    game: Game,
    moves: Iterable[MoveLike] = (),
    *,
    size: int | None = None,
    opening: Iterable[Guess] = (),
    **options: Unpack[RunOptions],
) -> StaticSet:
    """The fewest guesses, all fixed beforehand, whose replies tell every secret apart.

    >>> static_guesses(Game(range(7), feedback=lambda guess, secret: guess < secret)).value
    3

    A win is seen as well as its reply. The last, winning guess is not counted, and the game's cap
    plays no part. Under `identify=f`, only secrets with different values are told apart.

    Args:
        moves: Moves already played, each `"guess:reply"` or a pair.
        size: Find so many guesses that leave the most classes of secrets. With weights, a class
            counts as its heaviest secret.
        opening: Guesses that the set has to start with. They count towards its size.
        options: `threads`, `time_limit`, `memory` and `progress`.
    """
    question = _question(game, moves, opening, size, options).uncapped()
    if game.restricts_guesses:
        raise InputError(
            "A static set is played whatever the replies, so every guess has to stay legal. "
            "Use normal mode, and no `legal` rule."
        )
    position, threads = question.position, Threads(compiled_for("A static set", options))
    begun: list[tuple[ReplyTable, FewestSearch | MostSearch]] = []

    def work() -> StaticSet:
        with threads.deadline.watching(threads.report) as report:
            spare = spare_bytes(len(position.guesses), position.count, threads.memory)
            with on_the_clock(position, threads.deadline) as timed, announcing_compilation(report):
                indexed = build_table(timed, report, not is_small(position), spare)
                legality = build_legality(game, indexed, spare, report)
                generators = symmetries_of(timed, indexed, legality, report, not is_small(position))
                codes = _codes_with_wins_apart(timed, indexed)
            splits = Splits(indexed.table, codes)
            fixed = tuple(map(indexed.guesses.index, question.opening))
            given = splits, fixed, generators if codes is None else []
            search = FewestSearch(*given) if size is None else MostSearch(*given, size)
            with announcing_compilation(report):
                search.compile()
        begun.append((indexed, search))
        with threads:
            threads.start(lambda: None)
            search.run(threads)
        return so_far()

    def so_far() -> StaticSet:
        result = StaticSet(question, Status.STOPPED, size)
        return _static_result(result, *begun[0]) if begun else result

    return unless_stopped(work, so_far)


def _static_result(
    stopped: StaticSet, indexed: ReplyTable, search: FewestSearch | MostSearch
) -> StaticSet:
    position, unit = stopped.position, 1 if stopped.size is None else indexed.unit
    if isinstance(search, FewestSearch) and search.twins:
        one, other = (indexed.secrets[number] for number in search.twins)
        if len(plain_classes(replace(position, candidates=(one, other)), position.guesses)) > 1:
            raise replay_error(position.game)
        reason = f"No guess tells {text_of(one)} from {text_of(other)}."
        return replace(stopped, status=Status.INFEASIBLE, reason=reason)
    if search.best is None:
        return replace(stopped, bound=search.bound * unit)
    guesses = tuple(indexed.guesses[number] for number in search.best)
    classes, ending = plain_classes(position, guesses), position.game.ending
    if stopped.size is None:
        is_told = ending.is_over if isinstance(ending, Identify) else lambda part: len(part) == 1
        value, is_right = len(guesses), all(map(is_told, classes))
    else:
        value = sum(max(position.weights[secret] for secret in part) for part in classes)
        is_right = value == search.splits.value(search.best) * unit
    if not is_right:
        raise replay_error(position.game)
    status = Status.OPTIMAL if value == search.bound * unit else Status.STOPPED
    return replace(stopped, status=status, guesses=guesses, value=value, bound=search.bound * unit)


def plain_classes(position: Position, guesses: Sequence[Guess]) -> list[list[Secret]]:
    """The candidates, by their replies to the guesses and by which of those win."""
    game, classes = position.game, dict[tuple[tuple[Reply, bool], ...], list[Secret]]()
    for secret in position.candidates:
        seen = tuple((game.reply(g, secret), game.ending.wins(g, secret)) for g in guesses)
        classes.setdefault(seen, []).append(secret)
    return list(classes.values())


def _codes_with_wins_apart(position: Position, indexed: ReplyTable) -> Array | None:
    """The table gives all of a guess's wins one code. If their replies differ, codes that do."""
    table, codes = indexed.table, None
    for guess in np.flatnonzero(table.win_code >= 0) if table.ending == WINS else ():
        won = np.flatnonzero(table.codes[guess] == table.win_code[guess])
        replies = [position.game.reply(indexed.guesses[guess], indexed.secrets[s]) for s in won]
        for code, reply in enumerate([*dict.fromkeys(replies)][1:], indexed.parts[guess]):
            codes = table.codes.copy() if codes is None else codes
            codes[guess, won[[other == reply for other in replies]]] = code
    return codes


@freeing_memory_on_interrupt()
def best_opening(
    game: Game,
    size: int,
    moves: Iterable[MoveLike] = (),
    *,
    opening: Iterable[Guess] = (),
    top: int | None = None,
    **options: Unpack[RunOptions],
) -> BestOpening:
    """The `size` different guesses, in order, after which optimal play has the least total.

    >>> best_opening(Game(range(7), feedback=lambda guess, secret: guess < secret), 2).value
    20

    They are played whatever the replies, unless the game has ended, so each has to be legal after
    every reply. The game's cap, mode and weights hold.

    Args:
        moves: Moves already played, each `"guess:reply"` or a pair.
        opening: Guesses that the opening has to start with. They count towards its size.
        top: Also rank so many of the best openings, each set of guesses in its best order.
        options: `threads`, `time_limit`, `memory`, `progress` and `engine`.
    """
    if size is None:
        raise InputError("An opening needs a size. Give the number of its guesses.")
    question = _question(game, moves, opening, size, options)
    position, fixed = question.position, question.opening
    if size >= MAX_DEPTH:
        raise InputError(f"An opening has at most {MAX_DEPTH - 1} guesses. Give a smaller size.")
    if top is not None and not (isinstance(top, int) and top >= 1):
        raise InputError(f"Cannot list the top {top} openings. Ask for 1 or more.")
    if position.is_over:
        raise InputError("The game is over, so there is no opening to find.")
    solver, begun = solver_for(question, options), list[OpeningSearch]()
    ranking: list[RankedOpening] | None = None if top is None else []
    nothing = BestOpening(question, Status.STOPPED, size=size, fixed=fixed, ranking=ranking)

    def search_on(runner: Runner) -> None:
        begun[:] = [OpeningSearch(runner, tuple(runner.engine.numbers(fixed)), size, top or 1)]
        try:
            begun[0].run()
        finally:
            solver.statistics = runner.statistics()

    def so_far() -> BestOpening:
        result = replace(nothing, bound=solver.bound, statistics=solver.statistics)
        return _opening_result(result, begun[0]) if begun else result

    def work() -> BestOpening:
        if solver.needs_search():
            # The engine leaves room for as many useless guesses as it is told are fixed.
            padded = [*fixed, *(fixed or position.guesses)[:1] * size][: size - 1]
            with_runner(search_on, position, solver.options, padded)
        result = so_far()
        if result.strategy is None:
            return replace(result, status=Status.INFEASIBLE, bound=None, reason=solver.reason)
        if result.value != begun[0].leaders[0].cost * begun[0].engine.indexed.unit:
            raise replay_error(game)
        return replace(result, status=Status.OPTIMAL, bound=result.value)

    # The bound can prove the best opening, but not the places of a ranking.
    return unless_stopped(work, lambda: so_far() if top else so_far().settled())


def _opening_result(stopped: BestOpening, search: OpeningSearch) -> BestOpening:
    indexed = search.engine.indexed

    def named(numbers: Sequence[int]) -> tuple[Guess, ...]:
        return tuple(indexed.guesses[number] for number in numbers)

    if search.bound < INFEASIBLE:
        stopped = replace(stopped, bound=max(stopped.bound or 0, search.bound * indexed.unit))
    if stopped.ranking is not None:
        rows = [RankedOpening(named(line), cost * indexed.unit) for cost, _, line in search.leaders]
        stopped = replace(stopped, ranking=rows)
    if search.planned is None:
        return stopped
    line, plan = map(named, search.planned)
    question = replace(stopped.question, opening=stopped.position.legal_opening(line))
    start = replace(stopped.position, candidates=tuple(indexed.secrets))
    strategy = solver_for(question, {"memory": search.runner.memory}).replay(start, plan)
    return replace(stopped, question=question, strategy=strategy)


def _question(
    game: Game,
    moves: Iterable[MoveLike],
    opening: Iterable[Guess],
    size: int | None,
    options: RunOptions,
) -> Question:
    question = Question.of(game, moves, "total", opening)
    fixed, guesses = question.opening, len(question.position.guesses)
    game.offer.require(Feature.FIXED_GUESSES)
    for name in ("checkpoint", "scheduler"):
        if options.get(name) is not None:
            raise InputError(f"A search for fixed guesses has no {name}. Leave it out.")
    if len(set(fixed)) < len(fixed):
        raise InputError("The fixed guesses have to differ. Give each opener once.")
    if size is not None and not (isinstance(size, int) and size >= 1):
        raise InputError(f"Cannot fix {size} guesses. Give a size of 1 or more.")
    if size is not None and size < len(fixed):
        raise InputError(f"{len(fixed)} openers are more than the size of {size}. Raise the size.")
    if size is not None and size > guesses:
        there = counted(guesses, "legal guess", "legal guesses")
        raise InputError(f"Cannot fix {size} different guesses out of {there}. Lower the size.")
    return question
