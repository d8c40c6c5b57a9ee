"""Choosing the guesses that successive halving starts from."""

from lexact.support import vectors as v
from lexact.support.jit import inlined, subroutine
from lexact.support.vectors import WIDTH

from ...rules.objective import INFEASIBLE
from ...tables.layout import Array, Table
from ..kernel.layout import Search
from ..kernel.positions import allowed_at, is_running, members_at
from ..kernel.scan import is_allowed
from .estimates import PAIR, estimate_by_codes, estimate_by_pairs
from .layout import GUESS, Heuristic

FEW = 12  # Up to here, the guesses that can win go first, and often make a scan needless.
# From here up, guesses with equal estimates are taken to be symmetric, and only one enters.
DISTINCTIVE = 48


@subroutine
def shortlist(search: Search, heuristic: Heuristic, depth: int, places: int) -> int:
    """List up to `places` different guesses with the best estimates, and return their number.

    In a large set, the guess with the best score joins them, unless the search is greedy. The score
    is the better guide where large parts are easy, as among permutations.
    """
    table, members, listed = search.table, members_at(search.work, depth), heuristic.listed[depth]
    allowed = allowed_at(search.legality, search.work, depth)
    count = least = top_score = splitter = splitter_estimate = 0
    has_scores = len(members) > heuristic.pairwise_limit
    _mark_winners(table, heuristic, members, 0)
    if len(members) <= min(FEW, heuristic.pairwise_limit):
        least = GUESS
        for secret in members:
            for guess in table.winners[secret]:
                if is_allowed(allowed, guess):
                    estimate, shape = _profile(search, heuristic, members, guess)
                    count = _enter(listed, count, places, guess, estimate, shape)
    for block, lanes in enumerate(allowed):
        limit = listed[count - 1].cost if count == places else INFEASIBLE
        if limit <= least or not is_running(search):
            break
        if lanes and not has_scores:
            lanes = estimate_by_pairs(table, heuristic, members, block * WIDTH, limit, lanes)
        elif lanes:
            estimate_by_codes(table, heuristic, members, block * WIDTH)
        while lanes:
            lane = v.lowest_bit(lanes)
            lanes &= lanes - 1
            guess, estimate, shape = block * WIDTH + lane, heuristic.estimates[lane], 0
            if has_scores and heuristic.scores[lane] > top_score:
                top_score, splitter, splitter_estimate = heuristic.scores[lane], guess, estimate
            if count < places or estimate < listed[count - 1].cost:
                if places > 1 and len(members) < DISTINCTIVE:
                    _, shape = _profile(search, heuristic, members, guess)
                count = _enter(listed, count, places, guess, estimate, shape)
    _mark_winners(table, heuristic, members, 1)
    if top_score and places > 1:
        count = _enter(listed, count, places + 1, splitter, splitter_estimate, 0)
    if not table.uniform:  # Estimates ignore the weights, so the heaviest members' winners join.
        for secret in members[:places]:
            for guess in table.winners[secret, :1]:
                listed[count].guess = guess
                count += is_allowed(allowed, guess)
    return count


@subroutine
def promote(listed: Array, place: int, guess: int, cost: int, shape: int) -> None:
    """Put a guess at `place`, or as far ahead of it as its cost deserves."""
    while place and listed[place - 1].cost > cost:
        listed[place] = listed[place - 1]
        place -= 1
    entry = listed[place]
    entry.guess, entry.cost, entry.shape = guess, cost, shape


@inlined
def _enter(listed: Array, count: int, places: int, guess: int, estimate: int, shape: int) -> int:
    if count == places and estimate >= listed[count - 1].cost:
        return count
    for entry in listed[:count]:
        if entry.cost == estimate and entry.shape == shape:
            return count
    count = min(count + 1, places)
    promote(listed, count - 1, guess, estimate, shape)
    return count


@subroutine
def _profile(search: Search, heuristic: Heuristic, members: Array, guess: int) -> tuple[int, int]:
    """One guess's estimate by pairs, and a hash of its partition that ignores the reply codes."""
    table, tally, first = search.table, search.work.tally, search.work.spare
    estimate, shape, codes = GUESS * heuristic.misses[guess], 0, search.work.replies[: len(members)]
    for i, secret in enumerate(members):  # The scans have the byte table in the cache.
        at = secret * table.stride + guess
        codes[i] = table.codes[guess, secret] if table.wide else table.rows[at]
    for i, code in enumerate(codes):
        if tally[code]:
            estimate += GUESS + PAIR * (tally[code] - 1)
        else:
            first[code] = i
        tally[code], shape = tally[code] + 1, shape * 1_000_003 + first[code] + 1
    for code in codes:
        tally[code] = 0
    return estimate, shape


@inlined
def _mark_winners(table: Table, heuristic: Heuristic, members: Array, flag: int) -> None:
    for secret in members:
        for guess in table.winners[secret]:
            heuristic.misses[guess] = flag
