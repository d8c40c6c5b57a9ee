"""The tables with which the bitset engine fills slots."""

from itertools import combinations
from typing import NamedTuple

import numpy as np

from lexact.models.bits import BLOCK, LINE, ONE, lines, pack
from lexact.models.lexicon import Array
from lexact.models.plan import Plan
from lexact.models.rules import DistinctWords, Order

INDEX = np.uint32  # Numba spends time on each index that might be negative.
EVERY_WORD = 0  # The row of `Board.sieves` that lets all words through.
DIFFERENT, BEFORE, AFTER = 1, 2, 4  # How one slot's word relates to another's.


class Board(NamedTuple):
    """Slots of one length count their words alike, from the same `first_word` on.

    Once variable `v` holds letter `c`, slot `s` keeps the words in `sieves[sieve_of[s, v] + c]`,
    unless `sieve_of` has `EVERY_WORD` there.
    """

    lengths: Array
    first_word: Array
    variables: Array  # [slot, position]
    spelling: Array  # [word, position]
    relations: Array  # [slot, slot]
    sieve_of: Array
    sieves: Array


class _Sieve(NamedTuple):
    """The words that have a letter at one of these positions, or if `inverted` at none."""

    length: int
    positions: tuple[int, ...]
    inverted: bool


def build_board(plan: Plan) -> tuple[Board, Array, Array]:
    """The tables, each slot's candidates as bits, and the number of each word of the tables."""
    lengths = [slot.length for slot in plan.slots]
    pools = {length: _pool(plan, length) for length in sorted(set(lengths))}
    width = -(-max(map(len, pools.values())) // (BLOCK * LINE))  # Of a set of words, in lines.
    numbers = np.concatenate(list(pools.values()))
    spelt = {length: plan.lexicon.spell(pool, length) for length, pool in pools.items()}
    spelling = np.zeros((len(numbers), max(lengths)), INDEX)
    first_word, start = {}, 0
    for length, pool in pools.items():
        spelling[start : start + len(pool), :length] = spelt[length].T
        first_word[length], start = start, start + len(pool)

    index = {variable: i for i, variable in enumerate(dict.fromkeys(plan.variable.values()))}
    variables = np.zeros((len(lengths), max(lengths)), INDEX)
    candidates = np.zeros((len(lengths), width * LINE * BLOCK), bool)
    for slot, domain in zip(plan.slots, plan.domains, strict=True):
        variables[slot.number, : slot.length] = [index[plan.variable[cell]] for cell in slot]
        candidates[slot.number, np.searchsorted(pools[slot.length], domain)] = True

    board = Board(
        np.array(lengths, INDEX),
        np.array([first_word[length] for length in lengths], INDEX),
        variables,
        spelling,
        _relations(plan),
        *_sieves(plan, spelt, width),
    )
    return board, pack(candidates), numbers


def _pool(plan: Plan, length: int) -> Array:
    """The words that some slot of this length can hold."""
    domains = [plan.domains[slot.number] for slot in plan.slots if slot.length == length]
    return np.flatnonzero(np.bincount(np.concatenate(domains)))


def _relations(plan: Plan) -> Array:
    relations = np.zeros((len(plan.slots), len(plan.slots)), np.int64)
    for rule in plan.each(DistinctWords):
        for a, b in combinations(rule.slots, 2):
            if a.length == b.length:
                relations[[a.number, b.number], [b.number, a.number]] |= DIFFERENT
    for order in plan.each(Order):
        for a, b in combinations([group[0] for group in order.groups if not order.when], 2):
            relations[a.number, b.number] |= BEFORE
            relations[b.number, a.number] |= AFTER
    return relations


def _sieves(plan: Plan, spelt: dict[int, Array], width: int) -> tuple[Array, Array]:
    alphabet = len(plan.lexicon.alphabet)
    variables = dict.fromkeys(plan.variable.values())
    held = [[plan.variable[cell] for cell in slot] for slot in plan.slots]
    sieve_of = np.full((len(held), len(variables)), EVERY_WORD, INDEX)
    kinds: dict[_Sieve, int] = {}
    for v, variable in enumerate(variables):
        rivals = plan.rivals(variable)
        for s, own in enumerate(held):
            if variable in own:  # The slot's domain sees to the rules among its own letters.
                kind = _Sieve(len(own), (own.index(variable),), False)
            else:
                kind = _Sieve(len(own), tuple(i for i, x in enumerate(own) if x in rivals), True)
            if kind.positions:
                sieve_of[s, v] = kinds.setdefault(kind, 1 + len(kinds) * alphabet)

    sieves = lines(1 + len(kinds) * alphabet, width)
    sieves[EVERY_WORD] = ~np.uint64(0)
    for (length, positions, inverted), row in kinds.items():
        sieve, words = sieves[row : row + alphabet], np.arange(spelt[length].shape[1])
        bits = ONE << (words % BLOCK).astype(np.uint64)
        for position in positions:
            np.bitwise_or.at(sieve, (spelt[length][position], words // BLOCK), bits)
        if inverted:
            np.invert(sieve, out=sieve)
    return sieve_of, sieves
