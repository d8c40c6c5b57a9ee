"""Why a policy cannot be played out."""

from ..rules.position import Position

MAX_TURNS = 256
MAX_REPEATS = 8  # A repeated guess tells nothing new, so a policy that keeps at it is stuck.
SHOWN_MOVES = 5


class PolicyFault(Exception):
    """The policy cannot be played out. The message says where, and the cause is what it raised."""

    def __init__(self, position: Position, fault: str) -> None:
        moves = " ".join(map(str, position.moves[:SHOWN_MOVES]))
        more = " and so on" if len(position.moves) > SHOWN_MOVES else ""
        super().__init__(f"After {moves}{more}, {fault}" if moves else f"At the start, {fault}")
