"""Trying the guesses of one position, the most promising first."""

from lexact.support.jit import inlined, subroutine

from ...rules.objective import INFEASIBLE
from .bounds import guess_bound, set_bound
from .endings import can_win
from .layout import ANY_GUESS, GUESS_MASK, Search
from .learning import learn_from_loss
from .positions import (
    allowed_at,
    inherit_symmetries,
    is_running,
    members_at,
    narrow,
)
from .scan import best_score, count_parts, is_allowed, is_few
from .shortlist import list_all, sort_by_score


@subroutine
def start_guesses(search: Search, depth: int) -> None:
    """List a few likely guesses. The cost that they find spares listing most of the others."""
    table, work = search.table, search.work
    frame, members = work.frames[depth], members_at(work, depth)
    frame.next_guess, frame.guess_count, frame.listed_all = 0, 1, False
    frame.sure_score, frame.sieve_room, frame.symmetries_done = INFEASIBLE, 0, 0
    narrow(table, search.legality, work, depth)
    inherit_symmetries(search, depth)
    if frame.fixed != ANY_GUESS:
        return
    if is_few(table, members):
        for i, secret in enumerate(members):
            guess = table.guess_of[secret]
            work.spare[i] = count_parts(table.codes[guess], members, work.tally) + 1 << 32 | guess
        frame.guess_count = len(members)
        sort_by_score(work, depth)
    else:
        if frame.choosing:  # The memo's splitter depends on which table the scan read.
            allowed = allowed_at(search.legality, work, depth)
            frame.splitter = best_score(table, work.whole, work, members, allowed)[1]
        work.guesses[depth, 0] = frame.score << 32 | frame.splitter


@subroutine
def next_guess(search: Search, depth: int) -> bool:
    """Move to the next guess that might beat the best so far, if there is one."""
    table, work = search.table, search.work
    frame, members = work.frames[depth], members_at(work, depth)
    if frame.fixed != ANY_GUESS:
        frame.guess, frame.next_guess = frame.fixed, frame.next_guess + 1
        return bool(frame.next_guess == 1)
    if frame.uses_nogoods and frame.next_guess:
        learn_from_loss(search, depth)
    while frame.best > frame.proven and is_running(search):
        if frame.next_guess == frame.guess_count:
            if frame.listed_all:
                break
            list_all(search, depth)
            continue
        entry = work.guesses[depth, frame.next_guess]
        frame.next_guess += 1
        score, guess = entry >> 32, entry & GUESS_MASK
        if frame.uses_nogoods and not is_allowed(work.alive[depth], guess):
            continue
        if frame.listed_all and (
            _went_first(search, depth, guess) or _has_earlier_twin(search, depth, guess)
        ):
            continue
        bound = 0
        if score < frame.sure_score:
            is_winner = can_win(table, members, guess)
            bound = guess_bound(search, depth, members, is_winner, score, frame.score)
        if bound < frame.best:
            frame.guess = guess
            return True
        frame.floor = min(frame.floor, bound)
        if frame.listed_all:
            rest = set_bound(search, depth, members, score, frame.score)
            if rest >= frame.best:  # Later guesses score no more.
                frame.floor = min(frame.floor, rest)
                break
    return False


@inlined
def _went_first(search: Search, depth: int, guess: int) -> bool:
    """Whether `start_guesses` listed it."""
    table, members = search.table, members_at(search.work, depth)
    if is_few(table, members):
        return can_win(table, members, guess)
    return bool(guess == search.work.frames[depth].splitter)


@inlined
def _has_earlier_twin(search: Search, depth: int, guess: int) -> bool:
    """Guesses that a symmetry of the position exchanges cost the same, so the first will do."""
    frame, found = search.work.frames[depth], False
    for index in search.work.symmetries[depth, frame.symmetries_done : frame.symmetry_count]:
        found = search.symmetries[index, guess] < guess
        if found:
            break
    return found
