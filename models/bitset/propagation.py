"""Arc consistency: every candidate's letters are possible, and every letter has a candidate.

Each slot is a table constraint, which is propagated in the manner of Compact-Table.
"""

import numpy as np

from lexact.support.jit import inlined, subroutine
from lexact.support.vectors import count_bits, lowest_bit

from .bits import BLOCK, ONE, below, highest
from .network import COUNT, FIRST, LAST, LIVE, Network, State

Index = (
    int | np.uint64
)  # Unsigned in hot loops, where Numba then skips the test for a negative one.
NONE = np.uint64(0)
FEW_WORDS = 24  # Reading the letters of so many words is quicker than seeking each letter's word.
DECAY = 1.01  # Each failure counts this much more than the one before.


@inlined
def keep(state: State, slot: Index, block: int, kept: np.uint64) -> None:
    """Keep only these bits of a block. The slot has to be queued afterwards."""
    bits = state.bits[slot, block]
    if bits & ~kept:
        row = np.uint64(state.trail_size[0])
        state.trail[row, 0], state.trail[row, 1], state.trail[row, 2] = slot, block, bits
        state.trail_size[0] += 1
        state.bits[slot, block] = bits & kept


@inlined
def remove(state: State, slot: int, word: int) -> None:
    bit = ONE << np.uint64(word % BLOCK)
    if state.bits[slot, word // BLOCK] & bit:
        keep(state, slot, word // BLOCK, ~bit)
        state.queued[slot] = True


@subroutine
def keep_range(state: State, slot: int, start: int, end: int) -> None:
    """Keep only the candidates from `start` up to `end`."""
    for i in range(state.summary[slot, LIVE]):
        block = state.blocks[slot, i]
        keep(state, slot, block, below(end - block * BLOCK) & ~below(start - block * BLOCK))
    state.queued[slot] = True


@inlined
def undo(state: State, trail_size: int) -> None:
    for row in range(state.trail_size[0] - 1, trail_size - 1, -1):
        state.bits[state.trail[row, 0], state.trail[row, 1]] = state.trail[row, 2]
    state.trail_size[0] = trail_size


@inlined
def _drop_words(network: Network, state: State, slot: Index, arc: int) -> None:
    """Remove the candidates that have a lost letter, going by the lost or the left ones."""
    lost, left = state.lost[arc], state.letters[network.variable[arc]]
    letters, flip = (lost, ~NONE) if count_bits(lost) < count_bits(left) else (left, NONE)
    live, blocks, having = np.uint64(state.summary[slot, LIVE]), state.blocks[slot], state.scratch
    for i in range(live):
        having[i] = NONE
    while letters:
        support = network.supports[np.uint64(network.support[arc] + lowest_bit(letters))]
        letters &= letters - ONE
        for i in range(live):
            having[i] |= support[blocks[i]]
    for i in range(live):
        keep(state, slot, blocks[i], having[i] ^ flip)


@inlined
def _summarise(state: State, slot: Index) -> int:
    """Move the blocks that have emptied out of the live ones, and count the candidates."""
    bits, blocks, live = state.bits[slot], state.blocks[slot], state.summary[slot, LIVE]
    count, first, last = 0, len(bits), 0
    for i in range(live - 1, -1, -1):
        block = blocks[i]
        if bits[block]:
            count += count_bits(bits[block])
            first, last = min(first, block), max(last, block)
        else:
            live -= 1
            blocks[i], blocks[live] = blocks[live], block
    state.summary[slot, COUNT], state.summary[slot, LIVE] = count, live
    if count:
        state.summary[slot, FIRST] = first * BLOCK + lowest_bit(bits[first])
        state.summary[slot, LAST] = last * BLOCK + highest(bits[last])
    return count


@inlined
def _read_letters(network: Network, state: State, slot: Index) -> None:
    """Put each arc's possible letters into `scratch`, word by word."""
    start, end = network.first_arc[slot], network.first_arc[slot + ONE]
    for arc in range(start, end):
        state.scratch[arc] = NONE
    for i in range(np.uint64(state.summary[slot, LIVE])):
        block = state.blocks[slot, i]
        bits = state.bits[slot, block]
        while bits:
            word = np.uint64(network.first_word[slot] + block * BLOCK + lowest_bit(bits))
            bits &= bits - ONE
            for arc in range(start, end):
                state.scratch[arc] |= ONE << np.uint64(
                    network.spelling[word, network.position[arc]]
                )


@inlined
def _seek_letters(network: Network, state: State, slot: Index, arc: int) -> np.uint64:
    """The letters of an arc that some candidate has."""
    bits, blocks = state.bits[slot], state.blocks[slot]
    unseen = possible = state.letters[network.variable[arc]]
    while unseen:
        letter = np.uint64(lowest_bit(unseen))
        unseen &= unseen - ONE
        support, block = (
            network.supports[network.support[arc] + letter],
            state.residues[arc, letter],
        )
        if not bits[block] & support[block]:
            possible ^= ONE << letter
            for i in range(np.uint64(state.summary[slot, LIVE])):
                if bits[blocks[i]] & support[blocks[i]]:
                    state.residues[arc, letter] = blocks[i]
                    possible |= ONE << letter
                    break
    return possible  # type: ignore[no-any-return]


@subroutine
def _are_similar(network: Network, state: State, slot: int, rival: int) -> bool:
    """Whether the first candidate of one slot is that of the other plus an ending."""
    short, long = (slot, rival) if network.length[slot] < network.length[rival] else (rival, slot)
    stem = network.first_word[short] + state.summary[short, FIRST]
    word, shared = network.first_word[long] + state.summary[long, FIRST], network.length[short]
    for i in range(shared):
        if network.spelling[stem, i] != network.spelling[word, i]:
            return False
    for ending in range(len(network.endings)):
        fits = network.endings[ending, 0] == network.length[long] - shared
        for i in range(network.length[long] - shared):
            fits = fits and network.spelling[word, shared + i] == network.endings[ending, 1 + i]
        if fits:
            return True
    return False


@inlined
def _revise(network: Network, state: State, slot: Index) -> bool:
    """Bring a slot and its variables into agreement. False if it has no candidate left."""
    start, end = network.first_arc[slot], network.first_arc[slot + ONE]
    for arc in range(start, end):
        if state.lost[arc]:
            _drop_words(network, state, slot, arc)
    before, count = state.summary[slot, COUNT], _summarise(state, slot)
    for arc in range(start, end):
        if state.lost[arc] and not count:
            state.conflicts[network.variable[arc]] += state.bump[0]
        state.lost[arc] = NONE
    if count in (0, before):
        return count > 0
    if count <= FEW_WORDS:
        _read_letters(network, state, slot)
    for arc in range(start, end):
        possible = (
            state.scratch[arc] if count <= FEW_WORDS else _seek_letters(network, state, slot, arc)
        )
        lost, other = state.letters[network.variable[arc]] & ~possible, network.sibling[arc]
        state.letters[network.variable[arc]] &= possible
        while lost and other != arc:
            state.lost[other] |= lost
            state.queued[network.slot[other]] = True
            other = network.sibling[other]
    if count == 1:
        for rival in range(len(state.queued)):
            if network.different[slot, rival]:
                remove(state, rival, state.summary[slot, FIRST])
            elif (  # Of two similar words, the one that is settled later finds the other.
                network.dissimilar[slot, rival]
                and state.summary[rival, COUNT] == 1
                and _are_similar(network, state, int(np.int64(slot)), rival)
            ):
                return False
    return True


@inlined
def best_score(network: Network, state: State) -> int:
    """The score if every slot held its heaviest candidate. No solution here has more."""
    score = 0
    for slot in range(len(state.queued)):
        heaviest = network.first_word[slot] + state.summary[slot, FIRST]
        score += network.scored[slot] * network.weights[heaviest]
    return score


@inlined
def _drop_light_words(network: Network, state: State, slack: int) -> bool:
    """Remove the words that are more than `slack` lighter than their slot's best. True if any."""
    dropped = False
    for slot in range(len(state.queued)):
        weights = network.weights[network.first_word[slot] :]
        heavy, light = state.summary[slot, FIRST], state.summary[slot, LAST]
        least = weights[heavy] - slack
        if network.scored[slot] and weights[light] < least:
            while heavy + 1 < light:
                middle = (heavy + light) // 2
                heavy, light = (heavy, middle) if weights[middle] < least else (middle, light)
            keep_range(state, slot, 0, light)
            dropped = True
    return dropped


@subroutine
def propagate(network: Network, state: State, target: int) -> tuple[bool, int]:
    """Revise the queued slots, fewest candidates first, until none is left.

    Returns whether a solution that scores `target` may remain, and the work done.
    """
    work = 0
    while True:
        slot, fewest = -1, 1 << 62
        for other in range(len(state.queued)):
            if state.queued[other] and state.summary[other, COUNT] < fewest:
                slot, fewest = other, state.summary[other, COUNT]
        if slot >= 0:
            work += 16 + state.summary[slot, LIVE]
            state.queued[slot] = False
            if not _revise(network, state, np.uint64(slot)):
                break
            continue
        slack = best_score(network, state) - target
        if slack < 0:
            break
        if not _drop_light_words(network, state, slack):
            return True, work
    for arc in range(len(state.lost)):
        state.lost[arc] = NONE
    for slot in range(len(state.queued)):
        state.queued[slot] = False
    state.bump[0] *= DECAY
    if state.bump[0] > 1e100:
        for variable in range(len(state.conflicts)):
            state.conflicts[variable] = state.conflicts[variable] * 1e-100 + 1e-100
        state.bump[0] *= 1e-100
    return False, work
