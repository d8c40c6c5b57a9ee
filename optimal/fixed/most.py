"""So many guesses that leave the most classes, or the most weight in their heaviest secrets."""

import random
import threading
from collections.abc import Iterator, Sequence
from itertools import islice

import numpy as np

from ..search.run.threads import Threads
from ..tables.layout import Array
from .splits import Line, Splits
from .swaps import by_pairs, by_value
from .walk import Turns, Walk

FEW_PAIRS = 100  # With fewer left than this, weighing them finds better sets than the value does.
PAIR_STEPS = 100  # For each step by value, which takes much longer.


def local_share(free: int) -> float:
    """A walk over pairs of guesses ends in minutes. One over larger sets may never do."""
    return 0 if free < 2 else 0.02 if free == 2 else 2


class MostSearch:
    """`best` has the `value`, and no set of that size has more than `bound`."""

    def __init__(self, splits: Splits, fixed: Line, generators: Sequence[Array], size: int) -> None:
        self.splits, self.fixed, self.generators, self.size = splits, fixed, generators, size
        self.best: Line | None = None
        self.value = -1
        self.bound = splits.weight
        self._lock = threading.Lock()

    def compile(self) -> None:
        self.splits.compile()

    def run(self, threads: Threads) -> None:
        splits, free = self.splits, self.size - len(self.fixed)
        self.bound = splits.most_value(self.fixed, free, np.ones(splits.guesses, bool))
        self._greedy(threads)
        walk = Walk(self._branches, self.fixed, splits.guesses, self.generators)
        Turns(threads, self._improve, local_share(free)).run(
            walk,
            lambda: self.value == self.bound,
            lambda: walk.progress(f"Trying sets of {self.size}", f"best {self.value:,}"),
        )
        self.bound = self.value

    def _greedy(self, threads: Threads) -> None:
        line = self.fixed
        while len(line) < self.size:
            threads.deadline.check()
            values = self.splits.values_with(line)
            values[list(line)] = -1
            line += (int(values.argmax()),)
        self._offer(line)

    def _offer(self, line: Line) -> None:
        value = self.splits.value(line)
        with self._lock:
            if value > self.value:
                self.best, self.value = line, value

    def _improve(self, seed: int) -> Iterator[None]:
        rng, start = random.Random(seed), self.best or ()
        pair_search = by_pairs(self.splits, start, len(self.fixed), rng)
        for line in by_value(self.splits, self.fixed, self.size, rng):
            self._offer(line)
            if len(self.splits.pairs(self.best or (), FEW_PAIRS)) < FEW_PAIRS:
                yield from map(self._offer, islice(pair_search, PAIR_STEPS))
            yield

    def _branches(self, line: Line, allowed: Array) -> list[int]:
        """See `Branches`. A set is wanted if it beats the best."""
        more, guesses = self.size - len(line), np.flatnonzero(allowed)
        if len(guesses) < more or self.splits.most_value(line, more, allowed) <= self.value:
            return []
        if more > 1:
            listed: list[int] = guesses.tolist()
            return listed
        values = self.splits.values_with(line, int(guesses[0]))
        self._offer((*line, int(guesses[values[guesses].argmax()])))
        return []
