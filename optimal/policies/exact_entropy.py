"""Comparing two entropies without rounding.

Of two partitions of one weight, the one with the smaller product of `mass ** mass` over its parts
has more entropy. Weights make those products too long to write out, so they stay factored.
"""

from collections import Counter
from collections.abc import Iterable
from decimal import Context, Decimal, localcontext
from itertools import count
from math import gcd

FIRST_DIGITS = 40


def compare_products(first: Iterable[int], second: Iterable[int]) -> int:
    """-1, 0 or 1 as the product of `mass ** mass` over `first` is less, equal or greater.

    >>> compare_products([4, 1, 1, 1, 1], [2, 2, 2, 2])
    0
    """
    surplus = Counter(first)
    surplus.subtract(second)
    powers = _over_coprime_bases([(mass, mass * times) for mass, times in surplus.items()])
    if not powers:
        return 0
    # Powers of coprime numbers never cancel, so enough digits will show the logarithm's sign.
    for doubling in count():
        digits = FIRST_DIGITS << doubling
        with localcontext(Context(prec=digits)):
            terms = [exponent * Decimal(base).ln() for base, exponent in powers.items()]
            logarithm, largest = sum(terms, Decimal()), max(term.copy_abs() for term in terms)
            if abs(logarithm) > largest.scaleb(2 - digits) * len(terms) ** 2:  # Beyond rounding.
                break
    return 1 if logarithm > 0 else -1


def _over_coprime_bases(pending: list[tuple[int, int]]) -> dict[int, int]:
    """The same product of `base ** exponent`, over coprime bases, and with no factor of one."""
    powers: dict[int, int] = {}
    while pending:
        base, exponent = pending.pop()
        if base <= 1 or exponent == 0:
            continue
        other = next((other for other in powers if gcd(base, other) > 1), None)
        if other is None:
            powers[base] = exponent
        else:
            shared, its_exponent = gcd(base, other), powers.pop(other)
            pending += [
                (shared, exponent + its_exponent),
                (base // shared, exponent),
                (other // shared, its_exponent),
            ]
    return powers
