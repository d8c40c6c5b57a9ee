"""The fewest guesses that tell every pair of secrets apart: a set cover with lazy constraints."""

import random
import threading
from collections.abc import Iterator, Sequence
from functools import partial

import numpy as np

from lexact.support.progress import Progress

from ..search.run.threads import Threads
from ..tables.layout import Array
from . import kernels
from .hard_pairs import hardest_pairs, pair_weights
from .splits import Line, Splits
from .swaps import by_pairs
from .walk import Turns, Walk

MOST_PAIRS = 4096
LOCAL_SHARE = 2


class FewestSearch:
    """A local search shrinks `best`, while walks refute one size after another."""

    def __init__(self, splits: Splits, fixed: Line, generators: Sequence[Array]) -> None:
        self.splits, self.fixed, self.generators = splits, fixed, generators
        self.best: Line | None = None
        self.bound = len(fixed)
        self.twins: list[int] = []  # Two secrets that no guess tells apart.
        # [pair, word]: a bitset of the guesses that tell it apart. The walk adds pairs as it goes.
        self._tells = np.zeros((MOST_PAIRS, (splits.guesses + 63) // 64), np.int64)
        self._weights, self._known = np.zeros(MOST_PAIRS, np.int64), 0
        self._lock = threading.Lock()

    @property
    def value(self) -> int | None:
        return None if self.best is None else len(self.best)

    def compile(self) -> None:
        self.splits.compile()
        nothing = self._untold(())
        kernels.add_told(self._tells, nothing, nothing, nothing, nothing)
        kernels.keep_completable(self._tells, nothing, nothing, nothing, nothing)

    def run(self, threads: Threads) -> None:
        self._greedy(threads)
        if self.twins or self._is_settled():
            return
        tells = hardest_pairs(self.splits, self.fixed, threads.deadline)
        self._weights[: len(tells)] = pair_weights(tells, threads.deadline)
        for told in tells:
            self._learn(told)
        turns = Turns(threads, self._shrink, LOCAL_SHARE)
        while not self._is_settled():
            branches = partial(self._branches, self.bound)
            walk = Walk(branches, self.fixed, self.splits.guesses, self.generators)
            turns.run(walk, self._is_settled, partial(self._progress, walk))
            self.bound += not self._is_settled()

    def _is_settled(self) -> bool:
        return self.value == self.bound

    def _progress(self, walk: Walk) -> Progress:
        return walk.progress(f"Trying sets of {self.bound}", f"best {self.value}")

    def _offer(self, line: Line) -> None:
        with self._lock:
            if self.best is None or len(line) < len(self.best):
                self.best = line

    def _greedy(self, threads: Threads) -> None:
        line = self.fixed
        while len(pairs := self.splits.pairs(line, 1)):
            threads.deadline.check()
            if not (told := self.splits.tells(*pairs[0])).any():
                self.twins = pairs[0].tolist()
                return
            line += (int(np.where(told, self.splits.values_with(line), -1).argmax()),)
        self._offer(line)
        labels, everything = self.splits.most_labels(self.fixed), np.ones(self.splits.guesses, bool)
        while self.splits.room(self.bound - len(self.fixed), everything) < labels:
            self.bound += 1

    def _shrink(self, seed: int) -> Iterator[None]:
        rng = random.Random(seed)
        while (best := self.best) and len(best) > len(self.fixed) + 1:
            for line in by_pairs(self.splits, best[:-1], len(self.fixed), rng):
                if not len(self.splits.pairs(line, 1)):
                    self._offer(line)
                yield
                if self.best is not best:
                    break

    def _branches(self, size: int, line: Line, allowed: Array) -> list[int]:
        """See `Branches`. A set is wanted if it has at most `size` guesses and leaves no pair."""
        more, untold = size - len(line), self._untold(line)

        # 1. The known pairs are only some of all. If none is left, look for another.
        if not len(untold):
            if not len(pairs := self.splits.pairs(line, 1)):
                self._offer(line)
                return []
            self._learn(told := self.splits.tells(*pairs[0]))
            return np.flatnonzero(told & allowed).tolist() if more else []

        # 2. Each label of a class needs a part of its own.
        if not more or (
            more > 2 and self.splits.most_labels(line) > self.splits.room(more, allowed)
        ):
            return []

        # 3. Together, guesses tell apart no more weight than the sum of what each does.
        weighted, guesses = untold[self._weights[untold] > 0], np.flatnonzero(allowed)
        missing, gains = int(self._weights[weighted].sum()), np.zeros(len(guesses), np.int64)
        kernels.add_told(self._tells, weighted, self._weights, guesses, gains)
        order = np.argsort(-gains)
        guesses, gains = guesses[order], gains[order]
        allowed[guesses[gains + gains[: more - 1].sum() < missing]] = False

        # 4. A wanted set's first guess in this order gains enough with the ones that follow it.
        sums = np.cumsum(np.concatenate([[0], gains, np.zeros(more, np.int64)]))
        branches = guesses[(sums[more:] - sums[:-more])[: len(guesses)] >= missing]
        if not len(branches):
            return []

        # 5. A wanted set also has a guess for the hardest pair. Take the shorter of the two lists.
        bits = self._bitset(allowed)
        options = (self._tells[untold] & bits).view(np.uint64)
        hardest = options[np.bitwise_count(options).sum(axis=1).argmin()]
        telling = guesses[np.unpackbits(hardest.view(np.uint8), bitorder="little")[guesses] > 0]
        branches = min(branches, telling, key=len)

        # 6. Near the end, at most one more guess has to tell apart all that a branch leaves.
        if more <= 2:
            last = bits if more == 2 else np.zeros_like(bits)
            kept = kernels.keep_completable(self._tells, untold, branches, last, bits.copy())
            branches = branches[:kept]
        listed: list[int] = branches.tolist()
        return listed

    def _untold(self, line: Line) -> Array:
        tells, untold = self._tells[: self._known], np.empty(MOST_PAIRS, np.int64)
        return untold[: kernels.list_untold(tells, np.array(line, np.int64), untold)]

    def _learn(self, told: Array) -> None:
        with self._lock:
            if self._known < MOST_PAIRS:
                self._tells[self._known] = self._bitset(told)
                self._known += 1

    def _bitset(self, flags: Array) -> Array:
        bits = np.zeros(self._tells.shape[1], np.int64)
        packed = np.packbits(flags, bitorder="little")
        bits.view(np.uint8)[: len(packed)] = packed
        return bits
