"""Local searches, which swap one guess at a time. They find good sets, and prove nothing."""

import random
from collections import deque
from collections.abc import Callable, Iterator

import numpy as np

from ..tables.layout import Array
from .splits import Line, Splits

TABU_STEPS = 15  # A guess that was dropped stays out for so long.
PLACES = 8  # The most guesses that one step tries to drop.
MOST_PAIRS = 2048
WEIGHT_SLOTS = 1_000_003  # Pairs that share a slot share a weight, which does no harm.
RESTART_STEPS = 40


def by_pairs(splits: Splits, start: Line, fixed: int, rng: random.Random) -> Iterator[Line]:
    """Sets that leave few pairs together. A pair weighs more for each step that it is left."""
    weights = np.ones(WEIGHT_SLOTS, np.int32)

    def slots(pairs: Array) -> Array:
        return np.asarray((pairs[:, 0] * splits.secrets + pairs[:, 1]) % WEIGHT_SLOTS)

    def scores(line: Line) -> Array:
        pairs = splits.pairs(line, MOST_PAIRS)
        return splits.pair_scores(pairs, weights[slots(pairs)])

    for line in _swaps(start, fixed, splits.guesses, scores, rng):
        yield line
        weights[slots(splits.pairs(line, MOST_PAIRS))] += 1


def by_value(splits: Splits, fixed: Line, size: int, rng: random.Random) -> Iterator[Line]:
    """Sets of a high value, from one random start after another."""
    free = [guess for guess in range(splits.guesses) if guess not in fixed]
    while len(fixed) < size < splits.guesses:
        start = (*fixed, *rng.sample(free, size - len(fixed)))
        swaps = _swaps(start, len(fixed), splits.guesses, splits.values_with, rng)
        yield from (line for _, line in zip(range(RESTART_STEPS), swaps, strict=False))


def _swaps(
    line: Line, fixed: int, guesses: int, scores: Callable[[Line], Array], rng: random.Random
) -> Iterator[Line]:
    """Make the best swap again and again, even if it is for the worse."""
    tabu = deque[int](maxlen=min(TABU_STEPS, (guesses - len(line)) // 2))
    places = range(fixed, len(line))
    while places and len(line) < guesses:
        options = []
        for place in rng.sample(places, min(PLACES, len(places))):
            others = line[:place] + line[place + 1 :]
            own = scores(others)
            own[[*line, *tabu]] = np.iinfo(own.dtype).min
            guess = int(own.argmax())
            options.append((own[guess], line[place], (*others, guess)))
        _, dropped, line = max(options, key=lambda option: option[0])
        tabu.append(dropped)
        yield line
