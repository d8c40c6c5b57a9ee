"""Forward checking: fill the slot with the fewest candidates, and filter those of the others.

A slot's candidates are bits over the words of its length. Only cache lines that hold some are kept,
so a node costs less the deeper it is.
"""

from collections import defaultdict
from typing import NamedTuple

import numpy as np

from lexact.support.jit import inlined, kernel
from lexact.support.vectors import count_bits, lowest_bit

from ..lexicon import Array
from ..problem.problem import Problem
from ..rules.base import Assignments
from ..rules.letters import DistinctLetters, SameLetter
from ..rules.words import DistinctWords, Order
from ..slots import Cell, Slot
from ..steps import Step, Steps
from .bits import BLOCK, INDEX, LINE, MAX_ROWS, ONE, below, intersect_line, lines
from .supports import AFTER, BEFORE, DIFFERENT, EVERY_WORD, Tables, build_tables

RULES = (SameLetter, DistinctLetters, DistinctWords, Order)
EFFORT = 1 << 20  # The slots that one call filters: some hundredths of a second.
AT_ONCE = 4  # The supports that one pass over a slot's candidates applies.
NONE = -1


class Stack(NamedTuple):
    """The search. `top[0]` is the current depth, and -1 at the end."""

    top: Array
    slots: Array  # The slot of each depth so far, and then the open ones.
    lines: Array  # [depth, slot]: the lines that hold candidates,
    bits: Array  # the blocks of those lines,
    sizes: Array  # and how many such lines there are.
    head: Array  # By depth: the first of those blocks that may have a word left to try.
    fresh: Array  # By depth: the positions in the slot that no earlier word has filled,
    fresh_count: Array  # and how many there are.
    filled: Array  # By variable: whether a word has filled it.
    chosen: Array  # By slot.
    placed: Array  # Scratch: each variable that the last word filled, and its letter.
    supports: Array  # Scratch: the rows of `Tables.supports` that apply to one slot.


def fill_slots(problem: Problem) -> Steps:
    """Every solution of a problem that has only `RULES`."""
    tables, domains, numbers = build_tables(problem)
    first = _opening_slot(problem)
    stack = _root(tables, domains, first)
    openers = problem.domains[first]
    found = np.empty((MAX_ROWS, len(problem.slots)), np.int64)
    while stack.top[0] >= 0:
        count = _search(tables, stack, found)
        rows = numbers[found[:count] + tables.first_word]
        # The kernel orders groups by their first slots alone, and only where that always holds.
        for order in problem.each(Order):
            rows = rows[order.holds(Assignments(problem.lexicon, rows))]
        opener = numbers[stack.chosen[first] + tables.first_word[first]]
        yield Step(rows, int(np.searchsorted(openers, opener)), len(openers))


def _opening_slot(problem: Problem) -> int:
    """The slot whose words leave the fewest candidates, in all, for a slot that crosses it."""
    holders: dict[Cell, list[tuple[Slot, Array]]] = defaultdict(list)
    spelt = [problem.lexicon.spell(problem.domains[slot.number], slot) for slot in problem.slots]
    for (slot, position), variable in problem.variable.items():
        counts = np.bincount(spelt[slot.number][position], minlength=len(problem.lexicon.alphabet))
        holders[variable].append((slot, counts))

    def pairs(slot: Slot) -> int:
        left = np.full(len(problem.domains[slot.number]), max(map(len, problem.domains)))
        for cell, letters in zip(slot, spelt[slot.number], strict=True):
            for other, counts in holders[problem.variable[cell]]:
                if other is not slot:
                    left = np.minimum(left, counts[letters])
        return int(left.sum())

    return min(problem.slots, key=pairs).number


def _root(tables: Tables, domains: Array, first: int) -> Stack:
    slots, width = len(domains), domains.shape[1] // LINE
    longest = tables.variables.shape[1]
    stack = Stack(
        top=np.zeros(1, np.int64),
        slots=np.roll(np.arange(slots, dtype=INDEX), -first),
        lines=np.zeros((slots, slots, width), INDEX),
        bits=lines(slots, slots, width),
        sizes=np.zeros((slots, slots), INDEX),
        head=np.zeros(slots, INDEX),
        fresh=np.zeros((slots, longest), INDEX),
        fresh_count=np.zeros(slots, INDEX),
        filled=np.zeros(tables.support_of.shape[1], np.bool_),
        chosen=np.zeros(slots, INDEX),
        placed=np.zeros((longest, 2), INDEX),
        supports=np.zeros(longest + AT_ONCE, INDEX),
    )
    stack.lines[0], stack.bits[0], stack.sizes[0] = np.arange(width), domains, width
    _enter.py_func(tables, stack, 0)  # type: ignore[attr-defined]
    return stack


@inlined
def _enter(tables: Tables, stack: Stack, depth: int) -> None:
    """Start on the slot of this depth."""
    slot, count = stack.slots[depth], 0
    for position in range(tables.lengths[slot]):
        if not stack.filled[tables.variables[slot, position]]:
            stack.filled[tables.variables[slot, position]] = True
            stack.fresh[depth, count] = position
            count += 1
    stack.fresh_count[depth], stack.head[depth] = count, 0


@inlined
def _leave(tables: Tables, stack: Stack, depth: int) -> None:
    for i in range(stack.fresh_count[depth]):
        stack.filled[tables.variables[stack.slots[depth], stack.fresh[depth, i]]] = False


@inlined
def _next_word(stack: Stack, depth: int) -> int:
    """Take the first candidate from the slot of this depth, or `NONE`."""
    slot = stack.slots[depth]
    for block in range(stack.head[depth], stack.sizes[depth, slot] * LINE):
        bits = stack.bits[depth, slot, block]
        if bits:
            stack.bits[depth, slot, block], stack.head[depth] = bits & (bits - ONE), block
            return int(_first_word(stack, depth, slot, block) + lowest_bit(bits))
    return NONE


@inlined
def _first_word(stack: Stack, depth: int, slot: int, block: int) -> int:
    """The word that bit 0 of a kept block stands for."""
    return int((stack.lines[depth, slot, block // LINE] * LINE + block % LINE) * BLOCK)


@inlined
def _is_repeat(tables: Tables, stack: Stack, depth: int, word: int) -> bool:
    repeat = False
    for i in range(depth):
        other = stack.slots[i]
        if stack.chosen[other] == word:
            repeat |= tables.relations[stack.slots[depth], other] & DIFFERENT != 0
    return repeat


@inlined
def _filter(tables: Tables, stack: Stack, depth: int, word: int, other: int) -> int:
    """Hand the next depth the candidates of `other` that go with `word`, and count them."""
    slot, rows, supports = stack.slots[depth], stack.supports, 0
    for i in range(stack.fresh_count[depth]):
        support = tables.support_of[other, stack.placed[i, 0]]
        rows[supports] = support + stack.placed[i, 1]
        supports += support != EVERY_WORD
    for i in range(AT_ONCE):
        rows[supports + i] = EVERY_WORD
    count = _intersect(tables, stack, depth, depth + 1, other, 0)
    for first in range(AT_ONCE, supports, AT_ONCE):
        count = _intersect(tables, stack, depth + 1, depth + 1, other, first)
    order = tables.relations[slot, other] & (BEFORE | AFTER)
    if order:
        count = _keep_in_order(stack, depth + 1, other, word, order)
    return count


@inlined
def _intersect(
    tables: Tables, stack: Stack, source: int, target: int, slot: int, first: int
) -> int:
    """Apply four supports in one pass."""
    table, rows = tables.supports, stack.supports[first:]
    supports = table[rows[0]], table[rows[1]], table[rows[2]], table[rows[3]]
    held, bits = stack.lines[source, slot], stack.bits[source, slot]
    kept_lines, kept_bits = stack.lines[target, slot], stack.bits[target, slot]
    kept = count = 0
    for i in range(stack.sizes[source, slot]):
        kept_lines[kept] = line = held[i]
        left = intersect_line(kept_bits, kept, bits, i, supports, line)
        kept += left != 0
        count += left
    stack.sizes[target, slot] = kept
    return count


@inlined
def _keep_in_order(stack: Stack, depth: int, slot: int, word: int, order: int) -> int:
    """Keep the candidates that `word` comes `BEFORE` or `AFTER` or equals, and count them."""
    bits, count = stack.bits[depth, slot], 0
    for block in range(stack.sizes[depth, slot] * LINE):
        place = word - _first_word(stack, depth, slot, block)
        if order & BEFORE:
            bits[block] &= ~below(place)
        if order & AFTER:
            bits[block] &= below(place + 1)
        count += count_bits(bits[block])
    return count


@inlined
def _descend(tables: Tables, stack: Stack, depth: int, word: int) -> bool:
    """Filter every open slot and put the tightest next. False if one has no candidate left."""
    slot = stack.slots[depth]
    for i in range(stack.fresh_count[depth]):
        stack.placed[i, 0] = tables.variables[slot, stack.fresh[depth, i]]
        stack.placed[i, 1] = tables.spelling[tables.first_word[slot] + word, stack.fresh[depth, i]]
    tightest, fewest = depth + 1, 1 << 62
    for i in range(depth + 1, len(stack.slots)):
        count = _filter(tables, stack, depth, word, stack.slots[i])
        if count < fewest:
            tightest, fewest = i, count
            if not count:
                break
    # A slot that ran out goes first too: it is the likeliest to refute the next word.
    stack.slots[depth + 1], stack.slots[tightest] = stack.slots[tightest], stack.slots[depth + 1]
    return fewest > 0


@kernel
def _search(tables: Tables, stack: Stack, found: Array) -> int:
    """Go on until `found` is full or the effort is spent. Returns how many rows were filled."""
    depth, slots, count, effort = stack.top[0], len(stack.slots), 0, 0
    while depth >= 0 and count < len(found) and effort < EFFORT:
        effort += slots - depth
        word = _next_word(stack, depth)
        if word == NONE:
            _leave(tables, stack, depth)
            depth -= 1
        elif not _is_repeat(tables, stack, depth, word):
            stack.chosen[stack.slots[depth]] = word
            if depth + 1 == slots:
                for slot in range(slots):
                    found[count, slot] = stack.chosen[slot]
                count += 1
            elif _descend(tables, stack, depth, word):
                depth += 1
                _enter(tables, stack, depth)
    stack.top[0] = depth
    return count
