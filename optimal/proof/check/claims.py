"""Checking one proof. A claim leans only on smaller states, so any order and any thread will do."""

from collections.abc import Iterator

import numpy as np

from lexact.support.machine import usable_memory
from lexact.support.references import by_reference

from .batches import Scorer
from .bounds import first_unrefuted
from .format import (
    GUESSES,
    INFINITE,
    NOGOODS,
    OPENING,
    RULES,
    Array,
    Invalid,
    Proof,
    quoted,
    require,
)
from .listing import list_doubtful
from .nogoods import confirm, find_blind, listed_nogoods, strike_blind
from .start import Start
from .states import derive, first_state, new_store
from .symmetries import Symmetries, spare_twins
from .tables import Tables, afford
from .workers import Job, Workers

CLAIMS_PER_JOB, NOGOODS_PER_JOB, OPENERS_PER_JOB = 32, 256, 2500
STEP = 1 << 13  # Candidates times guesses to a call, so that Ctrl-C is heard.


class Claims:
    """The claims of a proof, each with its state."""

    def __init__(
        self,
        proof: Proof,
        start: Start,
        tables: Tables,
        symmetries: Symmetries,
        workers: Workers,
        texts: list[str],
    ) -> None:
        self.claims, self.start, self.tables, self.texts = proof.claims, start, tables, texts
        self.symmetries, self.workers = symmetries, workers
        self.scorer = Scorer(tables, workers.threads)
        self.nogoods = listed_nogoods(proof.nogoods, start.numbers, tables)
        self._derive_states()
        self._sort_uses(proof.uses)

    def check(self) -> None:
        workers, everyone = self.workers, self.tables.everyone
        nogoods, claims = range(len(self.nogoods.depths)), range(1, len(self.claims))
        runs = list(_runs(nogoods, NOGOODS_PER_JOB))
        workers.run("Reading nogoods", (find_blind(self.tables, self.nogoods, run) for run in runs))
        workers.run("Checking nogoods", map(self._confirm, runs))
        # The start takes most of the time, so its guesses are dealt out a block at a time.
        shares = -(-len(self.start.legal) // (OPENERS_PER_JOB * workers.threads)) * workers.threads
        shares = 1 if self.start.opening else min(shares, len(everyone))
        share_of = np.arange(len(everyone)) % shares
        jobs = (self._check(range(1), everyone * (share_of == i)) for i in range(shares))
        workers.run("Checking openers", jobs)
        jobs = (self._check(run, everyone) for run in _runs(claims, CLAIMS_PER_JOB))
        workers.run("Checking claims", jobs)

    def _derive_states(self) -> None:
        claims, tables, root = self.claims, self.tables, first_state(self.tables)
        parents, guesses, bounds = claims["parent"][1:], claims["guess"][1:], claims["bound"]
        require(np.isin(claims["rule"], RULES).all(), "A claim names no known rule.")
        require(((bounds >= 0) & (bounds <= INFINITE)).all(), "A claim's bound is out of range.")
        is_earlier = (parents >= 0) & (parents <= np.arange(len(parents)))
        require(is_earlier.all(), "A claim has no earlier parent.")
        impossible = "A claim follows a move that cannot happen."
        require(((guesses >= 0) & (guesses < len(self.start.legal))).all(), impossible)
        require(np.isin(claims["witness"][1:], self.start.numbers).all(), impossible)
        order = np.argsort(self.start.numbers)
        places = np.searchsorted(self.start.numbers, claims["witness"], sorter=order)
        afford(5 * tables.codes.size + 200 * len(claims))
        words = min((len(claims) + 1) * len(root), usable_memory() // 16)
        self.store = by_reference(new_store(len(claims), words, len(root)))
        self.spans = np.empty((len(claims), 2), np.int64)
        done = derive(tables, self.store, claims, order.take(places, mode="clip"), self.spans, root)
        if done < len(claims) and self.store.used[1] + len(root) > words:
            afford(usable_memory())
        require(done == len(claims), impossible)
        is_forced = self.store.pool[self.spans[:, 0]] < len(self.start.opening)
        fits = (is_forced == (claims["rule"] == OPENING)) | (claims["rule"] == NOGOODS)
        require(fits.all(), "A claim's rule does not suit its place in or after the opening.")

    def _sort_uses(self, uses: Array) -> None:
        for name, count in ("claim", len(self.claims)), ("symmetry", len(self.symmetries.guesses)):
            is_there = (uses[name] >= 0) & (uses[name] < count)
            require(is_there.all(), f"A use names a {name} that is not there.")
        order = np.argsort(uses["claim"], kind="stable")
        self.used = uses["symmetry"][order]
        self.first_use = np.searchsorted(uses["claim"][order], np.arange(len(self.claims) + 1))

    def _confirm(self, numbers: range) -> Job:
        yield from confirm(self.tables, self.scorer.scratch, self.nogoods, numbers)

    def _check(self, numbers: range, share: Array) -> Job:
        tables, scratch = self.tables, self.scorer.scratch
        room = np.empty(max(tables.codes.shape), np.int64)
        for number in numbers:
            state = self.store.pool[slice(*self.spans[number].tolist())]
            rule, *_, bound = self.claims[number].item()
            guesses = self._to_try(number, rule, state, bound, share.copy(), room)
            yield from self.scorer.score_children(self.store, state, bound, guesses)
            step = max(STEP // (len(state) - 1 - tables.width), 1)
            for first in range(0, len(guesses), step):
                some = guesses[first : first + step]
                place = first_unrefuted(tables, self.store, scratch, state, bound, some)
                if place >= 0:
                    text = quoted(self.texts[self.start.legal[some[place]]])
                    raise Invalid(f"Claim {number} is not proven: the guess {text} may do better.")
                yield

    def _to_try(
        self, number: int, rule: int, state: Array, bound: int, wanted: Array, room: Array
    ) -> Array:
        """The guesses that the claim's rule does not dispose of."""
        tables = self.tables
        if rule == NOGOODS and not strike_blind(tables, self.nogoods, state, room, wanted):
            return room[:0]
        if state[0] < tables.forced:
            return np.array([self.start.opening[state[0]]], np.int64)
        used = self.used[self.first_use[number] : self.first_use[number + 1]]
        if rule != GUESSES and len(used):
            is_fixed = spare_twins(tables, self.symmetries, used, state, room, wanted)
            require(is_fixed, f"Claim {number} uses a symmetry that does not fix its state.")
        return room[: list_doubtful(tables, self.scorer.scratch, state, bound, wanted, room)]


def _runs(numbers: range, length: int) -> Iterator[range]:
    return (numbers[first : first + length] for first in range(0, len(numbers), length))
