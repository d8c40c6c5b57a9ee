"""Choosing the guesses that enter a position's race."""

from lexact.support import vectors as v
from lexact.support.jit import inlined, subroutine
from lexact.support.vectors import WIDTH

from ...rules.objective import INFEASIBLE
from ...tables.layout import Array
from .estimates import PAIR, estimate_by_codes, estimate_by_pairs
from .layout import GUESS, Race
from .parts import code_of, is_allowed
from .results import mixed

FEW = 12  # Up to here, the guesses that can win go first, and often make a scan needless.
# From here up, guesses with equal estimates are taken to be symmetric, and only one enters.
DISTINCTIVE = 48


@subroutine
def list_entrants(race: Race, depth: int, members: Array, places: int) -> int:
    """Give about `places` guesses of each of three kinds a start, and return their number."""
    table, track = race.table, race.track
    entrants, suspects = track.entrants[depth], 0
    count = _list_best(race, depth, members, entrants, places)
    # Families such as BILLS, HILLS and MILLS break the cap unless early guesses split them.
    for secret in members:
        track.suspects[suspects] = secret
        suspects += track.blamed[secret]
    if 2 < suspects < len(members):
        count += _list_best(race, depth, track.suspects[:suspects], entrants[count:], places)
    # Estimates ignore the weights, so guesses that win against the heaviest members start too.
    for secret in members[: 0 if table.uniform else places]:
        for guess in table.winners[secret, :1]:
            entrants[count].guess = guess
            count += is_allowed(race, depth, guess)
    return count


@subroutine
def _list_best(race: Race, depth: int, members: Array, entrants: Array, places: int) -> int:
    """Enter up to `places` different guesses with the best estimates.

    In a large set, the guess with the best score joins them, unless the search is greedy. The score
    is the better guide where large parts are easy, as among permutations.
    """
    table, track = race.table, race.track
    count = least = top_score = splitter = splitter_estimate = 0
    has_scores = len(members) > race.pairwise_limit
    _mark_winners(race, members, 0)
    if len(members) <= min(FEW, race.pairwise_limit):
        least = GUESS
        for secret in members:
            for guess in table.winners[secret]:
                if is_allowed(race, depth, guess):
                    estimate, shape = _profile(race, members, guess)
                    count = _enter(entrants, count, places, guess, estimate, shape)
    for block, allowed in enumerate(track.allowed[depth]):
        limit = entrants[count - 1].cost if count == places else INFEASIBLE
        if limit <= least or v.read_shared(race.signal, 0):
            break
        lanes = allowed
        if lanes and not has_scores:
            lanes = estimate_by_pairs(race, members, block * WIDTH, limit, lanes)
        elif lanes:
            estimate_by_codes(race, members, block * WIDTH)
        while lanes:
            lane = v.lowest_bit(lanes)
            lanes &= lanes - 1
            guess, estimate, shape = block * WIDTH + lane, track.estimates[lane], 0
            if has_scores and track.scores[lane] > top_score:
                top_score, splitter, splitter_estimate = track.scores[lane], guess, estimate
            if count < places or estimate < entrants[count - 1].cost:
                if places > 1 and len(members) < DISTINCTIVE:
                    _, shape = _profile(race, members, guess)
                count = _enter(entrants, count, places, guess, estimate, shape)
    _mark_winners(race, members, 1)
    if top_score and places > 1:
        count = _enter(entrants, count, places + 1, splitter, splitter_estimate, 0)
    return count


@subroutine
def promote(entrants: Array, place: int, guess: int, cost: int, shape: int) -> None:
    """Put a guess at `place`, or as far ahead of it as its cost deserves."""
    while place and entrants[place - 1].cost > cost:
        entrants[place] = entrants[place - 1]
        place -= 1
    entrant = entrants[place]
    entrant.guess, entrant.cost, entrant.shape = guess, cost, shape


@inlined
def _enter(entrants: Array, count: int, places: int, guess: int, estimate: int, shape: int) -> int:
    if count == places and estimate >= entrants[count - 1].cost:
        return count
    for entrant in entrants[:count]:
        if entrant.cost == estimate and entrant.shape == shape:
            return count
    count = min(count + 1, places)
    promote(entrants, count - 1, guess, estimate, shape)
    return count


@subroutine
def _profile(race: Race, members: Array, guess: int) -> tuple[int, int]:
    """One guess's estimate by pairs, and a hash of its partition that ignores the reply codes."""
    tally, first = race.track.tally, race.track.order
    estimate, shape = GUESS * race.track.misses[guess], 0
    for secret in members:
        code = code_of(race.table, guess, secret)
        same = tally[code]
        first[code] = first[code] if same else secret
        estimate += GUESS + PAIR * (same - 1) if same else 0
        tally[code], shape = same + 1, mixed(shape, first[code] + 1)
    for secret in members:
        tally[code_of(race.table, guess, secret)] = 0
    return estimate, shape


@inlined
def _mark_winners(race: Race, members: Array, flag: int) -> None:
    for secret in members:
        for guess in race.table.winners[secret]:
            race.track.misses[guess] = flag
