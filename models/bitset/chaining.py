"""Depth-first search along a chain of slots, which may have free lengths and stay empty."""

import random
from typing import NamedTuple

import numpy as np

from lexact.support.jit import kernel

from ..lexicon import Array
from ..problem.chain import Chain
from ..rules.objectives import MostWeight
from ..steps import Step, Steps
from .bits import MAX_ROWS

EFFORT = 1 << 22  # The words that one call tries: some hundredths of a second.
DEAD_END, ANY_SCORE = -(2**62), -(2**60)


class Tables(NamedTuple):
    """After the letter `c`, slot `s` may take the choices `first[s, c]` up to `first[s, c + 1]`.

    The first slot follows the letter 0, as does the end, which counts as a slot without choices.
    """

    first: Array
    word: Array  # By choice,
    passes: Array  # and the letter that it passes on.
    weights: Array  # By word.
    scored: Array  # By slot: 1 if the objective counts its weight, else 0.
    may_end: Array  # By slot: whether it and all later ones may stay empty.
    promise: Array  # [slot, letter]: the most that it and later ones add, if words may repeat.
    distinct: bool


class Stack(NamedTuple):
    """The search, by slot. `top[0]` is the current one, and -1 at the end."""

    top: Array
    choice: Array  # The next to try,
    end: Array  # and the first that does not fit.
    score: Array  # Of the slots before it.
    row: Array
    used: Array  # By word.


def follow_chain(chain: Chain, heaviest: bool, seed: int | None) -> Steps:
    """Every solution, or if `heaviest` ever heavier ones."""
    lexicon, slots = chain.problem.lexicon, len(chain.problem.slots)
    tables = _tables(chain, seed)
    top, choice, end, score = np.zeros((4, slots + 1), np.int64)
    choice[0], end[0] = tables.first[0, :2]
    row, found = np.full(slots, lexicon.empty), np.empty((MAX_ROWS, slots), np.int64)
    stack = Stack(top, choice, end, score, row, np.zeros(len(lexicon.words), bool))
    least, bound = ANY_SCORE, int(tables.promise[0, 0]) if heaviest else None
    if tables.may_end[0]:
        least = 1 if heaviest else least
        yield Step(row[None].copy(), bound=bound)
    while top[0] >= 0:
        rows = found[: _search(tables, stack, least, found[:1] if heaviest else found)].copy()
        if heaviest and len(rows):
            least = int(tables.weights[rows[0]] @ tables.scored) + 1
        yield Step(rows, int(choice[0]), int(end[0]), bound=bound)


def _tables(chain: Chain, seed: int | None) -> Tables:
    """From the last slot to the first, leaving out each word that no chain can go on from."""
    problem, lexicon, objective = chain.problem, chain.problem.lexicon, chain.problem.objective
    slots, letters = len(problem.slots), lexicon.no_letter + 1
    weights, scored = np.zeros(len(lexicon.words), np.int64), np.zeros(slots, np.int64)
    if isinstance(objective, MostWeight):
        weights, scored[[slot.number for slot in objective.slots]] = objective.weights, 1
    chance = np.random.default_rng(random.Random(str(seed)).getrandbits(64))
    first, may_end = np.zeros((slots + 1, letters + 1), np.int64), np.ones(slots + 1, bool)
    promise, choices = np.zeros((slots + 1, letters), np.int64), list[Array]()
    for slot in reversed(range(slots)):
        domain = problem.domains[slot]
        words = domain[domain != lexicon.empty]
        may_end[slot] = may_end[slot + 1] and len(words) < len(domain)
        words = words if seed is None else chance.permutation(words)
        takes = passes = np.zeros(len(words), np.int64)
        if slot:
            takes = lexicon.letter(words, chain.links[slot - 1][1])
        if slot < slots - 1:
            passes = lexicon.letter(words, chain.links[slot][0])
        gain = scored[slot] * weights[words] + promise[slot + 1, passes]
        order = np.lexsort((-gain, takes))
        order = order[((gain > ANY_SCORE) & (takes != lexicon.no_letter))[order]]
        promise[slot] = 0 if may_end[slot] else DEAD_END
        np.maximum.at(promise[slot], takes[order], gain[order])
        first[slot] = np.searchsorted(takes[order], np.arange(letters + 1))
        choices.insert(0, np.array([words[order], passes[order]], np.int32))
    first[1:] += np.cumsum([part.shape[1] for part in choices])[:, None]
    word, passes = np.concatenate(choices, axis=1)
    return Tables(first, word, passes, weights, scored, may_end, promise, chain.distinct)


@kernel
def _search(tables: Tables, stack: Stack, least: int, found: Array) -> int:
    """Go on until `found` is full of rows that score `least` or more, or the effort is spent."""
    slot, count, effort, empty = stack.top[0], 0, 0, len(stack.used) - 1
    while slot >= 0 and count < len(found) and effort < EFFORT:
        effort += 1
        choice = stack.choice[slot]
        if choice == stack.end[slot]:
            slot -= 1
            if slot >= 0:
                stack.used[stack.row[slot]] = False
            continue
        stack.choice[slot] += 1
        word, letter = tables.word[choice], tables.passes[choice]
        score = stack.score[slot] + tables.scored[slot] * tables.weights[word]
        if stack.used[word] or score + tables.promise[slot + 1, letter] < least:
            continue
        stack.row[slot], stack.used[word] = word, tables.distinct
        slot += 1
        stack.choice[slot] = tables.first[slot, letter]
        stack.end[slot], stack.score[slot] = tables.first[slot, letter + 1], score
        if tables.may_end[slot] and score >= least:
            for i in range(found.shape[1]):
                found[count, i] = stack.row[i] if i < slot else empty
            count += 1
    stack.top[0] = slot
    return count
