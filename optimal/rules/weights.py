"""Weights as exact integers."""

import math
from collections.abc import Collection, Hashable, Iterable, Mapping
from decimal import Decimal
from fractions import Fraction
from numbers import Integral, Number
from typing import Any, NamedTuple, TypeAlias

from lexact.support.errors import InputError

from .notation import text_of
from .objective import INFEASIBLE

Weight: TypeAlias = int | float | Decimal | Fraction
Weights: TypeAlias = Mapping[Any, Weight] | Iterable[Weight]

MAX_EXPONENT = 400  # Wider than any float, and it keeps 1e999999999 from being expanded.


class Notice(UserWarning):
    """A game does not use its weights quite as they were given."""


def paired(secrets: Collection[Hashable], given: Weights) -> list[tuple[Hashable, object]]:
    """Each weight with the value that it is for: by its label if it has one, or else by order."""
    if isinstance(given, Mapping):
        return list(given.items())
    if hasattr(given, "items"):  # Such as a pandas Series.
        labelled = list(given.items())
        if not _are_row_numbers([label for label, _ in labelled], secrets):
            return labelled
    if isinstance(given, set | frozenset):
        raise InputError("A set of weights has no order. Give them as {secret: weight}.")
    if isinstance(secrets, set | frozenset):
        raise InputError("A set of secrets has no order. Give the weights as {secret: weight}.")
    values = list(given)
    if len(values) != len(secrets):
        raise InputError(
            f"There are {len(values)} weights for {len(secrets)} secrets. Give one for each."
        )
    return list(zip(secrets, values, strict=True))


def _are_row_numbers(labels: list[Hashable], secrets: Collection[Hashable]) -> bool:
    """Whether a column's labels only number the rows of its table, and name no secrets."""
    if not all(isinstance(label, Integral) for label in labels):
        return False
    if labels != list(range(len(secrets))):
        return set(labels).isdisjoint(secrets)
    if set(labels) == set(secrets) and labels != list(secrets):
        raise InputError(
            "The weights' index may be the secrets or may be row numbers. "
            "Give weights.to_dict() for the first, or list(weights) for the second."
        )
    return set(labels) != set(secrets)


def whole_weights(
    secrets: Iterable[Hashable], pairs: Iterable[tuple[Hashable, object]]
) -> tuple[dict[Hashable, int], int]:
    """Each secret's weight times a scale that makes them all whole, and that scale.

    The scale is a power of ten wherever one will do. A secret listed twice gets both its weights.
    """
    given: dict[Hashable, list[object]] = {secret: [] for secret in secrets}
    for secret, value in pairs:
        given.get(secret, []).append(value)
    exact = {
        secret: sum((_exact(secret, value) for value in values or [None]), Fraction(0))
        for secret, values in given.items()
    }
    if not any(exact.values()):
        raise InputError("Every weight is zero. Give at least one secret a positive weight.")
    common = math.lcm(*(weight.denominator for weight in exact.values()))
    powers = (10**digits for digits in range(common.bit_length()))
    scale = next((power for power in powers if power % common == 0), common)
    return {secret: int(weight * scale) for secret, weight in exact.items()}, scale


def rounded(weights: dict[Any, int], scale: int) -> tuple[dict[Any, int], int] | None:
    """Weights with too many decimals for `reduced`, and their scale, with as many as will fit.

    A positive weight stays positive. None means that rounding is not needed, or does not help.
    """
    most = INFEASIBLE // (len(weights) + 1)
    if sum(weights.values()) // (math.gcd(*weights.values()) or 1) < most:
        return None
    room = most // 100 * scale // sum(weights.values())  # Two digits are left for long openings.
    if not room:
        return None
    coarse = 10 ** (len(str(room)) - 1)
    return {s: w and max(round(Fraction(w * coarse, scale)), 1) for s, w in weights.items()}, coarse


def rounding_notice(scale: int) -> str:
    return (
        f"The weights are too precise for exact sums, so they are rounded to {len(str(scale)) - 1} "
        "decimals, and none down to zero. Results hold for the rounded weights."
    )


def reduced(weights: Collection[int]) -> tuple[list[int], int]:
    """The weights over their common factor, and that factor. Their costs have to fit in 64 bits."""
    unit = math.gcd(*weights) or 1
    # No strategy needs more turns than one for each secret and a useless opener.
    if sum(weights) // unit * (len(weights) + 1) >= INFEASIBLE:
        digits = len(str(INFEASIBLE // (len(weights) + 1))) - 1
        raise InputError(
            "The weights have too many digits for exact 64-bit sums. "
            f"Round them so that their sum has at most {digits} digits, decimals included."
        )
    return [weight // unit for weight in weights], unit


def _exact(secret: Hashable, value: object) -> Fraction:
    """A float means the decimal that it prints as, so 0.1 is one tenth."""
    if value is None:
        raise InputError(f"The secret {text_of(secret)} has no weight. Give it one, if only 0.")
    try:
        too_long = isinstance(value, Decimal) and abs(value.adjusted()) > MAX_EXPONENT
        if isinstance(value, Number) and not too_long:
            weight = Fraction(str(int(value) if isinstance(value, bool) else value))
            if weight >= 0:
                return weight
    except ValueError:
        pass
    raise InputError(
        f"The weight of {text_of(secret)} is {value!r}. Give a finite number, zero or more."
    )


class Labelled(NamedTuple):
    """Weights with the values that they are for. Unlike a mapping, it may repeat a value."""

    pairs: list[tuple[Any, Any]]

    def items(self) -> list[tuple[Any, Any]]:
        return self.pairs
