"""What a thread builds for a large position that it is given: a local table, and a prefilter."""

import threading

import numpy as np

from ..rules.objective import INFEASIBLE, Goal
from ..tables.byte_tables import local_table
from ..tables.layout import FREE
from .kernel.layout import RUNNING, Search
from .kernel.node import cost_of_position
from .kernel.prefilter import prefilter
from .kernel.regions import Regions

SMALLEST_LOCAL = 128  # Smaller positions do not repay the building.
GUESSES_AT_ONCE = 2048
BYTES_PER_REPLY = 5  # One in the local table, and up to four in the partitions.


class Focus(threading.local):
    """It serves positions of up to `largest` secrets."""

    def __init__(self, largest: int) -> None:
        self.largest = largest
        self._position: tuple[Goal, int, bytes] | None = None
        self._regions: Regions | None = None

    def with_local_table(self, search: Search, depth: int) -> Search:
        work, size = search.work, int(search.work.frames[depth]["size"])
        members = work.secrets[depth, :size]
        if not SMALLEST_LOCAL <= size <= self.largest or work.local.row_starts[members].min() >= 0:
            return search
        self._regions = None
        return search._replace(work=work._replace(local=local_table(search.table, members)))

    def prefilter_guesses(self, search: Search, goal: Goal, depth: int, cutoff: int) -> None:
        """Bound all the guesses of a position by batch scans, if the search would try most."""
        work, frame = search.work, search.work.frames[depth]
        members = work.secrets[depth, : frame["size"]]
        is_large = SMALLEST_LOCAL <= len(members) <= self.largest and depth + 1 < len(work.frames)
        # Weights, rules and symmetries each let the search pass over most guesses.
        is_plain = search.table.uniform and search.legality.kind == FREE and goal.rates[-1]
        if not (is_large and is_plain) or frame["symmetry_count"] or cutoff >= INFEASIBLE - 1:
            return
        if cost_of_position(search, depth, 0) >= cutoff or frame["exact"]:
            return
        position = goal, depth, members.tobytes()
        if self._regions is None or self._position != position:
            self._position, self._regions = position, Regions(search.table, [members.copy()])
            work.floors[:] = 0
        doubtful = np.flatnonzero(work.floors < cutoff).tolist()
        for start in range(0, len(doubtful), GUESSES_AT_ONCE):
            if search.signal[0] != RUNNING:
                break
            guesses = doubtful[start : start + GUESSES_AT_ONCE]
            cutoffs = [cutoff] * len(guesses)
            work.floors[guesses] = prefilter(search, depth, self._regions, guesses, cutoffs)
        frame["has_floors"] = True
