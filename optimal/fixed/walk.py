"""Walking a tree of sets of guesses on several threads, in turns with a local search."""

import threading
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import count
from typing import NamedTuple, TypeAlias

import numpy as np

from lexact.support.deadline import Deadline
from lexact.support.progress import Progress

from ..search.run.threads import Threads
from ..tables import groups
from ..tables.layout import Array
from .splits import Line

# Looks at the sets that extend a line by allowed guesses. It records any that it wants, and returns
# guesses of which each other wanted set has one. It may disallow guesses that no wanted set has.
Branches: TypeAlias = Callable[[Line, Array], Iterable[int]]

SYMMETRY_CELLS = 1 << 23
SHORTEST_TURN, LONGEST_TURN = 0.001, 0.1  # Seconds.


class Node(NamedTuple):
    line: Line
    allowed: Array  # [guess]
    symmetries: Array  # [symmetry, guess]: some of those that fix each guess of the line.


class Walk:
    """Visits every set that extends the `fixed` guesses, but for those that `branches` rules out.

    A branch covers all the sets with its line and its guess, so later ones leave that guess out.
    They also leave out its images under symmetries that fix the line: a set with such an image is
    the image of a set that has been covered, and just as good.
    """

    def __init__(
        self, branches: Branches, fixed: Line, guesses: int, generators: Sequence[Array]
    ) -> None:
        self._branches = branches
        self.generators = [generator[:guesses] for generator in generators]
        for guess in fixed:
            self.generators = groups.stabiliser(self.generators, np.array([guess]))
        self._orbits = groups.first_of_orbits(self.generators, guesses)
        self._root = Node(fixed, np.ones(guesses, bool), np.empty((0, guesses), np.uint16))
        self._root.allowed[list(fixed)] = False
        self._stack: list[Iterator[Node]] = [iter([self._root])]
        self._visiting, self._changed = 0, threading.Condition()

    @property
    def is_finished(self) -> bool:
        with self._changed:
            return not self._stack and not self._visiting

    def progress(self, stage: str, detail: str) -> Progress:
        guesses = len(self._root.allowed)
        return Progress(stage, guesses - int(self._root.allowed.sum()), guesses, detail)

    def step(self) -> bool:
        """Visit the next node, and tell whether there was one."""
        with self._changed:
            if not self._stack and self._visiting:
                self._changed.wait(LONGEST_TURN)
            while self._stack and (node := next(self._stack[-1], None)) is None:
                self._stack.pop()
            if not self._stack or node is None:
                self._changed.notify_all()
                return False
            self._visiting += 1
        children = self._children(node, self._branches(node.line, node.allowed))
        with self._changed:
            self._stack.append(children)
            self._visiting -= 1
            self._changed.notify_all()
        return True

    def _children(self, node: Node, guesses: Iterable[int]) -> Iterator[Node]:
        line, allowed, symmetries = node
        for guess in filter(allowed.__getitem__, guesses):
            if node is self._root and self.generators:  # The whole group may be too large to list.
                images = np.flatnonzero(self._orbits == self._orbits[guess])
                kept = groups.stabiliser(self.generators, np.array([guess]))
                fixing = groups.elements(kept, len(allowed), SYMMETRY_CELLS // len(allowed))
            else:
                images = symmetries[:, guess]
                fixing = symmetries[images == guess]
            allowed[guess] = False
            yield Node((*line, guess), allowed.copy(), fixing)
            allowed[images] = False


class Turns:
    """Shares the threads' time between walks and local searches, which get `share` times as much.

    `local_search(seed)` yields after each of its steps.
    """

    def __init__(
        self, threads: Threads, local_search: Callable[[int], Iterator[object]], share: float
    ) -> None:
        self._threads, self._share = threads, share
        self._fresh = map(local_search, count())
        self._resting: list[Iterator[object]] = []
        self._walked = self._searched = 0.0

    def run(self, walk: Walk, is_settled: Callable[[], bool], show: Callable[[], Progress]) -> None:
        """Return once the walk is finished or no longer needed, or raise `Stopped`."""

        def turn(step: Callable[[], bool], seconds: float) -> None:
            end = Deadline(seconds)
            while not is_settled() and step() and not end.passed:
                pass

        def walk_on(seconds: float) -> None:
            start = time.monotonic()
            turn(walk.step, seconds)
            self._walked += time.monotonic() - start

        def search_on(search: Iterator[object], seconds: float) -> None:
            start = time.monotonic()
            turn(lambda: next(search, search) is not search, seconds)
            self._searched += max(time.monotonic() - start - seconds, 0)
            self._resting.append(search)

        def turns() -> Iterator[Callable[[], None]]:
            while not (walk.is_finished or is_settled()):
                seconds = min(SHORTEST_TURN + self._walked / 4, LONGEST_TURN)
                if self._searched < self._share * (self._walked + SHORTEST_TURN):
                    self._searched += seconds
                    search = self._resting.pop() if self._resting else next(self._fresh)
                    yield partial(search_on, search, seconds)
                else:
                    yield partial(walk_on, seconds)

        for _ in self._threads.each(turns()):
            self._threads.report(show())
