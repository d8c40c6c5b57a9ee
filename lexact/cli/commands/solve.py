"""`lexact solve`."""

import shlex
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from lexact.optimal.result import CertificateError, Result, spread_of
from lexact.optimal.rules.notation import text_of
from lexact.optimal.rules.offer import Feature
from lexact.optimal.trees.write import check_format

from ... import InputError
from ...support.files import write_text
from ..options.game import GameOptions, LongRunFlags, Moves, ObjectiveOption, Opening
from ..options.groups import JsonFlag
from ..output.answers import ask, show
from ..output.terminal import Exit, bar_chart, notify
from ..outputs import guarding, set_aside


def solve(
    *,
    setup: GameOptions,
    moves: Moves = None,
    opening: Opening = None,
    objective: ObjectiveOption = "total",
    tree: Annotated[Path | None, typer.Option(metavar="FILE", help="Save the strategy.")] = None,
    tree_format: Annotated[
        str, typer.Option(metavar="json|selby|paths", help="The format of --tree.")
    ] = "json",
    certificate: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Save a proof for `lexact verify`.")
    ] = None,
    html: Annotated[Path | None, typer.Option(metavar="FILE", help="Save a web page.")] = None,
    run: LongRunFlags,
    as_json: JsonFlag = False,
) -> Exit:
    """Find a game's best strategy, and prove it optimal."""
    from ... import optimal

    with guarding(tree, certificate, html):
        position = setup.position(moves)
        tree_format = tree_format.lower()
        if tree or tree_format != "json":
            check_format(position.game, tree_format)
            if not tree:
                raise InputError("--tree-format needs a file to write. Add --tree FILE.")
        if html:
            position.game.offer.require(Feature.PAGES)
        setup.check_outputs(tree, certificate, html)
        failure = None
        try:
            asked = {"opening": opening or (), "objective": objective, "certificate": certificate}
            result, status = ask(run, optimal.solve, position.game, position.moves, **asked)
        except CertificateError as error:
            result, status, failure = error.result, Exit.BAD_INPUT, f"Error: {error}"
        try:
            chart = bar_chart(*spread_of(result.strategy)) if result.strategy else []
            show(result, as_json, [result.verdict() + _remedy(setup, result), chart])
        finally:  # The files are owed even if nobody reads the output.
            if tree and result.strategy:
                result.strategy.save(tree, tree_format)
            if html:
                from ...report import solution_page

                write_text(html, solution_page(result, arguments=setup.arguments()))
            if failure:
                notify(failure)
            if tree and not result.strategy:
                set_aside(tree, "There is no strategy to save")
            if certificate and (failure or result.status == "stopped"):
                set_aside(certificate, "The proof is not complete")
    return status


def _remedy(setup: GameOptions, result: Result) -> list[str]:
    """The command for the fewest losses, if it is the cap that cannot be met."""
    left = result.position.guesses_left
    has_within = result.position.game.can_maximise_wins
    if result.status != "infeasible" or result.reason or not (left and has_within):
        return []
    arguments = [*replace(setup, max_guesses="none").arguments(), *map(str, result.position.moves)]
    arguments += [text for guess in result.opening for text in ("--opener", text_of(guess))]
    return [
        f"For the fewest losses: lexact solve {shlex.join(arguments)} --objective within:{left}"
    ]
