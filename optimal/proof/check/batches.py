"""The best scores of 512 large states at once, with a bit of a vector for each.

This only fills a thread's table of best scores ahead of time. A guess's score on a state is its
score at the start, less the parts that miss the state. Small parts miss most, so they go first,
and a guess is dropped once it has missed too much to beat the best score of any of the states.
"""

import threading
from typing import NamedTuple

import numpy as np

from lexact.support import vectors as v
from lexact.support.jit import inlined, kernel, subroutine
from lexact.support.references import by_reference
from lexact.support.vectors import WIDTH, Lanes

from .bounds import bound_children
from .counting import counting_bound
from .format import Array
from .scores import Scratch, new_scratch, top_score
from .states import Store, fetch, follow, keep, signed
from .tables import WIN, Tables
from .workers import Job

LANES = 8 * WIDTH
BREAK_EVEN = 5  # A batch takes as long as scanning states that hold each candidate this often.
SMALLEST, FEWEST_GUESSES = 16, 256  # Smaller states, or fewer guesses, are not worth a batch.
CHILD = np.dtype([(name, np.int64) for name in ("guess", "witness", "size", "bound")])


class Partitions(NamedTuple):
    """Each guess's parts at the start."""

    members: Array  # [guess]: the candidates by falling code, so with the smallest parts first.
    ends: Array  # [guess, code]: where that part ends there.


class Batch(NamedTuple):
    """Every array but the last is made of vectors. A *counter* has one for each binary digit."""

    holders: Array  # [candidate]: the states that hold it.
    legal: Array  # [guess]: the states where it is legal, unless all guesses always are.
    best: Array  # A counter of each state's best score so far.
    counter: Array  # That, plus the parts of one guess that miss the state.
    children: Array  # [lane]


class Scorer:
    """Each thread's scratch memory, and the batches that fill its table of best scores."""

    def __init__(self, tables: Tables, threads: int) -> None:
        self._tables, self._threads = tables, threads
        self._local, self._lock = threading.local(), threading.Lock()
        self._partitions: Partitions | None = None

    @property
    def scratch(self) -> Scratch:
        if not hasattr(self._local, "scratch"):
            self._local.scratch = new_scratch(self._tables, self._threads)
        scratch: Scratch = self._local.scratch
        return scratch

    def score_children(self, claims: Store, state: Array, bound: int, guesses: Array) -> Job:
        """Score the large children of these guesses, largest first, until each reaches `bound`."""
        tables, scratch = self._tables, self.scratch
        least = max(BREAK_EVEN * len(tables.weights) // LANES, SMALLEST)
        size = len(state) - 1 - tables.width
        is_small = len(guesses) < FEWEST_GUESSES or size < 4 * least
        if is_small or tables.identifies or tables.has_few_replies:
            return
        missing = np.full(len(tables.codes), bound)
        children = np.empty(len(guesses) * (size // least), CHILD)
        count = _list_children(tables, claims, scratch, state, guesses, least, missing, children)
        children = children[np.argsort(-children["size"][:count], kind="stable")]
        digits = (2 * int(tables.ceilings[0])).bit_length()
        sizes = len(tables.weights), len(tables.codes) * bool(tables.width), digits, digits
        holders, legal, best, counter = map(_vectors, sizes)
        batch = by_reference(Batch(holders, legal, best, counter, np.empty(LANES, CHILD)))
        while len(children):
            yield
            for array in holders, legal, best:
                array.fill(0)
            done = _score_next(tables, self._sorted(), scratch, batch, state, missing, children)
            children = children[done:]

    def _sorted(self) -> Partitions:
        with self._lock:
            if self._partitions is None:
                codes = self._tables.codes
                ends = np.zeros((len(codes), self._tables.branching + 2), np.uint16)
                self._partitions = by_reference(Partitions(np.empty_like(codes), ends))
                _sort_parts(self._tables, self._partitions)
            return self._partitions


def _vectors(count: int) -> Array:
    raw = np.empty((count + 1) * WIDTH, np.uint8)
    return raw[-raw.ctypes.data % WIDTH :][: count * WIDTH]


@kernel
def _sort_parts(tables: Tables, partitions: Partitions) -> None:
    for guess, codes in enumerate(tables.codes):
        ends, start = partitions.ends[guess], 0
        for code in codes:
            ends[code] += 1
        for code in range(len(ends) - 1, -1, -1):
            ends[code], start = start, start + ends[code]
        for member, code in enumerate(codes):
            partitions.members[guess, ends[code]] = member
            ends[code] += 1


@kernel
def _list_children(
    tables: Tables,
    claims: Store,
    scratch: Scratch,
    state: Array,
    guesses: Array,
    least: int,
    missing: Array,
    children: Array,
) -> int:
    top, count = top_score(tables, scratch, state), 0
    for guess in guesses:
        parts, total = bound_children(tables, claims, scratch, state, top, guess, missing[guess], 1)
        missing[guess] -= total
        for part in scratch.parts[:parts]:
            if part.size >= least and missing[guess] > 0:
                child, count = children[count], count + 1
                child.guess, child.witness = guess, scratch.grouped[part.start]
                child.size, child.bound = part.size, part.bound
    return count


@kernel
def _score_next(
    tables: Tables,
    partitions: Partitions,
    scratch: Scratch,
    batch: Batch,
    state: Array,
    missing: Array,
    children: Array,
) -> int:
    """Score one batch from the front of `children`, and return how many of them are done."""
    depth, head, room = signed(state[0]) + 1, 1 + tables.width, scratch.state
    done = lanes = load = 0
    while done < len(children) and lanes < LANES:
        child, done = children[done], done + 1
        if missing[child.guess] > 0:
            after = room[: follow(tables, state, child.guess, child.witness, room)]
            score = fetch(scratch.scores, after)
            if score:
                bound = counting_bound(tables, scratch, depth, after[head:], score)
                missing[child.guess] -= max(bound - child.bound, 0)
            else:
                _enter(tables, batch, after, lanes)
                batch.children[lanes] = child
                lanes, load = lanes + 1, load + child.size
    if load < BREAK_EVEN * len(tables.weights):
        return len(children)
    _find_best(tables, partitions, batch)
    for lane, child in enumerate(batch.children[:lanes]):
        after = room[: follow(tables, state, child.guess, child.witness, room)]
        score = 0
        for digit in range(len(batch.best) // WIDTH):
            score |= (batch.best[digit * WIDTH + lane // 8] >> lane % 8 & 1) << digit
        keep(scratch.scores, after, max(score, 1))
        bound = counting_bound(tables, scratch, depth, after[head:], score)
        missing[child.guess] = max(missing[child.guess] - max(bound - child.bound, 0), 0)
    return done


@inlined
def _enter(tables: Tables, batch: Batch, state: Array, lane: int) -> None:
    for member in state[1 + tables.width :]:
        batch.holders[member * WIDTH + lane // 8] |= 1 << lane % 8
    for word in range(tables.width):
        bits = np.int64(state[1 + word])
        while bits:
            batch.legal[(32 * word + v.lowest_bit(bits)) * WIDTH + lane // 8] |= 1 << lane % 8
            bits &= bits - 1


@inlined
def _add(counter: Array, first: int, ones: Lanes) -> None:
    """Add one at digit `first` in the given lanes."""
    for at in range(first * WIDTH, len(counter), WIDTH):
        digit = v.load(counter, at)
        v.store(counter, at, v.xor(digit, ones))
        ones = v.both(digit, ones)


@inlined
def _below(counter: Array, number: int, lanes: Lanes) -> Lanes:
    """Those of `lanes` whose counters are below a number."""
    below = v.splat(0)
    for digit in range(len(counter) // WIDTH):
        zeros = v.xor(v.load(counter, digit * WIDTH), v.splat(255))
        either = v.both(v.either(zeros, below), v.splat(-(number >> digit & 1)))
        below = v.either(v.both(zeros, below), either)
    return v.both(below, lanes)


@inlined
def _any(lanes: Lanes) -> bool:
    return bool(v.at_least(lanes, v.splat(1)))


@inlined
def _missed(holders: Array, members: Array, start: int, end: int) -> Lanes:
    """The states that hold none of a run of members."""
    hit = v.splat(0)
    while start < end:
        hit = v.either(hit, v.load(holders, members[np.uint64(start)] * WIDTH))
        start = v.opaque(start + 1)  # Most runs are too short to gain from unrolling.
    return v.xor(hit, v.splat(255))


@subroutine
def _find_best(tables: Tables, partitions: Partitions, batch: Batch) -> None:
    holders, counter, in_use = batch.holders, batch.counter, v.splat(0)
    for member in range(len(tables.weights)):
        in_use = v.either(in_use, v.load(holders, member * WIDTH))
    for guess, score in enumerate(tables.scores):
        lanes = v.load(batch.legal, guess * WIDTH) if tables.width else in_use
        lanes = _below(batch.best, score, lanes)
        if not _any(lanes):
            continue
        members, ends = partitions.members[guess], partitions.ends[guess]
        for at in range(0, len(counter), WIDTH):
            v.store(counter, at, v.load(batch.best, at))
        code = score
        if ends[WIN] > ends[WIN + 1]:
            _add(counter, 1, _missed(holders, members, ends[WIN + 1], ends[WIN]))
            code -= 2
        while code > WIN and _any(lanes):
            v.prefetch(partitions.members, (guess + 1) * len(members) + ends[code])
            _add(counter, 0, _missed(holders, members, ends[code + 1], ends[code]))
            code -= 1
            if code % 8 == 0:
                lanes = _below(counter, score, lanes)
        lanes = _below(counter, score, lanes)
        while _any(lanes):  # There the guess beats the best, by as much as the counter is short.
            _add(counter, 0, lanes)
            _add(batch.best, 0, lanes)
            lanes = _below(counter, score, lanes)
