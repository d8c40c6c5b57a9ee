"""The walks of one word under a limit on visits and a ban on crossing.

`frontiers[i]` holds the states that can read character i if visits are not limited. A run (a
sequence of states) is built backwards, so only those two rules can lead to a dead end.
"""

from collections import Counter
from collections.abc import Iterator

from ..board import Walk
from ..geometry import cross, diagonals
from ..rules import Rules
from .automaton import Automaton, Frontier, Frontiers

# Dead ends are forgotten when there are this many, which costs time and never an answer.
MAX_DEAD_ENDS = 100_000


def one_walk(automaton: Automaton, frontiers: Frontiers, rules: Rules) -> Walk | None:
    """A walk through the frontiers, or None if there is none."""
    walk = automaton.walk(_greedy_run(automaton, frontiers, rules.visits or len(frontiers)) or [])
    if walk and (rules.crossing or not cross(walk)):
        return walk
    return next(every_walk(automaton, frontiers, rules), None)


def every_walk(automaton: Automaton, frontiers: Frontiers, rules: Rules) -> Iterator[Walk]:
    """Each walk through the frontiers, once."""
    search = _Backtracking(automaton, rules.visits or len(frontiers), rules.crossing)
    return map(automaton.walk, search.runs(frontiers, automaton.lasts))


def _greedy_run(automaton: Automaton, frontiers: Frontiers, visits: int) -> list[int] | None:
    """One try without backtracking, which settles nearly every word of a real board."""
    run: list[int] = []
    allowed = automaton.lasts
    for frontier in reversed(frontiers):
        choices = [state for state in frontier & allowed if run.count(state) < visits]
        if not choices:
            return None
        run.append(min(choices))
        allowed = automaton.before[run[-1]]
    return run[::-1]


class _Backtracking:
    """The complete search. It is NP-hard (Hamiltonian path), so it prunes at every step."""

    def __init__(self, automaton: Automaton, visits: int, crossing: bool) -> None:
        self.automaton = automaton
        self.visits = visits
        self.crossing = crossing
        self.taken: list[int] = []
        self.dead_ends: set[tuple[object, ...]] = set()

    def runs(self, frontiers: Frontiers, allowed: Frontier) -> Iterator[list[int]]:
        """The runs through the frontiers that end in `allowed`, each followed by `taken`."""
        cells = [] if self.crossing else [self.automaton.nodes[state] for state in self.taken]
        if cells and cross(cells):
            return
        if not frontiers:
            yield self.taken[::-1]
            return
        # The rest depends on where the run stands and what it has used, not on the order.
        key = (*self.taken[-1:], *sorted(self.taken), frozenset(diagonals(cells)))
        if key in self.dead_ends:
            return
        used = Counter(self.taken)
        full = {state for state, count in used.items() if count == self.visits}
        frontiers = self._narrowed(frontiers, allowed, full)
        if not _enough_visits(frontiers, used, self.visits):
            return
        dead = True
        # States with few free neighbours go first (Warnsdorff's rule).
        for state in sorted(frontiers[-1], key=lambda s: (len(self.automaton.before[s] - full), s)):
            self.taken.append(state)
            for run in self.runs(frontiers[:-1], self.automaton.before[state]):
                dead = False
                yield run
            self.taken.pop()
        if dead:
            if len(self.dead_ends) == MAX_DEAD_ENDS:
                self.dead_ends.clear()
            self.dead_ends.add(key)

    def _narrowed(self, frontiers: Frontiers, allowed: Frontier, full: Frontier) -> Frontiers:
        """Without the states that are used up, or that lead to `allowed` only through such."""
        narrowed = []
        for frontier in reversed(frontiers):
            narrowed.append((frontier & allowed) - full)
            allowed = set().union(*(self.automaton.before[state] for state in narrowed[-1]))
        return narrowed[::-1]


def _enough_visits(frontiers: Frontiers, used: Counter[int], visits: int) -> bool:
    """Whether each frontier can be matched to a free visit of one of its states, as a run needs.

    The matching fails if the board, a component or one side of a bipartite board is too small.
    """
    matched: dict[int, list[int]] = {}

    def augment(frontier: int, tried: Frontier) -> bool:
        for state in frontiers[frontier]:
            if len(matched.setdefault(state, [])) + used[state] < visits:
                matched[state].append(frontier)
                return True
        untried = frontiers[frontier] - tried
        tried |= untried
        for state in untried:
            for place, rival in enumerate(matched[state]):
                if augment(rival, tried):
                    matched[state][place] = frontier
                    return True
        return False

    return all(augment(frontier, set()) for frontier in range(len(frontiers)))
