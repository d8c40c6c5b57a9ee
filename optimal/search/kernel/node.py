"""Branch and bound over feedback partitions: the recurrence of `rules/plain.py`, compiled."""

from lexact.support.jit import inlined, large_kernel

from ...rules.objective import INFEASIBLE
from ...tables.layout import Array
from .guesses import next_guess, start_guesses
from .layout import ANY_GUESS, POSITIONS, TOO_DEEP, Search
from .learning import first_bound
from .memo import Known, remember
from .parts import bound_parts, raise_part
from .positions import enter, inherit_symmetries, is_running, key_at, members_at, narrow
from .shares import next_part


@large_kernel
def cost_of_position(search: Search, depth: int, cutoff: int) -> int:
    """The cost of the position at `depth` if that is below `cutoff`, and otherwise a lower bound.

    Once the search has been told to stop, every cost is only a lower bound.

    If the frame is `choosing`, the cost is known to be `cutoff - 1`, and `best_guess` becomes the
    first guess that attains it. The order of guesses depends on neither the memo nor other
    threads, so neither does the choice.
    """
    work, below = search.work, depth + 1
    frame = work.frames[depth]
    is_free = frame.fixed == ANY_GUESS

    # 1. Bound the position by the memo, or else by its best score. That often settles it.
    known = first_bound(search, depth, cutoff) if is_free else Known(0, False, frame.score, -1)
    frame.score, frame.splitter, frame.exact = known.score, known.splitter, known.exact
    if is_free and not frame.choosing and (known.exact or known.bound >= cutoff):
        return known.bound
    if below == len(work.frames):
        search.signal[0] = TOO_DEEP
        return 0
    frame.proven = cutoff - 1 if frame.choosing else known.bound
    frame.best, frame.best_guess, frame.floor = cutoff, -1, INFEASIBLE

    # 2. Take the guesses by score, while their scores leave them a chance to beat the best.
    work.counts[POSITIONS] += 1
    start_guesses(search, depth)
    while next_guess(search, depth):
        # 3. Bound the guess's parts without recursion. That refutes most guesses.
        total = bound_parts(search, depth, frame.best)

        # 4. Search the parts, a share at a time, until the guess is refuted or all are exact.
        while total < frame.best and is_running(search):
            index, share = next_part(search, depth, frame.best, total)
            if index < 0:
                break
            part = work.parts[depth, index]
            enter(search, below, part.start, part.size)
            cost = cost_of_position(search, below, min(part.bound + share, INFEASIBLE))
            total = raise_part(part, cost, work.frames[below].exact != 0, total)

        # 5. A total below the best so far is exact, and the cutoff for the other guesses.
        frame.floor = min(frame.floor, total)
        if total < frame.best:
            frame.best, frame.best_guess, frame.sure_score = total, frame.guess, INFEASIBLE

    # 6. Remember the outcome. The signal never clears, so if it is not set, nothing was cut short.
    if not is_running(search):
        frame.exact = False
        return known.bound if is_free else int(frame.floor)
    frame.exact = frame.best < cutoff or frame.floor == INFEASIBLE
    cost = int(frame.best if frame.best < cutoff else frame.floor)
    if is_free:
        known = Known(cost, frame.exact != 0, frame.score, frame.splitter)
        remember(search.memo, key_at(search.costs, work, depth), known)
    return cost


@large_kernel
def descend(search: Search, line: Array, depth: int, secret: int) -> None:
    """Set up the position that the first `depth` guesses of `line` reach against `secret`.

    Its other guesses are fixed as the next ones to be played.
    """
    table, work = search.table, search.work
    for level, frame in enumerate(work.frames):
        frame.fixed = line[level] if depth <= level < len(line) else ANY_GUESS
        frame.score, frame.choosing = table.block_scores[0], False
    for level in range(depth + 1):
        if level:
            _keep_fitting(search, level, line[level - 1], secret)
        narrow(table, search.legality, work, level)
        inherit_symmetries(search, level)


@inlined
def _keep_fitting(search: Search, depth: int, guess: int, secret: int) -> None:
    work, codes, size = search.work, search.table.codes[guess], 0
    for other in members_at(work, depth - 1):
        if codes[other] == codes[secret]:
            work.secrets[depth, size] = other
            size += 1
    work.frames[depth - 1].guess = guess
    enter(search, depth, 0, size)
