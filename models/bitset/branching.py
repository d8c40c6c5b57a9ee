"""Depth-first search that maintains arc consistency. A slot either holds a word or loses it."""

import math
from typing import NamedTuple

import numpy as np

from lexact.support.jit import inlined, kernel, subroutine
from lexact.support.vectors import count_bits, lowest_bit

from ..lexicon import Array
from .bits import BLOCK, ONE
from .network import COUNT, FIRST, LIVE, Network, State
from .propagation import best_score, keep_range, propagate, remove, undo

# The entries of `Stack.counters`. `DEPTH` is -1 once the whole tree has been searched.
DEPTH, FAILURES, WORK = range(3)
SOLVED = -1


class Stack(NamedTuple):
    """By depth: the decision, and the state before it."""

    counters: Array
    slot: Array
    word: Array
    summary: Array
    letters: Array
    trail_size: Array
    random: Array  # The state of a xorshift generator.
    appeal: Array  # Scratch, [position, letter]: the logarithm of the words left across it.


class Limits(NamedTuple):
    """One call ends at so many failures or so much work, as `Stack.counters` counts them."""

    failures: int
    work: int
    target: int  # The least score of a solution.
    greed: float  # How much a unit of weight adds to a word's appeal.
    noise: float  # The most that chance adds to it. With none, words are tried in order.


@inlined
def _random(stack: Stack) -> float:
    """From 0 up to 1."""
    bits = stack.random[0]
    bits ^= bits << np.uint64(13)
    bits ^= bits >> np.uint64(7)
    stack.random[0] = bits = bits ^ (bits << np.uint64(17))
    return float(bits >> np.uint64(11)) / (1 << 53)


@inlined
def _choose_slot(network: Network, state: State) -> int:
    """The fewest candidates for the most conflicts at open variables, known as dom/wdeg."""
    chosen, least = SOLVED, math.inf
    for slot in range(len(state.queued)):
        if state.summary[slot, COUNT] > 1:
            conflicts = 1e-200
            for arc in range(network.first_arc[slot], network.first_arc[slot + 1]):
                if count_bits(state.letters[network.variable[arc]]) > 1:
                    conflicts += state.conflicts[network.variable[arc]] + state.bump[0]
            if state.summary[slot, COUNT] / conflicts < least:
                chosen, least = slot, state.summary[slot, COUNT] / conflicts
    return chosen


@inlined
def _rate_letters(network: Network, state: State, stack: Stack, arc: int) -> None:
    other = network.sibling[arc]
    slot, letters = network.slot[other], state.letters[network.variable[arc]]
    while letters:
        letter, count = lowest_bit(letters), 0
        letters &= letters - ONE
        support = network.supports[network.support[other] + letter]
        for i in range(state.summary[slot, LIVE]):
            block = state.blocks[slot, i]
            count += count_bits(state.bits[slot, block] & support[block])
        stack.appeal[network.position[arc], letter] = math.log(count)


@subroutine
def _choose_word(network: Network, state: State, stack: Stack, limits: Limits, slot: int) -> int:
    """The candidate that is heaviest and leaves the crossing slots the most words."""
    chosen, most = 0, -math.inf
    start, end = network.first_arc[slot], network.first_arc[slot + 1]
    for arc in range(start, end):
        _rate_letters(network, state, stack, arc)
    for i in range(state.summary[slot, LIVE]):
        block = state.blocks[slot, i]
        bits = state.bits[slot, block]
        while bits:
            word = block * BLOCK + lowest_bit(bits)
            bits &= bits - ONE
            number = network.first_word[slot] + word
            appeal = limits.greed * network.scored[slot] * network.weights[number]
            appeal += limits.noise * _random(stack)
            for arc in range(start, end):
                position = network.position[arc]
                appeal += stack.appeal[position, network.spelling[number, position]]
            if appeal > most:
                chosen, most = word, appeal
    stack.counters[WORK] += state.summary[slot, COUNT]
    return int(chosen)


@inlined
def _copy(target: Array, source: Array) -> None:
    for i in range(source.size):
        target.flat[i] = source.flat[i]


@kernel
def search(network: Network, state: State, stack: Stack, limits: Limits, found: Array) -> int:
    """Go on until `found` is full or a limit is reached. Returns how many rows were filled."""
    counters, depth, count = stack.counters, stack.counters[DEPTH], 0
    while (
        count < len(found) and counters[FAILURES] < limits.failures and counters[WORK] < limits.work
    ):
        consistent, work = propagate(network, state, limits.target)
        counters[WORK] += work + len(state.queued)
        slot = _choose_slot(network, state) if consistent else SOLVED
        if slot != SOLVED:
            word = state.summary[slot, FIRST]
            if limits.noise:
                word = _choose_word(network, state, stack, limits, slot)
            stack.slot[depth], stack.word[depth] = slot, word
            stack.trail_size[depth] = state.trail_size[0]
            _copy(stack.summary[depth], state.summary)
            _copy(stack.letters[depth], state.letters)
            keep_range(state, slot, word, word + 1)
            depth += 1
            continue
        if consistent:
            for slot in range(found.shape[1]):
                found[count, slot] = state.summary[slot, FIRST]
            count += 1
        counters[FAILURES] += not consistent
        depth -= 1
        if depth < 0:
            break
        undo(state, stack.trail_size[depth])
        _copy(state.summary, stack.summary[depth])
        _copy(state.letters, stack.letters[depth])
        remove(state, stack.slot[depth], stack.word[depth])
    counters[DEPTH] = depth
    return count


@kernel
def fix_words(state: State, words: Array) -> None:
    """Put these words into their slots. A negative one leaves its slot open."""
    for slot in range(len(words)):
        if words[slot] >= 0:
            keep_range(state, slot, words[slot], words[slot] + 1)


@kernel
def presolve(network: Network, state: State, target: int) -> tuple[bool, int]:
    """Propagate before any decision. Returns whether a solution may exist, and a bound on it."""
    return propagate(network, state, target)[0], best_score(network, state)
