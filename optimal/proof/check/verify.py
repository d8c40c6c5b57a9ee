"""The front door of the checker, which shares no search, bound, table or feedback code."""

from dataclasses import dataclass
from typing import Any

from lexact.support.errors import InputError
from lexact.support.files import PathLike
from lexact.support.machine import usable_cores
from lexact.support.progress import Report, as_report

from ...rules.game import Game
from ...rules.offer import Feature
from .format import Invalid, read
from .referee import Referee
from .start import start_of
from .wording import in_words
from .workers import Workers


@dataclass(frozen=True)
class Verdict:
    """Whether a certificate proves its `claim`. It is true just if it is `valid`.

    `value` is the proven optimum, or None if the game is infeasible or the certificate invalid.
    `reason` says why it is invalid. `claim` is None if the file does not even state one.

    `value` is the optimum of `objective` in `mode` within `max_guesses`, after `moves`, among the
    strategies that start with `opening`, whose first guess is `opener`. Only with no moves and no
    opener is it the whole game's. With several objectives it is the first of `values`.
    """

    valid: bool
    value: int | None
    reason: str | None
    claim: str | None
    objective: str | None = None
    opener: str | None = None
    moves: tuple[str, ...] = ()
    mode: str | None = None
    max_guesses: int | None = None
    opening: tuple[str, ...] = ()
    values: tuple[int, ...] | None = None

    def __bool__(self) -> bool:
        return self.valid


def verify(
    path: PathLike,
    game: Game | None = None,
    *,
    progress: Report | bool | None = None,
    threads: int | None = None,
) -> Verdict:
    """Check a certificate without trusting the solver that wrote it.

    A game with rules of its own has to be given. Any other may be, to make sure that the
    certificate is about that game, with its lists, weights, ending, mode and cap. The check runs
    on `threads` threads, or on every core.
    """
    if threads is not None and threads < 1:
        raise InputError(f"Cannot check on {threads} threads. Give 1 or more.")
    if game is not None:
        game.offer.require(Feature.CERTIFICATES)
    report, claim = as_report(progress), None
    scope: dict[str, Any] = {}
    try:
        certificate = read(path)
        stated = certificate.statement
        referee = Referee(stated, certificate.version, game)
        start = start_of(referee)
        claim = in_words(referee, start)
        scope = {"objective": ",".join(stated.objectives), "moves": start.moves}
        scope |= {"opener": next(iter(stated.opening), None), "opening": tuple(stated.opening)}
        scope |= {"mode": stated.mode, "max_guesses": stated.max_guesses}

        from lexact.support.jit import announcing_compilation

        from .checker import check

        with announcing_compilation(report), Workers(threads or usable_cores(), report) as workers:
            check(certificate, referee, start, workers)
    except Invalid as fault:
        return Verdict(False, None, str(fault), claim, **scope)
    values = None if stated.values is None else tuple(stated.values)
    return Verdict(True, values[0] if values else None, None, claim, **scope, values=values)
