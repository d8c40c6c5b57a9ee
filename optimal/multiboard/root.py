"""The search at the root: good guesses early, a rising lower bound, and then the proof."""

import math
import time
from bisect import insort
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import chain, islice, repeat, takewhile

from lexact.support.deadline import Deadline
from lexact.support.progress import Progress

from ..rules.notation import Guess
from ..search.run.threads import Threads
from .engine import Cost, Engine
from .kernel.layout import EVERY_GUESS

WIDTHS = (1, 4, 16)  # Guesses tried in each position, in the rounds before the proof.
BATCH = 32  # Guesses to a task, after the first so many. Most are refuted in microseconds.
STEPS_PER_GUESS = 64  # The lower bound rises by at least this fraction of a guess at a time.


class Root:
    """What is known of some guesses that may follow an opening. Any step may raise `Stopped`."""

    def __init__(
        self,
        engine: Engine,
        threads: Threads,
        opening: Sequence[Guess],
        guesses: Iterable[Guess],
        by_promise: bool = False,
    ) -> None:
        """Ties go to the earlier of `guesses`, or `by_promise` to a candidate and the estimates."""
        self.engine, self.threads = engine, threads
        self._opening = [engine.number_of[guess] for guess in opening]
        numbers = [engine.number_of[guess] for guess in guesses]
        self._order = sorted(numbers, key=engine.estimates.__getitem__)
        if by_promise:
            candidates = engine.sets.secret_weights
            numbers = sorted(self._order, key=lambda g: engine.guesses[g] not in candidates)
        self._seniority = {guess: place for place, guess in enumerate(numbers)}
        self._lower = {g: engine.bound([*self._opening, g][0]) for g in self._order}
        self._exact: list[tuple[Cost, int, int]] = []  # With seniority and guess, the best first.
        self._done: set[int] = set()
        self._favourite = self._order[0]
        self.value: Cost = math.inf  # Some strategy that starts with `guess` has this total.

    @property
    def guess(self) -> Guess:
        """The best so far."""
        return self.engine.guesses[self._favourite]

    @property
    def bound(self) -> Cost:
        return min(self._lower.values())

    def over(self, guesses: Iterable[Guess]) -> "Root":
        """A search of other guesses after the same opening."""
        return Root(
            self.engine, self.threads, [self.engine.guesses[g] for g in self._opening], guesses
        )

    def ranking(self, top: int) -> dict[Guess, int]:
        """The best of the guesses that are solved exactly and meet the cap."""
        return {self.engine.guesses[guess]: int(cost) for cost, _, guess in self._exact[:top]}

    def approach(self) -> Iterator[int]:
        """Look for good strategies, and yield each width that finds a better one."""
        for width in WIDTHS:
            began, before = time.monotonic(), self.value
            likeliest = (g for g in self._by_promise() if self._lower[g] < self.value)
            for guess, cutoff, cost in self._search(
                islice(likeliest, width),
                lambda _: self.value,
                width,
                "Looking for a strategy",
                width,
            ):
                if cost == math.inf:
                    self._lower[guess] = cost
                elif cost < min(cutoff, self.value):
                    self._favourite, self.value = guess, cost
            seconds = time.monotonic() - began
            if self.value < before:
                yield width
            self._raise_bound(Deadline(seconds / 2))

    def prove(self, top: int) -> None:
        """Solve the best `top` guesses exactly, and refute all the others."""

        def cutoff(guess: int) -> Cost:
            if len(self._exact) < top:
                return self.value + 1 if top == 1 else math.inf
            cost, seniority, _ = self._exact[top - 1]
            return cost + (self._seniority[guess] < seniority)

        self._settle(self._by_promise(), cutoff, "Searching guesses")

    def _raise_bound(self, pause: Deadline) -> None:
        """Work on the guesses with the lowest bounds for a while, in case the time runs out."""
        step = self.engine.position.weight // STEPS_PER_GUESS + 1
        while not pause.passed and (target := self.bound + step) < self.value < math.inf:
            lowest = sorted(self._lower, key=self._lower.__getitem__)
            guesses = takewhile(lambda _: not pause.passed, lowest)
            self._settle(guesses, lambda _, target=target: target, "Raising the bound", batch=1)

    def _settle(
        self, guesses: Iterable[int], cutoff: Callable[..., Cost], stage: str, batch: int = BATCH
    ) -> None:
        unsettled = (g for g in guesses if g not in self._done and self._lower[g] < cutoff(g))
        total = len(self._order)
        for guess, limit, cost in self._search(unsettled, cutoff, EVERY_GUESS, stage, total, batch):
            self._lower[guess] = max(self._lower[guess], cost)
            if cost < limit:
                self._done.add(guess)
                insort(self._exact, (cost, self._seniority[guess], guess))
                if cost <= self.value:
                    self.value, _, self._favourite = self._exact[0]

    def _by_promise(self) -> Iterator[int]:
        favourite = self._favourite
        return chain([favourite], (guess for guess in self._order if guess != favourite))

    def _search(
        self,
        guesses: Iterator[int],
        cutoff: Callable[[int], Cost],
        width: int,
        stage: str,
        total: int,
        batch: int = 1,
    ) -> Iterator[tuple[int, Cost, Cost]]:
        """Each guess with the cutoff that it was searched under, and its cost."""

        def search(pairs: list[tuple[int, Cost]]) -> list[tuple[int, Cost, Cost]]:
            return [(g, c, self.engine.cost([*self._opening, g], c, width)) for g, c in pairs]

        def tasks() -> Iterator[Callable[[], list[tuple[int, Cost, Cost]]]]:
            for size in chain(repeat(1, BATCH), repeat(batch)):
                if not (pairs := [(guess, cutoff(guess)) for guess in islice(guesses, size)]):
                    return
                yield partial(search, pairs)

        done = 0
        self.threads.report(Progress(stage, done, total))
        for outcomes in self.threads.each(tasks()):
            yield from outcomes
            done += len(outcomes)
            self.threads.report(Progress(stage, done, total))
