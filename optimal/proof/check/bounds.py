"""The core of the checker: that no guess gets a state below its claimed cost."""

from typing import Any

from lexact.support.jit import inlined, kernel, subroutine

from .counting import counting_bound, rate_at
from .few_replies import Sieve, next_level, sift
from .format import INFINITE, Array
from .scores import Scratch, best_score, top_score
from .states import Store, fetch, is_identified, is_legal, narrow, signed
from .tables import RARE, WIN, Tables


@kernel
def scan_bound(tables: Tables, scratch: Scratch, state: Array) -> int:
    members = state[1 + tables.width :]
    if is_identified(tables, members):
        return 0
    top = best_score(tables, scratch, state)
    return counting_bound(tables, scratch, signed(state[0]), members, top)


@inlined
def _split(tables: Tables, scratch: Scratch, state: Array, top: int, guess: int) -> tuple[int, int]:
    """List a guess's children, largest first, with bounds from their sizes and the state's `top`.

    Return their number, and the sum of those bounds and the state's charge.
    """
    depth, members, count, start = signed(state[0]), state[1 + tables.width :], 0, 0
    codes, tally, parts, weight = scratch.replies[: len(members)], scratch.tally, scratch.parts, 0
    is_exact = tables.branching < RARE  # Then the bytes will do, and scans have cached them.
    for place, member in enumerate(members):
        codes[place] = tables.columns[member, guess] if is_exact else tables.codes[guess, member]
        weight += tables.weights[member]
    for code in codes:
        tally[code] += 1
    tally[WIN] = 0
    for code in codes:
        size = tally[code]
        if size > 0:  # A part's first member. From now on its tally is minus its next free place.
            at = count
            while at and parts[at - 1].size < size:
                parts[at] = parts[at - 1]
                at -= 1
            parts[at].start, parts[at].size, parts[at].score, parts[at].blocks = start, size, 0, 0
            tally[code] = -1 - start
            count, start = count + 1, start + size
    tally[WIN] = -1 - start
    for place, code in enumerate(codes):
        scratch.grouped[-1 - tally[code]], scratch.places[-1 - tally[code]] = members[place], place
        tally[code] -= 1
    for code in codes:
        tally[code] = 0
    tally[WIN] = 0
    total, children = rate_at(tables, depth) * weight, 0
    for part in parts[:count]:
        below = scratch.grouped[part.start : part.start + part.size]
        if not is_identified(tables, below):
            # No guess makes more parts of a subset, but more of them may have one label.
            most = part.size + 2 if tables.identifies else min(part.size + 1, top)
            most = min(most, tables.ceilings[0])
            part.bound = counting_bound(tables, scratch, depth + 1, below, most)
            total = min(total + part.bound, INFINITE)
            parts[children] = part
            children += 1
    return children, total


@inlined
def _is_sifted(sieve: Sieve, part: Any) -> bool:
    """Whether the sieve has found a child's best score."""
    return bool(part.blocks and part.score >= sieve.ceilings[part.blocks])


@inlined
def _sift_parts(
    tables: Tables, scratch: Scratch, depth: int, count: int, bound: int, total: int
) -> int:
    """Raise the children's bounds by the sieve, a level at a time, and return their total."""
    sieve = scratch.sieve
    end = next_level(tables, sieve, 0)
    while end:
        for part in scratch.parts[:count]:
            if part.size < sieve.ceilings[end]:  # Its size bounds its score as well.
                break
            if not _is_sifted(sieve, part):
                places = scratch.places[part.start : part.start + part.size]
                part.score = max(part.score, sift(tables, sieve, places, part.blocks, end))
                part.blocks, most = end, max(part.score, sieve.ceilings[end])
                found = counting_bound(tables, scratch, depth + 1, places, most)
                total = min(total + max(found - part.bound, 0), INFINITE)
                part.bound = max(part.bound, found)
                if total >= bound:
                    return total
        end = next_level(tables, sieve, end)
    return total


@subroutine
def bound_children(
    tables: Tables,
    claims: Store,
    scratch: Scratch,
    state: Array,
    top: int,
    guess: int,
    bound: int,
    passes: int,
) -> tuple[int, int]:
    """Raise the bounds of a guess's children until they reach `bound`. Return as `_split` does.

    The first pass looks up what is known, and the second, which is slow, scans. `top` has to come
    from `top_score`, which prepares the sieve.
    """
    depth, head = signed(state[0]), 1 + tables.width
    count, total = _split(tables, scratch, state, top, guess)
    if tables.has_few_replies and len(state) > 2 * top and total < bound:
        total = _sift_parts(tables, scratch, depth, count, bound, total)
    # One or two candidates that can simply be guessed in turn have their exact cost already.
    is_simple = len(tables.guess_of) and not len(tables.allowed) and depth + 1 >= tables.forced
    for scanning in range(passes):
        for part in scratch.parts[:count]:
            if total >= bound or (part.size <= 2 and is_simple):
                break
            members, after = scratch.grouped[part.start :], scratch.state[: head + part.size]
            narrow(tables, state, guess, signed(members[0]), after)
            for i in range(part.size):
                after[head + i] = members[i]
            if scanning:
                is_known = _is_sifted(scratch.sieve, part)
                found, score = 0, part.score if is_known else best_score(tables, scratch, after)
            else:
                found, score = fetch(claims, after), fetch(scratch.scores, after)
            if score:
                found = max(found, counting_bound(tables, scratch, depth + 1, after[head:], score))
            total = min(total + max(found - part.bound, 0), INFINITE)
            part.bound = max(part.bound, found)
    return count, total


@kernel
def first_unrefuted(
    tables: Tables, claims: Store, scratch: Scratch, state: Array, bound: int, guesses: Array
) -> int:
    """The place of the first legal one of some guesses that may cost less than `bound`, or -1."""
    top = top_score(tables, scratch, state)
    if top < 2 or state[0] >= tables.cap:
        return -1
    for place, guess in enumerate(guesses):
        if is_legal(tables, state, guess):
            _, total = bound_children(tables, claims, scratch, state, top, guess, bound, 2)
            if total < bound:
                return place
    return -1
