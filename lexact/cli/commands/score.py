"""`lexact score`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from lexact.optimal.rules import claims

from ..options.game import GameOptions, Moves, ObjectiveOption
from ..options.groups import JsonFlag
from ..output.terminal import Exit, bar_chart, print_json, say

if TYPE_CHECKING:
    from lexact.optimal import Position, Strategy


def score(
    *,
    setup: GameOptions,
    tree: Annotated[
        Path, typer.Argument(metavar="TREE", help="A strategy: JSON, Selby's format or paths.")
    ],
    moves: Moves = None,
    objective: ObjectiveOption = "total",
    opening: Annotated[
        list[str] | None,
        typer.Option("--opener", metavar="GUESS", help="A fixed guess to check for. Repeatable."),
    ] = None,
    as_json: JsonFlag = False,
) -> Exit:
    """Replay anybody's strategy, and give its total or its first fault."""
    from lexact.optimal import Position, Strategy
    from lexact.optimal.result import spread_of
    from lexact.optimal.rules.objective import Objectives
    from lexact.optimal.trees.read import StrategyError

    position = setup.position(moves)
    aim = Objectives.parse(objective, position.game.has_costs)
    fixed = [position.game.find_guess(guess) for guess in opening or ()]
    try:
        strategy = Strategy.load(str(tree), position.game, position.moves)
        _check_opening(strategy, fixed)
    except StrategyError as fault:
        if as_json:
            print_json(_document(position, str(aim), None, None, str(fault)))
        else:
            say(f"Not valid. {fault}")
        return Exit.WRONG_FILE
    position = Position.of(position.game, strategy.moves)  # A JSON file knows its own moves.
    values = strategy.values(aim, position.weights)
    if as_json:
        document = _document(position, str(aim), values, strategy, None)
        print_json(document | {"opener": claims.guess_json(strategy.guess)})
    else:
        text = claims.values_text(position, aim, values)
        say(f"Valid. {claims.shown(strategy.guess)}: {text}.", "", *bar_chart(*spread_of(strategy)))
        say("", *claims.setting_lines(position))
    return Exit.PROVEN


def _check_opening(strategy: "Strategy", opening: list[object]) -> None:
    from lexact.optimal.trees.read import StrategyError

    nodes = [strategy]
    for guess in opening:
        for node in nodes:
            if node.guess != guess:
                place = f"After {' '.join(map(str, node.moves))}" if node.moves else "At the root"
                played, fixed = claims.guess_json(node.guess), claims.guess_json(guess)
                raise StrategyError(f"{place}: it plays {played}, but the opening has {fixed}.")
        nodes = [branch for node in nodes for branch in node.branches.values()]


def _document(
    position: "Position",
    objective: str,
    values: list[int] | None,
    strategy: "Strategy | None",
    reason: str | None,
) -> dict[str, object]:
    return {
        "valid": reason is None,
        "value": values and values[0],
        "values": values,
        "worst_case": strategy.worst_case() if strategy else None,
        "distribution": strategy.distribution() if strategy else [],
        "cost_distribution": strategy.cost_distribution() if strategy else None,
        "reason": reason,
        "opener": None,
        "objective": objective,
        **claims.setting_json(position),
    }
