"""Successive halving over the guesses of a position.

At an effort of e, about 2 ** e promising guesses (`entrants.py`) are played out greedily. The
better half of them is searched again at an effort of 1, the better half of those at 2, and so on.
"""

from lexact.support import vectors as v
from lexact.support.jit import inlined, large_kernel

from ...rules.objective import INFEASIBLE
from ...tables.layout import Array
from .entrants import list_entrants, promote
from .layout import TOP_EFFORT, Race
from .parts import floor_of, is_obvious, narrow, split
from .results import Best, hash_of, recall, remember

PLACES_PER_SECRET = 4  # A small set has few different partitions worth trying.
LAST_GUESSES = 3  # With this many left, a set is small, and its guess decides if it meets the cap.
EXTRA_EFFORT = 5


@large_kernel
def run_race(
    race: Race, depth: int, start: int, size: int, last: int, usual: int, writing: bool
) -> int:
    """The cost of a good strategy after the guess `last`, or `INFEASIBLE` if none was found.

    If `writing`, the strategy is added to the plan. After a signal the outcome means nothing.
    """
    track, trying = race.track, size < 0  # Never true. A constant would be a second signature.
    members, entrants = track.secrets[depth, start : start + size], track.entrants[depth]
    if is_obvious(race, size):
        for turn in range(size * writing):
            _write(race, depth + turn, race.table.guess_of[members[turn]])
        return floor_of(race, depth, members)
    narrow(race, depth, members, last)
    bits = hash_of(race, depth, members)
    cost, choice, known = recall(race.results, bits)
    while 1 << usual > PLACES_PER_SECRET * size:
        usual -= 1

    while known < _effort_for(race, depth, members, usual, cost):
        effort = _effort_for(race, depth, members, usual, cost)
        count = list_entrants(race, depth, members, 1 << effort)
        least = INFEASIBLE if race.table.uniform else floor_of(race, depth, members)
        for heat in range(effort + 1):
            for place in range(count):
                guess = entrants[place].guess
                parts, total = split(race, depth, members, guess)
                least = min(least, total)
                if total >= cost and guess != choice:  # Even its floor is too high.
                    total = INFEASIBLE
                for part in track.parts[depth, :parts]:
                    if total < INFEASIBLE and not is_obvious(race, part.size):
                        own = run_race(race, depth + 1, part.start, part.size, guess, heat, trying)
                        total = _raised(total, part.floor, own)
                if v.read_shared(race.signal, 0):
                    return INFEASIBLE
                promote(entrants, place, guess, total, 0)
                if total < cost:
                    cost, choice = total, guess
            count = min(count, 1 << effort >> heat + 1)
        # Guesses with worse estimates seldom have lower floors, so no effort would beat `least`.
        known = TOP_EFFORT if cost <= least else effort
        remember(race.results, bits, Best(cost, choice, known), size << effort)

    if writing and cost < INFEASIBLE:
        overtime = track.written[1]
        _write(race, depth, choice)
        parts, cost = split(race, depth, members, choice)
        for part in track.parts[depth, :parts]:
            own = run_race(race, depth + 1, part.start, part.size, choice, usual, writing)
            cost = _raised(cost, part.floor, own)
        if depth + LAST_GUESSES == race.cap and track.written[1] > overtime:
            for secret in members:
                track.blamed[secret] = 1
    return cost


@inlined
def _effort_for(race: Race, depth: int, members: Array, usual: int, cost: int) -> int:
    """A small set that is being fined is worth much more effort than the others."""
    is_fined = floor_of(race, depth, members) + race.fine <= cost < INFEASIBLE
    return min(usual + EXTRA_EFFORT * (is_fined and depth + LAST_GUESSES == race.cap), TOP_EFFORT)


@inlined
def _raised(total: int, floor: int, cost: int) -> int:
    return INFEASIBLE if max(total, cost) >= INFEASIBLE else total - floor + cost


@inlined
def _write(race: Race, depth: int, guess: int) -> None:
    track = race.track
    track.plan[track.written[0]] = guess
    track.written[0] += 1
    track.written[1] += depth >= race.cap
