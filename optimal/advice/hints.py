"""The best move now."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Unpack

from lexact.support.deadline import Stopped
from lexact.support.errors import InputError, freeing_memory_on_interrupt
from lexact.support.files import PathLike
from lexact.support.progress import Progress, as_report
from lexact.support.status import Interrupted, Status, unless_stopped

from ..cache.openings import StoredOpening
from ..policies.greedy import entropy
from ..policies.ties import in_tie_order
from ..rules.game import Game
from ..rules.notation import Guess, MoveLike
from ..rules.objective import MAX_ROUNDS, ONLY_TOTAL, Objective, Objectives
from ..rules.position import Position
from ..rules.question import Question
from ..search.run.options import Patience, RunOptions, start_clock
from .results import Hint
from .unlisted import ordinary_first, position_in_play, unlisted_notices, with_opening

RUNNERS_UP = 4


@freeing_memory_on_interrupt()
def hint(
    game: Game,
    moves: Iterable[MoveLike] = (),
    *,
    runners_up: int = RUNNERS_UP,
    opening: Iterable[Guess] = (),
    objective: str = "total",
    cache: PathLike | None = None,
    **options: Unpack[RunOptions],
) -> Hint:
    """The optimal next guess and the runners-up. Of equal guesses, a candidate comes first.

    If no listed answer fits the moves, ordinary words come before that, and before obscure ones.
    A word game accepts any word that was played, and any reply that some spelling gives.

    >>> hint(Game(range(7), feedback=lambda guess, secret: guess < secret)).guess
    3

    Without a `time_limit`, it searches for a few seconds. Give `math.inf` to wait for the proof.
    `cache` is a folder in which to keep the answer for the start of the game. The other
    arguments are those of `solve`, but `moves` may have played the start of the `opening`.
    """
    if runners_up < 0:
        raise InputError(f"Cannot list {runners_up} runners-up. Ask for 0 or more.")
    report = as_report(options.get("progress"))
    game, opening = with_opening(game, opening, report)
    question = Question.resumed(position_in_play(game, moves), objective, opening)
    for notice in unlisted_notices(game, [move.guess for move in question.position.moves]):
        report(Progress(notice))
    return advise(question, runners_up + 1, cache, options)


def advise(question: Question, top: int, cache: PathLike | None, options: RunOptions) -> Hint:
    """The `top` guesses, or if no win is certain the best tries. If a word fits, one is given."""
    if question.position.is_over:
        return Hint(question, Status.OPTIMAL)
    position = question.position
    if unlisted := {n: board for n, board in position.boards.items() if not board.candidates}:
        listed = {n: board for n, board in position.boards.items() if board.candidates}
        if not listed:
            return Hint(question, Status.INFEASIBLE, unlisted=unlisted)
        question = replace(question, position=position.with_boards(listed))
        return replace(advise(question, top, cache, options), unlisted=unlisted)
    if position.off_list and position.game.board_count == 1:
        position = replace(position, candidates=ordinary_first(position, position.candidates))
        question = replace(question, position=position)
    if options.get("time_limit") is None:
        options["time_limit"] = patience(question.game, options)
    start_clock(options)
    found = Hint(question, Status.STOPPED)
    try:
        found = best_guesses(question, top, cache, options)
        if found.status == Status.INFEASIBLE:
            found = _best_tries(question, top, options)
    except KeyboardInterrupt as stop:
        if isinstance(stop, Interrupted) and found.status == Status.STOPPED:
            found = stop.result
        raise Interrupted(_with_guess(found)) from None
    if found.status == Status.STOPPED and isinstance(options["time_limit"], Patience):
        offer_proof(question.game, options)
    return _with_guess(found)


def patience(game: Game, options: RunOptions) -> Patience | None:
    """The time for a move without a time limit. A checkpoint or a cluster asks for the proof."""
    seconds = game.offer.seconds_per_move
    is_long_run = options.get("checkpoint") is not None or options.get("scheduler") is not None
    return None if seconds is None or is_long_run else Patience(seconds)


def offer_proof(game: Game, options: RunOptions) -> None:
    if game.board_count == 1:  # On several, it is usually out of reach.
        notice = "To wait for the proof, give --time-limit inf. That of a first move is then kept."
        as_report(options.get("progress"))(Progress(notice))


def best_guesses(question: Question, top: int, cache: PathLike | None, options: RunOptions) -> Hint:
    """The best few guesses that keep a win certain, from the cache where that applies."""
    if cache is None or question.position.moves or question != Question(question.position):
        return _searched(question, top, options)
    try:
        stored = StoredOpening(cache, question.game, start_clock(options).check)
    except Stopped:
        return Hint(question, Status.STOPPED)
    if (known := stored.load(top, least=top)) is None:
        found = _searched(question, top, options, stored)
        # A proven guess with too few runners-up is better than an unproven one.
        if found.status != Status.STOPPED or (known := stored.load(top, least=1)) is None:
            return found
    return _proven(question, known)


def _searched(
    question: Question, top: int, options: RunOptions, stored: StoredOpening | None = None
) -> Hint:
    from ..solver import solver_for  # A cached opening needs no NumPy.

    position, opening = question.position, question.opening
    solver = solver_for(replace(question, opening=opening[:-1]), options)

    def playable(values: dict[Guess, list[int]]) -> dict[Guess, list[int]]:
        """The useful guesses, or the first of the opening with the values of its last."""
        if opening and values:
            return {opening[0]: values[opening[-1]]}
        return {guess: own for guess, own in values.items() if position.is_useful(guess)}

    def work() -> Hint:
        guesses = opening[-1:] or _in_players_order(position)
        if position.game.has_costs and not opening:  # A free, useless guess would tie for best.
            guesses = (*filter(position.is_useful, guesses),)
        solver.rank(guesses, top)
        # Under `within`, guesses that tell nothing can tie for every place.
        if solver.ranking and not playable(solver.ranking):
            solver.rank([*filter(position.is_useful, guesses)], top)
        if stored:
            stored.save(top, playable(solver.ranking))
        return _proven(question, playable(solver.ranking))

    def so_far() -> Hint:
        values = playable({solver.favourite: solver.reached} if solver.reached else {})
        if values and solver.reached == [solver.bound]:
            return _proven(question, values)
        guess = opening[0] if opening else solver.favourite
        if solver.reached and not values:
            guess = None
        return Hint(question, Status.STOPPED, guess, values, solver.bound)

    return unless_stopped(work, so_far)


def _proven(question: Question, values: dict[Guess, list[int]]) -> Hint:
    for guess, own in values.items():
        return Hint(question, Status.OPTIMAL, guess, values, bound=own[0])
    return Hint(question, Status.INFEASIBLE)


def _in_players_order(position: Position) -> tuple[Guess, ...]:
    """Of equal guesses, a player would rather have one that may win at once."""
    boards, legal = position.boards.values(), position.guesses
    candidates = [guess for guess in legal if any(guess in board.weights for board in boards)]
    in_order = [*position.known, *in_tie_order(position.game, candidates), *legal]
    return ordinary_first(position, dict.fromkeys(in_order))


def _best_tries(question: Question, top: int, options: RunOptions) -> Hint:
    """The guesses with the best chance of a win within the cap, or else with the least total."""
    left, objectives = question.position.guesses_left, ONLY_TOTAL
    if left and question.game.can_maximise_wins:
        objectives = Objectives([Objective("within", min(left, MAX_ROUNDS))])
    question = replace(question, objectives=objectives)
    tries = best_guesses(question.uncapped(), top, None, options)
    values = tries.values if tries.status == Status.OPTIMAL else {}
    return Hint(question, Status.INFEASIBLE, tries.guess, values)


def _with_guess(found: Hint) -> Hint:
    if found.guess is not None:
        return found
    return replace(found, guess=found.opening[0] if found.opening else entropy(found.position))
