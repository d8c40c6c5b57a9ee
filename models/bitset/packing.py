"""Exact cover, for sets of words that share no letter.

The search always settles the rarest open letter: either some word covers it, or it stays unused.
So each set is found once, and only words whose own rarest letter is that one need a look.
"""

from typing import NamedTuple

import numpy as np

from lexact.support.jit import inlined, kernel
from lexact.support.vectors import count_bits, lowest_bit

from ..lexicon import Array
from ..problem.word_set import WordSet
from ..steps import Step, Steps
from .bits import BLOCK, MAX_ROWS, ONE, blocks_for, pack

EFFORT = 1 << 21  # The steps of one call: some hundredths of a second.
CHUNK = 7  # The letters that one table look-up rules out.
CHUNK_MASK = np.uint64((1 << CHUNK) - 1)


class Tables(NamedTuple):
    """Words by their rarest letter, each letter's padded to whole blocks. Sets of them are bits.

    Every word has one of the `vowels`, or else all letters of `vowelless`. So open letters make at
    most a word for each vowel among them, and one more if they include those letters.
    """

    masks: Array
    first_block: Array  # By letter.
    avoiding: Array  # [b, i, block]: the words that have none of the letters `b << CHUNK * i`.
    few_vowels: Array  # [n, block]: the words that have at most `n + 1` vowels.
    length: int
    letters: np.uint64
    vowels: np.uint64
    vowelless: np.uint64
    required: np.uint64


class Stack(NamedTuple):
    """The search, by depth. `top[0]` is the current depth, and -1 at the end."""

    top: Array
    free: Array  # The letters that are neither used nor given up.
    block: Array
    untried: Array  # The words of that block that fit and have not been tried.
    chosen: Array


def pack_words(word_set: WordSet) -> Steps:
    """Every solution of a disjoint word set that `fits_masks`."""
    words, numbers = _arrange(word_set)
    depths = word_set.count
    sets, places = np.zeros((2, depths), np.uint64), np.zeros((2, depths), np.int64)
    stack = Stack(np.zeros(1, np.int64), sets[0], places[0], sets[1], places[1])
    stack.free[0], stack.block[0] = words.letters, -1
    found = np.empty((MAX_ROWS, depths), np.int64)
    # The first word covers one of the rarest letters, since only so many can stay unused.
    spare = max(len(word_set.rarest_first) - depths * word_set.length, 0)
    total = int(words.first_block[spare + 1]) * BLOCK
    while stack.top[0] >= 0:
        count = _search(words, stack, found)
        yield Step(np.sort(numbers[found[:count]], axis=1), int(stack.chosen[0]), total)


def _arrange(word_set: WordSet) -> tuple[Tables, Array]:
    """The tables, and the number of the word at each of their places."""
    alphabet = len(word_set.rarest_first)
    rarest = word_set.ranks.min(axis=0)
    order = np.argsort(rarest, kind="stable")
    sizes = np.bincount(rarest, minlength=alphabet)
    first_block = np.concatenate(([0], np.cumsum(blocks_for(sizes))))
    padding = first_block[:-1] * BLOCK - (np.cumsum(sizes) - sizes)
    places = np.arange(len(order)) + np.repeat(padding, sizes)
    masks = np.zeros(first_block[-1] * BLOCK, np.uint64)
    numbers = np.zeros(len(masks), np.int64)
    masks[places], numbers[places] = word_set.masks[order], word_set.words[order]

    vowels, vowelless = _vowels(word_set.masks, alphabet)
    spent, most = np.bitwise_count(masks & vowels), np.arange(word_set.length, dtype=np.uint8) + 1
    few_vowels = pack(spent <= most[:, None]) & pack(masks != 0)
    words = Tables(
        masks,
        first_block,
        _avoiding(masks, alphabet),
        few_vowels,
        word_set.length,
        np.uint64((1 << alphabet) - 1),
        vowels,
        vowelless,
        np.uint64(word_set.mask_of(word_set.required_letters)),
    )
    return words, numbers


def _vowels(masks: Array, alphabet: int) -> tuple[np.uint64, np.uint64]:
    """A few letters that nearly every word has one of, and the letters that all the others have.

    In English these are AEIOUY, and the letters of CRWTH.
    """
    letters = ONE << np.arange(alphabet, dtype=np.uint64)
    vowels, missed = np.uint64(0), masks
    while len(missed):
        sample = missed[:: len(missed) // 64 + 1, None]
        vowels |= letters[(sample & letters != 0).sum(axis=0).argmax()]
        missed = missed.compress(missed & vowels == 0)
    while True:
        alone = masks.compress(np.bitwise_count(masks & vowels) == 1)
        needing = {v: alone.compress(alone & v != 0) for v in letters[letters & vowels != 0]}
        weakest, words = min(needing.items(), key=lambda item: len(item[1]))
        vowels ^= weakest
        if len(words):
            return vowels, np.bitwise_and.reduce(words)


def _avoiding(masks: Array, alphabet: int) -> Array:
    chunks = range(0, alphabet, CHUNK)
    letters = np.array([(masks >> np.uint64(first)).astype(np.uint8) for first in chunks])
    table = np.empty((1 << CHUNK, len(chunks), len(masks) // BLOCK), np.uint64)
    table[0] = ~np.uint64(0)
    for bit in (1 << i for i in range(CHUNK)):
        np.bitwise_and(table[:bit], pack(letters & bit == 0), out=table[bit : 2 * bit])
    return table


@inlined
def _fitting(words: Tables, block: int, free: np.uint64, spare_vowels: int) -> np.uint64:
    """The words of a block that use only open letters, and leave a vowel for each later word."""
    fitting: np.uint64 = words.few_vowels[min(spare_vowels, words.length - 1), block]
    for i in range(words.avoiding.shape[1]):
        fitting &= words.avoiding[(~free >> np.uint64(CHUNK * i)) & CHUNK_MASK, i, block]
    return fitting


@inlined
def _next_block(
    words: Tables, free: np.uint64, block: int, needed: int
) -> tuple[np.uint64, int, np.uint64]:
    """The next block after `block` with words that fit, giving up letters on the way."""
    while True:
        spare_vowels = count_bits(free & words.vowels) + (not words.vowelless & ~free) - needed
        if spare_vowels < 0 or count_bits(free) < needed * words.length:
            return free, block, np.uint64(0)
        letter = lowest_bit(free)
        for later in range(
            max(block + 1, words.first_block[letter]), words.first_block[letter + 1]
        ):
            fitting = _fitting(words, later, free, spare_vowels)
            if fitting:
                return free, later, fitting
        if words.required & (ONE << np.uint64(letter)):
            return free, block, np.uint64(0)
        free &= free - ONE


@kernel
def _search(words: Tables, stack: Stack, found: Array) -> int:
    """Go on until `found` is full or the effort is spent. Returns how many rows were filled."""
    depth, wanted, count = stack.top[0], len(stack.chosen), 0
    free, block, untried = stack.free[depth], stack.block[depth], stack.untried[depth]
    for _ in range(EFFORT):
        if not untried:
            free, block, untried = _next_block(words, free, block, wanted - depth)
        if not untried:
            depth -= 1
            if depth < 0:
                stack.top[0] = depth
                return count
            free, block, untried = stack.free[depth], stack.block[depth], stack.untried[depth]
            continue
        stack.chosen[depth] = word = block * BLOCK + lowest_bit(untried)
        untried &= untried - ONE
        left = free & ~words.masks[word]
        if depth + 1 < wanted:
            deeper = _next_block(words, left, block, wanted - depth - 1)
            if deeper[2]:  # Most words lead nowhere, and never reach the stack.
                stack.free[depth], stack.block[depth], stack.untried[depth] = free, block, untried
                free, block, untried = deeper
                depth += 1
        elif not left & words.required:
            for i in range(wanted):
                found[count, i] = stack.chosen[i]
            count += 1
            if count == len(found):
                break
    stack.free[depth], stack.block[depth], stack.untried[depth] = free, block, untried
    stack.top[0] = depth
    return count
