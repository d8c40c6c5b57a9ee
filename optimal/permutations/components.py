"""A strategy as its components S[2] to S[n]: reading them, and playing one game with them.

With m entries wrong, the one in the j-th wrong position moves to the S[m][j]-th wrong position.
"""

import re
from collections.abc import Callable, Iterable
from typing import TypeAlias

from lexact.support.errors import InputError

from ..games.permutation import WRONG, Permutation, right_places
from ..rules.notation import Move, dashed, text_of

Components: TypeAlias = tuple[Permutation, ...]
PermutationLike: TypeAlias = str | Iterable[int]
StrategyLike: TypeAlias = str | Iterable[PermutationLike]


def to_the_right(size: int) -> Permutation:
    return (*range(2, size + 1), 1)


def to_the_left(size: int) -> Permutation:
    return (size, *range(1, size))


SHIFTS: dict[str, Callable[[int], Permutation]] = {
    "cyclic-shift": to_the_right,
    "left-shift": to_the_left,
}


def play(strategy: StrategyLike, secret: PermutationLike) -> list[Move]:
    """The moves against one secret. The last one wins, or repeats a guess and so starts a loop.

    >>> [str(move) for move in play("cyclic-shift", "4213")]
    ['1234:bgbb', '4213:gggg']
    """
    hidden = read_permutation(secret, "secret")
    components = read_strategy(strategy, len(hidden))
    guess, moves, tried = tuple(sorted(hidden)), [], set()
    while True:
        move = Move(guess, right_places(guess, hidden))
        moves.append(move)
        if guess == hidden or guess in tried:
            return moves
        tried.add(guess)
        guess = rearranged(move, components[move.reply.count(WRONG) - 2])


def rearranged(move: Move, component: Permutation) -> Permutation:
    """The guess that follows a move, by the component for its number of wrong entries."""
    wrong = [place for place, mark in enumerate(move.reply) if mark == WRONG]
    guess = list(move.guess)
    for place, target in zip(wrong, component, strict=True):
        guess[wrong[target - 1]] = move.guess[place]
    return tuple(guess)


def read_strategy(strategy: StrategyLike, size: int) -> Components:
    """S[2] to S[size], from a name, from text such as `21,231,2341`, or from sequences."""
    if isinstance(strategy, str) and (shift := SHIFTS.get(_as_name(strategy))):
        return tuple(map(shift, range(2, size + 1)))
    components = read_components(strategy)
    if len(components) + 1 != size:
        raise InputError(
            f"These components are for size {len(components) + 1}, not {size}. "
            "Give one of each length from 2 up to the size, or change the size."
        )
    return components


def typed_size(strategy: str) -> int | None:
    """The size that typed components are for. A name fits any."""
    return None if _as_name(strategy) in SHIFTS else len(read_components(strategy)) + 1


def read_components(strategy: StrategyLike) -> Components:
    if isinstance(strategy, str):
        if not re.search("[0-9]", strategy):
            raise InputError(
                f"There is no strategy {strategy}. "
                f"Choose {', '.join(SHIFTS)}, or components such as 21,231,2341."
            )
        # In lists, such as [2,1],[2,3,1], commas part the entries too.
        between = r"\][,\s]*\[" if "[" in strategy else r"[,\s]+"
        strategy = [text for text in re.split(between, strategy) if text]
    components = tuple(read_permutation(given, "component") for given in strategy)
    for size, component in enumerate(components, 2):
        if len(component) != size:
            raise InputError(
                f"The component {text_of(component)} stands where one of length {size} belongs. "
                "Give one of each length from 2 up, such as 21,231,2341."
            )
        for place, target in enumerate(component, 1):
            if place == target:
                raise InputError(
                    f"The component {text_of(component)} has a fixed point at {place}, so a wrong "
                    "entry would stay where it is. Move every entry."
                )
    return components


def read_permutation(given: PermutationLike, role: str) -> Permutation:
    """A sequence, or text such as `312`, or with separators `3-1-2`, which 10 and up need."""
    items = _items(given) if isinstance(given, str) else list(map(str, given))
    if not items or set(items) != {str(entry) for entry in range(1, len(items) + 1)}:
        text = given if isinstance(given, str) else "-".join(items)
        raise InputError(
            f"The {role} {text} is not a permutation. Write each of 1 to its length once: "
            "such as 312, or from length 10 with dashes, 3-1-2."
        )
    return tuple(map(int, items))


def strategy_text(components: Components) -> str:
    """What `read_strategy` reads: the strategy's name if it has one, or else its components."""
    for name in SHIFTS:
        if components == read_strategy(name, len(components) + 1):
            return name
    return ",".join(map(dashed, components))  # Commas part the components.


def _items(text: str) -> list[str]:
    items = re.split(r"[-,\s]+", text.strip().strip("()[]").strip())
    return items if len(items) > 1 else list(items[0])


def _as_name(text: str) -> str:
    return text.strip().lower().replace("_", "-")
