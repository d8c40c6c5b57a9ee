"""Finding the claims of one proof.

The prover runs the checker's own steps. Where those do not refute a guess, it asks the search
what the guess's parts cost, and *demands* of them what is missing. Each demand becomes a claim.
So a bound that only the search knows can make a proof longer, but never wrong or impossible.
"""

import threading
from collections import defaultdict
from dataclasses import dataclass, field

import numpy as np

from lexact.support.jit import kernel
from lexact.support.references import by_reference

from ...rules.objective import Goal
from ...tables.groups import first_of_orbits
from ..check.batches import Scorer
from ..check.bounds import bound_children
from ..check.claims import OPENERS_PER_JOB, STEP
from ..check.format import CLAIM, GUESSES, IMAGE, INFINITE, NOGOODS, OPENING, SYMMETRY, USE, Array
from ..check.listing import list_doubtful
from ..check.nogoods import strike_blind
from ..check.scores import Scratch, top_score
from ..check.start import Start
from ..check.states import Store, first_state, follow, is_full, is_legal, keep, new_store
from ..check.tables import Tables
from ..check.workers import Job, Workers
from .budget import sharers
from .nogoods import Learner
from .oracle import Oracle

DEMANDS_PER_JOB = 32
FEWEST_FOR_NOGOODS = 11  # Smaller states are quicker to refute guess by guess.


@dataclass(slots=True)
class _Demand:
    """That the state which `path` reaches against `witness` costs at least `bound`."""

    parent: int
    path: tuple[int, ...]
    witness: int
    bound: int
    fixing: Array | None  # Which of the opener's symmetries fix the state, or None for the start.
    number: int = 0
    rule: int = GUESSES
    uses: list[int] = field(default_factory=list)


class Prover:
    """Works down from the start by size, so that a state's demands are all in when it is met."""

    def __init__(
        self,
        oracle: Oracle,
        goal: Goal,
        start: Start,
        tables: Tables,
        workers: Workers,
        images: dict[bytes, int],
        score_bytes: int | None = None,
    ) -> None:
        self.oracle, self.goal, self.start, self.tables = oracle, goal, start, tables
        self.workers, self.images, self.root = workers, images, first_state(tables)
        self.scorer = Scorer(tables, sharers(workers.threads, score_bytes))
        self.learner = Learner(tables)
        self._lock, self._demanded = threading.Lock(), self._new_store(1 << 10)
        self._used: dict[tuple[int, ...], Array] = {}  # For each opener's symmetries.
        self._waiting: dict[tuple[int, int], dict[bytes, _Demand]] = defaultdict(dict)

    def prove(self, bound: int) -> tuple[list[list[int]], Array, Array]:
        """The nogoods, claims and uses that show that the start costs at least `bound`."""
        first, threads = _Demand(-1, (), 0, bound, None), self.workers.threads
        guesses, claims = self._to_try(first, self.root), [first]
        shares = -(-len(guesses) // (OPENERS_PER_JOB * threads)) * threads
        jobs = (self._refute(first, self.root, guesses[i::shares].copy()) for i in range(shares))
        self.workers.run("Certifying openers", jobs)
        while self._waiting:
            level = list(self._waiting.pop(min(self._waiting)).items())
            for _, demand in level:
                demand.number = len(claims)
                claims.append(demand)
            step = min(-(-len(level) // threads), DEMANDS_PER_JOB)
            jobs = (self._expand(level[i : i + step]) for i in range(0, len(level), step))
            left = sum(map(len, self._waiting.values()))
            self.workers.run("Certifying positions", jobs, steps=(len(claims), len(claims) + left))
        numbers = self.start.numbers
        rows = [(c.rule, c.parent, c.path[-1], numbers[c.witness], c.bound) for c in claims[1:]]
        return (
            self.learner.rows(numbers),
            np.array([(first.rule, -1, -1, -1, bound), *rows], CLAIM),
            np.array([(claim.number, use) for claim in claims for use in claim.uses], USE),
        )

    def _expand(self, demands: list[tuple[bytes, _Demand]]) -> Job:
        for key, demand in demands:
            state = np.frombuffer(key, np.uint32).copy()
            yield from self._refute(demand, state, self._to_try(demand, state))

    def _to_try(self, demand: _Demand, state: Array) -> Array:
        """Choose the claim's rule, and list the guesses that it leaves."""
        tables, depth = self.tables, int(state[0])
        if depth < tables.forced:
            demand.rule = OPENING
            return np.array([self.start.opening[depth]], np.int64)
        wanted, room = tables.everyone.copy(), np.empty(max(tables.codes.shape), np.int64)
        size = len(state) - 1 - tables.width
        turns = tables.cap - depth - 1
        if size >= FEWEST_FOR_NOGOODS and (turns == 2 or (turns, demand.bound) == (3, INFINITE)):
            demand.rule = NOGOODS
            if not strike_blind(tables, self.learner.nogoods, state, room, wanted):
                return room[:0]
        count = list_doubtful(tables, self.scorer.scratch, state, demand.bound, wanted, room)
        if count < 2 or (demand.fixing is not None and not len(demand.fixing)):
            return room[:count]
        if demand.fixing is None:
            return self._up_to_symmetry(demand, self.oracle.generators, room[:count])
        symmetries = self.oracle.fixing(demand.path[0])
        return self._up_to_symmetry(demand, symmetries, room[:count], demand.fixing)

    def _up_to_symmetry(
        self, demand: _Demand, symmetries: Array, guesses: Array, rows: Array | None = None
    ) -> Array:
        """Use a few symmetries that join all that these do, and keep each orbit's lowest guess."""
        rows = np.arange(len(symmetries)) if rows is None else rows
        # Symmetries take most of a file, so those that it already has go first.
        is_used = self._used.setdefault(demand.path[:1], np.zeros(len(symmetries), bool))
        rows = rows[np.argsort(~is_used[rows], kind="stable")]
        chosen: list[Array] = []
        first = np.arange(symmetries.shape[1])
        while len(rows := rows[_first_joining(symmetries, rows, guesses, first) :]):
            chosen.append(symmetries[rows[0]])
            first, is_used[rows[0]] = first_of_orbits(chosen, len(first)), True
            demand.uses.append(self._number_of(chosen[-1]))
            demand.rule = max(demand.rule, SYMMETRY)
        return guesses.compress(first[guesses] == guesses)

    def _number_of(self, symmetry: Array) -> int:
        image = symmetry[: len(self.start.legal)]
        if not len(self.tables.guess_of):
            numbers = np.array(self.start.numbers)
            image = np.append(image, numbers[self.oracle.images(symmetry, np.argsort(numbers))])
        with self._lock:
            return self.images.setdefault(image.astype(IMAGE).tobytes(), len(self.images))

    def _refute(self, demand: _Demand, state: Array, guesses: Array) -> Job:
        tables, scratch, bound = self.tables, self.scorer.scratch, demand.bound
        is_last = demand.rule == NOGOODS and state[0] + 1 == self.learner.depth
        if not is_last:
            yield from self.scorer.score_children(self._demanded, state, bound, guesses)
        step = max(STEP // (len(state) - 1 - tables.width), 1)
        while len(guesses):
            learning, blind = is_last and not self.learner.is_full, None
            place, count, total = _next_to_see(
                tables, self._demanded, scratch, state, bound, guesses[:step], learning
            )
            guess, guesses = int(guesses[place]), guesses[place + 1 :]
            if total < bound:
                parts = _listed(scratch.parts[:count])
                blind = self._make_up(demand, state, guess, parts, bound - total)
            elif count:
                start, size, _ = max(_listed(scratch.parts[:count]), key=lambda p: (p[2], -p[1]))
                blind = self.learner.learn(scratch, scratch.grouped[start : start + size].copy())
            if blind is not None:
                guesses = guesses[blind[guesses // 64] >> guesses % 64 & 1 == 0]
            yield

    def _make_up(
        self,
        demand: _Demand,
        state: Array,
        guess: int,
        parts: list[tuple[int, int, int]],
        missing: int,
    ) -> Array | None:
        """Demand of a guess's children the `missing` cost, which the checker does not see.

        If a new nogood refutes the guess instead, return the guesses that are blind to it.
        """
        found = self.oracle.part_bounds(self.goal, demand.path, demand.witness, guess, demand.bound)
        codes, grouped = self.tables.codes[guess], self.scorer.scratch.grouped
        by_code = {codes.item(member): bound for member, bound in found.items()}
        children = []
        for start, _, shown in parts:
            witness = grouped.item(start)
            bound = by_code.get(codes.item(witness), 0)
            if bound > shown:
                children.append((witness, shown, bound))
        # One child that cannot be finished is enough, and the smallest has the shortest proof.
        for witness, _, bound in reversed(children):
            if bound >= INFINITE:
                blind = self._learn_core(demand, state, guess, witness)
                if blind is None:
                    self._demand(demand, state, guess, witness, INFINITE)
                return blind
        slack = sum(bound - shown for _, shown, bound in children) - missing
        assert slack >= 0, "a guess costs less than the search's bound for its position"
        for witness, shown, bound in children:  # The largest first, as it is the hardest to prove.
            spared = min(bound - shown, slack)
            slack -= spared
            if bound - spared > shown:
                self._demand(demand, state, guess, witness, bound - spared)
        return None

    def _learn_core(self, demand: _Demand, state: Array, guess: int, witness: int) -> Array | None:
        if demand.rule != NOGOODS or state[0] + 2 != self.learner.depth or self.learner.is_full:
            return None
        core = self.oracle.core(self.goal, (*demand.path, guess), witness)
        return self.learner.learn_core(self.scorer.scratch, core) if len(core) else None

    def _demand(self, parent: _Demand, state: Array, guess: int, witness: int, bound: int) -> None:
        child = np.empty_like(state)
        child = child[: follow(self.tables, state, guess, witness, child)]
        path, key = (*parent.path, guess), child.tobytes()
        level = min(len(path), self.tables.forced), -len(child)
        with self._lock:
            known = self._waiting[level].get(key)
            if known is None:
                fixing = self._still_fixing(parent.fixing, path, witness)
                known = self._waiting[level][key] = _Demand(parent.number, path, witness, 0, fixing)
            known.bound = max(known.bound, bound)
            # Other threads are reading the store. Forgetting a demand only repeats some work.
            if not _keep_if_room(self._demanded, child, bound):
                self._demanded = self._new_store(2 * len(self._demanded.slots))

    def _still_fixing(self, rows: Array | None, path: tuple[int, ...], witness: int) -> Array:
        symmetries, guess = self.oracle.fixing(path[0]), path[-1]
        rows = np.arange(len(symmetries)) if rows is None else rows
        if len(rows):
            rows = rows[symmetries[rows, guess] == guess]
            twins, codes = self.oracle.images(symmetries, witness)[rows], self.tables.codes[guess]
            rows = rows[codes[twins] == codes[witness]]
        return rows

    def _new_store(self, states: int) -> Store:
        words = states * min(len(self.root), self.tables.width + 64)
        return by_reference(new_store(states - 1, words, len(self.root)))


def _listed(parts: Array) -> list[tuple[int, int, int]]:
    """Each part's start, size and bound."""
    return [part[:3] for part in parts.tolist()]


@kernel
def _first_joining(symmetries: Array, rows: Array, guesses: Array, first: Array) -> int:
    """The place of the first row that maps some guess out of its orbit, or else their number."""
    for place, row in enumerate(rows):
        for guess in guesses:
            if first[symmetries[row, guess]] != first[guess]:
                return place
    return len(rows)


@kernel
def _keep_if_room(store: Store, state: Array, bound: int) -> bool:
    if is_full(store, state):
        return False
    keep(store, state, bound)
    return True


@kernel
def _next_to_see(
    tables: Tables,
    demanded: Store,
    scratch: Scratch,
    state: Array,
    bound: int,
    guesses: Array,
    learning: bool,
) -> tuple[int, int, int]:
    """The place of the first guess that is not refuted, or that loses while `learning`.

    Its number of children and their total come with it. If there is none, it is the last with 0.
    """
    top = top_score(tables, scratch, state)
    for place, guess in enumerate(guesses):
        if top > 1 and state[0] < tables.cap and is_legal(tables, state, guess):
            count, total = bound_children(tables, demanded, scratch, state, top, guess, bound, 2)
            if total < bound or (learning and total == INFINITE):
                return place, count, total
    return len(guesses) - 1, 0, INFINITE
