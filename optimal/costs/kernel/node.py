"""Branch and bound over the guesses of a position: the recurrence of `rules/plain.py`."""

from lexact.support.jit import inlined, large_kernel
from lexact.support.vectors import read_shared

from ...rules.objective import INFEASIBLE
from .guesses import is_unhindered, list_guesses, scan
from .layout import ANY_GUESS, NO_LIMIT, POSITIONS, RUNNING, TOO_DEEP, Search
from .memo import UNKNOWN, recall, remember
from .positions import counting_bound, enter, is_flat, members_at, split

GLANCE, SHARE, SETTLE = range(3)


@large_kernel
def least_loss(search: Search, depth: int, cutoff: int) -> int:
    """The loss of the position at `depth` if that is below `cutoff`, and otherwise a lower bound.

    With a `width`, that is the least loss of the strategies that keep to the first few guesses.
    Once the search has been told to stop, no result means anything.
    """
    frame, below = search.frames[depth], depth + 1

    # 1. Bound the position by the memo, or else by its cheapest guess. That often settles it.
    proven = _first_bound(search, depth)
    if frame.exact or proven >= cutoff:
        return proven
    if below == len(search.frames):
        search.signal[0] = TOO_DEEP
        return 0
    search.counts[POSITIONS] += 1
    if not frame.is_scanned:
        scan(search, depth)
    list_guesses(search, depth)
    later, is_divisible = _later_charges(search, depth), _is_divisible(search, depth)
    best, best_guess, floor = cutoff, ANY_GUESS, INFEASIBLE

    for place in range(frame.guess_count):
        # 2. Pass over a guess whose own charge is too much.
        guess, charge = search.guesses[depth, place], search.guess_charges[depth, place]
        if charge + later >= best:
            floor = min(floor, charge + later)
            continue

        # 3. Raise the bounds of its parts until they refute it or all are exact: first with no
        # search, then each by its share of what is missing, and then each by all of that.
        target, rest = best - charge, split(search, depth, guess)
        for stage in (GLANCE, SHARE, SETTLE):
            parts, unshared = search.parts[depth][: frame.part_count], 0
            for part in parts:
                unshared += 0 if part.exact else part.size
            for part in parts:
                if rest >= target or part.exact:
                    continue
                share = target - rest
                if stage == SHARE:
                    share = min(int(share * (part.size / unshared)) + 1, share)
                    unshared -= part.size
                enter(search, depth, guess, part)
                loss = least_loss(search, below, 0 if stage == GLANCE else part.bound + share)
                if read_shared(search.signal, 0) != RUNNING:
                    return 0
                rest = INFEASIBLE if loss == INFEASIBLE else rest + max(loss - part.bound, 0)
                part.bound, part.exact = max(loss, part.bound), search.frames[below].exact

        # 4. A total below the best so far is exact, and the cutoff for the other guesses.
        floor = min(floor, charge + rest)
        if charge + rest < best:
            best, best_guess = charge + rest, guess
        if is_divisible:
            proven = max(proven, min(rest, INFEASIBLE))
        if proven >= best:
            floor = proven
            break

    # 5. Remember the outcome.
    loss = int(best if best < cutoff else max(floor, proven))
    frame.exact, frame.best_guess = best < cutoff or loss == INFEASIBLE, best_guess
    if frame.fixed == ANY_GUESS:
        remember(search, depth, loss)
    return loss


@inlined
def _first_bound(search: Search, depth: int) -> int:
    frame = search.frames[depth]
    frame.exact, frame.is_scanned = False, False
    # Among so few candidates every useful guess ends the game, so the cheapest is the best.
    is_last = frame.fixed == ANY_GUESS and frame.size <= (2 if len(search.rules.labels) else 1)
    if frame.fixed == ANY_GUESS and not is_last:
        known = recall(search, depth)
        if known != UNKNOWN:
            return known
    bound = min(scan(search, depth) + _later_charges(search, depth), INFEASIBLE)
    frame.exact = is_last or bound == INFEASIBLE
    return bound


@inlined
def _later_charges(search: Search, depth: int) -> int:
    """A bound on what is charged after the first guess, whichever that is."""
    frame = search.frames[depth]
    return counting_bound(search, members_at(search, depth), frame.left, frame.room, 1)


@inlined
def _is_divisible(search: Search, depth: int) -> bool:
    """Whether the position loses at least as much as the parts of any guess do together.

    Its best strategy can be played on each part, and costs each secret no more there. That needs
    the parts to have all the guesses, turns and budgets that the position has.
    """
    frame = search.frames[depth]
    is_exact_sum = frame.fixed == ANY_GUESS and frame.room == NO_LIMIT and not search.goal[0].width
    return bool(is_exact_sum and is_flat(search, depth) and is_unhindered(search, depth))
