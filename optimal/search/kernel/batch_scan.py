"""The batch scan: the best scores of 512 sets at once, with one bit of a vector for each set.

A guess's score on a set is its score on a region, less the parts that miss the set, plus at most an
`allowance` for any secrets outside the region. One `or` for each secret of a part tells which sets
it misses, and bit-sliced counters add that up. Small parts miss most sets and have few secrets, so
they go first, and a guess is dropped as soon as it has missed too much to beat any set's best.
In Wordle that is usually before it has seen a quarter of the secrets, whatever the sets' sizes.
"""

from typing import NamedTuple

import numpy as np

from lexact.support import vectors as v
from lexact.support.jit import inlined, subroutine, vectorised
from lexact.support.vectors import WIDTH, Lanes

from ...tables.layout import FREE, Array, Table, aligned_bytes
from .layout import Search, record
from .partitions import GROUP, Partitions
from .positions import is_running

SETS = 8 * WIDTH
WORDS = SETS // 64
SCORING_COST = 6  # Of one secret in a set that is scored by itself, against one in the batch scan.

MOST_ALLOWANCE = 100

SET = record("start", "size", "allowance", "score", "splitter")


class Batch(NamedTuple):
    """The sets of one batch scan. `holders` and `counters` are there as bytes and as words."""

    sets: Array
    pool: Array  # The sets' members.
    legal: Array  # [guess // 8 * SETS + set]: a bit for each guess.
    holders: Array  # [secret]: a vector of the sets that hold it.
    holder_words: Array
    # [plane]: what each set's counter starts from, and then [planes + plane]: the counters. The
    # last plane is set once a counter has run over, which puts its set out of the guess's reach.
    counters: Array
    counter_words: Array
    planes: int


def new_batch(table: Table, pool: Array) -> Batch:
    planes = int(table.block_scores[0] + MOST_ALLOWANCE).bit_length() + 1
    holders = aligned_bytes((len(table.guess_of) + 1) * WIDTH)
    counters = aligned_bytes(2 * planes * WIDTH)
    legal = aligned_bytes(len(table.block_scores) * WIDTH // 8 * SETS)
    views = holders, holders.view(np.int64), counters, counters.view(np.int64)
    return Batch(np.zeros(SETS, SET), pool, legal, *views, planes)


@inlined
def allow(batch: Batch, index: int, allowed: Array) -> None:
    """Give a set its bitset of legal guesses."""
    for byte in range(8 * len(allowed)):
        batch.legal[byte * SETS + index] = allowed[byte // 8] >> byte % 8 * 8


@subroutine
def batch_scan(search: Search, partitions: Partitions, batch: Batch, count: int) -> None:
    """Give the first `count` sets their best scores, and guesses that have them."""
    score, last = partitions.scores[partitions.order[0]], batch.planes - 1
    set_cost = SCORING_COST * _load_sets(batch, count, score) // count
    for place, guess in enumerate(partitions.order):
        while score > partitions.scores[guess]:  # Each counter is one nearer to running over.
            score -= 1
            _carry(batch.counters, 0, last, v.splat(255))
        # A set that is out of reach with no misses stays so, as later guesses score less.
        if not _in_reach(batch, last) or not is_running(search):
            break
        for plane in range(batch.planes):
            start = v.load(batch.counters, plane * WIDTH)
            v.store(batch.counters, (batch.planes + plane) * WIDTH, start)
        if search.legality.kind != FREE:
            _drop_illegal(batch, guess)
            if not _in_reach(batch, batch.planes + last):
                continue  # It is illegal wherever it is in reach.
        soon = partitions.order[min(place + 2, len(partitions.order) - 1)]
        if _count_misses(partitions, batch, guess, soon, set_cost):
            _score_survivors(search, batch, guess, score)


@inlined
def _load_sets(batch: Batch, count: int, top_score: int) -> int:
    """Set up `holders` and the counters, and return the sum of the sets' sizes."""
    words, total = batch.holder_words, 0
    for word in range(len(words)):
        words[word] = -1 if word >= len(words) - WORDS else 0
    for index in range(SETS):
        entry = batch.sets[index]
        entry.score, entry.splitter = 0, -1
        _start_counter(batch, index, top_score + entry.allowance if index < count else 0)
        if index < count:
            total += entry.size
            for secret in batch.pool[entry.start : entry.start + entry.size]:
                words[secret * WORDS + index // 64] |= 1 << index % 64
    return total


@inlined
def _start_counter(batch: Batch, index: int, misses: int) -> None:
    """Make a set's counter run over after so many misses."""
    value, bit = (1 << batch.planes - 1) - misses, index % 64
    for plane in range(batch.planes):
        at = plane * WORDS + index // 64
        batch.counter_words[at] = (
            batch.counter_words[at] & ~(1 << bit) | (value >> plane & 1) << bit
        )


@inlined
def _carry(counters: Array, first: int, last: int, carry: Lanes) -> None:
    """Add a bit to each counter at plane `first`. What runs over stays in plane `last`."""
    for plane in range(first, last):
        bits = v.load(counters, plane * WIDTH)
        v.store(counters, plane * WIDTH, v.xor(bits, carry))
        carry = v.both(bits, carry)
    v.store(counters, last * WIDTH, v.either(v.load(counters, last * WIDTH), carry))


@inlined
def _in_reach(batch: Batch, plane: int) -> int:
    """How many counters have not run over into this plane."""
    return int(SETS - v.count_all_bits(v.load(batch.counters, plane * WIDTH)))


@inlined
def _drop_illegal(batch: Batch, guess: int) -> None:
    for word in range(WORDS):
        bits = v.both(v.load(batch.legal, guess // 8 * SETS + word * 64), v.splat(1 << guess % 8))
        batch.counter_words[(2 * batch.planes - 1) * WORDS + word] |= v.at_least(v.splat(0), bits)


@inlined
def _add_bits(a: Lanes, b: Lanes, c: Lanes) -> tuple[Lanes, Lanes]:
    """The low and the high bit of the sum."""
    odd = v.xor(a, b)
    return v.xor(odd, c), v.either(v.both(a, b), v.both(odd, c))


@inlined
def _holding(holders: Array, secrets: Array, at: int) -> Lanes:
    return v.load(holders, secrets[np.uint64(at)] * WIDTH)  # Unsigned, so as not to wrap around.


@inlined
def _count_misses(
    partitions: Partitions, batch: Batch, guess: int, soon: int, set_cost: int
) -> int:
    """Count the parts that miss each set until few sets are in reach, and return how many are."""
    secrets, sizes, starts = partitions.secrets, partitions.sizes, partitions.starts
    sizes, holders = sizes[starts[guess, 1] : starts[guess + 1, 1]], batch.holders
    counters, first, last, every = batch.counters, batch.planes, 2 * batch.planes - 1, v.splat(255)
    ones, twos = v.load(counters, first * WIDTH), v.load(counters, (first + 1) * WIDTH)
    end, soon_secrets, soon_sizes = starts[guess, 0], starts[soon, 0], starts[soon, 1]
    for part in range(0, len(sizes), GROUP):
        v.prefetch(partitions.sizes, soon_sizes + part)
        v.prefetch(secrets, soon_secrets + 8 * part)
        largest = sizes[part + 3]
        if largest > 2 and _in_reach(batch, last) * set_cost <= GROUP * largest:
            break  # Scoring those one by one is less work than the next group.
        at_a, at_b = end, end + sizes[part]
        at_c = at_b + sizes[part + 1]
        at_d = at_c + sizes[part + 2]
        end = at_d + largest
        a = b = c = d = v.splat(0)
        i = 0
        while i < largest:  # Past its end, a smaller part repeats its last secret.
            a = v.either(a, _holding(holders, secrets, min(at_a + i, at_b - 1)))
            b = v.either(b, _holding(holders, secrets, min(at_b + i, at_c - 1)))
            c = v.either(c, _holding(holders, secrets, min(at_c + i, at_d - 1)))
            d = v.either(d, _holding(holders, secrets, at_d + i))
            i = v.opaque(i + 1)  # The loop is too short to gain from unrolling.
        ones, early = _add_bits(ones, v.xor(a, every), v.xor(b, every))
        ones, late = _add_bits(ones, v.xor(c, every), v.xor(d, every))
        twos, fours = _add_bits(twos, early, late)
        _carry(counters, first + 2, last, fours)
    return _in_reach(batch, last)


@vectorised
def _score_survivors(search: Search, batch: Batch, guess: int, most: int) -> None:
    """Score a guess, which scores `most` on the region, on each set that is still in reach."""
    codes, winner = search.table.codes[guess], search.table.secret_of[guess]
    tally = search.work.tally[: search.table.block_scores[guess // WIDTH]]
    for word in range(WORDS):
        survivors = ~batch.counter_words[(2 * batch.planes - 1) * WORDS + word]
        winning = batch.holder_words[winner * WORDS + word] if winner >= 0 else 0
        while survivors:
            bit = v.lowest_bit(survivors)
            survivors &= survivors - 1
            entry = batch.sets[word * 64 + bit]
            members = batch.pool[entry.start : entry.start + entry.size]
            score = _count_codes(codes, members, search.work.replies, tally) + (winning >> bit & 1)
            if score > entry.score:
                entry.score, entry.splitter = score, guess
                _start_counter(batch, word * 64 + bit, most + entry.allowance - score)


@inlined
def _count_codes(codes: Array, members: Array, replies: Array, tally: Array) -> int:
    """Like `scan.count_parts`, but faster for a large set, as the last loop is in vectors."""
    for i, secret in enumerate(members):
        replies[i] = codes[secret]
    for code in replies[: len(members)]:
        tally[code] = 1
    parts = 0
    for code in range(len(tally)):
        parts += tally[code]
        tally[code] = 0
    return parts
