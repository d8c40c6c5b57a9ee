"""Crossing slots as a constraint network, and the state of a search in it."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..lexicon import Array
from ..problem.problem import Problem
from ..rules.base import OnSlots
from ..rules.objectives import MostWeight
from ..rules.similar import ENDINGS, DissimilarWords
from ..rules.words import DistinctWords
from .bits import BLOCK, INDEX, blocks_for, pack

# The columns of `State.summary`: how many candidates a slot has, how many of its blocks hold any,
# and its first and last candidate.
COUNT, LIVE, FIRST, LAST = range(4)


class Network(NamedTuple):
    """An arc joins a slot to a variable, a letter that it shares with another slot.

    Slots of one length count their words alike, heaviest first, from the same `first_word` on.
    """

    first_word: Array  # By slot.
    scored: Array  # By slot: 1 if the objective counts its weight, else 0.
    different: Array  # [slot, slot]: whether the two may not hold the same word.
    dissimilar: Array  # [slot, slot]: whether one may not hold the other's word plus an ending.
    endings: Array  # Each row has an ending's length, and then its letters.
    length: Array  # By slot.
    first_arc: Array  # By slot, and one more for the end.
    slot: Array  # By arc.
    variable: Array  # By arc.
    position: Array  # By arc.
    sibling: Array  # By arc: the variable's next arc, in a ring.
    support: Array  # By arc: row `support + c` of `supports` has the words with letter `c` there.
    supports: Array
    spelling: Array  # [word, position]
    weights: Array  # By word.


class State(NamedTuple):
    """What is still possible. Changes to `bits` are undone from the trail."""

    bits: Array  # [slot, block]: the candidates.
    blocks: Array  # [slot]: its blocks, of which the first `LIVE` hold candidates.
    summary: Array
    letters: Array  # By variable, as bits.
    lost: Array  # By arc: the letters that its variable has lost, but its slot not yet.
    queued: Array  # By slot: whether it has lost letters or words that others do not know of.
    residues: Array  # [arc, letter]: the block in which a word with that letter was last found.
    trail: Array  # Rows of a slot, a block, and the bits that it had.
    trail_size: Array
    conflicts: Array  # By variable: its share in the failures, recent ones counting most.
    bump: Array  # What the next failure adds to `conflicts`.
    scratch: Array


def build_network(problem: Problem) -> tuple[Network, State, Array]:
    """The network, its first state, and the number of each of its words in the list."""
    lexicon, slots, objective = problem.lexicon, problem.slots, problem.objective
    weights, scored = np.zeros(len(lexicon.words), np.int64), np.zeros(len(slots), np.int64)
    if isinstance(objective, MostWeight):
        weights, scored[[slot.number for slot in objective.slots]] = objective.weights, 1
    samples, pools = {len(slot): slot for slot in slots}, {}
    for length in samples:
        words = problem.possible_words(slot for slot in slots if len(slot) == length)
        pools[length] = words[np.argsort(-weights[words], kind="stable")]
    numbers, alphabet = np.concatenate(list(pools.values())), len(lexicon.alphabet)
    width = blocks_for(max(map(len, pools.values())))

    spelling = np.zeros((len(numbers), max(pools)), np.uint8)
    supports = np.zeros((sum(pools), alphabet, width), np.uint64)
    places, first_word, first_row = np.zeros(len(lexicon.words), np.int64), {}, {}
    start = row = 0
    for length, pool in pools.items():
        spelt = np.full((length, blocks_for(len(pool)) * BLOCK), alphabet, np.uint8)
        spelt[:, : len(pool)] = lexicon.spell(pool, samples[length])
        spelling[start : start + len(pool), :length] = spelt[:, : len(pool)].T
        having = pack(spelt[:, None] == np.arange(alphabet, dtype=np.uint8)[:, None])
        supports[row : row + length, :, : having.shape[2]] = having
        places[pool], first_word[length], first_row[length] = np.arange(len(pool)), start, row
        start, row = start + len(pool), row + length

    arcs = [cell for slot in slots for cell in slot if len(problem.tied[cell]) > 1]
    arc_of = {cell: arc for arc, cell in enumerate(arcs)}
    variables = {v: i for i, v in enumerate(dict.fromkeys(map(problem.variable.get, arcs)))}
    owners = np.array([cell.slot.number for cell in arcs], INDEX)
    lengths = np.array([len(slot) for slot in slots], np.int64)
    gaps, sizes = abs(lengths - lengths[:, None]), list(map(len, ENDINGS))
    network = Network(
        first_word=np.array([first_word[len(slot)] for slot in slots], np.int64),
        scored=scored,
        different=_together(problem.each(DistinctWords), len(slots)) & (gaps == 0),
        dissimilar=_together(problem.each(DissimilarWords), len(slots)) & np.isin(gaps, sizes),
        endings=np.array([[len(e), *lexicon.codes(e.ljust(max(sizes)))] for e in ENDINGS]),
        length=lengths,
        first_arc=np.searchsorted(owners, np.arange(len(slots) + 1)).astype(INDEX),
        slot=owners,
        variable=np.array([variables[problem.variable[cell]] for cell in arcs], INDEX),
        position=np.array([cell.position for cell in arcs], INDEX),
        sibling=np.array(
            [arc_of[problem.tied[c][problem.tied[c].index(c) - 1]] for c in arcs], INDEX
        ),
        support=np.array([(first_row[len(s)] + at) * alphabet for s, at in arcs], INDEX),
        supports=supports.reshape(-1, width),
        spelling=spelling,
        weights=weights[numbers],
    )
    candidates = np.zeros((len(slots), width * BLOCK), bool)
    for slot, domain in zip(slots, problem.domains, strict=True):
        candidates[slot.number, places[domain]] = True
    return network, _first_state(candidates, len(arcs), len(variables), alphabet), numbers


def _together(rules: Sequence[OnSlots], slots: int) -> Array:
    """[slot, slot]: whether they are two slots of one of these rules."""
    together = np.zeros((slots, slots), bool)
    for rule in rules:
        numbers = [slot.number for slot in rule.slots]
        together[np.ix_(numbers, numbers)] = True
    np.fill_diagonal(together, False)
    return together


def _first_state(candidates: Array, arcs: int, variables: int, alphabet: int) -> State:
    """Every slot is queued, so the first propagation fills in the summary."""
    bits = pack(candidates)
    slots, width = bits.shape
    summary = np.zeros((slots, 4), np.int64)
    summary[:, LIVE] = width
    return State(
        bits=bits,
        blocks=np.tile(np.arange(width, dtype=INDEX), (slots, 1)),
        summary=summary,
        letters=np.full(variables, (1 << alphabet) - 1, np.uint64),
        lost=np.zeros(arcs, np.uint64),
        queued=np.ones(slots, bool),
        residues=np.zeros((arcs, alphabet), INDEX),
        trail=np.empty((np.count_nonzero(candidates) + 1, 3), np.uint64),  # Each removes a word.
        trail_size=np.zeros(1, np.int64),
        conflicts=np.ones(variables),
        bump=np.ones(1),
        scratch=np.zeros(max(width, arcs), np.uint64),
    )
