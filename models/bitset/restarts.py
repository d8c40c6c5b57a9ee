"""Restarts, so that no early bad choice holds a search for long, and branch and bound on top.

Each run may fail more often than the last, so some run ends by itself, and that is a proof.
"""

import random
from collections.abc import Iterator
from itertools import count

import numpy as np

from ..lexicon import Array
from ..problem.problem import Problem
from ..rules.letters import SameLetter
from ..rules.similar import DissimilarWords
from ..rules.words import DistinctWords
from ..steps import Goal, Step, Steps
from .bits import MAX_ROWS
from .branching import DEPTH, FAILURES, WORK, Limits, Stack, fix_words, presolve, search
from .network import build_network

RULES = (SameLetter, DistinctWords, DissimilarWords)
EFFORT = 1 << 20  # The work between two steps: some hundredths of a second.
FIRST_CUTOFF, GROWTH = 100, 1.2  # The failures at which a run is given up.
LOCAL_CUTOFF = 200  # The same for a run that fills only a part of the best solution again.
NOISE = 2.0  # Chance may favour a word that leaves e**NOISE times fewer ways to go on.
GREED = 8.0  # The same for the heaviest word against the lightest.
ANY_SCORE, NO_CUTOFF = -(2**60), 2**62


def search_with_restarts(problem: Problem, goal: Goal, seed: int) -> Steps:
    """Every solution of a problem that has only `RULES`, or for `BEST` ever heavier ones."""
    runs = _Runs(problem, seed)
    if runs.bound is not None:
        yield from _ever_heavier(runs, runs.bound) if goal is Goal.BEST else _every(runs, goal)


def _cutoffs() -> Iterator[int]:
    return (int(FIRST_CUTOFF * GROWTH**run) for run in count())


def _every(runs: "_Runs", goal: Goal) -> Steps:
    """The run that finds a solution goes on to its end, so it lists each solution once."""
    for cutoff in _cutoffs():
        runs.restart(cutoff)
        wanted = 1
        while runs.is_running:
            rows = runs.advance(ANY_SCORE, wanted)
            if len(rows):
                runs.cutoff, runs.noise = NO_CUTOFF, 0.0
                wanted = MAX_ROWS if goal is Goal.ALL else 1
            if len(rows) or runs.step_is_due():
                yield Step(rows)
        if runs.is_exhausted:
            return


def _ever_heavier(runs: "_Runs", bound: int) -> Steps:
    """Runs take turns to aim just under the bound, which prunes most, and just over the best.

    Between them, parts of the best solution are filled again, which improves it far sooner.
    """
    stride = 0
    for cutoff in _cutoffs():
        for ambitious in (True, False):
            runs.restart(cutoff)
            least = bound - stride if ambitious else ANY_SCORE
            yield from _improve(runs, least, bound)
            if runs.is_exhausted:  # The target only rose, so the whole tree has nothing as good.
                bound, stride = max(least - 1, runs.score), 2 * stride + runs.unit
            elif ambitious:
                stride //= 2
            if runs.score >= bound:
                return
        for _ in range(cutoff // LOCAL_CUTOFF if runs.score > ANY_SCORE else 0):
            runs.restart_near_best()
            yield from _improve(runs, ANY_SCORE, bound)
            runs.resize_neighbourhood()


def _improve(runs: "_Runs", least: int, bound: int) -> Steps:
    """One run, for solutions that score `least` or more and beat the best so far."""
    while runs.is_running and runs.score < bound:
        rows = runs.advance(max(least, runs.score + 1), 1)
        if len(rows) or runs.step_is_due():
            yield Step(rows, score=runs.score, bound=bound)


class _Runs:
    """The runs of one search, which share what they have learnt about conflicts."""

    def __init__(self, problem: Problem, seed: int) -> None:
        self._network, self._state, self._numbers = network, state, _ = build_network(problem)
        slots = len(problem.slots)
        self._stack = Stack(
            counters=np.zeros(3, np.int64),
            slot=np.zeros(slots, np.int64),
            word=np.zeros(slots, np.int64),
            summary=np.zeros((slots, *state.summary.shape), np.int64),
            letters=np.zeros((slots, len(state.letters)), np.uint64),
            trail_size=np.zeros(slots, np.int64),
            random=np.array([random.Random(str(seed)).getrandbits(64) | 1], np.uint64),
            appeal=np.zeros((network.spelling.shape[1], len(problem.lexicon.alphabet))),
        )
        possible, bound = presolve(network, state, ANY_SCORE)
        self.bound = bound if possible else None
        self._root = [(part, part.copy()) for part in (state.bits, state.summary, state.letters)]
        self._best = np.zeros(slots, np.int64)
        self._neighbourhood_size = 2
        self._random = random.Random(str(seed))
        self._greed = GREED / max(int(np.ptp(network.weights)), 1)
        self.unit = max(int(np.gcd.reduce(network.weights)), 1)  # Every score is a multiple.
        self.cutoff, self.noise, self.score = 0, NOISE, ANY_SCORE

    @property
    def is_exhausted(self) -> bool:
        return bool(self._stack.counters[DEPTH] < 0)

    @property
    def is_running(self) -> bool:
        return not self.is_exhausted and self._stack.counters[FAILURES] < self.cutoff

    def restart(self, cutoff: int) -> None:
        for part, saved in self._root:
            part[...] = saved
        self._state.trail_size[0], self._state.queued[:], self._state.lost[:] = 0, False, 0
        self._stack.counters[[DEPTH, FAILURES]], self.cutoff = 0, cutoff

    def restart_near_best(self) -> None:
        """Large neighbourhood search: only some slots that cross are open, around a random one."""
        self.restart(LOCAL_CUTOFF)
        network, fixed = self._network, np.ones(len(self._best), bool)
        crossing = network.slot[network.sibling]
        for _ in range(self._neighbourhood_size):
            near = crossing[fixed[crossing] & ~fixed[network.slot]]
            fixed[self._random.choice(near.tolist() or np.flatnonzero(fixed).tolist())] = False
        fix_words(self._state, np.where(fixed, self._best, -1))

    def resize_neighbourhood(self) -> None:
        """Towards the size at which half of the local runs end by themselves."""
        size = self._neighbourhood_size + (1 if self.is_exhausted else -1)
        self._neighbourhood_size = min(max(size, 1), len(self._best))

    def advance(self, target: int, wanted: int) -> Array:
        """The next solutions that score `target` or more."""
        network, found = self._network, np.empty((wanted, len(self._best)), np.int64)
        limits = Limits(self.cutoff, EFFORT, target + -target % self.unit, self._greed, self.noise)
        found = found[: search(network, self._state, self._stack, limits, found)]
        if len(found):
            self._best = found[-1]
            self.score = int(network.weights[self._best + network.first_word] @ network.scored)
        return self._numbers[found + network.first_word]

    def step_is_due(self) -> bool:
        due = bool(self._stack.counters[WORK] >= EFFORT)
        if due:
            self._stack.counters[WORK] = 0
        return due
