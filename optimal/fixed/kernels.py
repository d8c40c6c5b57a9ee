"""The compiled loops. Each call is short, so none has to be told to stop."""

import numpy as np

from lexact.support import vectors as v
from lexact.support.jit import inlined, kernel
from lexact.support.vectors import WIDTH, WINDOW

from ..tables.layout import AHEAD, Array

LANES = 1024  # Guesses that are counted together, so that their counts stay in the cache.
MIXER = 0x9E3779B1


@kernel
def classify(
    codes: Array, guesses: Array, hashes: Array, slots: Array, first: Array, earlier: Array
) -> None:
    """Link each secret to the `first` of its class, and to the next `earlier` one or to -1.

    `slots` is a hash table with a power of two of places.
    """
    hashes[:], slots[:] = 0, -1
    for guess in guesses:
        row = codes[guess]
        for secret in range(len(hashes)):
            hashes[secret] = (np.int64(hashes[secret]) + row[secret]) * MIXER
    for secret in range(len(hashes)):
        slot = (np.int64(hashes[secret]) >> 14) & (len(slots) - 1)
        other = slots[slot]
        while other >= 0:
            if hashes[other] == hashes[secret] and _are_alike(codes, guesses, other, secret):
                break
            slot = (slot + 1) & (len(slots) - 1)
            other = slots[slot]
        first[secret] = secret if other < 0 else first[other]
        earlier[secret], slots[slot] = other, secret


@inlined
def _are_alike(codes: Array, guesses: Array, one: int, other: int) -> bool:
    differences = 0
    for guess in guesses:
        differences += codes[guess, one] != codes[guess, other]
    return differences == 0


@kernel
def list_pairs(earlier: Array, labels: Array, pairs: Array) -> int:
    """Pair each secret with the earlier ones of its class with other labels, while they fit."""
    count = 0
    for secret in range(len(earlier)):
        other = earlier[secret]
        while other >= 0 and count < len(pairs):
            if labels[other] != labels[secret]:
                pairs[count, 0], pairs[count, 1] = other, secret
                count += 1
            other = earlier[other]
    return count


@kernel
def charge_pairs(rows: Array, pairs: Array, weights: Array, scores: Array) -> None:
    """Take from each guess's score the weight of the pairs that it does not tell apart."""
    for index in range(len(pairs)):
        one, other, weight = rows[pairs[index, 0]], rows[pairs[index, 1]], weights[index]
        for guess in range(len(scores)):
            scores[guess] -= weight if one[guess] == other[guess] else np.int32(0)


@kernel
def add_heaviest(
    rows: Array,
    parts: Array,
    members: Array,
    ends: Array,
    weights: Array,
    start: int,
    seen: Array,
    values: Array,
) -> None:
    """For each guess from `start` on, add up the heaviest secret of each part of each class.

    The classes are runs of `members`, heaviest first. `seen` has a bit for each of 64 replies.
    """
    for low in range(start, len(values), LANES):
        own, begin, windows = values[low : low + LANES], 0, 0
        for count in parts[low : low + LANES]:
            windows = max(windows, (count + 63) // 64)
        for end in ends:
            for window in range(windows):
                seen[:] = 0
                for secret in members[begin:end]:
                    row, weight = rows[secret, low:], weights[secret]
                    for lane in range(len(own)):
                        code = np.int64(row[lane])
                        bit = np.int64(code >> 6 == window) << (code & 63)
                        own[lane] += weight if bit & ~seen[lane] else 0
                        seen[lane] |= bit
            begin = end


@kernel
def add_parts(
    rows: Array,
    stride: int,
    parts: Array,
    members: Array,
    ends: Array,
    start: int,
    counts: Array,
    values: Array,
) -> None:
    """`add_heaviest` where every weight is one, on the table of bytes and four times as fast."""
    for low in range(start - start % WIDTH, len(values), WIDTH):
        own, begin, replies = values[low : low + WIDTH], 0, 0
        for count in parts[low : low + WIDTH]:
            replies = max(replies, count)
        for end in ends:
            found = v.splat(0)
            for base in range(0, replies, WINDOW):
                seen = v.empty_windows()
                for secret in members[begin:end]:
                    v.prefetch(rows, secret * stride + low + AHEAD)
                    place = v.wrapping_subtract(v.load(rows, secret * stride + low), v.splat(base))
                    seen = v.mark(seen, v.minimum(place, v.splat(WINDOW)))
                found = v.add(found, v.count_marks(seen))
            v.store(counts, 0, found)
            for lane in range(len(own)):
                own[lane] += counts[lane]
            begin = end


@kernel
def least_costs(
    codes: Array, guess_of: Array, members: Array, ends: Array, weights: Array, seen: Array
) -> int:
    """A lower bound on the total for some classes, in a game that is won by equality.

    If a class's first guess is no member, each member takes two guesses or more. If it is one, that
    member takes one, the heaviest of each other part two or more, and the rest three or more.
    """
    total = begin = turn = 0
    for end in ends:
        own, weight = members[begin:end], 0
        for secret in own:
            weight += weights[secret]
        least = 2 * weight
        for guessed in own:
            if least <= 2 * weight - weights[guessed]:  # No lighter member can do better.
                break
            row, cost, turn = codes[guess_of[guessed]], 3 * weight - weights[guessed], turn + 1
            for secret in own:
                cost -= weights[secret] if seen[row[secret]] != turn else 0
                seen[row[secret]] = turn
            least = min(least, cost)
        total, begin = total + least, end
    return total


@inlined
def _has(bits: Array, index: int) -> int:
    return int(bits[index >> 6] >> (index & 63) & 1)


@kernel
def list_untold(tells: Array, guesses: Array, untold: Array) -> int:
    """The pairs that none of the guesses tells apart. `tells` has a bitset of guesses for each."""
    count = 0
    for pair in range(len(tells)):
        told = 0
        for guess in guesses:
            told |= _has(tells[pair], guess)
        untold[count] = pair
        count += 1 - told
    return count


@kernel
def add_told(tells: Array, pairs: Array, weights: Array, guesses: Array, gains: Array) -> None:
    """Add to each guess's gain the weight of the pairs that it tells apart."""
    for pair in pairs:
        bits, weight = tells[pair], weights[pair]
        for place in range(len(guesses)):
            gains[place] += weight * _has(bits, guesses[place])


@kernel
def keep_completable(
    tells: Array, pairs: Array, guesses: Array, allowed: Array, partners: Array
) -> int:
    """Move to the front the guesses that tell all the pairs apart, alone or with an allowed one."""
    count = 0
    for guess in guesses:
        for word in range(len(partners)):
            partners[word] = allowed[word]
        left = 1
        for pair in pairs:
            bits = tells[pair]
            if not _has(bits, guess):
                left = 0
                for word in range(len(partners)):
                    partners[word] &= bits[word]
                    left |= partners[word]
                if not left:
                    break
        guesses[count] = guess
        count += left != 0
    return count
