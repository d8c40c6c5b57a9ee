"""The usual way to play Hangman."""

from collections import Counter

from lexact.support.errors import InputError
from lexact.wordlists import plain_letters

from ..games.hangman import places_of
from ..rules.notation import Guess
from ..rules.position import Position

NAME = "commonest-letter"


def commonest_letter(position: Position) -> Guess:
    """Of the letters that tell something, the one in the most candidates. Ties go to the first."""
    if position.game.feedback is not places_of:
        raise InputError(
            f"The policy {NAME} plays only hangman, not {position.game.name}. "
            "Choose another policy."
        )
    counts = Counter(letter for word in position.candidates for letter in {*plain_letters(word)})
    in_order = sorted(position.guesses, key=lambda letter: -counts[letter])
    return next(filter(position.is_useful, in_order), None)


commonest_letter.name = NAME  # type: ignore[attr-defined]
