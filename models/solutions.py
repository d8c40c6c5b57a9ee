"""Listing and counting solutions."""

from collections.abc import Generator, Iterator
from contextlib import closing
from itertools import chain
from typing import Self

import numpy as np

from lexact.support.errors import InputError
from lexact.support.status import Status

from .lexicon import Array
from .results import Solution, Tally
from .search import ModelSearch


class Solutions:
    """A lazy iterator over solutions. `tally` tells what has been found, and whether that is all.

    Leaving a `with` block, or `close`, ends the search.
    """

    def __init__(self, search: ModelSearch, limit: int | None) -> None:
        self._search = search
        self._counter = _Counter(search, limit)
        self._batches = self._counter.batches()
        self._waiting: Iterator[list[int]] = iter(())

    @property
    def tally(self) -> Tally:
        return self._counter.tally()

    def __iter__(self) -> Self:
        return self

    def __next__(self) -> Solution:
        while (row := next(self._waiting, None)) is None:
            self._waiting = iter(next(self._batches).tolist())
        return Solution(self._search.decoder, row)

    def pages(self) -> Iterator[list[list[str]]]:
        """The remaining solutions' words, many solutions at a time, which is quicker to print.

        Merged anagrams are joined, as in `cylix|xylic`.
        """
        words, slots, anagrams = self._search.decoder
        texts, rest = np.array(words, object), np.array(list(self._waiting))
        for rows in chain([rest] if len(rest) else [], self._batches):
            if anagrams:
                for word in np.unique(rows).tolist():
                    texts[word] = "|".join(anagrams.of(word))
            page = texts[rows[:, :slots]].tolist()
            empty = (rows[:, :slots] == len(words) - 1).any()
            yield [list(filter(None, row)) for row in page] if empty else page

    def count(self) -> Tally:
        """Count the remaining solutions without listing them, and return the tally of all."""
        for _ in self._batches:
            pass
        return self.tally

    def close(self) -> None:
        self._batches.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


class _Counter:
    """Kept apart from `Solutions`, so that dropping that iterator ends its search at once."""

    def __init__(self, search: ModelSearch, limit: int | None) -> None:
        if limit is not None and not (isinstance(limit, int) and limit >= 1):
            raise InputError(f"{limit} is not a limit. Give a whole number from 1 up.")
        self._search, self._limit = search, limit
        self._count = self._expanded = 0

    def batches(self) -> Generator[Array, None, None]:
        search = self._search
        with closing(search.steps()) as steps:
            for step in steps:
                rows = step.rows[: self._limit and self._limit - self._count]
                if len(rows):
                    self._expanded += (
                        search.anagrams.expanded(rows) if search.anagrams else len(rows)
                    )
                    self._count += len(rows)
                    yield rows
                if self._count == self._limit:
                    return
                search.report(step, f"{self._count:,} found")

    def tally(self) -> Tally:
        search, status = self._search, Status.STOPPED
        if search.complete or self._count == self._limit:
            status = Status.FEASIBLE if self._count else Status.INFEASIBLE
        counts = self._count, self._expanded
        return Tally(status, *counts, search.complete, search.engine, search.reason)
