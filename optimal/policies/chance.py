"""Playing at random, in a way that can be valued exactly."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import Any

from lexact.support.errors import InputError

from ..rules.notation import Guess, text_of
from ..rules.position import Position
from ..rules.weights import Weight


class Chance:
    """What a policy returns to play at random: one of a list, or by a mapping to weights.

    >>> Chance({"salet": 3, "crane": 1}).odds["crane"]
    Fraction(1, 4)
    """

    def __init__(self, guesses: Iterable[Guess] | Mapping[Guess, Weight]) -> None:
        if isinstance(guesses, str):
            raise InputError(f"Chance takes a list of guesses, such as [{guesses!r}].")
        pairs = guesses.items() if hasattr(guesses, "items") else ((guess, 1) for guess in guesses)
        weights: dict[Guess, Fraction | int] = {}
        for guess, weight in pairs:
            weights[guess] = weights.get(guess, 0) + _exact(guess, weight)
        if not (whole := sum(weights.values())):
            raise InputError("Chance needs at least one guess with a weight above zero.")
        self.odds = {guess: Fraction(weight, whole) for guess, weight in weights.items() if weight}

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Chance) and self.odds == other.odds

    def __repr__(self) -> str:
        listed = ", ".join(f"{text_of(guess)}: {odds}" for guess, odds in [*self.odds.items()][:3])
        return f"Chance({listed}{', ...' * (len(self.odds) > 3)})"


def _exact(guess: Guess, weight: Any) -> Fraction | int:
    """A float means the decimal that it prints as, as it does among a game's weights."""
    try:
        if weight >= 0:
            return weight if isinstance(weight, int) else Fraction(str(weight))
    except (TypeError, ValueError, ArithmeticError):
        pass
    raise InputError(f"The weight of {text_of(guess)} is {weight!r}. Give a number from 0 up.")


def random_candidate(position: Position) -> Chance | None:
    """Any candidate that is legal, each as likely whatever its weight."""
    legal = [*filter(position.allows, position.candidates)]
    return Chance(legal) if legal else None


random_candidate.name = "random-candidate"  # type: ignore[attr-defined]
