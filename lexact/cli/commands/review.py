"""`lexact review`."""

from typing import Annotated

import typer

from ...support.cache import cache_folder
from ..options.game import GameOptions, ObjectiveOption, Opening, RunFlags
from ..options.groups import JsonFlag
from ..output.answers import ask, show
from ..output.terminal import Exit


def review(
    *,
    setup: GameOptions,
    played: Annotated[
        list[str],
        typer.Argument(
            metavar="GUESS",
            help="The guesses that were played, alone or as MOVEs such as salet:bbygb.",
        ),
    ],
    secret: Annotated[
        str | None,
        typer.Option(metavar="SECRET", help="What the secret was; by default the last guess."),
    ] = None,
    opening: Opening = None,
    objective: ObjectiveOption = "total",
    run: RunFlags,
    as_json: JsonFlag = False,
) -> Exit:
    """Tell what each move of a finished game lost against the best move."""
    from ... import optimal

    asked = {"opening": opening or (), "objective": objective, "cache": cache_folder()}
    result, status = ask(run, optimal.review, setup.position(None).game, secret, played, **asked)
    show(result, as_json)
    return status
