"""`lexact rank`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from lexact import InputError
from lexact.cli import claims
from lexact.cli.game_options import GameOptions, Moves, ObjectiveOption, RunFlags
from lexact.cli.groups import JsonFlag
from lexact.cli.terminal import Exit, print_json, progress_bar, say, table
from lexact.support.files import check_writable, write_text
from lexact.support.text import csv_text

if TYPE_CHECKING:
    from lexact.optimal import Ranking

USUAL_TOP = 10


def rank(
    *,
    setup: GameOptions,
    moves: Moves = None,
    top: Annotated[
        int | None, typer.Option(metavar="K", help=f"The best K openers; by default {USUAL_TOP}.")
    ] = None,
    openers: Annotated[str | None, typer.Option(metavar="A,B", help="These openers.")] = None,
    everything: Annotated[bool, typer.Option("--all", help="Every opener.")] = False,
    objective: ObjectiveOption = "total",
    csv: Annotated[Path | None, typer.Option(metavar="FILE", help="Save the ranking.")] = None,
    run: RunFlags,
    as_json: JsonFlag = False,
) -> Exit:
    """Rank openers by the optimal value after each."""
    from lexact import optimal

    if (top is not None) + (openers is not None) + everything > 1:
        raise InputError("Give only one of --top, --openers and --all.")
    chosen = None if openers is None else [text for text in openers.split(",") if text.strip()]
    if chosen == []:
        raise InputError("--openers is empty. Give guesses with commas between them.")
    if top is None and chosen is None and not everything:
        top = USUAL_TOP
    if csv:
        check_writable(csv)
    position = setup.position(moves)
    with progress_bar() as progress:
        result, status = claims.until_interrupted(
            lambda: optimal.rank(
                position.game,
                position.moves,
                top=top,
                openers=chosen,
                objective=objective,
                **run.options(progress),
            )
        )
    rows = [{"opener": claims.guess_json(guess), "value": value} for guess, value in result.ranking]
    try:
        if as_json:
            head = {"status": result.status, "ranking": rows, "objective": result.objective}
            print_json(head | claims.setting_json(position))
        else:
            say(*_lines(result), "", *claims.setting_lines(position))
    finally:  # The file is owed even if nobody reads the output.
        if csv:
            write_text(csv, csv_text([("opener", "value"), *(row.values() for row in rows)]))
    return status


def _lines(result: "Ranking") -> list[str]:
    game, weight = result.position.game, sum(result.position.weights.values())
    with_mean = result.objective == "total" and weight > 0
    rows, places = [], dict[int | None, int]()
    for place, (opener, value) in enumerate(result.ranking, 1):
        number = "infeasible" if value is None else claims.amount(game, result.objective, value)
        mean = [f"{value / weight:.4f}" if value is not None else ""] if with_mean else []
        rows.append([str(places.setdefault(value, place)), claims.shown(opener), number, *mean])
    header = ["#", "Opener", result.objective.capitalize(), *["Mean"] * with_mean]
    caveat = "Stopped: these values are exact, but better openers may be missing."
    return [*table(header, rows, left=2), *[caveat] * (result.status == "stopped")]
