"""`lexact opening`."""

from typing import Annotated

from ... import InputError
from ..options.game import Moves, Opening, RunFlags
from ..options.groups import JsonFlag, option
from ..output.answers import ask, show
from ..output.terminal import Exit
from .static import FixedOptions


def opening(
    *,
    setup: FixedOptions,
    moves: Moves = None,
    openers: Opening = None,
    top: Annotated[int | None, option("N", "Also rank the N best openings.")] = None,
    run: RunFlags,
    as_json: JsonFlag = False,
) -> Exit:
    """Find the best K guesses to fix before optimal play."""
    from ... import optimal

    if setup.size is None:
        raise InputError("An opening needs a size. Add --size K, such as --size 2 for a pair.")
    position = setup.position(moves)
    given = position.game, setup.size, position.moves
    result, status = ask(run, optimal.best_opening, *given, opening=openers or (), top=top)
    show(result, as_json)
    return status
