"""Branch and bound for the words that cover the most letters.

Each node keeps a list of the words that could still help to beat the best cover. It tries those
with the rarest uncovered letter, and strikes each from the list after its turn, so that no set is
seen twice. When they are gone, that letter stays uncovered and the next rarest has its turn.
"""

from itertools import islice
from typing import NamedTuple

import numpy as np

from lexact.support.jit import inlined, kernel
from lexact.support.vectors import count_bits

from ..lexicon import Array
from ..problem.word_set import WordSet
from ..steps import Step, Steps
from .bits import ONE

EFFORT = 1 << 24  # The words that one call looks at: some hundredths of a second.


class Stack(NamedTuple):
    """The search, by depth. `top[0]` is the current depth, and -1 at the end."""

    top: Array
    covered: Array
    lists: Array  # Masks. Those from `others[depth]` up to `sizes[depth]` have the rarest letter.
    others: Array
    sizes: Array
    chosen: Array


def cover_letters(word_set: WordSet) -> Steps:
    """Ever better solutions of a word set that `fits_masks`, and requires only words."""
    required = sorted(word_set.required_words)
    free = word_set.count - len(required)
    if free < 0:
        return
    masks, firsts = np.unique(word_set.masks, return_index=True)
    word_of = dict(zip(masks.tolist(), word_set.words[firsts].tolist(), strict=True))
    start = np.bitwise_or.reduce(word_set.masks[np.isin(word_set.words, required)])
    best, alphabet = int(np.bitwise_count(start)), len(word_set.rarest_first)
    bound = min(alphabet, best + free * word_set.length)
    yield Step(_padded(word_set, required), score=best, bound=bound)

    stack = _root(masks, start, min(free, alphabet))
    while best < bound and stack.top[0] >= 0:
        rows = np.empty((0, word_set.count), np.int64)
        if (better := _search(stack, best, free, word_set.length)) > best:
            chosen = [word_of[mask] for mask in stack.chosen[: stack.top[0]].tolist()]
            best, rows = better, _padded(word_set, required + chosen)
        yield Step(rows, len(masks) - int(stack.sizes[0]), len(masks), best, bound)


def _root(masks: Array, covered: np.uint64, words: int) -> Stack:
    sets, ends = np.zeros((2, words + 1), np.uint64), np.zeros((2, words + 1), np.int64)
    lists = np.empty((words + 1, len(masks)), np.uint64)
    stack = Stack(np.zeros(1, np.int64), sets[0], lists, ends[0], ends[1], sets[1])
    # Lists are tried from the end, and words with many letters are the most promising.
    stack.lists[0] = masks[np.argsort(np.bitwise_count(masks), kind="stable")]
    stack.covered[0], stack.others[0], stack.sizes[0] = covered, len(masks), len(masks)
    return stack


def _padded(word_set: WordSet, words: list[int]) -> Array:
    """A whole solution. Further words can only cover more."""
    others = (word for word in word_set.words.tolist() if word not in words)
    return np.sort([[*words, *islice(others, word_set.count - len(words))]])


@inlined
def _branch(stack: Stack, depth: int, best: int, needed: int) -> bool:
    """Move the words with the rarest letter left to the end, unless the node cannot beat `best`."""
    masks, covered, count = stack.lists[depth], stack.covered[depth], stack.sizes[depth]
    reach, gain = np.uint64(0), 0
    for i in range(count):
        reach |= masks[i] & ~covered
        gain = max(gain, count_bits(masks[i] & ~covered))
    # No word adds more than `gain` letters, and together they add no letter outside `reach`.
    if count_bits(covered) + min(needed * gain, count_bits(reach)) <= best:
        return False
    rarest, others = reach & ~(reach - ONE), count
    for i in range(count - 1, -1, -1):
        if masks[i] & rarest:
            others -= 1
            masks[i], masks[others] = masks[others], masks[i]
    stack.others[depth] = others
    return True


@inlined
def _descend(stack: Stack, depth: int, covered: np.uint64, least_gain: int) -> None:
    """Make the next node, with the words that add at least `least_gain` letters to `covered`."""
    masks, kept, count = stack.lists[depth], stack.lists[depth + 1], 0
    for i in range(stack.sizes[depth]):
        kept[count] = masks[i]
        count += count_bits(masks[i] & ~covered) >= least_gain
    stack.covered[depth + 1] = covered
    stack.others[depth + 1] = stack.sizes[depth + 1] = count


@kernel
def _search(stack: Stack, best: int, wanted: int, length: int) -> int:
    """Go on until `chosen[:top]` beats `best` or the effort is spent. Returns the best score."""
    depth, effort, score = stack.top[0], 0, best
    while depth >= 0 and effort < EFFORT and score == best:
        effort += stack.sizes[depth] + 16
        needed = wanted - depth
        if stack.sizes[depth] == stack.others[depth] and not _branch(stack, depth, best, needed):
            depth -= 1
            continue
        stack.sizes[depth] -= 1
        stack.chosen[depth] = stack.lists[depth, stack.sizes[depth]]
        covered = stack.covered[depth] | stack.chosen[depth]
        score = max(best, count_bits(covered))
        # What each further word has to add, even if all the others add `length` letters.
        least_gain = max(1, score + 1 - count_bits(covered) - (needed - 2) * length)
        if score > best or (needed > 1 and least_gain <= length):
            _descend(stack, depth, covered, least_gain)
            depth += 1
    stack.top[0] = depth
    return int(score)
