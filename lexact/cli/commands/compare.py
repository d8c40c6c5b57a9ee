"""`lexact compare`."""

import sys
from contextlib import redirect_stdout
from itertools import chain
from pathlib import Path
from typing import Annotated

import typer

from lexact.optimal.rules import claims

from ...support.cache import cache_folder
from ...support.files import write_text
from ..interrupts import until_interrupted
from ..options.game import GameOptions, ObjectiveOption, Opening, RunFlags
from ..options.groups import JsonFlag
from ..output.terminal import Exit, lines_of, print_json, progress_bar, say
from ..outputs import guarding


def compare(
    *,
    setup: GameOptions,
    policy: Annotated[
        list[str] | None,
        typer.Option(
            metavar="POLICY",
            help="entropy, minimax, expected-remaining, most-parts, sanuli-hybrid, cyclic-shift, "
            "left-shift, FILE.py:NAME, exec:COMMAND or a strategy file. Repeat it for more; "
            "by default, all the built-in ones that suit the game.",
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
    from lexact.optimal.policies import comparison
    from lexact.optimal.policies.names import files_named
    from lexact.optimal.policies.summary import comparison_blocks

    with guarding(html):
        game = setup.build()
        setup.check_outputs(html, also_read=chain.from_iterable(map(files_named, policy or ())))
        if html:
            game.require("pages")
        # What a user's policy prints is no result.
        with progress_bar() as progress, redirect_stdout(sys.stderr):
            result, status = until_interrupted(
                lambda: comparison.compare(
                    game,
                    policy or None,
                    opening=opening or (),
                    objective=objective,
                    patience=patience,
                    cache=None if no_cache else cache_folder(),
                    **run.options(progress),
                )
            )
        try:
            if as_json:
                print_json(result.to_dict())
            else:
                blocks = filter(None, map(lines_of, comparison_blocks(result)))
                lines = [line for block in blocks for line in (*block, "")]
                say(*lines, *claims.setting_lines(result.optimal.position))
        finally:  # The file is owed even if nobody reads the output.
            if html:
                from ...report import comparison_page

                write_text(html, comparison_page(result))
    is_faulty = not result.optimal.reason and any(report.fault for report in result.policies)
    return Exit.WRONG_FILE if is_faulty and status == Exit.PROVEN else status
