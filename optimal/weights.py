"""Weights as exact integers."""

import math
from collections.abc import Hashable, Iterable, Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from numbers import Number
from typing import Any, TypeAlias

from lexact.optimal.notation import text_of
from lexact.support.errors import InputError

Weight: TypeAlias = int | float | Decimal | Fraction
Weights: TypeAlias = Mapping[Any, Weight] | Iterable[Weight]

MAX_EXPONENT = 400  # Wider than any float, and it keeps 1e999999999 from being expanded.


def whole_weights(secrets: Sequence[Hashable], given: Weights) -> tuple[dict[Hashable, int], int]:
    """Each secret's weight times a scale that makes them all whole, and that scale.

    The scale is a power of ten wherever one will do. A secret listed twice gets both its weights.
    """
    if isinstance(given, Mapping):
        pairs = [(secret, given.get(secret)) for secret in dict.fromkeys(secrets)]
    else:
        values = list(given)
        if len(values) != len(secrets):
            raise InputError(
                f"There are {len(values)} weights for {len(secrets)} secrets. Give one for each."
            )
        pairs = list(zip(secrets, values, strict=True))
    exact = dict.fromkeys(secrets, Fraction(0))
    for secret, value in pairs:
        exact[secret] += _exact(secret, value)
    if not any(exact.values()):
        raise InputError("Every weight is zero. Give at least one secret a positive weight.")
    common = math.lcm(*(weight.denominator for weight in exact.values()))
    powers = (10**digits for digits in range(common.bit_length()))
    scale = next((power for power in powers if power % common == 0), common)
    return {secret: int(weight * scale) for secret, weight in exact.items()}, scale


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
