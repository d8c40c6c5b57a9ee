"""The value of `random_candidate` from the reply table. Its plain twin is `expectation.py`."""

from collections import defaultdict
from collections.abc import Iterator
from fractions import Fraction
from functools import cache, lru_cache
from math import factorial
from typing import TypeAlias

import numpy as np

from lexact.support.progress import silent

from ..rules.game import Game
from ..rules.position import Position
from ..tables.budget import is_small
from ..tables.groups import elements
from ..tables.layout import Array
from ..tables.legality import build_legality
from ..tables.symmetry import symmetries_of
from ..tables.table import build_table
from .expectation import MOST_KEPT, Expectation

Members: TypeAlias = tuple[int, ...]

GROUP_CELLS = 1 << 25  # For the list of symmetries.
FEWEST_FOR_SYMMETRY = 8


class AnyCandidate:
    """A set of n candidates has an expected total that is a whole number over n factorial."""

    @staticmethod
    def suits(game: Game) -> bool:
        """Whether every candidate is legal, wins against itself alone, and costs 1."""
        return game.is_won_by_equality and game.legal is None and not game.has_costs

    def __init__(self, game: Game) -> None:
        start = game.with_rules(mode="normal").start()
        compiled = not is_small(start)
        indexed = build_table(start, silent, compiled)
        table, legality = indexed.table, build_legality(start.game, indexed, 0, silent)
        generators = [
            table.secret_of[image[table.guess_of]].astype(np.uint16)
            for image in symmetries_of(start, indexed, legality, silent, compiled)
        ]
        self._symmetries = elements(generators, start.count, GROUP_CELLS // start.count)
        self._secrets, self._weights = indexed.secrets, [game.weights[s] for s in indexed.secrets]
        self._number_of = {secret: number for number, secret in enumerate(indexed.secrets)}
        self._rows = [table.codes[guess].data for guess in table.guess_of.tolist()]
        self._totals: dict[Members, int] = {}
        self._factorial = cache(factorial)
        self._lost = lru_cache(MOST_KEPT)(self._find_lost)

    def value(self, position: Position) -> Expectation:
        members = tuple(sorted(map(self._number_of.__getitem__, position.candidates)))
        is_member = np.zeros(len(self._secrets), bool)
        is_member[list(members)] = True
        fixing = self._symmetries[is_member[self._symmetries[:, members]].all(axis=1)]
        total = Fraction(self._total(members, fixing), factorial(len(members)))
        left = position.guesses_left
        lost = () if left is None else self._lost(members, left)
        return Expectation(total, frozenset(self._secrets[number] for number in lost))

    def _total(self, members: Members, symmetries: Array | None) -> int:
        """Times the factorial of its size. Each of the `symmetries` maps the set onto itself."""
        size, totals, weights = len(members), self._totals, self._weights
        by_size: dict[int, int] = defaultdict(int)
        for guess, copies, fixing in self._kinds(members, symmetries):
            for part in self._parts(members, guess):
                if len(part) == 1:
                    total = weights[part[0]]
                elif len(part) == 2:  # Each takes one guess or two.
                    total = 3 * (weights[part[0]] + weights[part[1]])
                elif (total := totals.get(key := tuple(part), -1)) < 0:
                    total = self._total(key, self._keeping(fixing, guess, key))
                by_size[len(part)] += copies * total
        scale = self._factorial(size - 1)
        total = size * scale * sum(map(weights.__getitem__, members))
        total += sum(scale // self._factorial(n) * summed for n, summed in by_size.items())
        if len(totals) >= MOST_KEPT:
            totals.clear()
        totals[members] = total
        return total

    def _kinds(
        self, members: Members, symmetries: Array | None
    ) -> Iterator[tuple[int, int, Array | None]]:
        """A guess of each kind, how many it stands for, and the symmetries that fix it."""
        if symmetries is None or not len(symmetries):
            yield from ((guess, 1, None) for guess in members)
            return
        firsts = np.minimum(symmetries[:, members].min(axis=0), members)
        guesses, copies = np.unique(firsts, return_counts=True)
        for guess, count in zip(guesses.tolist(), copies.tolist(), strict=True):
            yield guess, count, symmetries[symmetries[:, guess] == guess]

    def _keeping(self, fixing: Array | None, guess: int, part: Members) -> Array | None:
        """A symmetry that fixes a guess maps parts onto parts, so one secret shows which."""
        if fixing is None or len(part) < FEWEST_FOR_SYMMETRY or not len(fixing):
            return None
        row = np.asarray(self._rows[guess])
        kept: Array = fixing[row[fixing[:, part[0]]] == row[part[0]]]
        return kept

    def _parts(self, members: Members, guess: int) -> Iterator[list[int]]:
        row, parts = self._rows[guess], defaultdict(list)
        for secret in members:
            parts[row[secret]].append(secret)
        del parts[row[guess]]
        return iter(parts.values())

    def _find_lost(self, members: Members, left: int) -> frozenset[int]:
        """The secrets that some run of luck leaves unsolved after `left` guesses."""
        if left == 0 or len(members) <= left:
            return frozenset(() if left else members)
        lost: set[int] = set()
        for guess in members:
            for part in self._parts(members, guess):
                if len(part) >= left and not lost.issuperset(part):
                    lost |= self._lost(tuple(part), left - 1)
        return frozenset(lost)
