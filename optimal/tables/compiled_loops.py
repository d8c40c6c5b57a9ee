"""The functions of `plain_loops.py`, compiled."""

import math

import numpy as np

from lexact.support.jit import inlined, kernel

from .layout import Array
from .plain_loops import PART_BONUS


def rank_rows(rows: Array, span: int, codes: Array, parts: Array, estimates: Array) -> None:
    tally, scratch = np.zeros(span, np.int32), np.zeros((2, rows.shape[1] + 2), np.int32)
    _rank_rows(rows, codes, parts, estimates, tally, scratch)


def first_mismatch(codes: Array, guesses: range, image: Array, twins: Array) -> int:
    renamed = np.empty(codes.shape[1], np.int64)
    return _first_mismatch(codes, guesses.start, guesses.stop, image, twins, renamed)


@kernel
def _rank_rows(
    rows: Array, codes: Array, parts: Array, estimates: Array, tally: Array, scratch: Array
) -> None:
    found = scratch[0]
    for guess in range(len(rows)):
        replies, count = rows[guess], 0
        for reply in replies:
            if not tally[reply]:
                found[count] = reply
                count += 1
            tally[reply] += 1
        estimates[guess] = -PART_BONUS * count
        for reply in found[:count]:
            estimates[guess] += tally[reply] * math.log(tally[reply])
        _rank_by_tally(found[:count], tally, scratch[1])
        for secret in range(len(replies)):
            codes[guess, secret] = tally[replies[secret]]
        for reply in found[:count]:
            tally[reply] = 0
        parts[guess] = count


@inlined
def _rank_by_tally(replies: Array, tally: Array, ranks: Array) -> None:
    """Replace each reply's tally by its rank, the commonest first, with a counting sort."""
    most = 0
    for reply in replies:
        ranks[tally[reply]] += 1
        most = max(most, tally[reply])
    start = 0
    for size in range(most, 0, -1):
        ranks[size], start = start, start + ranks[size]
    for reply in replies:
        size = tally[reply]
        tally[reply] = ranks[size]
        ranks[size] += 1
    for size in range(most + 1):
        ranks[size] = 0


@kernel
def _first_mismatch(
    codes: Array, start: int, stop: int, image: Array, twins: Array, renamed: Array
) -> int:
    for guess in range(start, stop):
        own, mapped = codes[guess], codes[image[guess]]
        for secret in range(len(own)):
            renamed[own[secret]] = mapped[twins[secret]]
        for secret in range(len(own)):
            if renamed[own[secret]] != mapped[twins[secret]]:
                return guess
    return -1
