"""The arrays that the heuristic search works on."""

from typing import NamedTuple

import numpy as np

from lexact.support.lanes import WIDTH

from ...tables.layout import RARE, Array, Legality, Table, aligned_bytes

TOP_EFFORT = 10  # A position races 2 ** effort guesses.
GUESS = 256  # Estimates count in these parts of a guess.
PAIRWISE_LIMIT = 128

ENTRANT = np.dtype([("guess", np.int64), ("cost", np.int64), ("shape", np.int64)])
PART = np.dtype([("start", np.int64), ("size", np.int64), ("floor", np.int64)])


class Track(NamedTuple):
    """One thread's memory. The first four arrays have a row for each depth."""

    secrets: Array  # Candidate sets, each an ascending run.
    allowed: Array  # A bitset of the legal guesses.
    entrants: Array  # The guesses in the race, the best first.
    parts: Array  # Those of the guess being tried in which the game goes on.
    misses: Array  # [guess]: 0 if it wins against a member of the set being scanned, and else 1.
    lanes: Array
    sizes: Array  # [code, lane]: the parts of a block of guesses.
    estimates: Array  # [lane]
    scores: Array  # [lane]
    tally: Array  # [reply code]: all zero between uses.
    order: Array
    plan: Array
    written: Array  # How many guesses the plan has, and how many of them are past the cap.
    blamed: Array  # [secret]: 1 if it was in a small set that took an earlier plan past the cap.
    suspects: Array


class Race(NamedTuple):
    """Everything that one thread needs. Only `track` is its own."""

    table: Table
    legality: Legality
    cap: int
    rates: Array  # [depth]
    fine: int  # What each secret costs for each guess past the cap, whatever its weight.
    salts: Array  # [depth]: a hash of what is left of the goal.
    surplus: Array  # [size]: what a part is expected to cost beyond a guess for each secret.
    pairwise_limit: int
    results: Array  # See `results.py`.
    track: Track
    signal: Array  # Not zero once it is time to stop.


def new_track(table: Table, levels: int) -> Track:
    secrets = len(table.guess_of)
    misses = aligned_bytes(table.stride)
    misses[:] = 1
    return Track(
        secrets=np.empty((levels, secrets), np.uint16),
        allowed=np.empty((levels, len(table.block_scores)), np.int64),
        entrants=np.empty((levels, 4 << TOP_EFFORT), ENTRANT),
        parts=np.empty((levels, table.branching + 1), PART),
        misses=misses,
        lanes=aligned_bytes(WIDTH * (PAIRWISE_LIMIT + 8)),
        sizes=np.zeros((RARE + 8, WIDTH), np.uint16),
        estimates=np.empty(WIDTH, np.int64),
        scores=np.empty(WIDTH, np.int64),
        tally=np.zeros(table.branching + 2, np.int32),
        order=np.empty(table.branching + 2, np.int32),
        plan=np.empty(secrets * levels, np.int32),
        written=np.zeros(2, np.int64),
        blamed=np.zeros(secrets, np.uint8),
        suspects=np.empty(secrets, np.uint16),
    )


def surplus_by_size(secrets: int) -> Array:
    """A second guess for all secrets but one, and a logarithm fitted to Wordle and Mastermind."""
    others = np.maximum(np.arange(secrets + 1) - 1, 0)
    surplus = others * (1 + 0.38 * np.log1p(np.maximum(others - 1, 0) / 10))
    return np.array(np.rint(GUESS * surplus), np.int64)


def pairwise_limit(table: Table) -> int:
    """The largest set whose pairs with one reply, under a good guess, can be counted in a byte."""
    return min(int((255 * table.branching) ** 0.5), PAIRWISE_LIMIT)
