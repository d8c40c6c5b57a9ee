"""Lower bounds from counting, as in `kernel/bounds.py`.

A set enters only by the `weights` of its classes, the heaviest first. One move solves secrets of
only one class, so k moves solve at most the k heaviest classes.
"""

import heapq
from functools import lru_cache

from ...rules.objective import INFEASIBLE, Goal

REMEMBERED = 1 << 14


@lru_cache(REMEMBERED)
def winning_bound(
    goal: Goal, weights: tuple[int, ...], can_win: bool, score: int, branching: int
) -> int:
    """The cost if every move wins a class, but for a first one that cannot.

    A guess that can win leaves `score - 2` parts, any other `score`, and later ones `branching`.
    """
    cost, turn, room = 0, 0, int(can_win)
    next_room = min(score - 2 if can_win else score, branching)
    while weights:
        if turn >= goal.cap or room + next_room <= 0:
            return INFEASIBLE
        cost += goal.rate(turn) * sum(weights)
        weights, turn, room, next_room = weights[room:], turn + 1, next_room, next_room * branching
    return cost


@lru_cache(REMEMBERED)
def identifying_bound(goal: Goal, weights: tuple[int, ...], score: int, branching: int) -> int:
    """The first guess ends at most `score - 2` parts, and k guesses at most `branching ** k`."""
    cost = turn = solved = 0
    while solved < len(weights):
        if turn >= goal.cap or score < 2 or branching < 2:
            return INFEASIBLE
        cost += goal.rate(turn) * sum(weights[solved:])
        turn += 1
        solved = min(score - 2, branching) if turn == 1 else branching**turn
    return max(cost, min(goal.rates) * _huffman_length(weights, branching))


def _huffman_length(weights: tuple[int, ...], branching: int) -> int:
    """The replies that identify a class are a prefix code, and none is shorter than Huffman's."""
    heap, length, width = [*reversed(weights)], 0, 2 + (len(weights) - 2) % (branching - 1)
    while len(heap) > 1:
        merged = sum(heapq.heappop(heap) for _ in range(width))
        heapq.heappush(heap, merged)
        length, width = length + merged, branching
    return length
