"""The greedy scores of boards that draw different secrets from the same candidates.

If j boards give the reply of a part of n secrets, they hide one of `perm(n, j)` tuples. What is
left after all the replies is the product of those numbers over the parts.
"""

import math
from collections.abc import Callable

import numpy as np

from ..tables.layout import Array
from .measures import Measure


def penalties_of_draws(measure: Measure, sizes: Array, draws: int) -> Array:
    """For each row of part sizes: the mean log, most or mean of the tuples left, or the parts."""
    count = int(sizes[0].sum())
    if measure == Measure.ENTROPY:
        present, places = np.unique(sizes, return_inverse=True)
        logs = np.array([_mean_log(size, count, draws) for size in present.tolist()])
        return np.asarray(logs[places].reshape(sizes.shape).sum(axis=1))
    if measure == Measure.LARGEST_SIZE:  # Each board in turn takes the part with the most left.
        left, largest, rows = sizes.copy(), np.ones(len(sizes)), np.arange(len(sizes))
        for _ in range(draws):
            part = left.argmax(axis=1)
            largest *= left[rows, part]
            left[rows, part] -= 1
        return largest
    if measure == Measure.PARTS:
        return _over_replies(sizes, draws, np.sign)
    return _over_replies(sizes, draws, np.square) / float(math.perm(count, draws))


def _mean_log(size: int, count: int, draws: int) -> float:
    """What one part adds to the log of the tuples left. Its number of boards is hypergeometric."""
    return sum(
        math.comb(size, j)
        * math.comb(count - size, draws - j)
        / math.comb(count, draws)
        * math.log2(math.perm(size, j))
        for j in range(min(size, draws) + 1)
    )


def _over_replies(sizes: Array, draws: int, term: Callable[[Array], Array]) -> Array:
    """The sum of `term` of the tuples left over all replies. `term` has to keep products."""
    sums = np.zeros((draws + 1, len(sizes)))  # By the boards that the parts so far have taken.
    sums[0] = 1
    for size in sizes.T:
        before, tuples = sums.copy(), np.ones(len(sizes))
        for j in range(1, draws + 1):
            tuples *= (size - j + 1).clip(0)
            ways = np.array([[math.comb(boards, j)] for boards in range(j, draws + 1)], float)
            sums[j:] += ways * before[:-j] * term(tuples)
    return np.asarray(sums[draws])
