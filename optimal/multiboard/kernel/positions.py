"""What is known of a position before any guess is tried."""

import numpy as np

from lexact.support import vectors as v
from lexact.support.jit import inlined, kernel, subroutine, view

from ...search.kernel.memo import Known, recall, remember
from ...tables.layout import Array
from .layout import ANY_GUESS, EVERY_GUESS, MEMO_HITS, RUNNING, Record, Search

SMALL = 8  # A position with so few candidates is cheaper to solve than to estimate.


@inlined
def is_running(search: Search) -> bool:
    return bool(v.read_shared(search.signal, 0) == RUNNING)


@view
def members_of(search: Search, depth: int, own: Record) -> Array:
    return search.members[depth, own.start : own.start + own.size]


@inlined
def is_repeat(search: Search, depth: int, board: int) -> bool:
    """Whether a board has the same candidates as the one before it. Otherwise they share none."""
    return board > 0 and search.boards[depth, board] == search.boards[depth, board - 1]


@inlined
def untaken(search: Search, weight: float, earlier: int) -> float:
    """What a board may hide of some secrets, when so many `earlier` boards hide one of them."""
    return max(weight - earlier, 0.0) if search.distinct else weight


@kernel
def set_root(search: Search, words: Array, left: int, width: int) -> None:
    """Each board is its size and then its members, or 0 if it repeats the one before it."""
    root, at, index = search.frames[0], 0, -1
    root.count, root.left, root.width, used = 0, left, width, 0
    while at < len(words):
        if words[at]:
            index += 1
            own = search.sets[0, index]
            own.start, own.size, own.first, own.rest = used, words[at], words[at + 1], 0.0
            for i in range(own.size):
                search.members[0, used + i] = words[at + 1 + i]
                own.rest += search.weights[words[at + 1 + i]] if i else 0.0
            own.weight = own.rest + search.weights[own.first]
            used += own.size
        search.boards[0, root.count] = index
        root.count += 1
        at += 1 + words[at]


@inlined
def first_bound(search: Search, depth: int) -> float:
    """A lower bound, which may be `exact`. Also says if there is `only` one guess to try."""
    frame = search.frames[depth]
    frame.weight, frame.size, frame.key_length, frame.exact = 1.0, 0, 0, True
    missed, own_missed, copies = 1.0, 1.0, 0
    distinct, may_miss, known = 0, frame.count > 0, ANY_GUESS
    for board in range(frame.count):
        own = search.sets[depth, search.boards[depth, board]]
        if not is_repeat(search, depth, board):
            own_missed, copies = frame.weight, 0
        # The next guess is in one set at most, and is wasted unless one of its boards hides it.
        own_missed *= untaken(search, own.rest, copies)
        weight = untaken(search, own.weight, copies)
        missed = min(missed * weight, own_missed)
        frame.weight *= weight
        copies += 1
        frame.size += own.size
        distinct += copies <= own.size
        may_miss = may_miss and copies < own.size
        # Among secrets that differ, a set with a board for each member has only known secrets.
        if own.size == (copies if search.distinct else 1) and known == ANY_GUESS:
            known = search.guess_of[own.first]

    # Some tuple has `distinct` secrets, and if every set has one to spare, avoids the next guess.
    if distinct + may_miss > frame.left:
        return np.inf
    if frame.count == 0:
        return 0.0
    frame.only = search.line[depth]
    if frame.only != ANY_GUESS:
        frame.exact = False
        return missed
    if frame.size == frame.count or frame.size == 2:
        frame.best_guess = search.guess_of[search.sets[depth, search.boards[depth, 0]].first]
        return missed
    # A known secret has to be played in every game. Playing it first makes no game longer.
    frame.only, frame.exact = known, False
    if known != ANY_GUESS and frame.count == 2:  # Quicker to work out than to look up.
        return missed
    return max(missed, _recalled(search, depth))


@subroutine
def _recalled(search: Search, depth: int) -> float:
    frame, key = search.frames[depth], search.keys[depth]
    if frame.size <= SMALL:
        frame.width = EVERY_GUESS
    # Every useful guess removes a candidate from some board, so a looser cap is no cap.
    key[0], key[1], length = min(frame.left, frame.size), frame.width, 2
    for board in range(frame.count):
        own = search.sets[depth, search.boards[depth, board]]
        size = 0 if is_repeat(search, depth, board) else own.size
        key[length] = size
        for i in range(size):
            key[length + 1 + i] = search.members[depth, own.start + i]
        length += 1 + size
    known = recall(search.memo, key[:length])
    if known.exact or known.bound:
        search.counts[MEMO_HITS] += 1
    frame.key_length, frame.exact, frame.best_guess = length, known.exact, known.splitter
    return float(np.int64(known.bound).view(np.float64))


@inlined
def keep(search: Search, depth: int, waste: float) -> None:
    """Put the outcome in the memo. The bits of positive floats are ordered as the floats are."""
    frame = search.frames[depth]
    if frame.key_length:
        bits = int(np.float64(waste).view(np.int64))
        known = Known(bits, frame.exact != 0, 0, frame.best_guess)
        remember(search.memo, search.keys[depth, : frame.key_length], known)
