"""Building the reply table of a position."""

import sys
from collections.abc import Iterator
from importlib import import_module
from types import ModuleType
from typing import NamedTuple

import numpy as np

from lexact.support.errors import InputError
from lexact.support.lanes import WIDTH
from lexact.support.progress import Progress, Report

from ..rules.notation import Guess, Secret
from ..rules.position import Position
from ..rules.weights import reduced
from .endings import ending_arrays, kind_of, won_pairs
from .layout import AHEAD, EQUALITY, IDENTIFY, RARE, Array, Table, aligned_bytes
from .replies import reply_rows

SMALL_REPLIES = 1 << 22  # Reply numbers below this index a tally directly.
SLAB = 1 << 25  # Cells that are moved between two chances to stop.
CACHED_CELLS = 1 << 18  # Few enough to stay in the cache.
WINNER_BYTES = 4


class ReplyTable(NamedTuple):
    """A table, and what its numbers stand for."""

    table: Table
    guesses: list[Guess]
    secrets: list[Secret]
    values: list[Guess]  # The guesses, and then the secrets that are none.
    parts: Array  # [guess]: how many reply codes it has.
    scores: Array  # [guess]: the most that it scores on any set.
    estimates: Array  # [guess]: an estimate of the work that it leaves, to order openers by.
    unit: int  # The weight that one unit of cost stands for.


def table_bytes(guesses: int, secrets: int) -> int:
    """Two bytes a reply for splitting, and one for scanning."""
    return (2 * guesses + _stride(guesses)) * secrets


def whole_megabytes(size: int) -> str:
    """What to type for a budget of at least `size` bytes."""
    return f"{-(-size // 2**20)}M"


def build_table(
    position: Position, report: Report, compiled: bool = True, spare: int = sys.maxsize
) -> ReplyTable:
    """Number the position's secrets and legal guesses, and tabulate every reply.

    `spare` is what the budget has left for the winning guesses, if a secret has several.
    """
    secrets = sorted(position.candidates, key=lambda secret: -position.weights[secret])
    guesses, number_of = position.guesses, {secret: i for i, secret in enumerate(secrets)}
    ending, kind = position.game.ending, kind_of(position.game.ending)
    codes = np.empty((len(guesses), len(secrets)), np.uint16)
    parts, estimates = np.empty(len(guesses), np.int64), np.empty(len(guesses))
    win_code, winner_counts = np.full(len(guesses), -1, np.int32), np.zeros(len(secrets), np.int64)
    report(Progress("Tabulating replies", 0, len(guesses)))
    for span, rows in _slabs(position, secrets, report):
        won = won_pairs(ending, guesses[span], number_of)
        winning = int(rows.max()) + 1  # A win is a reply of its own, whatever the feedback says.
        rows[won[:, 0], won[:, 1]] = winning
        loops_for(compiled).rank_rows(rows, winning + 1, codes[span], parts[span], estimates[span])
        win_code[span][won[:, 0]] = codes[span][won[:, 0], won[:, 1]]
        np.add.at(winner_counts, won[:, 1], 1)
        if kind != EQUALITY:
            solved = np.bincount(won[:, 0], minlength=len(rows))
            estimates[span] -= solved * np.log(np.maximum(solved, 1))  # They leave no work.
            _check_winners(int(winner_counts.max()), len(guesses) - span.stop, codes.shape, spare)

    can_win = win_code >= 0
    scores = parts + (2 if kind == IDENTIFY else can_win)
    order = np.argsort(-scores, kind="stable")
    for done in _reordering(codes, order):
        report(Progress("Sorting guesses", done, len(guesses)))
    scores, win_code = scores[order], win_code[order]
    ordered = [guesses[i] for i in order.tolist()]
    values = list(dict.fromkeys([*ordered, *secrets]))
    secret_of = np.array([number_of.get(value, -1) for value in values], np.int32)
    guess_of = np.argsort(secret_of)[-len(secrets) :].astype(np.int32)
    winners, classes = guess_of[:, None].copy(), np.empty(0, np.int32)
    if kind != EQUALITY:
        winners, classes = ending_arrays(ending, secrets, codes, win_code, winner_counts.max())
    stride = _stride(len(guesses))
    byte_rows = aligned_bytes(stride * len(secrets) + AHEAD)
    step = max(SLAB // stride, 1)  # By secrets, so that a slab pages in only its own rows.
    for start in range(0, len(secrets), step):
        stop = min(start + step, len(secrets))
        transpose(codes[:, start:stop], byte_rows[:-AHEAD].reshape(-1, stride)[start:stop])
        report(Progress("Arranging replies", stop, len(secrets)))

    weights, unit = reduced([position.weights[secret] for secret in secrets])
    if len(set(weights)) > 1:
        estimates[order] = _weighted_estimates(codes, np.array(weights, float))
    table = Table(
        codes=codes,
        rows=byte_rows,
        stride=stride,
        block_scores=scores[::WIDTH].copy(),
        guess_of=guess_of,
        secret_of=secret_of,
        ending=kind,
        win_code=win_code,
        winners=winners,
        classes=classes,
        weights=np.array(weights, np.int64),
        uniform=set(weights) == {1},
        wide=bool(scores[0] >= RARE),
        branching=int((parts - can_win).max()),
    )
    return ReplyTable(table, ordered, secrets, values, parts[order], scores, estimates[order], unit)


def transpose(codes: Array, rows: Array) -> None:
    """Fill `[secret, guess]` of a byte table, by blocks of guesses that stay in the cache."""
    for first in range(0, len(codes), WIDTH):
        block = np.minimum(codes[first : first + WIDTH], RARE).astype(np.uint8)
        rows[:, first : first + len(block)] = block.T


def loops_for(compiled: bool) -> ModuleType:
    """One of two modules with the same functions. Only the compiled one imports Numba."""
    return import_module(".compiled_loops" if compiled else ".plain_loops", __package__)


def _weighted_estimates(codes: Array, weights: Array) -> list[float]:
    """Less for a guess whose reply has more entropy."""
    masses = (np.bincount(row, weights) for row in codes)
    return [float(mass @ np.log1p(mass)) for mass in masses]


def _stride(guesses: int) -> int:
    """An odd number of cache lines, so that the rows spread over all of the cache's sets."""
    return (-(-guesses // WIDTH) | 1) * WIDTH


def _reordering(rows: Array, order: Array) -> Iterator[int]:
    """`rows[:] = rows[order]` without a second copy. Each slab yields the count of rows moved."""
    source, moved, step = order.tolist(), 0, max(SLAB // rows.shape[1], 1)
    for first in range(len(source)):
        if source[first] != first:
            held, at = rows[first].copy(), first
            while source[at] != first:
                rows[at] = rows[source[at]]
                source[at], at, moved = at, source[at], moved + 1
                if moved % step == 0:
                    yield moved
            rows[at], source[at] = held, at


def _slabs(
    position: Position, secrets: list[Secret], report: Report
) -> Iterator[tuple[slice, Array]]:
    """A few guesses at a time, with a copy of their replies that the caller may change."""
    guesses, step = position.guesses, max(CACHED_CELLS // len(secrets), 1)
    for first, chunk in reply_rows(position.game, guesses, secrets):
        for start in range(0, len(chunk), step):
            rows = chunk[start : start + step]
            if rows.min() < 0 or rows.max() >= SMALL_REPLIES:
                rows = np.array([np.unique(row, return_inverse=True)[1] for row in rows])
            span = slice(first + start, first + start + len(rows))
            yield span, np.array(rows, np.uint32, order="C")
        report(Progress("Tabulating replies", first + len(chunk), len(guesses)))


def _check_winners(most: int, unasked: int, shape: tuple[int, ...], spare: int) -> None:
    """Refuse as soon as one secret has more winning guesses than there is room for."""
    guesses, secrets = shape
    if most > 1 and WINNER_BYTES * most * secrets > spare:
        enough = table_bytes(guesses, secrets) + WINNER_BYTES * (most + unasked) * secrets
        raise InputError(
            f"{most:,} guesses or more win against one secret, and a table of those is over the "
            f"memory budget. Raise --memory to {whole_megabytes(enough)}, or use smaller lists."
        )
