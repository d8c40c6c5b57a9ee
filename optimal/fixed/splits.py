"""The classes into which some fixed guesses split the secrets."""

from collections.abc import Sequence
from typing import TypeAlias

import numpy as np

from lexact.support.lanes import WIDTH

from ..tables.layout import IDENTIFY, RARE, Array, Table
from . import kernels

Line: TypeAlias = tuple[int, ...]  # Guesses, by their numbers in the table.


class Splits:
    """Threads may share it. The *value* of some guesses is the sum of each class's heaviest."""

    def __init__(self, table: Table, codes: Array | None = None) -> None:
        """`codes` replaces the table's own."""
        self.codes = table.codes if codes is None else codes
        self.guesses, self.secrets = self.codes.shape
        self.guess_of, self.weights = table.guess_of, table.weights
        self.weight = int(self.weights.sum())
        self.parts = self.codes.max(axis=1).astype(np.int64) + 1
        has_labels = table.ending == IDENTIFY and len(table.classes)
        self.labels = table.classes if has_labels else np.arange(self.secrets, dtype=np.int32)
        has_bytes = codes is None and self.parts.max() <= RARE  # Then the table of bytes is exact.
        self._counted = table if has_bytes and table.uniform else None
        if has_bytes:
            self.rows = table.rows[: self.secrets * table.stride].reshape(self.secrets, -1)
        else:
            self.rows = np.ascontiguousarray(self.codes.T)

    def compile(self) -> None:
        """Call each kernel once, with nothing to do."""
        self.values_with((), self.guesses)
        self.pair_scores(self.pairs((), 0), np.empty(0, np.int32))

    def _links(self, line: Sequence[int]) -> tuple[Array, Array]:
        first, earlier = np.empty(self.secrets, np.uint16), np.empty(self.secrets, np.int32)
        hashes = np.empty(self.secrets, np.uint32)
        slots = np.empty(4 << self.secrets.bit_length(), np.int32)
        kernels.classify(self.codes, np.array(line, np.int64), hashes, slots, first, earlier)
        return first, earlier

    def classes(self, line: Sequence[int]) -> Array:
        """For each secret, the first of its class, which is the heaviest."""
        return self._links(line)[0]

    def value(self, line: Sequence[int]) -> int:
        return int(self.weights[self._links(line)[1] < 0].sum())

    def pairs(self, line: Sequence[int], most: int) -> Array:
        """Up to `most` pairs of secrets that have yet to be told apart."""
        pairs = np.empty((most, 2), np.int64)
        return pairs[: kernels.list_pairs(self._links(line)[1], self.labels, pairs)]

    def tells(self, one: int, other: int) -> Array:
        """For each guess, whether it tells two secrets apart."""
        told: Array = self.rows[one, : self.guesses] != self.rows[other, : self.guesses]
        return told

    def pair_scores(self, pairs: Array, weights: Array) -> Array:
        """For each guess, minus the weight of the pairs that it does not tell apart."""
        scores = np.zeros(self.guesses, np.int32)
        kernels.charge_pairs(self.rows, pairs, weights, scores)
        return scores

    def values_with(self, line: Sequence[int], start: int = 0) -> Array:
        """The value with each guess as one more. Those before `start` may be too low."""
        members, ends, alone = self._runs(line)
        values, runs = np.full(self.guesses, alone), (self.parts, members, ends)
        if table := self._counted:
            counts = np.empty(WIDTH, np.uint8)
            kernels.add_parts(table.rows, table.stride, *runs, start, counts, values)
        else:
            seen = np.empty(kernels.LANES, np.int64)
            kernels.add_heaviest(self.rows, *runs, self.weights, start, seen, values)
        return values

    def most_value(self, line: Sequence[int], more: int, allowed: Array) -> int:
        """A bound on the value with `more` of the allowed guesses: the heaviest that have room."""
        members, ends, alone = self._runs(line)
        sizes = np.diff(ends, prepend=0)
        places = np.arange(len(members)) - np.repeat(ends - sizes, sizes)
        return alone + int(self.weights[members[places < self.room(more, allowed)]].sum())

    def room(self, more: int, allowed: Array) -> int:
        """The most parts into which `more` of the allowed guesses can split a class."""
        parts = int(self.parts.max(where=allowed, initial=1))
        return int(min(parts ** min(more, self.secrets.bit_length()), self.secrets))

    def most_labels(self, line: Sequence[int]) -> int:
        """The most labels in one class."""
        cells = np.unique(self.classes(line).astype(np.int64) * self.secrets + self.labels)
        return int(np.bincount(cells // self.secrets).max())

    def least_total(self, line: Sequence[int]) -> int:
        """A bound on the guesses that the classes need, under equality, if all can be guessed."""
        members, ends, alone = self._runs(line)
        seen = np.zeros(self.secrets, np.int64)
        return alone + kernels.least_costs(
            self.codes, self.guess_of, members, ends, self.weights, seen
        )

    def _runs(self, line: Sequence[int]) -> tuple[Array, Array, int]:
        """The secrets that share a class, by classes; where those end; the weight of the rest."""
        first = self.classes(line)
        sizes, order = np.bincount(first), np.argsort(first, kind="stable")
        members = order[sizes[first[order]] > 1]
        return members, np.cumsum(sizes[sizes > 1]), self.weight - int(self.weights[members].sum())
