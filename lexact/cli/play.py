"""`lexact play`."""

from lexact.cli.game_options import GameOptions, Moves, RunFlags
from lexact.cli.terminal import Exit


def play(*, setup: GameOptions, moves: Moves = None, run: RunFlags) -> Exit:
    """Play with an assistant that suggests the optimal guess at every turn."""
    from lexact.cli.assistant import Assistant

    return Assistant(setup.position(moves), run).play()
