"""The best guesses to fix before optimal play. Counting refutes most, and the search the rest."""

import random
import threading
from collections.abc import Iterable, Iterator
from itertools import combinations, takewhile
from typing import NamedTuple

import numpy as np

from lexact.support.jit import announcing_compilation
from lexact.support.progress import Progress

from ..rules.limits import on_the_clock
from ..rules.objective import INFEASIBLE, NO_CAP, ONLY_TOTAL, WORST
from ..search.engine import Plan
from ..search.root.objectives import blend_for
from ..search.run.runner import Runner
from ..tables.layout import CONDITIONS, EQUALITY, FREE, Array
from ..tables.legality import legal_after
from ..tables.symmetry import symmetries_of
from .most import local_share
from .splits import Line, Splits
from .swaps import by_value
from .walk import Turns, Walk


class Leader(NamedTuple):
    """An opening and its exact cost. Of two that tie, the one that the walk meets first wins."""

    cost: int
    walked: Line  # Its guesses in the order of the walk.
    line: Line


class OpeningSearch:
    """Openings of `size` guesses compete for `places`, each set of guesses in its best order."""

    def __init__(self, runner: Runner, fixed: Line, size: int, places: int) -> None:
        self.runner, self.fixed, self.size, self.places = runner, fixed, size, places
        self.engine = engine = runner.engine
        self.goal = engine.goal(blend_for(ONLY_TOTAL, engine).rates)
        self.splits = Splits(engine.table)
        self.leaders: list[Leader] = []
        self.planned: tuple[Line, Plan] | None = None  # The first leader's, or else a greedy one.
        self.bound = 0
        self._generators: list[Array] = []
        self._by_equality = engine.table.ending == EQUALITY
        # Any order leaves the same classes. So if all orders are legal, and a guess ends only its
        # own secret's game, the best is the heaviest secret first, and the walk is over sets.
        self._has_sets = self._by_equality and engine.legality.kind == FREE
        secret_of = engine.table.secret_of[: self.splits.guesses]
        self._prizes = np.where(secret_of >= 0, self.splits.weights[secret_of], 0)
        self._has_failed = False  # Whether some opening has broken the cap.
        self._lock = threading.Lock()

    def run(self) -> None:
        runner, engine, splits = self.runner, self.engine, self.splits
        with runner.deadline.watching(runner.report) as report, announcing_compilation(report):
            splits.compile()
            if self._by_equality:
                splits.least_total([0])
        floor = self._floor(self.fixed, np.ones(splits.guesses, bool))
        self.bound = max(floor, engine.quick_bound(self.goal, (), 0))
        with (
            runner.deadline.watching(runner.report) as report,
            on_the_clock(engine.position, runner.deadline) as timed,
        ):
            found = symmetries_of(timed, engine.indexed, engine.legality, report, compiled=True)
        walk = Walk(self._branches, self.fixed, splits.guesses, found)
        self._generators = walk.generators
        share = local_share(self.size - len(self.fixed)) if self._has_sets and not found else 0
        Turns(runner, self._improve, share).run(
            walk, lambda: self.bound >= INFEASIBLE, lambda: self._progress(walk)
        )

    def _progress(self, walk: Walk) -> Progress:
        best = [f"best {leader.cost * self.engine.indexed.unit:,}" for leader in self.leaders[:1]]
        return walk.progress("Searching openings", "".join(best))

    def _improve(self, seed: int) -> Iterator[None]:
        return map(self._try, by_value(self.splits, self.fixed, self.size, random.Random(seed)))

    def _branches(self, line: Line, allowed: Array) -> Iterable[int]:
        """See `Branches`. An opening is wanted if it earns a place."""
        if len(line) == self.size:
            self._try(line)
            return ()
        if not self._has_sets:  # An earlier branch has had its guess only in that place.
            allowed[:] = True
            allowed[list(line)] = False
        if self._floor(line, allowed) >= self._cutoff(line):
            return ()
        allowed &= self._legal_after(line)
        guesses = np.flatnonzero(allowed)
        if not len(guesses) or self._is_lost(line):
            return ()
        if len(line) + 1 < self.size or not self._by_equality:
            return map(int, guesses)
        # The bound of `_floor` for each last guess, now that the value is known.
        values = self.splits.values_with(line, int(guesses[0]))
        saved = self._saved(line) + self._prizes
        for place, prize in enumerate(self._prizes[list(line)]):
            saved += np.maximum(self._prizes, prize) if self._may_move(place) else prize
        bounds = (self.size + 2) * self.splits.weight - values - saved
        guesses = guesses[bounds[guesses] < self._cutoff(line)]
        hopeful = map(int, guesses[np.argsort(bounds[guesses], kind="stable")])
        return takewhile(lambda guess: bounds[guess] < self._cutoff(line), hopeful)

    def _floor(self, line: Line, allowed: Array) -> int:
        """A bound on the openings that extend a line by allowed guesses.

        Under equality a secret takes the whole opening, then one guess if it is the heaviest of its
        class, and otherwise two or more. Only the secrets that the opening guesses take fewer.
        """
        more = self.size - len(line)
        if not self._by_equality:  # Whatever is still open takes another guess.
            cost, parts = self.engine.frontier(self.goal, line)
            return cost + sum(int(self.splits.weights[part].sum()) for part in parts if more)
        heaviest = np.flatnonzero(allowed)[np.argsort(-self._prizes[allowed], kind="stable")[:more]]
        saved = self._saved((*line, *heaviest.tolist()))
        value = self.splits.most_value(line, more, allowed)
        return (self.size + 2) * self.splits.weight - value - saved

    def _saved(self, line: Line) -> int:
        """A secret that the line guesses saves its weight once, and again for each later guess."""
        prizes = self._prizes[list(line)].tolist()
        pairs = combinations(enumerate(prizes), 2)
        return int(
            sum(prizes) + sum(max(a, b) if self._may_move(i) else a for (i, a), (_, b) in pairs)
        )

    def _may_move(self, place: int) -> bool:
        return self._has_sets and place >= len(self.fixed)

    def _legal_after(self, line: Line) -> Array:
        """The guesses that are legal wherever the game goes on."""
        legality, legal = self.engine.legality, np.ones(self.splits.guesses, bool)
        if legality.kind == FREE:
            return legal
        _, parts = self.engine.frontier(self.goal, line)
        if legality.kind == CONDITIONS:
            for guess in line:
                replies = self.splits.codes[guess, [part[0] for part in parts]]
                legal &= legal_after(legality, guess, len(legal))[replies].all(axis=0)
        else:  # Only candidates are legal, and no secret is a candidate in two parts.
            for part in parts[:2]:
                legal &= np.isin(self.engine.table.secret_of, part)
        return legal

    def _is_lost(self, line: Line) -> bool:
        """Whether even free play after the line breaks the cap. That is slow to ask for nothing."""
        if not self._has_failed or len(self.leaders) >= self.places or self.goal.cap == NO_CAP:
            return False
        # In another order, a secret may be guessed sooner. That matters only past the cap.
        if self._has_sets and self.size >= self.goal.cap:
            return len(self.splits.weights) > self.goal.cap
        goal = self.engine.goal(WORST.rates)
        return self.engine.line_cost(goal, (), 0, line, INFEASIBLE) >= INFEASIBLE

    def _try(self, line: Line) -> None:
        """Give a whole opening its place, if it earns one."""
        engine, walked = self.engine, self._walked(line)
        line, cutoff = self._played(line), self._cutoff(walked)
        if self._by_equality:
            floor = self.size * self.splits.weight + self.splits.least_total(line)
            if floor - self._saved(line) >= cutoff:
                return
        if any(leader.line == line for leader in self.leaders):
            return
        if not (self.planned or self._has_failed) and (plan := self._plan(line, greedy=True)):
            with self._lock:
                self.planned = self.planned or (line, plan)
        cost = engine.line_cost(self.goal, (), 0, line, cutoff)
        if cost >= INFEASIBLE:
            self._has_failed = True
        if cost < cutoff:
            self._place([Leader(cost, self._walked(image), image) for image in self._images(line)])

    def _place(self, entrants: list[Leader]) -> None:
        best = min(entrants)
        plan = self._plan(best.line, greedy=False) if best <= min([best, *self.leaders]) else []
        with self._lock:
            by_set: dict[frozenset[int], Leader] = {}
            for leader in sorted([*self.leaders, *entrants]):
                by_set.setdefault(frozenset(leader.line), leader)
            self.leaders = [*by_set.values()][: self.places]
            if self.leaders[0] == best:
                self.planned = best.line, plan

    def _plan(self, line: Line, greedy: bool) -> Plan:
        """A strategy that starts with the line, or nothing if a `greedy` one breaks the cap."""
        cost, parts = self.engine.frontier(self.goal, line)
        plans = {part[0]: self.engine.plan(self.goal, line, part, greedy) for part in parts}
        return self.engine.joined(line, plans) if cost < INFEASIBLE and all(plans.values()) else []

    def _cutoff(self, walked: Line) -> int:
        """What an opening has to beat, if the walk meets it by way of these guesses."""
        if len(leaders := self.leaders) < self.places:
            return INFEASIBLE
        return leaders[-1].cost + (walked <= leaders[-1].walked[: len(walked)])

    def _walked(self, line: Line) -> Line:
        return (*self.fixed, *sorted(line[len(self.fixed) :])) if self._has_sets else line

    def _played(self, line: Line) -> Line:
        """In the best order. Secrets are numbered heaviest first, and other guesses come last."""
        if not self._has_sets:
            return line
        secret_of, free = self.engine.table.secret_of, line[len(self.fixed) :]
        return (*self.fixed, *sorted(free, key=lambda g: (secret_of[g] < 0, secret_of[g], g)))

    def _images(self, line: Line) -> list[Line]:
        """The line and its images under the symmetries, which the walk skips, for the places."""
        images, seen = [line], {frozenset(line)}
        for known in images:
            for generator in self._generators:
                image = tuple(generator[list(known)].tolist())
                if len(images) < self.places and frozenset(image) not in seen:
                    seen.add(frozenset(image))
                    images.append(self._played(image))
        return images
