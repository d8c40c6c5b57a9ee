"""The guesses of a position, in the order in which they are tried.

A guess that is no candidate is wasted on every tuple. So the candidates go first, and if one of
them wastes no more than that in all, the others are never looked at.
"""

import numpy as np

from lexact.support.jit import inlined, kernel, subroutine

from ...tables.layout import Array
from .layout import ANY_GUESS, EVERY_GUESS, POSITIONS, SCANS, Search
from .positions import first_bound, is_repeat, is_running, members_of
from .scan import finish_estimates, raise_by_revealing, rate_candidate, rate_others

WORTH_REVEALING = 10  # Guesses in the running, for each candidate, that repay a second bound.


@inlined
def start_guesses(search: Search, depth: int, cutoff: float) -> None:
    frame = search.frames[depth]
    search.counts[POSITIONS] += 1
    frame.best, frame.ceiling, frame.floor, frame.tries = cutoff, cutoff, np.inf, 0
    frame.listed, frame.scanned = 0, frame.only != ANY_GUESS
    if frame.only != ANY_GUESS:
        frame.listed, search.heap[depth, 0], search.bounds[depth, frame.only] = 1, frame.only, 0.0
    elif frame.proven <= frame.weight:
        frame.ceiling, frame.floor = min(cutoff, frame.weight + 1), frame.weight
        _rate_candidates(search, depth)
        _filter(search, depth)
        finish_estimates(search, depth)
        _heapify(search, depth)


@inlined
def next_guess(search: Search, depth: int) -> bool:
    """Put the next guess that may beat the best in `guess`, if there is one."""
    frame, heap = search.frames[depth], search.heap[depth]
    if frame.best <= frame.proven or not is_running(search):
        return False
    if frame.tries >= frame.width:
        frame.listed = 0
    if not frame.listed and not frame.scanned and frame.best > frame.weight:
        frame.ceiling, frame.floor, frame.tries, frame.scanned = frame.best, np.inf, 0, True
        _list_all(search, depth)
    if not frame.listed:
        return False
    frame.listed -= 1
    frame.guess, heap[0] = heap[0], heap[frame.listed]
    if frame.listed:
        _sift(search, depth, 0)
    return True


@inlined
def drop_hopeless(search: Search, depth: int) -> None:
    """After the ceiling has come down."""
    _filter(search, depth)
    _heapify(search, depth)


@kernel
def rate_root(search: Search) -> None:
    """Give every guess of the root its bound and its estimate."""
    first_bound(search, 0)
    search.frames[0].ceiling, search.frames[0].width = np.inf, 1  # One bound will do.
    _list_all(search, 0)


@subroutine
def _list_all(search: Search, depth: int) -> None:
    frame, heap = search.frames[depth], search.heap[depth]
    search.counts[SCANS] += 1
    rate_others(search, depth)
    _rate_candidates(search, depth)
    frame.listed = len(heap)
    for guess in range(len(heap)):
        heap[guess] = guess
    _filter(search, depth)
    for told in range(2 if frame.count == 2 and frame.width == EVERY_GUESS else 0):
        if frame.listed > WORTH_REVEALING * frame.size:
            raise_by_revealing(search, depth, told)
            _filter(search, depth)
    finish_estimates(search, depth)
    _heapify(search, depth)


@subroutine
def _filter(search: Search, depth: int) -> None:
    """Keep the listed guesses whose bounds are below the ceiling."""
    frame, heap, bounds = search.frames[depth], search.heap[depth], search.bounds[depth]
    kept, floor, ceiling = 0, frame.floor, frame.ceiling
    for place in range(frame.listed):
        guess = np.uint32(heap[place])
        bound = bounds[guess]
        heap[np.uint32(kept)] = guess
        kept += bound < ceiling
        if (bound >= ceiling) & (bound < floor):
            floor = bound
    frame.listed, frame.floor = kept, floor


@subroutine
def _heapify(search: Search, depth: int) -> None:
    for place in range(search.frames[depth].listed // 2 - 1, -1, -1):
        _sift(search, depth, place)


@subroutine
def _rate_candidates(search: Search, depth: int) -> None:
    frame, count = search.frames[depth], 0
    for board in range(frame.count):
        home = search.boards[depth, board]
        if not is_repeat(search, depth, board):
            for secret in members_of(search, depth, search.sets[depth, home]):
                rate_candidate(search, depth, home, secret)
                search.heap[depth, count] = search.guess_of[secret]
                count += 1
    frame.listed = count


@subroutine
def _sift(search: Search, depth: int, place: int) -> None:
    """Move a guess down the heap to where it belongs."""
    heap, estimates, size = search.heap[depth], search.estimates[depth], search.frames[depth].listed
    guess = heap[place]
    while 2 * place + 1 < size:
        below = 2 * place + 1
        below += _precedes(estimates, heap[min(below + 1, size - 1)], heap[below])
        if _precedes(estimates, guess, heap[below]):
            break
        heap[place] = heap[below]
        place = below
    heap[place] = guess


@inlined
def _precedes(estimates: Array, one: int, other: int) -> bool:
    """Equal estimates go by number, so that the order never depends on what else is listed."""
    return bool(
        (estimates[one] < estimates[other]) | (estimates[one] == estimates[other]) & (one < other)
    )
