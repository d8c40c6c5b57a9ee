"""The reply table for the batch scan: some secrets, sorted into the parts of each guess."""

from typing import NamedTuple

import numpy as np

from lexact.support.jit import inlined, kernel
from lexact.support.references import by_reference

from ...tables.layout import Array, Table
from ...tables.table import SLAB
from .grouping import deal
from .layout import RUNNING

GROUP = 4  # The batch scan takes this many parts together.


class Partitions(NamedTuple):
    """Each guess's parts, the smallest first. A win is listed twice, as it scores two.

    Parts of one made-up secret, which every set holds, fill the first group.
    """

    secrets: Array  # [guess, i]
    sizes: Array  # [guess, part]
    scores: Array  # [guess]
    order: Array  # The guesses by those scores, the best first.


def partitions_bytes(table: Table, size: int) -> int:
    return int(2 * len(table.codes) * (size + min(table.block_scores[0], size + 1) + 2 * GROUP))


def partitions_of(table: Table, members: Array, signal: Array) -> Partitions | None:
    """There are none if the search's `signal` is set before they are done."""
    guesses, size = len(table.codes), len(members)
    secrets = np.empty((guesses, size + GROUP), np.uint16)
    sizes = np.empty((guesses, min(table.block_scores[0], size + 1) + GROUP), np.uint16)
    scores, scratch = np.empty(guesses, np.int64), np.zeros((4, len(table.guess_of) + 2), np.uint16)
    winners = np.where(np.isin(table.secret_of, members), table.secret_of, -1).astype(np.int64)
    members, step = members.astype(np.uint16), max(SLAB // len(table.guess_of), 1)
    for start in range(0, guesses, step):
        span = slice(start, start + step)
        slab = Partitions(secrets[span], sizes[span], scores[span], scores[:0])
        _sort_parts(table.codes[span], winners[span], members, slab, scratch)
        if signal[0] != RUNNING and span.stop < guesses:
            return None
    return by_reference(Partitions(secrets, sizes, scores, np.argsort(-scores, kind="stable")))


@kernel
def _sort_parts(
    codes: Array, winners: Array, members: Array, partitions: Partitions, scratch: Array
) -> None:
    replies, places, by_size = scratch[0, : len(members)], scratch[1], scratch[2]
    for guess in range(len(codes)):
        row, secrets, sizes = codes[guess], partitions.secrets[guess], partitions.sizes[guess]
        span = 0
        for i, secret in enumerate(members):
            replies[i] = row[secret]
            span = max(span, int(np.int64(row[secret])) + 1)
        for code in replies:
            places[code] += 1
        parts = _order_by_size(places[:span], scratch[3], by_size)
        score = partitions.scores[guess] = parts + (winners[guess] >= 0)
        extra = score - parts + -score % GROUP
        for i in range(extra):
            secrets[i], sizes[i] = len(row), 1
        if winners[guess] >= 0:
            secrets[0] = winners[guess]
        start = 0
        for place, code in enumerate(by_size[:parts]):
            sizes[extra + place] = places[code]
            places[code], start = start, start + places[code]
        deal(members, replies, places, secrets[extra:])
        for code in range(span):
            places[code] = 0


@inlined
def _order_by_size(sizes: Array, starts: Array, order: Array) -> int:
    """List the codes whose size is not zero, the smallest first, and return their number."""
    largest = count = 0
    for size in sizes:
        starts[size] += 1
        largest = max(largest, int(np.int64(size)))
    for size in range(1, largest + 1):
        starts[size], count = count, count + starts[size]
    for code, size in enumerate(sizes):
        if size:
            order[starts[size]] = code
            starts[size] += 1
    for size in range(largest + 1):
        starts[size] = 0
    return count
