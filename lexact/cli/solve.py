"""`lexact solve`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from lexact.cli import claims
from lexact.cli.game_options import GameOptions, Moves, ObjectiveOption, RunFlags
from lexact.cli.groups import JsonFlag
from lexact.cli.terminal import Exit, bar_chart, notify, print_json, progress_bar, say
from lexact.support.files import check_writable

if TYPE_CHECKING:
    from lexact.optimal import Result


def solve(
    *,
    setup: GameOptions,
    moves: Moves = None,
    opener: Annotated[str | None, typer.Option(metavar="GUESS", help="Play this first.")] = None,
    objective: ObjectiveOption = "total",
    tree: Annotated[Path | None, typer.Option(metavar="FILE", help="Save the strategy.")] = None,
    tree_format: Annotated[
        str, typer.Option(metavar="json|selby|paths", help="The format of --tree.")
    ] = "json",
    run: RunFlags,
    as_json: JsonFlag = False,
) -> Exit:
    """Find a game's best strategy, and prove it optimal."""
    from lexact import optimal
    from lexact.optimal.trees.write import check_format

    position = setup.position(moves)
    if tree or tree_format != "json":
        check_format(position.game, tree_format)
    if tree:
        check_writable(tree)
    with progress_bar() as progress:
        result, status = claims.until_interrupted(
            lambda: optimal.solve(
                position.game,
                position.moves,
                opener=opener,
                objective=objective,
                **run.options(progress),
            )
        )
    try:
        if as_json:
            print_json(_document(result))
        else:
            say(*_verdict(result, opener), "", *claims.setting_lines(position))
    finally:  # The file is owed even if nobody reads the output.
        if tree and result.strategy:
            result.strategy.save(tree, tree_format)
        elif tree:
            notify(f"There is no strategy to save, so {tree} was not written.")
    return status


def _document(result: "Result") -> dict[str, object]:
    return {
        "status": result.status,
        "value": result.value,
        "bound": result.bound,
        "opener": claims.guess_json(result.opener),
        "distribution": result.distribution,
        "worst_case": result.worst_case,
        "mean": None if result.mean is None else float(result.mean),
        "objective": result.objective,
        **claims.setting_json(result.position),
    }


def _verdict(result: "Result", opener: str | None) -> list[str]:
    position, objective = result.position, result.objective
    scope = "" if opener is None else " with this opener"
    if result.status == "infeasible":
        cap = "within the cap" if position.game.max_guesses else "under these rules"
        return [f"Proven infeasible: no strategy{scope} solves every secret {cap}."]
    lines = ["Stopped before any strategy was found."]
    if result.value is not None:
        proof = f"proven optimal{scope}" if result.status == "optimal" else "stopped before a proof"
        value = claims.value_text(position, objective, result.value)
        lines = [f"{claims.shown(result.opener)}: {value}, {proof}."]
    if result.status == "stopped" and result.bound is not None:
        bound = claims.value_text(position, objective, result.bound)
        lines.append(f"Proven bound: no strategy{scope} beats {bound}.")
    return [*lines, "", *bar_chart(result.distribution)] if result.strategy else lines
