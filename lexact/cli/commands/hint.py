"""`lexact hint`."""

from typing import TYPE_CHECKING, Annotated

import typer

from lexact.optimal.rules import claims

from ...support.cache import cache_folder
from ...support.text import counted
from ..options.game import GameOptions, Moves, ObjectiveOption, Opening, RunFlags
from ..options.groups import JsonFlag
from ..output.answers import ask, show
from ..output.terminal import Exit, line_width

if TYPE_CHECKING:
    from lexact.optimal import Position

SHOWN_CANDIDATES = 24


def hint(
    *,
    setup: GameOptions,
    moves: Moves = None,
    runners_up: Annotated[int, typer.Option(metavar="K", help="How many to list.")] = 4,
    opening: Opening = None,
    objective: ObjectiveOption = "total",
    run: RunFlags,
    as_json: JsonFlag = False,
) -> Exit:
    """Give the optimal next guess, the runners-up and the remaining candidates."""
    from ... import optimal

    _, position = setup.in_play(moves, opening or ())
    asked = {"opening": opening or (), "objective": objective, "cache": cache_folder()}
    result, status = ask(
        run, optimal.hint, position.game, position.moves, runners_up=runners_up, **asked
    )
    show(result, as_json, [*result.blocks(), candidate_lines(result.position)])
    return status


def candidate_lines(position: "Position", most: int | None = SHOWN_CANDIDATES) -> list[str]:
    """The candidates of each open board, the likeliest first."""
    label = "Board {}: " if position.game.board_count > 1 else ""
    boards = position.boards.items()
    listed = [(label.format(n), board) for n, board in boards if board.candidates]
    return [line for own, board in listed for line in _board_lines(board, own, most)]


def _board_lines(position: "Position", label: str, most: int | None) -> list[str]:
    import textwrap

    from lexact.optimal.advice.unlisted import ordinary_first

    listed = sorted(
        ordinary_first(position, position.candidates), key=lambda secret: -position.weights[secret]
    )
    texts = " ".join(map(claims.shown, listed[:most]))
    more = f" and {len(listed) - most:,} more" if most and len(listed) > most else ""
    line = f"{label}{counted(len(listed), 'candidate')}: {texts}{more}"
    return textwrap.wrap(line, line_width(), subsequent_indent="  ", break_on_hyphens=False)
