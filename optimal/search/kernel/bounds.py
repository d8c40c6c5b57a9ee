"""Lower bounds from counting: only so many secrets fit at each depth of a strategy.

One move solves secrets of only one class, so k moves solve at most the k heaviest classes.
Under equality, each secret is a class of its own.
"""

from lexact.support.jit import inlined, subroutine

from ...rules.objective import INFEASIBLE
from ...tables.layout import EQUALITY, IDENTIFY, Array
from .endings import class_weight, count_classes
from .layout import Search


@inlined
def rate_at(search: Search, depth: int) -> int:
    rates = search.costs.rates
    return int(rates[min(depth, len(rates) - 1)])


@inlined
def is_total(search: Search) -> bool:
    """Whether every guess counts, up to the one that equals the secret."""
    rates = search.costs.rates
    return bool(len(rates) == 1 and rates[0] == 1 and search.table.ending == EQUALITY)


@inlined
def charge(search: Search, depth: int, members: Array, classes: int, solved: int) -> int:
    """What a turn costs if all but the `solved` heaviest classes are still unsolved."""
    table, rate = search.table, rate_at(search, depth)
    if not rate or (table.uniform and not len(table.classes)):
        return rate * (classes - solved)
    weight = 0
    for place in range(solved, classes):
        weight += class_weight(table, search.work, members, place)
    return rate * weight


@inlined
def _fill(
    search: Search, depth: int, members: Array, classes: int, wins: int, score: int, branching: int
) -> int:
    """The cost if each move wins a class, but for the first, which `wins` 0 or 1.

    A guess that can win leaves `score - 2` parts, any other `score`, and later ones `branching`.
    """
    cost, solved, room, next_room = 0, 0, wins, min(score - 2 if wins else score, branching)
    while solved < classes:
        if depth >= search.costs.cap or room + next_room <= 0:
            return INFEASIBLE
        cost += charge(search, depth, members, classes, solved)
        solved += room
        room, next_room = next_room, next_room * branching
        depth += 1
    return cost


@subroutine
def guess_bound(
    search: Search, depth: int, members: Array, can_win: bool, score: int, top_score: int
) -> int:
    """The least cost after a guess with this score, where no guess beats `top_score`."""
    classes = count_classes(search.table, search.work, members)
    if search.table.ending == IDENTIFY:
        return _identifying_bound(search, depth, members, classes, score)
    # No guess makes more parts of a subset than of the set.
    branching = min(top_score, search.table.branching)
    return _fill(search, depth, members, classes, int(can_win), score, branching)


@inlined
def set_bound(search: Search, depth: int, members: Array, score: int, top_score: int) -> int:
    """The least cost after any guess that scores at most `score`, whether it can win or not."""
    table, size = search.table, len(members)
    branching = min(top_score, table.branching)
    is_perfect = score > size and branching >= size - 1  # One secret at once and the others next.
    if table.uniform and table.ending != IDENTIFY and not len(table.classes):
        # Most parts need no more than three guesses by counting, so those cases are written out.
        first, second = rate_at(search, depth) * size, rate_at(search, depth + 1)
        if is_perfect:
            is_in_time = depth + min(size, 2) <= search.costs.cap
            return first + second * (size - 1) if is_in_time else INFEASIBLE
        is_shallow = score <= size <= (score - 2) * branching and score <= branching
        if is_shallow and depth + 3 <= search.costs.cap:
            third = rate_at(search, depth + 2)
            return first + second * size + third * (size - score) + min(third - second, 0)
    bound = guess_bound(search, depth, members, True, score, top_score)
    if is_perfect or table.ending == IDENTIFY:
        return bound
    return min(bound, guess_bound(search, depth, members, False, score, top_score))


@inlined
def part_bound(search: Search, depth: int, part: Array, top_score: int) -> int:
    """The bound on a part of a set whose best score is `top_score`, before any scan."""
    if search.table.ending == IDENTIFY:  # More parts of a subset may end the game.
        score = min(len(part) + 2, search.table.block_scores[0])
    else:  # No guess scores more on a subset.
        score = min(len(part) + 1, top_score)
    return set_bound(search, depth, part, score, score)


@subroutine
def _identifying_bound(search: Search, depth: int, members: Array, classes: int, score: int) -> int:
    """The first guess ends at most `score - 2` parts, and k guesses at most `branching ** k`."""
    branching, cost = search.table.branching, 0
    turn, solved, room = depth, 0, branching
    while solved < classes:
        if turn >= search.costs.cap or score < 2 or branching < 2:
            return INFEASIBLE
        cost += charge(search, turn, members, classes, solved)
        solved = min(score - 2, room) if turn == depth else room
        turn, room = turn + 1, room * branching
    least_rate = rate_at(search, depth)
    for rate in search.costs.rates[depth:]:
        least_rate = min(least_rate, rate)
    if classes <= branching or not least_rate:
        return cost
    return max(cost, least_rate * _huffman_length(search, members, classes))


@inlined
def _huffman_length(search: Search, members: Array, classes: int) -> int:
    """The replies that identify a class are a prefix code, and none is shorter than Huffman's."""
    table, work = search.table, search.work
    merged, first, last = work.merged_weights, 0, 0  # A queue, which comes out ascending.
    length, left, width = 0, classes, 2 + (classes - 2) % (table.branching - 1)
    while left or last - first > 1:
        weight = 0
        for _ in range(width):
            lightest = class_weight(table, work, members, left - 1) if left else INFEASIBLE
            if first < last and merged[first] < lightest:
                weight, first = weight + merged[first], first + 1
            else:
                weight, left = weight + lightest, left - 1
        merged[last], last = weight, last + 1
        length, width = length + weight, table.branching
    return length


@inlined
def is_attained(search: Search, depth: int, members: Array, score: int) -> bool:
    """Whether a set's best score shows a strategy that costs just its `set_bound`."""
    table, size = search.table, len(members)
    if table.ending == IDENTIFY:
        return score == size + 2  # A guess that tells all apart.
    if not (table.uniform and search.legality.keeps_candidates):
        return False
    if score > size:  # A guess that wins one and tells all the others apart.
        return count_classes(table, search.work, members) == size
    # Either a guess that cannot win tells all apart, or one that can leaves one pair. The pair
    # needs a third guess, and the two cases cost the same if that is charged like the second.
    is_level = rate_at(search, depth + 1) == rate_at(search, depth + 2)
    is_in_time = depth + 3 <= search.costs.cap
    return (
        score == size
        and is_level
        and is_in_time
        and count_classes(table, search.work, members) == size
    )
