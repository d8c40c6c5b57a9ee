"""`lexact rank`."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from lexact.optimal.rules import claims
from lexact.optimal.rules.notation import Guess, text_of

from ... import InputError, optimal
from ...support.files import write_text
from ...support.text import csv_text
from ..options.game import GameOptions, LongRunFlags, Moves, ObjectiveOption, Opening
from ..options.groups import JsonFlag
from ..output.answers import ask, show
from ..output.terminal import Exit, print_json, say, table
from ..outputs import guarding

if TYPE_CHECKING:
    from lexact.optimal import Position
    from lexact.optimal.policies.greedy import Greedy

USUAL_TOP = 10


def rank(
    *,
    setup: GameOptions,
    moves: Moves = None,
    top: Annotated[
        int | None, typer.Option(metavar="K", help=f"The best K openers; by default {USUAL_TOP}.")
    ] = None,
    openers: Annotated[str | None, typer.Option(metavar="A,B", help="These openers.")] = None,
    opening: Opening = None,
    everything: Annotated[bool, typer.Option("--all", help="Every opener.")] = False,
    by: Annotated[
        str,
        typer.Option(
            metavar="SCORE", help="value, entropy, minimax, expected-remaining or most-parts."
        ),
    ] = "value",
    objective: ObjectiveOption = "total",
    csv: Annotated[Path | None, typer.Option(metavar="FILE", help="Save the ranking.")] = None,
    run: LongRunFlags,
    as_json: JsonFlag = False,
) -> Exit:
    """Rank openers, or the guess after fixed ones, by their optimal values or by a heuristic."""
    if (top is not None) + (openers is not None) + everything > 1:
        raise InputError("Give only one of --top, --openers and --all.")
    chosen = None if openers is None else [text for text in openers.split(",") if text.strip()]
    if chosen == []:
        raise InputError("--openers is empty. Give guesses with commas between them.")
    if top is None and chosen is None and not everything:
        top = USUAL_TOP
    if by.lower() != "value":
        if objective != "total":
            raise InputError(
                "--objective applies only to exact values. Leave out --by or --objective."
            )
        if opening:
            raise InputError("--by scores one guess alone. Leave out --by or --opener.")
        if run.checkpoint or run.scheduler:
            raise InputError("--by runs no search. Leave out --checkpoint and --scheduler.")
    with guarding(csv):
        setup.check_outputs(csv)
        position = setup.position(moves)
        rows: Sequence[tuple[Guess, float | None]]
        if by.lower() == "value":
            asked = {
                "top": top,
                "openers": chosen,
                "opening": opening or (),
                "objective": objective,
            }
            result, status = ask(run, optimal.rank, position.game, position.moves, **asked)
            rows, print_rows = result.ranking, partial(show, result, as_json)
        else:
            policy, rows = _scores(position, top, chosen, by)
            status, print_rows = Exit.PROVEN, partial(_show_scores, position, policy, rows, as_json)
        try:
            print_rows()
        finally:  # The file is owed even if nobody reads the output.
            if csv:
                write_text(
                    csv, csv_text([("opener", "value"), *((text_of(g), v) for g, v in rows)])
                )
    return status


def _scores(
    position: "Position", top: int | None, chosen: list[str] | None, by: str
) -> tuple["Greedy", list[tuple[Guess, float]]]:
    from lexact.optimal.policies.greedy import GREEDY

    policy = GREEDY.get(by.lower().replace("_", "-"))
    if policy is None:
        raise InputError(f"Cannot rank by {by}. Choose value, {', '.join(GREEDY)}.")
    if top is not None and top < 1:
        raise InputError(f"Cannot list the top {top} openers. Ask for 1 or more.")
    if position.is_over:
        raise InputError("The game is over, so there are no guesses to rank.")
    among = None if chosen is None else [position.legal_guess(text) for text in chosen]
    return policy, policy.rank(position, among)[:top]


def _show_scores(
    position: "Position", policy: "Greedy", ranking: list[tuple[Guess, float]], as_json: bool
) -> None:
    if as_json:
        listed = [{"opener": text_of(guess), "value": score} for guess, score in ranking]
        print_json({"by": policy.name, "ranking": listed, **claims.setting_json(position)})
        return
    rows, places = [], dict[float, int]()
    for place, (opener, score) in enumerate(ranking, 1):
        number = f"{score:,}" if isinstance(score, int) else f"{score:,.4f}"
        rows.append([str(places.setdefault(score, place)), claims.shown(opener), number])
    lines = table(("#", "Opener", policy.unit.capitalize()), rows, left=2)
    say(*lines, "", *claims.setting_lines(position))
