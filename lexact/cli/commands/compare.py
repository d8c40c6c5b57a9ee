"""`lexact compare`."""

import sys
from contextlib import redirect_stdout
from itertools import chain
from pathlib import Path
from typing import Annotated

import typer

from lexact.optimal.rules.offer import Feature

from ...support.cache import cache_folder
from ...support.files import write_text
from ..options.game import GameOptions, ObjectiveOption, Opening, RunFlags
from ..options.groups import JsonFlag
from ..output.answers import ask, show
from ..output.terminal import Exit
from ..outputs import guarding


def compare(
    *,
    setup: GameOptions,
    policy: Annotated[
        list[str] | None,
        typer.Option(
            metavar="POLICY",
            help="entropy, minimax, expected-remaining, most-parts, sanuli-hybrid, cyclic-shift, "
            "left-shift, commonest-letter, random-candidate, FILE.py:NAME, exec:COMMAND or a "
            "strategy file. Repeat it for more; by default, the usual ones for the game.",
        ),
    ] = None,
    opening: Opening = None,
    objective: ObjectiveOption = "total",
    patience: Annotated[
        float, typer.Option(metavar="SECONDS", help="How long your policy may take for a guess.")
    ] = 30,
    html: Annotated[Path | None, typer.Option(metavar="FILE", help="Save a web page.")] = None,
    no_cache: Annotated[
        bool, typer.Option("--no-cache", help="Prove the optimum anew, and do not keep it.")
    ] = False,
    run: RunFlags,
    as_json: JsonFlag = False,
) -> Exit:
    """Play policies against every secret, beside the proven optimum."""
    from lexact.optimal.policies.names import files_named

    from ... import optimal

    with guarding(html):
        game = setup.build()
        setup.check_outputs(html, also_read=chain.from_iterable(map(files_named, policy or ())))
        if html:
            game.offer.require(Feature.PAGES)
        asked = {"opening": opening or (), "objective": objective, "patience": patience}
        cache = None if no_cache else cache_folder()
        with redirect_stdout(sys.stderr):  # What a user's policy prints is no result.
            result, status = ask(run, optimal.compare, game, policy or None, cache=cache, **asked)
        try:
            show(result, as_json)
        finally:  # The file is owed even if nobody reads the output.
            if html:
                from ...report import comparison_page

                write_text(html, comparison_page(result, arguments=setup.arguments()))
    is_faulty = not result.optimal.reason and any(report.fault for report in result.policies)
    return Exit.WRONG_FILE if is_faulty and status == Exit.PROVEN else status
