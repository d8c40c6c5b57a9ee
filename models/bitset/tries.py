"""Letter by letter through tries, for grids in which most words cross, such as word squares.

The cells have a fixed order, and each slot has a trie of its words in that order. The letters that
a cell can take are those with which both of its slots' tries go on.
"""

from typing import NamedTuple

import numpy as np

from lexact.support.jit import kernel
from lexact.support.vectors import count_bits

from ..lexicon import Array
from ..problem.problem import Problem
from ..rules.base import Assignments
from ..rules.letters import SameLetter
from ..rules.words import DistinctWords, Order
from ..slots import Cell
from ..steps import Step, Steps
from .bits import BLOCK, INDEX, MAX_ROWS, ONE

RULES = (SameLetter, DistinctWords, Order)  # The last two only by dropping solutions.
EFFORT = 1 << 21  # The letters that one call tries: some hundredths of a second.
LETTERS, FIRST_CHILD = 0, 1  # The columns of `Tries.nodes`. A leaf has its word as its first child.


class Tries(NamedTuple):
    """`Stack.reached` has two entries for each depth, one for each slot, and then the roots."""

    nodes: Array
    parents: Array  # By such an entry: the entry of the same slot at its cell before.
    leaves: Array  # By slot: the entry of its last cell.


class Stack(NamedTuple):
    """The search, by depth. `top[0]` is the current depth, and -1 at the end."""

    top: Array
    untried: Array  # Letters, as bits.
    reached: Array  # Nodes.


def fits_tries(problem: Problem) -> bool:
    """Whether letters fit a machine word and tell words apart, and no three cells are tied."""
    lexicon = problem.lexicon
    pairs = all(len({c.slot for c in tied}) == len(tied) <= 2 for tied in problem.tied.values())
    return pairs and lexicon.sorts_by_letters and len(lexicon.alphabet) <= BLOCK


def walk_tries(problem: Problem) -> Steps:
    """Every solution of a problem that `fits_tries` and has only `RULES`."""
    tries, stack = _build(problem)
    found = np.empty((MAX_ROWS, len(problem.slots)), np.int64)
    total = int(stack.untried[0]).bit_count()
    while stack.top[0] >= 0:
        rows = found[: _search(tries, stack, found)].copy()
        for rule in (*problem.each(DistinctWords), *problem.each(Order)):
            rows = rows[rule.holds(Assignments(problem.lexicon, rows))]
        yield Step(rows, max(total - int(stack.untried[0]).bit_count() - 1, 0), total)


def _build(problem: Problem) -> tuple[Tries, Stack]:
    slots = sorted(problem.slots, key=lambda slot: len(problem.domains[slot.number]))
    order = list(dict.fromkeys(problem.variable[cell] for slot in slots for cell in slot))
    # A cell of one slot alone rules out nothing in another, so it is left until the end.
    order.sort(key=lambda variable: len(problem.tied[variable]) == 1)
    parents, reached = np.zeros((2, 2 * len(order) + len(slots)), INDEX)
    leaves = np.arange(2 * len(order), len(reached), dtype=INDEX)
    paths: list[list[Cell]] = [[] for _ in slots]
    for depth, variable in enumerate(order):
        first, *_, second = problem.tied[variable] * 2
        parents[2 * depth : 2 * depth + 2] = leaves[[first.slot.number, second.slot.number]]
        for entry, cell in enumerate(problem.tied[variable], 2 * depth):
            leaves[cell.slot.number] = entry
            paths[cell.slot.number].append(cell)
    levels: list[Array] = []
    for slot, path in enumerate(paths):
        reached[2 * len(order) + slot] = sum(map(len, levels))
        _add_trie(levels, problem, path)
    nodes, untried = np.concatenate(levels), np.zeros(len(order), np.uint64)
    untried[0] = np.bitwise_and.reduce(nodes[reached[parents[:2]], LETTERS])
    return Tries(nodes, parents, leaves), Stack(np.zeros(1, np.int64), untried, reached)


def _add_trie(levels: list[Array], problem: Problem, path: list[Cell]) -> None:
    """Append the nodes of a slot's trie, level by level. Siblings are in the order of letters."""
    words = problem.domains[path[0].slot.number]
    spelling = np.array([problem.lexicon.letter(words, cell) for cell in path])
    order = np.lexsort(spelling[::-1])
    starts = np.arange(len(words)) == 0  # Whether each word is the first of its node.
    for letters in spelling[:, order]:
        firsts = np.flatnonzero(starts)
        starts[1:] |= letters[1:] != letters[:-1]
        level = np.empty((len(firsts), 2), np.uint64)
        level[:, LETTERS] = np.bitwise_or.reduceat(ONE << letters.astype(np.uint64), firsts)
        level[:, FIRST_CHILD] = sum(map(len, levels)) + len(level) + np.cumsum(starts)[firsts] - 1
        levels.append(level)
    levels.append(np.column_stack((np.zeros_like(words), words[order])).astype(np.uint64))


@kernel
def _search(tries: Tries, stack: Stack, found: Array) -> int:
    """Go on until `found` is full or the effort is spent. Returns how many rows were filled."""
    nodes, parents, reached, depth = tries.nodes, tries.parents, stack.reached, stack.top[0]
    untried, count, effort = stack.untried[depth], 0, 0
    while count < len(found) and effort < EFFORT:
        if not untried:
            depth -= 1
            if depth < 0:
                break
            untried = stack.untried[np.uint64(depth)]
            continue
        effort += 1
        earlier = ~untried & (untried - ONE)  # The letters before the first untried one.
        untried &= untried - ONE
        entry = np.uint64(2 * depth)
        for own in (entry, entry + ONE):
            node = reached[parents[own]]
            reached[own] = nodes[node, FIRST_CHILD] + np.uint64(
                count_bits(nodes[node, LETTERS] & earlier)
            )
        if depth + 1 == len(stack.untried):
            for slot in range(found.shape[1]):
                found[count, slot] = nodes[reached[tries.leaves[slot]], FIRST_CHILD]
            count += 1
            continue
        entry += ONE + ONE
        letters = (
            nodes[reached[parents[entry]], LETTERS] & nodes[reached[parents[entry + ONE]], LETTERS]
        )
        if letters:
            stack.untried[np.uint64(depth)], untried = untried, letters
            depth += 1
    stack.top[0], stack.untried[max(depth, 0)] = depth, untried
    return count
