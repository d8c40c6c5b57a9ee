"""Limits on boards, far above any real puzzle, so that a wrong file is refused quickly."""

from lexact.support.errors import InputError

LIMITS = {
    "characters": 20_000_000,
    "typed characters": 1_000_000,
    "levels of nesting": 32,
    "tiles": 100_000,
    "letters on one tile": 16,
    "letters in one word": 200,
    "tiles to draw": 2_500,
    # Beyond this, networkx's layout needs SciPy.
    "tiles to draw without x and y": 499,
    "pairs of a tile and a letter to place": 500_000,
    "walks to choose a cover from": 300_000,
    "sets of words to list": 100_000,
}


def check_limit(what: str, amount: int, subject: str, remedy: str = "Reduce it") -> None:
    """Refuse a `subject` that has too many of `what`."""
    if amount > LIMITS[what]:
        raise InputError(f"{subject} is past the limit of {LIMITS[what]:,} {what}. {remedy}.")
