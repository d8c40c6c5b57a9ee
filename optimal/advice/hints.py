"""The best move now."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Unpack

from lexact.support.errors import InputError, freeing_memory_on_interrupt
from lexact.support.files import PathLike
from lexact.support.status import Interrupted, Status, unless_stopped
from lexact.wordlists import load_words

from ..cache.openings import StoredOpening
from ..policies.greedy import entropy
from ..policies.ties import in_tie_order
from ..rules.game import Game
from ..rules.notation import Guess, MoveLike
from ..rules.objective import MAX_ROUNDS, ONLY_TOTAL, Objective, Objectives
from ..rules.offer import Feature
from ..rules.position import Position
from ..rules.question import Question
from ..search.run.options import RunOptions, start_clock
from ..solver import solver_for
from .results import Hint

RUNNERS_UP = 4
ORDINARY_WORDS = {"wordle": "english", "wordle-nyt": "english", "sanuli": "finnish"}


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

    >>> hint(Game(range(7), feedback=lambda guess, secret: guess < secret)).guess
    3

    `cache` is a folder in which to keep the answer for the start of the game. The other
    arguments are those of `solve`, but `moves` may have played the start of the `opening`.
    """
    if runners_up < 0:
        raise InputError(f"Cannot list {runners_up} runners-up. Ask for 0 or more.")
    question = Question.resumed(Position.of(game, moves), objective, opening)
    return advise(question, runners_up + 1, cache, options)


def advise(question: Question, top: int, cache: PathLike | None, options: RunOptions) -> Hint:
    """The `top` guesses, or if no win is certain the best tries. Some guess is always given."""
    if question.position.is_over:
        return Hint(question, Status.OPTIMAL)
    position = question.position
    if position.off_list and position.game.board_count == 1:
        position = replace(position, candidates=ordinary_first(position, position.candidates))
        question = replace(question, position=position)
    if options.get("time_limit") is None:
        options["time_limit"] = question.game.offer.seconds_per_move
    start_clock(options)
    found = Hint(question, Status.STOPPED)
    try:
        found = best_guesses(question, top, cache, options)
        if found.status == Status.INFEASIBLE:
            found = _best_tries(question, top, options)
    except Interrupted as stop:
        known = stop.result if found.status == Status.STOPPED else found
        raise Interrupted(_with_guess(known)) from None
    return _with_guess(found)


def best_guesses(question: Question, top: int, cache: PathLike | None, options: RunOptions) -> Hint:
    """The best few guesses that keep a win certain, from the cache where that applies."""
    position, opening = question.position, question.opening
    solver = solver_for(replace(question, opening=opening[:-1]), options)

    def answer(status: Status, values: dict[Guess, list[int]]) -> Hint:
        guess = next(iter(values), solver.favourite)
        if opening:  # The values are those of its last guess, and the first is to be played.
            guess, values = opening[0], {opening[0]: values[guess]} if values else {}
        if status == Status.STOPPED:
            return Hint(question, status, guess, values, solver.bound)
        if not values:
            return Hint(question, Status.INFEASIBLE)
        return Hint(question, status, guess, values, values[guess][0])

    def useful(guesses: Iterable[Guess]) -> dict[Guess, list[int]]:
        solver.rank(list(guesses), top)
        return {g: v for g, v in solver.ranking.items() if opening or position.is_useful(g)}

    def work() -> Hint:
        stored = None
        if cache is not None and question == Question(position) and not position.moves:
            stored = StoredOpening(cache, question.game, solver.deadline.check)
            if (known := stored.load(top)) is not None:
                return answer(Status.OPTIMAL, known)
        guesses = opening[-1:] or _in_players_order(position)
        values = useful(guesses)
        if solver.ranking and not values:  # Under `within`, useless guesses can take every place.
            values = useful(filter(position.is_useful, guesses))
        if stored:
            stored.save(top, values)
        return answer(Status.OPTIMAL, values)

    def so_far() -> Hint:
        reached = solver.reached
        if reached is None or not (opening or position.is_useful(solver.favourite)):
            return answer(Status.STOPPED, {})
        status = Status.OPTIMAL if reached == [solver.bound] else Status.STOPPED
        return answer(status, {solver.favourite: reached})

    return unless_stopped(work, so_far)


def ordinary_first(position: Position, words: Iterable[Guess]) -> tuple[Guess, ...]:
    """An answer that is off the list is still far more likely to be an ordinary word."""
    if not position.off_list or position.game.name not in ORDINARY_WORDS:
        return tuple(words)
    ordinary = load_words(ORDINARY_WORDS[position.game.name])
    return tuple(sorted(words, key=lambda word: word not in ordinary))


def _in_players_order(position: Position) -> tuple[Guess, ...]:
    """Of equal guesses, a player would rather have one that may win at once."""
    boards, legal = position.boards.values(), position.guesses
    candidates = [guess for guess in legal if any(guess in board.weights for board in boards)]
    in_order = [*position.known, *in_tie_order(position.game, candidates), *legal]
    return ordinary_first(position, dict.fromkeys(in_order))


def _best_tries(question: Question, top: int, options: RunOptions) -> Hint:
    """The guesses with the best chance of a win within the cap, or else with the least total."""
    left, objectives = question.position.guesses_left, ONLY_TOTAL
    if left and Feature.OBJECTIVES not in question.game.offer.lacks:
        objectives = Objectives([Objective("within", min(left, MAX_ROUNDS))])
    question = replace(question, objectives=objectives)
    tries = best_guesses(question.uncapped(), top, None, options)
    values = tries.values if tries.status == Status.OPTIMAL else {}
    return Hint(question, Status.INFEASIBLE, tries.guess, values)


def _with_guess(found: Hint) -> Hint:
    if found.guess is not None:
        return found
    return replace(found, guess=found.opening[0] if found.opening else entropy(found.position))
