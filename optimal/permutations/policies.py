"""The two shifts as policies: plain functions from a position to a guess."""

from lexact.optimal.games.permutation import WRONG, Permutation, right_places
from lexact.optimal.position import Position
from lexact.support.errors import InputError


def cyclic_shift(position: Position) -> Permutation:
    """Start with 1, 2, ..., then move each wrong entry to the next wrong position."""
    return _shifted(position, 1, "cyclic-shift")


def left_shift(position: Position) -> Permutation:
    """Start with 1, 2, ..., then move each wrong entry to the previous wrong position."""
    return _shifted(position, -1, "left-shift")


def _shifted(position: Position, step: int, name: str) -> Permutation:
    game = position.game
    if game.feedback is not right_places:
        raise InputError(
            f"The policy {name} plays only the game permutation, not {game.name}. "
            "Choose another policy."
        )
    if not position.moves:
        return tuple(sorted(game.secrets[0]))
    last, reply = position.moves[-1]
    wrong = [place for place, mark in enumerate(reply) if mark == WRONG]
    guess = list(last)
    for j, place in enumerate(wrong):
        guess[wrong[(j + step) % len(wrong)]] = last[place]
    return tuple(guess)
