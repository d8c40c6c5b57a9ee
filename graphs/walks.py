"""The walks of one word under a limit on visits.

`stages[i]` holds the spots at which character i can be reached when visits are free. Routes are
built from the last character backwards, so only the limit on visits can lead to a dead end.
"""

from collections import Counter
from collections.abc import Iterator

from lexact.graphs.board import Walk
from lexact.graphs.spots import Spots, Stage

# Dead ends are forgotten when there are this many, which costs time and never an answer.
REMEMBERED = 100_000


def one_walk(spots: Spots, stages: list[Stage], visits: int | None) -> Walk | None:
    """A walk through the stages, or None if there is none."""
    route = _greedy_route(spots, stages, visits or len(stages))
    return spots.walk(route) if route else next(every_walk(spots, stages, visits), None)


def every_walk(spots: Spots, stages: list[Stage], visits: int | None) -> Iterator[Walk]:
    """Each walk through the stages, once."""
    search = _Backtracking(spots, visits or len(stages))
    return map(spots.walk, search.routes(stages, spots.lasts))


def _greedy_route(spots: Spots, stages: list[Stage], visits: int) -> list[int] | None:
    """One try without backtracking, which settles nearly every word of a real board."""
    route: list[int] = []
    allowed = spots.lasts
    for stage in reversed(stages):
        choices = [spot for spot in stage & allowed if route.count(spot) < visits]
        if not choices:
            return None
        route.append(min(choices))
        allowed = spots.before[route[-1]]
    return route[::-1]


class _Backtracking:
    """The complete search. The problem holds Hamiltonian paths, so it prunes at every step."""

    def __init__(self, spots: Spots, visits: int) -> None:
        self.spots = spots
        self.visits = visits
        self.taken: list[int] = []
        self.dead_ends: set[tuple[int, ...]] = set()

    def routes(self, stages: list[Stage], allowed: Stage) -> Iterator[list[int]]:
        """The routes that pass through the stages, leave them at `allowed`, and go on as taken."""
        if not stages:
            yield self.taken[::-1]
            return
        # The rest depends on where the route stands and what it has used, not on the order.
        state = (*self.taken[-1:], *sorted(self.taken))
        if state in self.dead_ends:
            return
        used = Counter(self.taken)
        full = {spot for spot, count in used.items() if count == self.visits}
        stages = self._narrowed(stages, allowed, full)
        if not _enough_visits(stages, used, self.visits):
            return
        dead = True
        # Spots with few ways on go first, before they are cut off (Warnsdorff's rule).
        for spot in sorted(stages[-1], key=lambda s: (len(self.spots.before[s] - full), s)):
            self.taken.append(spot)
            for route in self.routes(stages[:-1], self.spots.before[spot]):
                dead = False
                yield route
            self.taken.pop()
        if dead:
            if len(self.dead_ends) == REMEMBERED:
                self.dead_ends.clear()
            self.dead_ends.add(state)

    def _narrowed(self, stages: list[Stage], allowed: Stage, full: Stage) -> list[Stage]:
        """Without the spots that are used up, or that lead to `allowed` only through such."""
        narrowed = []
        for stage in reversed(stages):
            narrowed.append((stage & allowed) - full)
            allowed = set().union(*(self.spots.before[spot] for spot in narrowed[-1]))
        return narrowed[::-1]


def _enough_visits(stages: list[Stage], used: Counter[int], visits: int) -> bool:
    """Whether each stage can have a visit of its own to one of its spots, as any route gives it.

    This matching sees that a board, a part of it or one colour of a chessboard is too small.
    """
    guests: dict[int, list[int]] = {}

    def lodge(stage: int, tried: Stage) -> bool:
        for spot in stages[stage]:
            if len(guests.setdefault(spot, [])) + used[spot] < visits:
                guests[spot].append(stage)
                return True
        untried = stages[stage] - tried
        tried |= untried
        for spot in untried:
            for place, guest in enumerate(guests[spot]):
                if lodge(guest, tried):
                    guests[spot][place] = stage
                    return True
        return False

    return all(lodge(stage, set()) for stage in range(len(stages)))
