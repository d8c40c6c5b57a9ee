"""`lexact verify`."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from ... import InputError
from ..options.game import GameOptions
from ..options.groups import JsonFlag, option
from ..output.terminal import Exit, print_json, progress_bar, say


def verify(
    certificate: Annotated[
        Path, typer.Argument(metavar="CERTIFICATE", help="A file from `solve --certificate`.")
    ],
    game: Annotated[
        Path | None, typer.Option(metavar="FILE.py", help="The rules, if they are not built in.")
    ] = None,
    mode: Annotated[str | None, option("normal|hard|strict", "The mode of --game.")] = None,
    max_guesses: Annotated[str | None, option("N|none", "The cap of --game.")] = None,
    identify: Annotated[
        bool, typer.Option("--identify", help="End --game when one candidate is left.")
    ] = False,
    threads: Annotated[
        int | None, option("N", "How many threads to use. By default, one a core.")
    ] = None,
    as_json: JsonFlag = False,
) -> Exit:
    """Check a certificate without trusting the solver."""
    from lexact.optimal.proof.check.verify import verify as check

    rules = None
    if game is not None:
        if game.suffix.lower() != ".py":
            raise InputError(
                f"--game takes a FILE.py, not {game}. For a built-in game, leave it out."
            )
        setup = GameOptions(game=str(game), mode=mode, max_guesses=max_guesses, identify=identify)
        rules = setup.build()
    elif mode is not None or max_guesses is not None or identify:
        raise InputError(
            "--mode, --max-guesses and --identify set the rules of --game FILE.py. "
            "Without it, leave them out, and read the rules in the claim."
        )
    with progress_bar() as progress:
        verdict = check(certificate, rules, progress=progress, threads=threads)
    if as_json:
        print_json(asdict(verdict))
    elif verdict.valid:
        say(f"Valid. {verdict.claim}")
    else:
        say(f"Not valid. {verdict.reason}")
        if verdict.claim:
            say("", f"It claims, without proof: {verdict.claim}")
    return Exit.PROVEN if verdict.valid else Exit.WRONG_FILE
