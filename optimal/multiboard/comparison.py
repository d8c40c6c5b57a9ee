"""`compare` for several boards."""

import math
import os
from collections.abc import Iterable
from fractions import Fraction
from typing import Any, Unpack

from lexact.support.deadline import Stopped
from lexact.support.errors import InputError, freeing_memory_on_interrupt
from lexact.support.files import PathLike
from lexact.support.progress import Progress, as_report

from ..policies.comparison import PATIENCE, UNPLAYED, compared
from ..policies.greedy import GREEDY, Greedy
from ..policies.reports import Comparison, PolicyReport
from ..policies.tables import release_tables
from ..result import Interrupted, Status
from ..rules.notation import Guess
from ..rules.position import Position
from ..search.run.options import RunOptions, start_clock
from .game import Boards, refuse
from .greedy import best_on
from .position import BoardsPosition, position_of
from .solver import ONLY_TOTAL, STATES_PER_REPORT, BoardsResult, check_request, solve
from .states import Sets, State
from .strategy import BoardsStrategy, Decisions

MOST_GAMES = 20_000_000  # Up to the order of the boards. Dordle has 2.7 million.


@freeing_memory_on_interrupt()
def compare(
    game: Boards,
    policies: Any = None,
    *,
    opening: Iterable[Guess] = (),
    objective: str = "total",
    patience: float = PATIENCE,
    cache: PathLike | None = None,
    **options: Unpack[RunOptions],
) -> Comparison:
    start = position_of(game)
    check_request(objective, options)
    fixed = start.legal_opening(opening)
    is_one = isinstance(policies, str | os.PathLike) or not isinstance(policies, Iterable)
    given = GREEDY if policies is None else [policies] if is_one else policies
    chosen = list(map(_greedy, given))
    games = math.comb(len(game.single.secrets) + game.board_count - 1, game.board_count)
    if games > MOST_GAMES:
        raise InputError(
            f"{game.name} has {games:,} different games, and a policy can be played against "
            f"{MOST_GAMES:,}. Use fewer answers or boards."
        )
    start_clock(options)
    options["progress"] = as_report(options.get("progress"))
    optimal = BoardsResult(Status.STOPPED, None, None, None, "total", start, fixed)
    reports = [PolicyReport(policy.name, fault=UNPLAYED) for policy in chosen]
    try:
        for place, policy in enumerate(chosen):
            reports[place] = _played(policy, start, fixed, options)
        release_tables(game.single)
        optimal = solve(game, opening=fixed, **options)
    except Stopped:
        pass
    except KeyboardInterrupt as stop:
        optimal = stop.result if isinstance(stop, Interrupted) else optimal
        raise Interrupted(compared(Status.STOPPED, optimal, reports)) from None
    return compared(optimal.status, optimal, reports)


def _greedy(given: object) -> Greedy:
    name = given.strip().lower().replace("_", "-") if isinstance(given, str) else ""
    policy = GREEDY.get(name, given)
    return policy if isinstance(policy, Greedy) else refuse("other policies")


def _played(
    policy: Greedy, start: BoardsPosition, opening: tuple[Guess, ...], options: RunOptions
) -> PolicyReport:
    sets, deadline = Sets(start), start_clock(options)
    report = as_report(options.get("progress"))

    def choose(_: int, state: State) -> Guess:
        return best_on(policy, [Position(sets.game, (), sets.members[number]) for number in state])

    def watch(turn: int, done: int, states: int) -> None:
        deadline.check()
        if done % STATES_PER_REPORT == 0:
            report(Progress(f"Playing guess {turn} of {policy.name}", done, states))

    strategy: Any = BoardsStrategy.grown(start, Decisions(sets, opening), choose, watch)
    [value], distribution = strategy.values(ONLY_TOTAL), strategy.distribution()
    failures = sum(distribution[start.guesses_left or len(distribution) :])
    mean = Fraction(value, start.weight)
    return PolicyReport(policy.name, value, mean, None, failures, (), strategy, values=[value])
