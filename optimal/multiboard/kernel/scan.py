"""A lower bound and an estimate for each guess, from one board at a time.

After a guess, the next one is wasted at least on the tuples in which no open board hides the
heaviest secret of its part. Over all children, that weight is a product with a factor for each
board, so no child has to be listed.
"""

import math

from lexact.support.jit import subroutine

from .layout import Search
from .positions import is_repeat, members_of, untaken
from .rests import add_rests, clear_rests, flush, rest_of

SPREAD_WEIGHT = 0.5  # The waste expected for each unit of log(size of a part). Tuned on Dordle.


@subroutine
def finish_estimates(search: Search, depth: int) -> None:
    """An estimate starts as the first bound, and gains a term for the sizes of the parts."""
    frame, estimates, spreads = search.frames[depth], search.estimates[depth], search.spreads
    slope = SPREAD_WEIGHT * frame.weight
    for guess in search.heap[depth, : frame.listed]:
        estimates[guess] -= slope * math.log(spreads[guess])


@subroutine
def rate_candidate(search: Search, depth: int, home: int, secret: int) -> None:
    """Bound the guess that equals a secret of the set `home`."""
    frame, guess, solved = search.frames[depth], search.guess_of[secret], search.weights[secret]
    missed, later, finished, spread, rest, earlier = 1.0, 1.0, 1.0, 1.0, 0.0, 0
    for board in range(frame.count):
        own = search.sets[depth, search.boards[depth, board]]
        earlier = earlier + 1 if is_repeat(search, depth, board) else 0
        if not earlier:
            rest = rest_of(search, members_of(search, depth, own), guess)
        won = solved if search.boards[depth, board] == home else 0.0
        missed *= untaken(search, own.weight - won, earlier)
        later *= untaken(search, rest + won, earlier)
        finished *= untaken(search, won, earlier)  # No guess follows one that solves every board.
        spread *= 1 - rest / max(own.weight, 1.0)
    search.bounds[depth, guess] = search.estimates[depth, guess] = missed + later - finished
    search.spreads[guess] = spread


@subroutine
def rate_others(search: Search, depth: int) -> None:
    """Bound every guess as if it were no candidate."""
    frame, bounds, estimates = search.frames[depth], search.bounds[depth], search.estimates[depth]
    rests, spreads, weight, earlier = search.rests, search.spreads, frame.weight, 0
    for guess in range(len(bounds)):
        bounds[guess] = spreads[guess] = 1.0
    for board in range(frame.count):
        own = search.sets[depth, search.boards[depth, board]]
        earlier = earlier + 1 if is_repeat(search, depth, board) else 0
        if not earlier:
            clear_rests(search)
            flush(search, add_rests(search, members_of(search, depth, own), 1.0, 0.0))
        share = 1 / max(own.weight, 1.0)
        for guess in range(len(bounds)):
            bounds[guess] *= untaken(search, rests[guess], earlier)
            spreads[guess] *= 1 - rests[guess] * share
    for guess in range(len(bounds)):
        bounds[guess] = estimates[guess] = bounds[guess] + weight


@subroutine
def raise_by_revealing(search: Search, depth: int, told: int) -> None:
    """On two boards, raise the bounds of the guesses that are no candidates.

    Being told the secret of one board after the guess cannot hurt. That secret is then played, and
    the guess after it is wasted on all but the heaviest of what is left of the other board. That
    never counts the secret that was told, so it holds as well where the secrets differ.
    """
    frame, tally, alike = search.frames[depth], search.tally, search.alike
    known = members_of(search, depth, search.sets[depth, search.boards[depth, told]])
    others = members_of(search, depth, search.sets[depth, search.boards[depth, 1 - told]])
    clear_rests(search)
    held = 0.0
    for secret in known:
        codes = search.codes[search.guess_of[secret]]
        for other in others:
            tally[codes[other]] += 1
        for start in range(len(others)):
            code, size = codes[others[start]], 0
            many, tally[code] = tally[code] > 1, 0
            if many:
                for other in others[start:]:
                    alike[size] = other
                    size += codes[other] == code
                held = add_rests(search, alike[:size], search.weights[secret], held)
    flush(search, held)
    for secret in known:
        search.rests[search.guess_of[secret]] = -math.inf
    for secret in others:
        search.rests[search.guess_of[secret]] = -math.inf
    bounds, rests, weight = search.bounds[depth], search.rests, frame.weight
    for guess in range(len(bounds)):
        bounds[guess] = max(bounds[guess], weight + rests[guess])
