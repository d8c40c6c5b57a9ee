"""What depends on how the game ends: the compiled form of `rules/ending.py`."""

from lexact.support.jit import inlined, subroutine

from ...tables.layout import EQUALITY, IDENTIFY, WINS, Array, Table
from .layout import Search, Workspace


@inlined
def can_win(table: Table, members: Array, guess: int) -> bool:
    """Whether a guess wins against some member."""
    if table.win_code[guess] < 0:
        return False
    low, high = 0, len(members) - 1
    if table.ending == EQUALITY:
        while low < high:
            middle = (low + high) // 2
            if members[middle] < table.secret_of[guess]:
                low = middle + 1
            else:
                high = middle
        return bool(members[low] == table.secret_of[guess])
    while low < high and table.codes[guess, members[low]] != table.win_code[guess]:
        low += 1
    return bool(table.codes[guess, members[low]] == table.win_code[guess])


@inlined
def ends_game(table: Table, guess: int, code: int, part: Array) -> bool:
    """Whether nothing is left to do in the part of a guess that has this reply code."""
    if table.ending != IDENTIFY:
        return bool(code == table.win_code[guess])
    if not len(table.classes):
        return len(part) == 1
    same = 1
    while same < len(part) and table.classes[part[same]] == table.classes[part[0]]:
        same += 1
    return same == len(part)


@inlined
def largest_obvious(search: Search) -> int:
    """Up to this size, a part costs just its counting bound.

    Under equality, two candidates are guessed in turn, the heavier first. Under `wins`, one guess
    may or may not win both. To identify one of two takes one guess, as some guess tells them apart.
    """
    if not search.legality.keeps_candidates:
        return 0
    return 1 if search.table.ending == WINS else 2


@subroutine
def identifying_score(table: Table, tally: Array, members: Array, guess: int) -> int:
    """A guess's score in a game of identification."""
    codes, parts, mixed = table.codes[guess], 0, 0
    for secret in members:  # A part's tally is its one class plus one, or -1 if it has several.
        label = 1 + (table.classes[secret] if len(table.classes) else secret)
        seen = tally[codes[secret]]
        parts += seen == 0
        mixed += (seen > 0) & (seen != label)
        tally[codes[secret]] = label if (seen == 0) | (seen == label) else -1
    for secret in members:
        tally[codes[secret]] = 0
    return 1 if parts == 1 else 2 + parts - mixed


@inlined
def count_classes(table: Table, work: Workspace, members: Array) -> int:
    """How many classes the members are in. `class_weight` then gives their weights."""
    return _weigh_classes(table, work, members) if len(table.classes) else len(members)


@inlined
def class_weight(table: Table, work: Workspace, members: Array, place: int) -> int:
    """The weight of the heaviest class, the second heaviest, and so on."""
    return int(work.class_weights[place] if len(table.classes) else table.weights[members[place]])


@subroutine
def _weigh_classes(table: Table, work: Workspace, members: Array) -> int:
    weights, totals, count = work.class_weights, work.class_totals, 0
    for secret in members:  # A total is one too high, so that a weight of zero shows.
        label = table.classes[secret]
        totals[label] = max(totals[label], 1) + table.weights[secret]
    for secret in members:
        label = table.classes[secret]
        if totals[label]:
            weights[count], totals[label] = totals[label] - 1, 0
            count += 1
    gap = count
    while gap > 1:  # Shell sort, since compiled code cannot allocate.
        gap = gap // 3 + (gap == 2)
        for first in range(gap, count):
            weight, at = weights[first], first
            while at >= gap and weights[at - gap] < weight:
                weights[at], at = weights[at - gap], at - gap
            weights[at] = weight
    return count
