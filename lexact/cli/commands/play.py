"""`lexact play`."""

from ..options.game import GameOptions, Moves, ObjectiveOption, Opening, RunFlags
from ..output.terminal import Exit


def play(
    *,
    setup: GameOptions,
    moves: Moves = None,
    opening: Opening = None,
    objective: ObjectiveOption = "total",
    run: RunFlags,
) -> Exit:
    """Play with an assistant that suggests the optimal guess at every turn."""
    from lexact.optimal.rules.question import Question

    from .assistant import Assistant
    from .boards_assistant import BoardsAssistant

    game, position = setup.in_play(moves, opening or ())
    kind = BoardsAssistant if position.game.board_count > 1 else Assistant
    return kind(game, Question.resumed(position, objective, opening or ()), run).play()
