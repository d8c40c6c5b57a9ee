"""How good the moves of a finished game were."""

import math
import re
from collections.abc import Iterable
from dataclasses import replace
from fractions import Fraction
from typing import Unpack

from lexact.support.deadline import Deadline
from lexact.support.errors import InputError, freeing_memory_on_interrupt
from lexact.support.files import PathLike
from lexact.support.progress import Progress, as_report
from lexact.support.status import Status, unless_stopped

from ..rules.game import Game
from ..rules.notation import UNTOLD, Guess, Move, MoveLike, Secret, read_move, text_of
from ..rules.objective import WORST
from ..rules.position import Position
from ..rules.question import Question
from ..search.run.options import RunOptions
from .hints import best_guesses, offer_proof, patience
from .results import Review, Reviewed
from .unlisted import (
    admitting,
    open_start,
    position_in_play,
    unlisted_notices,
    with_guesses,
    with_opening,
)


@freeing_memory_on_interrupt()
def review(
    game: Game,
    secret: Secret | None,
    guesses: Iterable[Guess | MoveLike],
    *,
    opening: Iterable[Guess] = (),
    objective: str = "total",
    cache: PathLike | None = None,
    **options: Unpack[RunOptions],
) -> Review:
    """What each guess of a game lost against the best guess, by what was known at the time.

    >>> game = Game(range(7), feedback=lambda guess, secret: guess < secret)
    >>> [str(move.loss) for move in review(game, 5, [2, 5]).moves]
    ['1/7', '0']

    Each of `guesses` may come with its reply, as a move. If `secret` is None it is the last guess,
    unless every reply is given. Guesses that follow the `opening` lose nothing. The `objective`
    counts from the start of the game.
    """
    report = as_report(options.get("progress"))
    game, opening = with_opening(game, opening, report)
    start = Question.of(game, (), objective, opening)
    given = guesses.split() if isinstance(guesses, str) else list(guesses)
    if not given:
        raise InputError("There is nothing to review. Give the guesses that were played.")
    played, is_listed = _played(game, secret, given)
    for notice in unlisted_notices(game, [move.guess for move in played]):
        report(Progress(notice))
    if not is_listed:
        report(Progress("The secret is not a listed answer, so the best moves do not expect it."))
    turns = [
        (start.at(position_in_play(admitting(game, [move.guess]), played[:turn])), move)
        for turn, move in enumerate(played)
    ]
    moves = [_unproven(question.position, move) for question, move in turns]

    def so_far() -> Review:
        status = Status.OPTIMAL if all(move.proven for move in moves) else Status.STOPPED
        return Review(start, status, moves, [question.objectives[0] for question, _ in turns])

    def work() -> Review:
        limit = options.get("time_limit")
        left = math.inf if limit is None else Deadline.of(limit).seconds_left
        # The late moves are quick, and leave their time to the early ones.
        for turn in reversed(range(len(turns))):
            seconds = left / min(turn + 1, 2)
            own = (patience(game, options) if limit is None else None) or Deadline(seconds)
            moves[turn] = _reviewed(*turns[turn], cache, options | {"time_limit": own})
            if left < math.inf:
                left -= seconds - own.seconds_left
        if limit is None and not all(move.proven for move in moves):
            offer_proof(game, options)
        return so_far()

    return unless_stopped(work, so_far)


def _played(game: Game, secret: Secret | None, given: list[Guess]) -> tuple[list[Move], bool]:
    """The moves with their replies, and whether the secret is a listed answer."""
    if game.has_unlisted_secrets:
        texts = [own for item in (secret, *given) for own in _words_in(item)]
        game = admitting(game, texts)
    played = [_read(game, item) for item in given]
    if secret is None:
        secret = open_start(game).secret_behind(played)
        if game.has_unlisted_secrets:
            game = with_guesses(game, [*secret] if game.board_count > 1 else [secret])
    else:
        secret = game.find_secret(secret)
    return _replayed(open_start(game), secret, played), secret in game.weights


def _words_in(given: object) -> list[str]:
    """The words of a guess, a move or some secrets. A reply may pass for one, and does no harm."""
    if isinstance(given, str):
        return re.split(r"[/,\s]+", given.partition(":")[0])
    return [*map(str, given)] if isinstance(given, tuple | list) else []


def _read(game: Game, given: Guess | MoveLike) -> Move:
    """A guess, or a move with its reply as typed. A guess may itself be a pair or hold a colon."""
    try:
        if not isinstance(given, Move):
            return Move(game.find_guess(given), UNTOLD)
    except InputError:
        is_pair = isinstance(given, tuple) and len(given) == 2
        if not (is_pair or (isinstance(given, str) and ":" in given)):
            raise
    guess, reply = read_move(given)
    return Move(game.find_guess(guess), reply)


def _replayed(position: Position, secret: Secret, played: list[Move]) -> list[Move]:
    """Each move with its true reply, all checked before any search."""
    game = position.game
    if secret not in game.weights and not game.has_unlisted_secrets:
        raise InputError(f"{text_of(secret)} is not a secret of {game.name}. Check its spelling.")
    turns: list[Move] = []
    for guess, typed in played:
        if turns:
            last = turns[-1]
            if game.board_count == 1 and game.ending.wins(last.guess, secret):
                raise InputError(
                    f"{text_of(last.guess)} won the game. Leave out the guesses after it."
                )
            position = position.after(last)
        if position.is_over:
            raise InputError(f"The game is over before {text_of(guess)}. Leave it out.")
        if position.guesses_left == 0:
            raise InputError(f"The game ends after guess {game.max_guesses}. Raise --max-guesses.")
        move = position.move_against(position.legal_guess(guess), secret)
        if typed is not UNTOLD and not position.is_reply(typed, move):
            raise InputError(
                f"The secret {text_of(secret)} gives {move}, not {Move(guess, typed)}. "
                "Correct the move, or give the secret with --secret."
            )
        turns.append(move)
    return turns


def _reviewed(
    question: Question, move: Move, cache: PathLike | None, options: RunOptions
) -> Reviewed:
    if not question.position.count:
        return _unproven(question.position, move)._replace(proven=True)
    if question.opening[:1] != (move.guess,):
        question = replace(question, opening=())
    best = best_guesses(question, 1, cache, options)
    if not (certain := best.status != Status.INFEASIBLE):
        question = question.uncapped()
        best = best_guesses(question, 1, cache, options)
    position, played = question.position, best
    if best.status == Status.OPTIMAL and move.guess != best.guess:
        played = best_guesses(replace(question, opening=(move.guess,)), 1, None, options)
    reviewed = _unproven(position, move)._replace(best=best.guess, certain=certain)
    if played.status == Status.STOPPED:
        if question.opening or move.guess in position.known:
            return reviewed._replace(best=move.guess, loss=Fraction(0), proven=True)
        return reviewed
    reviewed = reviewed._replace(value=played.value, best_value=best.value, proven=True)
    if played.value is None or best.value is None:
        return reviewed
    if played.values[move.guess] == best.values[best.guess]:
        reviewed = reviewed._replace(best=move.guess)
    weight = 1 if question.objectives[0] == WORST else position.weight
    return reviewed._replace(loss=Fraction(abs(played.value - best.value), weight or 1))


def _unproven(position: Position, move: Move) -> Reviewed:
    return Reviewed(*move, None, None, None, None, position.count, certain=True, proven=False)
