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

    Parts of one made-up secret, which every set holds, fill the first group. The last groups may
    be left out.
    """

    secrets: Array
    sizes: Array  # Of the parts.
    starts: Array  # [guess]: where it begins in `secrets`, and in `sizes`. One more row ends them.
    scores: Array  # [guess]
    order: Array  # The guesses by those scores, the best first.


def partitions_bytes(table: Table, size: int) -> int:
    return int(2 * len(table.codes) * (size + min(table.block_scores[0], size + 1) + 2 * GROUP))


def partitions_of(table: Table, members: Array, signal: Array, slack: int) -> Partitions | None:
    """A guess with a share of the best score keeps that share of its parts, and `slack` more.

    The lower its score, the sooner a batch scan drops it. The largest parts hold most of the
    secrets, and the room that they would take is never paged in.

    There are none if the search's `signal` is set before they are done.
    """
    guesses, size = len(table.codes), len(members)
    secrets = np.empty(guesses * (size + GROUP), np.uint16)
    sizes = np.empty(guesses * (min(table.block_scores[0], size + 1) + GROUP), np.uint16)
    starts, scores = np.zeros((guesses + 1, 2), np.int64), np.empty(guesses, np.int64)
    scratch = np.zeros((4, len(table.guess_of) + 2), np.uint16)
    winners = np.where(np.isin(table.secret_of, members), table.secret_of, -1).astype(np.int64)
    members, step = members.astype(np.uint16), max(SLAB // len(table.guess_of), 1)
    for start in range(0, guesses, step):
        span = slice(start, start + step)
        slab = Partitions(secrets, sizes, starts[start:], scores[span], scores[:0])
        _sort_parts(table.codes[span], winners[span], members, slack, slab, scratch)
        if signal[0] != RUNNING and span.stop < guesses:
            return None
    return by_reference(
        Partitions(secrets, sizes, starts, scores, np.argsort(-scores, kind="stable"))
    )


@kernel
def _sort_parts(
    codes: Array,
    winners: Array,
    members: Array,
    slack: int,
    partitions: Partitions,
    scratch: Array,
) -> None:
    replies, places, by_size = scratch[0, : len(members)], scratch[1], scratch[2]
    best = 0
    for guess in range(len(codes)):
        row, at, span = codes[guess], partitions.starts[guess], 0
        secrets, sizes = partitions.secrets[at[0] :], partitions.sizes[at[1] :]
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
        best, kept, end = max(best, score), 0, 0
        while kept < extra + parts and (kept % GROUP or kept < score * score // best + slack):
            kept, end = kept + 1, end + sizes[kept]
        partitions.starts[guess + 1, 0], partitions.starts[guess + 1, 1] = at[0] + end, at[1] + kept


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
