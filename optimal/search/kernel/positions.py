"""The position at one depth of the search: its key, legal guesses, symmetries and scan."""

from lexact.support import vectors as v
from lexact.support.jit import inlined, subroutine, vectorised, view
from lexact.support.vectors import WIDTH

from ...rules.objective import INFEASIBLE
from ...tables.layout import (
    CONDITIONS,
    EQUALITY,
    FREE,
    LEAST_USEFUL_SCORE,
    MEMBERS,
    Array,
    Legality,
    Table,
)
from .bounds import is_attained, set_bound
from .layout import MEMO_HITS, RUNNING, SCANS, Costs, Search, Workspace
from .memo import Known, recall, remember
from .scan import best_score, byte_table_for


@inlined
def is_running(search: Search) -> bool:
    return bool(v.read_shared(search.signal, 0) == RUNNING)


@view
def members_at(work: Workspace, depth: int) -> Array:
    frame = work.frames[depth]
    return work.secrets[depth, frame.start : frame.start + frame.size]


@inlined
def enter(search: Search, depth: int, start: int, size: int) -> None:
    """Make a part of the guess being tried one level up the position at `depth`."""
    work, legality = search.work, search.legality
    frame = work.frames[depth]
    frame.start, frame.size = start, size
    if legality.kind == CONDITIONS:
        guess = work.frames[depth - 1].guess
        frame.move = (
            legality.first_move[guess] + search.table.codes[guess, work.secrets[depth, start]]
        )
        before = work.conditions[depth - 1, : work.frames[depth - 1].condition_count]
        frame.condition_count = _merge(
            before, legality.conditions[frame.move], work.conditions[depth]
        )


@subroutine
def _merge(before: Array, added: Array, merged: Array) -> int:
    """The union of two ascending lists of conditions, without the empty condition."""
    i = count = 0
    for condition in added:
        while i < len(before) and before[i] <= condition:
            merged[count] = before[i]
            i, count = i + 1, count + 1
        if condition and (count == 0 or merged[count - 1] != condition):
            merged[count] = condition
            count += 1
    for condition in before[i:]:
        merged[count] = condition
        count += 1
    return count


@view
def key_at(costs: Costs, work: Workspace, depth: int) -> Array:
    return work.key[: _write_key(costs, work, depth)]


@inlined
def _write_key(costs: Costs, work: Workspace, depth: int) -> int:
    """Write down all that a position's cost depends on, and return the number of words.

    That is what is left of the goal, the conditions in force, and the candidates. These are a
    sparse bitset: each word holds a chunk's number and its 16 bits.
    """
    key, conditions = work.key, work.frames[depth].condition_count
    key[0], key[1] = costs.stages[depth], conditions
    for i in range(conditions):
        key[2 + i] = work.conditions[depth, i]
    end, chunk, word = 1 + conditions, -1, 0
    for secret in members_at(work, depth):
        is_new = secret // 16 != chunk
        chunk = secret // 16
        word = (chunk << 16 if is_new else word) | 1 << secret % 16
        end += is_new
        key[end] = word
    return int(end + 1)


@view
def allowed_at(legality: Legality, work: Workspace, depth: int) -> Array:
    """The legal guesses, once `narrow` has found them."""
    allowed: Array = work.allowed[0 if legality.kind == FREE else depth]
    return allowed


@vectorised
def narrow(table: Table, legality: Legality, work: Workspace, depth: int) -> bool:
    """Find the legal guesses at `depth`, and tell whether no candidate is seen to be lost."""
    allowed, members = allowed_at(legality, work, depth), members_at(work, depth)
    if depth == 0 or legality.kind == FREE:
        return True
    if legality.kind == MEMBERS:
        for block in range(len(allowed)):
            allowed[block] = 0
        for secret in members:
            allowed[table.guess_of[secret] // WIDTH] |= 1 << table.guess_of[secret] % WIDTH
        return True
    before = work.allowed[depth - 1]
    for block in range(len(allowed)):
        allowed[block] = before[block]
    for condition in legality.conditions[work.frames[depth].move]:
        if condition:
            meets = legality.meets[condition]
            for block in range(len(allowed)):
                allowed[block] &= meets[block]
    if not legality.keeps_candidates and table.ending == EQUALITY:
        for secret in members:
            if not allowed[table.guess_of[secret] // WIDTH] >> table.guess_of[secret] % WIDTH & 1:
                return False
    return True


@vectorised
def find_legal_lanes(work: Workspace, depth: int) -> bool:
    """Fill `legal_lanes`, if there is a table by conditions and any are in force."""
    lanes, count = work.legal_lanes, work.frames[depth].condition_count
    if not (count and len(work.lane_meets)):
        return False
    for block in range(len(lanes)):
        lanes[block] = -1
    for condition in work.conditions[depth, :count]:
        meets = work.lane_meets[condition]
        for block in range(len(lanes)):
            lanes[block] &= meets[block]
    return True


@inlined
def look_up(search: Search, depth: int) -> Known:
    known = recall(search.memo, key_at(search.costs, search.work, depth))
    search.work.counts[MEMO_HITS] += known.score > 0
    return known


@subroutine
def scan(search: Search, depth: int) -> Known:
    """Bound a position by its best score, and remember that."""
    table, legality, work = search.table, search.legality, search.work
    if not narrow(table, legality, work, depth):
        known = Known(INFEASIBLE, True, 1, 0)  # A banned candidate stays banned, and is never won.
        remember(search.memo, key_at(search.costs, work, depth), known)
        return known
    members, allowed = members_at(work, depth), allowed_at(legality, work, depth)
    work.counts[SCANS] += 1
    if find_legal_lanes(work, depth):
        score, splitter = best_score(table, work.by_conditions, work, members, work.legal_lanes)
    else:
        score, splitter = best_score(table, byte_table_for(work, members), work, members, allowed)
    return remember_score(search, depth, score, splitter)


@subroutine
def remember_score(search: Search, depth: int, score: int, splitter: int) -> Known:
    """The bound that follows from a position's best score."""
    members = members_at(search.work, depth)
    is_stuck = score < LEAST_USEFUL_SCORE
    bound = INFEASIBLE if is_stuck else set_bound(search, depth, members, score, score)
    attained = is_attained(search, depth, members, score)
    known = Known(bound, attained or bound == INFEASIBLE, score, splitter)
    remember(search.memo, key_at(search.costs, search.work, depth), known)
    return known


@subroutine
def inherit_symmetries(search: Search, depth: int) -> None:
    """Keep the symmetries of the position above that also fix its guess and this reply."""
    table, work = search.table, search.work
    frame = work.frames[depth]
    if depth == 0:
        frame.symmetry_count = len(search.symmetries)
        return
    above, secret = work.frames[depth - 1], work.secrets[depth, frame.start]
    codes = table.codes[above.guess]
    frame.symmetry_count = 0
    for index in work.symmetries[depth - 1, : above.symmetry_count]:
        image = search.symmetries[index]
        twin = table.secret_of[image[table.guess_of[secret]]]
        # It maps this guess's parts onto each other, so one secret shows where the part goes.
        if image[above.guess] == above.guess and codes[twin] == codes[secret]:
            work.symmetries[depth, frame.symmetry_count] = index
            frame.symmetry_count += 1
