"""Regions: the sets of secrets that a batch scan goes through.

A batch scan takes time for every secret of its region, and none for those of its sets. The large
parts of a game's openers gather in a few kinds, such as Wordle's words with one letter, or Nerdle's
equations of one shape. So a part is scanned in a region that holds it, or in a wide table most of
it, and each secret outside counts as a part of its own.
"""

import threading
from collections import Counter
from collections.abc import Sequence
from itertools import accumulate

import numpy as np

from lexact.support.lanes import WIDTH

from ...tables.layout import Array, Problem, Table
from .partitions import GROUP, Partitions, partitions_bytes, partitions_of

# With fewer secrets, building regions takes longer than they save.
SMALLEST_DIVIDED, FEWEST_WORDS = 8192, 2048
SHARE, LETTER_SHARE = 4, 2  # A region holds at most one secret in so many.
MOST_REGIONS, MOST_LETTERS = 12, 9
SLACK = 15  # See `partitions_of`.
SAMPLED_OPENERS, ROUNDS = 256, 8


class Regions:
    """The first holds every set that is to be scanned. Threads may share them."""

    def __init__(self, table: Table, members: Sequence[Array]) -> None:
        self.table, self.members = table, members
        # [secret, region]: one if the secret is outside. The first region is the last resort, so
        # it has all ones, like the lanes that are no region. With no others, this is empty.
        self.outside = np.ones((len(table.guess_of) if len(members) > 1 else 0, WIDTH), np.uint8)
        for region, secrets in enumerate(members[1:], 1):
            self.outside[secrets, region] = 0
        self._built: list[Partitions | None] = [None] * len(members)
        self._locks = [threading.Lock() for _ in members]

    def partitions(self, region: int, signal: Array) -> Partitions | None:
        """They are built on first use, unless the search is stopped meanwhile."""
        with self._locks[region]:
            if self._built[region] is None:
                members = self.members[region]
                # The first region's parts are also the sets to scan. With outsiders, as in a wide
                # table, a guess stays in reach for longer.
                slack = SLACK if region and not self.table.wide else len(members) + GROUP + 1
                self._built[region] = partitions_of(self.table, members, signal, slack)
            return self._built[region]


def regions_within(problem: Problem, memory: int) -> tuple[int, int]:
    """How many regions a game should get besides the first, and the bytes that they take."""
    table, secrets = problem.table, len(problem.table.guess_of)
    if table.wide:
        sizes = [secrets // SHARE] * MOST_REGIONS if secrets >= SMALLEST_DIVIDED else []
    else:
        sizes = [*map(len, _by_letter(problem.words))] if secrets >= FEWEST_WORDS else []
    totals = accumulate(partitions_bytes(table, size) for size in sizes)
    fitting = [total for total in totals if total <= memory]
    return len(fitting), max(fitting, default=0)


def find_regions(problem: Problem, count: int) -> list[Array]:
    """Up to `count` regions, the smallest first."""
    if problem.table.wide:
        return _clustered(problem.table, count)
    return _by_letter(problem.words)[:count][::-1]


def _by_letter(words: Sequence[str]) -> list[Array]:
    """The words with each of the commonest letters."""
    tally = Counter(letter for word in words for letter in dict.fromkeys(word))
    letters = [letter for letter, size in tally.most_common() if size <= len(words) // LETTER_SHARE]
    return [np.flatnonzero([letter in word for word in words]) for letter in letters[:MOST_LETTERS]]


def _clustered(table: Table, count: int) -> list[Array]:
    """Cluster the largest parts of some openers, and take the commonest secrets of each cluster."""
    secrets, parts = len(table.guess_of), []
    for codes in table.codes[:: max(len(table.codes) // SAMPLED_OPENERS, 1)]:
        ends = np.cumsum(np.bincount(codes))  # The commonest replies have the first codes.
        ends = ends[: np.searchsorted(ends, secrets // SHARE) + 1]
        parts += np.split(np.argsort(codes, kind="stable"), ends)[:-1]
    members, sizes = np.concatenate(parts), np.array([*map(len, parts)])
    clusters = np.random.default_rng(0).integers(count, size=len(parts))
    for _ in range(ROUNDS):
        pairs = members * count + np.repeat(clusters, sizes)
        seen = np.bincount(pairs, minlength=secrets * count).reshape(secrets, count) + 0.1
        fits = np.log(seen / seen.sum(axis=0)).astype(np.float32)
        clusters = np.add.reduceat(fits[members], np.cumsum(sizes) - sizes).argmax(axis=1)
    commonest = np.argsort(-seen.T, kind="stable")[np.unique(clusters), : secrets // SHARE]
    return [*np.sort(commonest)]
