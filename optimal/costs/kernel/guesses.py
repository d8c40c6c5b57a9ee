"""What each guess of a position is charged, and the order in which to try them."""

import math

from lexact.support.jit import inlined, subroutine, vectorised

from ...rules.objective import INFEASIBLE
from ...tables.layout import FREE, Array
from .layout import ANY_GUESS, SCANS, Search
from .positions import members_at

TINY = 0.01  # Keeps the estimates finite where weights or prices are zero.


@subroutine
def scan(search: Search, depth: int) -> int:
    """Set every guess's charge, and return the least. The cheapest becomes `best_guess`.

    A guess that neither wins nor tells candidates apart is never needed, even if it is free: it
    cannot make another guess cheaper or legal. Leaving those out also keeps the search finite.
    """
    rules, frame, goal = search.rules, search.frames[depth], search.goal[0]
    members, charges, telling = members_at(search, depth), search.charges, search.telling
    search.counts[SCANS] += 1
    _add_up(search, members, goal.rate)
    for budget in search.budgets[: goal.budget_count]:
        if frame.spent <= budget.most:
            _penalise(search, members, budget.most - frame.spent, budget.penalty)
    first, legal = rules.code_rows[members[0]], search.legal[depth]
    least, cheapest = INFEASIBLE, ANY_GUESS
    for guess in range(len(rules.codes)):
        is_playable = (telling[guess] != 0) | (first[guess] == rules.win_code[guess])
        is_playable &= (legal[guess >> 6] >> (guess & 63)) & 1 != 0
        if frame.fixed != ANY_GUESS:
            is_playable = guess == frame.fixed and (legal[guess >> 6] >> (guess & 63)) & 1 != 0
        telling[guess] = is_playable
        charge = charges[guess] if is_playable & (search.peaks[guess] <= frame.room) else INFEASIBLE
        charges[guess] = charge
        if charge < least:
            least, cheapest = charge, guess
    frame.best_guess, frame.is_scanned = cheapest, True
    return least


@vectorised
def _add_up(search: Search, members: Array, rate: int) -> None:
    rules, sums, peaks, telling = search.rules, search.sums, search.peaks, search.telling
    first, charges = rules.code_rows[members[0]], search.charges
    for guess in range(len(sums)):
        sums[guess], peaks[guess], telling[guess] = 0, 0, 0
    for secret in members:
        codes, prices = rules.code_rows[secret], rules.price_rows[secret]
        weight = rules.weights[secret]
        for guess in range(len(sums)):
            sums[guess] += weight * prices[guess]
            peaks[guess] = max(peaks[guess], prices[guess])
            telling[guess] |= codes[guess] ^ first[guess]
    for guess in range(len(sums)):
        charges[guess] = rate * sums[guess]


@vectorised
def _penalise(search: Search, members: Array, affordable: int, penalty: int) -> None:
    charges = search.charges
    for secret in members:
        prices, fine = search.rules.price_rows[secret], penalty * search.rules.weights[secret]
        for guess in range(len(charges)):
            charges[guess] += fine if prices[guess] > affordable else 0


@inlined
def is_unhindered(search: Search, depth: int) -> bool:
    """Whether an extra guess would leave every later one legal, and within the cap."""
    frame = search.frames[depth]
    return bool(search.rules.legality.kind == FREE and frame.left >= frame.size)


@subroutine
def list_guesses(search: Search, depth: int) -> None:
    """After a scan, list the guesses to try: the least price for their information first."""
    frame, members, width = search.frames[depth], members_at(search, depth), search.goal[0].width
    guesses, estimates, count = search.guesses[depth], search.estimates, 0
    # A useful guess that is free for every candidate can be played before any strategy, which then
    # goes on as it would have. So it is optimal, unless it uses up the cap or bans another guess.
    has_free = False
    if is_unhindered(search, depth):
        for guess in range(len(search.rules.codes)):
            has_free |= search.telling[guess] != 0 and search.peaks[guess] == 0
    for guess in range(len(search.rules.codes)):
        if search.telling[guess] and not (has_free and search.peaks[guess]):
            estimate = (search.sums[guess] + TINY) / _information(search, members, guess)
            place = count
            while place and estimates[place - 1] > estimate:
                guesses[place], estimates[place] = guesses[place - 1], estimates[place - 1]
                place -= 1
            guesses[place], estimates[place] = guess, estimate
            count += 1
    frame.guess_count = 1 if has_free else min(count, width) if width else count
    for place in range(frame.guess_count):
        search.guess_charges[depth, place] = search.charges[guesses[place]]


@inlined
def _information(search: Search, members: Array, guess: int) -> float:
    """The collision entropy of the reply, in which a win collides with nothing."""
    rules, masses, codes = search.rules, search.masses, search.rules.codes[guess]
    whole, squares = 0.0, TINY * TINY
    for secret in members:
        code, weight = codes[secret], rules.weights[secret] + TINY
        whole += weight
        if code != rules.win_code[guess]:
            squares += weight * (2 * masses[code] + weight)
            masses[code] += weight
    for secret in members:
        masses[codes[secret]] = 0
    return max(math.log(whole * whole / squares), TINY * TINY)
