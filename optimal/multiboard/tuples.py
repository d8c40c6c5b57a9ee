"""The tuples of secrets, which are counted and looked up but never stored."""

import math
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from itertools import product
from typing import Any

from lexact.support.errors import InputError

from ..rules.notation import Secret

MOST_LISTED = 10**7


def arrangements(sets: Iterable[Hashable], size: Callable[[Any], int], distinct: bool) -> int:
    """The ways to draw one secret from each of some sets, which are equal or disjoint."""
    ways = math.perm if distinct else pow
    return math.prod(ways(size(own), copies) for own, copies in Counter(sets).items())


class Tuples(Mapping[tuple[Secret, ...], int]):
    """Each tuple of one secret from each board, with a number: by default its weight."""

    def __init__(
        self,
        boards: Sequence[Mapping[Secret, int]],
        distinct: bool,
        number: Callable[[tuple[Secret, ...]], int] | None = None,
    ) -> None:
        self._boards, self._distinct, self._number = boards, distinct, number
        # `len` has room for only 63 bits.
        self.count = arrangements(map(frozenset, boards), len, distinct)

    def __len__(self) -> int:
        return self.count

    def __bool__(self) -> bool:
        return True

    def __iter__(self) -> Iterator[tuple[Secret, ...]]:
        if self.count > MOST_LISTED:
            raise InputError(
                f"{self.count:,} tuples of secrets are too many to list. Go board by board."
            )
        return filter(self._may_be_drawn, product(*self._boards))

    def __getitem__(self, secrets: tuple[Secret, ...]) -> int:
        if not isinstance(secrets, tuple) or not self._may_be_drawn(secrets):
            raise KeyError(secrets)
        weight = math.prod(b[secret] for b, secret in zip(self._boards, secrets, strict=True))
        return self._number(secrets) if self._number else weight

    def _may_be_drawn(self, secrets: tuple[Secret, ...]) -> bool:
        is_repeated = self._distinct and len(set(secrets)) < len(secrets)
        return len(secrets) == len(self._boards) and not is_repeated
