"""Listing all the guesses of a position that have a chance to beat the best so far."""

from lexact.support import vectors as v
from lexact.support.jit import inlined, subroutine
from lexact.support.vectors import WIDTH

from ...tables.layout import EQUALITY, LEAST_USEFUL_SCORE
from .bounds import guess_bound, rate_at
from .layout import GUESS_MASK, MEMBERS_APART, Search, Workspace
from .positions import allowed_at, find_legal_lanes, members_at
from .scan import (
    byte_table_for,
    count_parts,
    flag_winners,
    is_allowed,
    is_few,
    is_whole,
    lanes_scoring,
    score_of,
)
from .sieve import start_sieve
from .uneven import even_lanes, uneven_rule

SYMMETRIES_IN_VECTORS = 48  # These leave so few twins that the rest are best found one by one.


@subroutine
def list_all(search: Search, depth: int) -> None:
    """List the guesses whose score and part sizes leave them a chance, best score first."""
    table, work = search.table, search.work
    frame, members = work.frames[depth], members_at(work, depth)
    frame.next_guess, frame.guess_count, frame.listed_all = 0, 0, True
    need = winning_need = _least_score(search, depth, False)
    if not is_few(table, members):  # Otherwise the members have been tried.
        winning_need = _least_score(search, depth, True)
    frame.sure_score = max(need, winning_need)
    if table.uniform or table.ending != EQUALITY or work.off & MEMBERS_APART:
        need = min(need, winning_need)
    if need <= frame.score:
        list_scoring(search, depth, need)
    if winning_need < need:  # A heavy member can be best with a score that no other guess can.
        _list_members(search, depth, winning_need, need)
    sort_by_score(work, depth)


@subroutine
def list_scoring(search: Search, depth: int, need: int) -> None:
    """Fill `work.spare` with the guesses that reach `need`, and are not too uneven."""
    table, work = search.table, search.work
    frame, members = work.frames[depth], members_at(work, depth)
    has_sieve, rule, count = start_sieve(search, depth), uneven_rule(search, depth), 0
    # Only the whole table has the guesses in the order that choosing and the sieve go by.
    byte_table = work.whole if frame.choosing or has_sieve else byte_table_for(work, members)
    wanted = allowed = allowed_at(search.legality, work, depth)
    if frame.uses_nogoods:
        wanted = allowed = work.alive[depth]
    elif not frame.choosing and find_legal_lanes(work, depth):
        byte_table, wanted = work.by_conditions, work.legal_lanes
    if is_whole(work, byte_table) and len(table.codes) >= WIDTH:
        frame.symmetries_done = min(frame.symmetry_count, SYMMETRIES_IN_VECTORS)
    flag_winners(table, byte_table, work, members, 1)
    for block in range(len(allowed)):
        lanes, twins = 0, _later_twins(search, depth, block)
        if byte_table.block_scores[block] >= need and (has_sieve or ~twins):
            lanes = lanes_scoring(table, byte_table, work, members, wanted, block, need)
        if has_sieve:
            scores = v.load(work.lanes, 0) if lanes else v.splat(need - 1)
            v.store(work.sieve.scores[depth], block * WIDTH, scores)
        lanes &= ~twins
        if lanes and rule:
            lanes = even_lanes(search, byte_table, depth, rule, block, lanes)
        while lanes:
            lane = block * WIDTH + v.lowest_bit(lanes)
            lanes &= lanes - 1
            score = score_of(table, byte_table, work, members, lane)
            guess = byte_table.guess_at[lane]
            if score >= need and is_allowed(allowed, guess):
                work.spare[count] = score << 32 | guess
                count += 1
    flag_winners(table, byte_table, work, members, 0)
    frame.guess_count = count


@inlined
def _later_twins(search: Search, depth: int, block: int) -> int:
    """A block's guesses that one of the first symmetries maps to an earlier guess."""
    work, twins = search.work, 0
    start = min(block * WIDTH, len(search.table.codes) - WIDTH)  # The last block may be short.
    for index in work.symmetries[depth, : work.frames[depth].symmetries_done]:
        twins |= v.below_own_index(search.symmetries[index], start)
        if twins == -1:
            break
    return int(twins >> block * WIDTH - start)


@inlined
def _list_members(search: Search, depth: int, least: int, too_high: int) -> None:
    """Add the members with scores in a range to `work.spare`, in the order of the guesses."""
    table, work = search.table, search.work
    frame, members = work.frames[depth], members_at(work, depth)
    first, rate = frame.guess_count, rate_at(search, depth + 1)
    heaviest = guess_bound(search, depth, members, True, too_high - 1, frame.score)
    for secret in members:
        # That bound has the heaviest solved at once. A lighter one leaves more for next turn.
        bound = heaviest + rate * (table.weights[members[0]] - table.weights[secret])
        if bound >= frame.best:
            frame.floor = min(frame.floor, bound)
            break
        guess, at = table.guess_of[secret], frame.guess_count
        score = count_parts(table.codes[guess], members, work.tally) + 1
        if least <= score < too_high:
            while at > first and work.spare[at - 1] & GUESS_MASK > guess:
                work.spare[at], at = work.spare[at - 1], at - 1
            work.spare[at] = score << 32 | guess
            frame.guess_count += 1


@subroutine
def _least_score(search: Search, depth: int, is_winner: bool) -> int:
    """The least score with which a guess that can win, or one that cannot, may beat the best."""
    frame, members = search.work.frames[depth], members_at(search.work, depth)
    need = frame.score + 1
    while need > LEAST_USEFUL_SCORE:
        bound = guess_bound(search, depth, members, is_winner, need - 1, frame.score)
        if bound >= frame.best:  # A lower score can only cost more.
            frame.floor = min(frame.floor, bound)
            break
        need -= 1
    return int(need)


@subroutine
def sort_by_score(work: Workspace, depth: int) -> None:
    """A stable counting sort from `spare` into the position's list of guesses."""
    frame, tally = work.frames[depth], work.tally
    entries = work.spare[: frame.guess_count]
    for entry in entries:
        tally[entry >> 32] += 1
    start = 0
    for score in range(frame.score, -1, -1):
        tally[score], start = start, start + tally[score]
    for entry in entries:
        work.guesses[depth, tally[entry >> 32]] = entry
        tally[entry >> 32] += 1
    for score in range(frame.score + 1):
        tally[score] = 0
