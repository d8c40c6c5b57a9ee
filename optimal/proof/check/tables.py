"""The checker's own tables of a game, from the start on."""

import math
from typing import NamedTuple

import numpy as np

from lexact.support.errors import InputError
from lexact.support.machine import usable_memory
from lexact.support.references import by_reference
from lexact.support.vectors import WIDTH

from .format import INFINITE, NO_CAP, Array, require
from .referee import Referee
from .start import Start
from .workers import Job, Workers

WIN = 0  # The code of a candidate that the guess wins.
RARE = 248  # In `Tables.columns`, this stands for every code from here up.
NO_PART = MAX_CANDIDATES = 65_535
CELLS = 1 << 18  # Tabulated at a time.


class Tables(NamedTuple):
    """An array of a rule that does not apply is empty. A *block* is 64 guesses."""

    codes: Array  # [guess, candidate]: `WIN`, or its part's number from 1, the largest first.
    columns: Array  # [candidate, guess]: the same in bytes, padded to whole blocks.
    scores: Array  # [guess]: the most that it scores on any state.
    ceilings: Array  # [block]: no guess in it, or after it, ever scores more.
    everyone: Array  # [block]: a bitset of all guesses.
    weights: Array  # [candidate]
    guess_of: Array  # [candidate]: the guess that equals it, if that is how the game is won.
    identifies: bool  # Whether a part of one class is finished.
    classes: Array  # [candidate]: one reply finishes only one class. Empty if they all differ.
    branching: int  # The most parts that any guess makes.
    is_uniform: bool  # Every candidate is a class of weight one.
    has_few_replies: bool  # Whether `few_replies.py` applies.
    width: int  # The words in a bitset of guesses, or zero if every guess stays legal.
    traits: Array  # Hard mode. [guess, k]: rows of the next two.
    bearers: Array  # [trait]: a bitset of guesses.
    revealers: Array  # [trait, candidate]: whether it has the trait.
    fits: Array  # Strict mode. [guess, other guess]: the part that has the other's reply.
    allowed: Array  # A game's own rule. [guess, part]: a bitset of guesses.
    forced: int  # The length of the opening.
    # These three belong to the proof being checked.
    cap: int = NO_CAP
    rates: Array = np.zeros(1, np.int64)  # [depth]. The last holds from there on.
    horizon: int = NO_CAP  # Depths beyond this are all alike, and count as this.


def afford(size: int) -> None:
    """Refuse before allocating what the machine may not have."""
    budget = usable_memory() // 2
    if size > budget:
        raise InputError(
            f"Checking this certificate takes over {budget >> 20:,} MB, which is half of this "
            "machine's memory. Check it on a larger one."
        )


def bitset(flags: Array) -> Array:
    """Flags by guess, as a word for each block."""
    padding = [(0, 0)] * (flags.ndim - 1) + [(0, -flags.shape[-1] % WIDTH)]
    return np.packbits(np.pad(flags, padding), axis=-1, bitorder="little").view("<i8")


def build_tables(start: Start, referee: Referee, workers: Workers) -> Tables:
    legal, candidates, unit = start.legal, start.candidates, start.unit
    require(len(candidates) < MAX_CANDIDATES, "The candidates are too many for the format.")
    require(sum(start.weights) // unit < INFINITE, "The weights are too long for the format.")
    is_strict, is_equal = referee.statement.mode == "strict", referee.statement.ending == "equality"
    padded = -(-len(legal) // WIDTH) * WIDTH
    used = padded * (5 * len(candidates) + 2 * len(legal) * is_strict)
    afford(used)
    codes = np.empty((len(legal), len(candidates)), np.uint16)
    columns = np.ones((len(candidates), padded), np.uint8)
    fits = np.empty((len(legal) * is_strict, len(legal)), np.uint16)
    parts, won = np.empty((2, len(legal)), np.int64)
    hidden = np.append(candidates, legal) if is_strict else candidates

    def tabulate(first: int, last: int) -> Job:
        step = max(CELLS // len(hidden) >> 4 * (referee.feedback == "custom"), 1)
        for row in range(first, last, step):
            rows = slice(row, min(row + step, last))
            wins = referee.wins(legal[rows], candidates)
            ranks = _ranked(referee.replies(legal[rows], hidden), wins)
            codes[rows] = ranks[:, : len(candidates)]
            if is_strict:
                fits[rows] = ranks[:, len(candidates) :]
            parts[rows], won[rows] = codes[rows].max(axis=1), np.count_nonzero(wins, axis=1)
            yield
        columns[:, first:last] = np.minimum(codes[first:last], RARE).T

    # A game's own functions may not be safe to call from several threads.
    blocks, is_own = range(0, len(legal), 4 * WIDTH), referee.feedback == "custom"
    jobs = (tabulate(first, min(first + 4 * WIDTH, len(legal))) for first in blocks)
    workers.run("Tabulating replies", jobs, here=is_own)
    is_plain = is_strict and is_equal and not referee.has_own_rule and len(candidates) == len(legal)
    if is_plain and len(set(start.opening)) == len(start.opening):
        # Only an opening can force a guess twice. Without it, the candidates decide the state.
        np.fill_diagonal(fits, NO_PART)

    identifies = referee.statement.ending == "identify"
    scores = parts + 2 * ((won > 0) | identifies)
    classes = referee.labels(candidates) if identifies else _won_together(codes, won)
    width = padded // 32 if is_strict or referee.is_hard or referee.has_own_rule else 0
    classes = classes if len(set(classes.tolist())) < len(classes) else classes[:0]
    is_uniform = set(start.weights) == {unit} and not len(classes)
    traits, bearers, revealers = _hard_mode(start, referee, used)
    tables = Tables(
        codes=codes,
        columns=columns,
        scores=scores,
        ceilings=np.maximum.accumulate(scores[::-1])[::-1][::WIDTH].copy(),
        everyone=bitset(np.ones(len(legal), bool)),
        weights=np.array([weight // unit for weight in start.weights], np.int64),
        guess_of=np.array(start.numbers * is_equal, np.int64),
        identifies=identifies,
        classes=classes,
        branching=int(parts.max()),
        is_uniform=is_uniform,
        has_few_replies=is_uniform and not (identifies or width) and int(parts.max()) < 32,
        width=width,
        traits=traits,
        bearers=bearers,
        revealers=revealers,
        fits=fits,
        allowed=_own_rule(start, referee, codes, width, used, workers),
        forced=len(start.opening),
    )
    return by_reference(tables)


def _won_together(codes: Array, won: Array) -> Array:
    """Classes that join all the candidates that any one guess wins."""
    classes = np.arange(codes.shape[1])
    for guess in np.flatnonzero(won > 1):
        joined = classes[codes[guess] == WIN]
        classes[np.isin(classes, joined)] = joined[0]
    return classes


def _ranked(replies: Array, wins: Array) -> Array:
    """Renumber each row's replies by how many candidates give them. Candidates come first."""
    if replies.max() > max(4 * replies.shape[1], 1 << 10):
        replies = np.array([np.unique(row, return_inverse=True)[1] for row in replies])
    kinds, size = int(replies.max()) + 2, wins.shape[1]
    cells = replies + np.arange(1, len(replies) * kinds, kinds)[:, None]
    cells[:, :size][wins] = 0  # Each row keeps its first kind for wins, and ranks it first.
    counts = np.bincount(cells[:, :size].ravel(), minlength=len(replies) * kinds)
    counts = counts.reshape(-1, kinds)
    counts[:, 0] = size + 1
    ranks = np.argsort(np.argsort(-counts, kind="stable"), kind="stable")
    ranked: Array = np.where(counts, ranks, NO_PART).astype(np.uint16).take(cells)
    return ranked


def _hard_mode(start: Start, referee: Referee, used: int) -> tuple[Array, Array, Array]:
    size, places = len(start.legal), np.append(start.legal, start.candidates)
    traits = referee.traits(places) if referee.is_hard else np.empty((len(places), 0), np.int64)
    count = int(traits.max(initial=-1)) + 1
    afford(used + 3 * count * len(places))
    has = np.zeros((count, len(places)), bool)
    has[traits, np.arange(len(places))[:, None]] = True
    return traits[:size], bitset(has[:, :size]).view(np.uint32), has[:, size:].copy()


def _own_rule(
    start: Start, referee: Referee, codes: Array, width: int, used: int, workers: Workers
) -> Array:
    shape = (len(codes), int(codes.max()) + 1, width) if referee.has_own_rule else (0, 0, 0)
    afford(used + 4 * math.prod(shape))
    allowed = np.zeros(shape, np.uint32)

    def tabulate(guess: int) -> Job:
        for code, witness in dict(zip(codes[guess], start.candidates, strict=True)).items():
            if code != WIN:  # Nothing follows a win.
                flags = referee.allowed(start.legal[guess], witness, start.legal)
                allowed[guess, code] = bitset(flags).view(np.uint32)
                yield

    workers.run("Tabulating legal guesses", map(tabulate, range(len(allowed))), here=True)
    return allowed
