"""The position at one depth of the search: its key, its legal guesses and its first bound."""

from lexact.optimal.search import vectors as v
from lexact.optimal.search.bounds import is_attained, set_bound
from lexact.optimal.search.layout import (
    CONDITIONS,
    FREE,
    INFEASIBLE,
    MEMBERS,
    NO_CAP,
    RUNNING,
    Array,
    Goal,
    Rule,
    Search,
    Table,
    Workspace,
)
from lexact.optimal.search.memo import Known, recall, remember
from lexact.optimal.search.scan import best_score
from lexact.optimal.search.vectors import WIDTH
from lexact.support.jit import device, inlined, view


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
    work, rule = search.work, search.rule
    frame = work.frames[depth]
    frame.start, frame.size = start, size
    if rule.kind == CONDITIONS:
        guess = work.frames[depth - 1].guess
        frame.move = rule.first_move[guess] + search.table.codes[guess, work.secrets[depth, start]]
        before = work.conditions[depth - 1, : work.frames[depth - 1].condition_count]
        frame.condition_count = _merge(before, rule.conditions[frame.move], work.conditions[depth])


@device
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
def key_at(goal: Goal, work: Workspace, depth: int) -> Array:
    return work.key[: _write_key(goal, work, depth)]


@inlined
def _write_key(goal: Goal, work: Workspace, depth: int) -> int:
    """Write down all that a position's cost depends on, and return the number of words.

    That is the guesses left, the guesses before the charge, the conditions in force, and the
    candidates. These are a sparse bitset: each word holds a chunk's number and its 16 bits.
    """
    key, conditions = work.key, work.frames[depth].condition_count
    left = 0xFFFF if goal.cap == NO_CAP else goal.cap - depth
    grace = 0xFFFF if goal.last_charged == NO_CAP else max(goal.last_charged + 1 - depth, 0)
    key[0], key[1] = left << 16 | grace, conditions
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
def allowed_at(rule: Rule, work: Workspace, depth: int) -> Array:
    """The legal guesses, once `narrow` has found them."""
    allowed: Array = work.allowed[depth * (rule.kind != FREE)]
    return allowed


@device
def narrow(table: Table, rule: Rule, work: Workspace, depth: int) -> bool:
    """Find the legal guesses at `depth`, and tell whether every candidate is among them."""
    allowed, members = allowed_at(rule, work, depth), members_at(work, depth)
    if depth == 0 or rule.kind == FREE:
        return True
    if rule.kind == MEMBERS:
        for block in range(len(allowed)):
            allowed[block] = 0
        for secret in members:
            allowed[table.guess_of[secret] // WIDTH] |= 1 << table.guess_of[secret] % WIDTH
        return True
    before = work.allowed[depth - 1]
    for block in range(len(allowed)):
        allowed[block] = before[block]
    for condition in rule.conditions[work.frames[depth].move]:
        if condition:
            meets = rule.meets[condition]
            for block in range(len(allowed)):
                allowed[block] &= meets[block]
    if not rule.keeps_candidates:
        for secret in members:
            if not allowed[table.guess_of[secret] // WIDTH] >> table.guess_of[secret] % WIDTH & 1:
                return False
    return True


@inlined
def look_up(search: Search, depth: int) -> Known:
    return recall(search.memo, key_at(search.goal, search.work, depth))


@device
def scan(search: Search, depth: int) -> Known:
    """Bound a position by its best score, and remember that."""
    table, rule, work = search.table, search.rule, search.work
    if not narrow(table, rule, work, depth):
        known = Known(INFEASIBLE, True, 1, 0)  # A banned candidate stays banned, and is never won.
        remember(search.memo, key_at(search.goal, work, depth), known)
        return known
    members, allowed = members_at(work, depth), allowed_at(rule, work, depth)
    score, splitter = best_score(table, work, members, allowed)
    return remember_score(search, depth, score, splitter)


@device
def remember_score(search: Search, depth: int, score: int, splitter: int) -> Known:
    """The bound that follows from a position's best score."""
    table, goal, members = search.table, search.goal, members_at(search.work, depth)
    bound = set_bound(table, goal, depth, members, score, score)
    attained = search.rule.keeps_candidates and is_attained(table, goal, depth, len(members), score)
    known = Known(bound, attained or bound == INFEASIBLE, score, splitter)
    remember(search.memo, key_at(goal, search.work, depth), known)
    return known
