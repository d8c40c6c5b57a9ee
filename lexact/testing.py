"""Holding a policy to the optimum in a test suite."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Unpack

from .optimal import Game, Status
from .optimal.comparison.results import PolicyReport
from .optimal.comparison.trial import PATIENCE, Trial
from .optimal.policies.names import PolicyLike
from .optimal.rules import claims
from .optimal.rules.notation import Guess
from .optimal.rules.objective import WORST
from .optimal.rules.question import Question
from .optimal.search.run.options import RunOptions
from .support.cache import cache_folder
from .support.deadline import Stopped
from .support.errors import InputError
from .support.files import PathLike
from .support.text import counted, printable

__all__ = ["assert_near_optimal"]

SHOWN_SECRETS = 5


def assert_near_optimal(
    game: Game,
    policy: PolicyLike,
    max_gap: float = 0,
    *,
    opening: Iterable[Guess] = (),
    objective: str = "total",
    patience: float = PATIENCE,
    cache: PathLike | bool | None = True,
    **options: Unpack[RunOptions],
) -> PolicyReport:
    """Raise `AssertionError` unless the policy wins every game, within `max_gap` of the optimum.

    The message has the gap and the positions that lose most. A faulty policy or an unproven
    optimum also fails, with that reason. The report of a policy that passes has no `losses`.

    >>> from lexact.optimal import mastermind
    >>> assert_near_optimal(mastermind(3, 4), "minimax", max_gap=10, cache=False).gap
    10

    Args:
        policy: Any that `compare` takes. The other arguments are those of `compare` too.
        max_gap: The most that `PolicyReport.gap` may be. At 0, later objectives have to match too.
            A policy that returns a `Chance` is held to its exact expected total.
        cache: A folder in which to keep the optimum, True for the user's cache, or False for none.
    """
    __tracebackhide__ = True  # pytest then shows the caller's line.
    if not (isinstance(max_gap, int | float) and max_gap >= 0):
        raise InputError(f"A max_gap of {max_gap!r} makes no sense. Give a number from 0 up.")
    trial = Trial(Question.of(game, (), objective, opening), [policy], patience, options)
    with suppress(Stopped):
        trial.play()
        if not trial.reports[0].fault:
            trial.prove(cache_folder() if cache is True else cache or None)
    if (failure := _failure(trial, max_gap)) is None:
        return trial.reports[0]
    with suppress(Stopped):
        trial.find_losses()
    comparison = trial.comparison(trial.optimal.status)
    losses = [f"  {comparison.loss_text(loss)}" for loss in trial.reports[0].losses]
    lines = [failure, "It loses most here:", *losses] if losses else [failure]
    raise AssertionError(printable("\n".join(lines)))


def _failure(trial: Trial, max_gap: float) -> str | None:
    [report], optimal, game = trial.reports, trial.optimal, trial.question.game
    if optimal.reason:
        return f"{game.name} is infeasible. {optimal.reason}"
    if report.values is None:
        return f"{report.name} has no result. {report.fault}"
    value = trial.question.text(report.values)
    if report.failures:
        if report.strategy is None:
            games = counted(report.failures, "game")
            return f"{report.name} may lose {games} to the cap of {game.max_guesses}."
        cap, lengths = game.max_guesses or 0, report.strategy.lengths()
        lost = [claims.shown(secret) for secret, length in lengths.items() if length > cap]
        listed = ", ".join(lost[:SHOWN_SECRETS]) + (", ..." if len(lost) > SHOWN_SECRETS else "")
        remark = " No strategy wins them all." if optimal.status == Status.INFEASIBLE else ""
        remark += f" Its gap is {report.gap:,}." if report.gap else ""
        games = counted(len(lost), "game")
        return f"{report.name} loses {games} to the cap of {cap}: {listed}.{remark}"
    if report.gaps is None or optimal.values is None:
        return (
            f"The optimum was not proven within the time limit, so the gap is unknown. "
            f"{report.name} takes {value}."
        )
    if report.gaps[0] <= max_gap and (max_gap or not any(report.gaps)):
        return None
    gaps = " then ".join(f"{round(gap, 4) or gap:,}" for gap in report.gaps)
    is_scaled = game.weight_scale > 1 and trial.question.objectives[0] != WORST
    unit = f", in units of 1/{game.weight_scale:,}" if is_scaled else ""
    best = trial.question.text(optimal.values)
    return (
        f"{report.name} has a gap of {gaps} on {game.name}, and max_gap is {max_gap:,}{unit}.\n"
        f"Policy:  {value}\nOptimum: {best}"
    )
