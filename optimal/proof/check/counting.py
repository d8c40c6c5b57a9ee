"""The counting bound: only so many candidates can be finished at each depth of a strategy.

One reply finishes candidates of only one class, so k replies finish at most the k heaviest classes.
"""

from lexact.support.jit import inlined, subroutine, view

from .format import INFINITE, Array
from .scores import Scratch
from .tables import Tables


@inlined
def rate_at(tables: Tables, depth: int) -> int:
    return int(tables.rates[min(depth, len(tables.rates) - 1)])


@view
def weights_left(tables: Tables, scratch: Scratch, members: Array) -> Array:
    """`[k]`: the weight of all but the k heaviest classes, for k up to their number."""
    # If all weigh one, `rest` counts down to zero, and is never written.
    start = len(scratch.rest) - 1 - len(members) if tables.is_uniform else 0
    count = len(members) if tables.is_uniform else _weigh(tables, scratch, members)
    return scratch.rest[start : start + count + 1]


@inlined
def _weigh(tables: Tables, scratch: Scratch, members: Array) -> int:
    rest, count = scratch.rest, len(members)
    if len(tables.classes):
        count = _sort_classes(tables, scratch, members)
    rest[count] = 0
    for k in range(count - 1, -1, -1):
        rest[k] = rest[k + 1] + (rest[k] if len(tables.classes) else tables.weights[members[k]])
    return count


@subroutine
def _sort_classes(tables: Tables, scratch: Scratch, members: Array) -> int:
    totals, weights, count = scratch.totals, scratch.rest, 0
    for member in members:
        totals[tables.classes[member]] = 0
    for member in members:
        totals[tables.classes[member]] += tables.weights[member]
    for member in members:
        weight, totals[tables.classes[member]] = totals[tables.classes[member]], -1
        if weight >= 0:
            at, count = count, count + 1
            while at and weights[at - 1] < weight:
                weights[at], at = weights[at - 1], at - 1
            weights[at] = weight
    return count


@inlined
def guess_bound(tables: Tables, rest: Array, depth: int, wins: int, score: int, top: int) -> int:
    """The least cost after a guess with this score that wins or not, where none beats `top`."""
    branching, classes, cost, solved = min(top, tables.branching), len(rest) - 1, 0, 0
    now, then = wins, min(score - 2 * wins, branching)  # How many finish at this turn and the next.
    if tables.identifies:  # Instead, how many have finished after those turns.
        now, then, branching = score - 2, tables.branching**2, tables.branching
    while solved < classes:
        if depth >= tables.cap or now + then <= 0:
            return INFINITE
        cost = min(cost + rate_at(tables, depth) * rest[solved], INFINITE)
        solved = now if tables.identifies else solved + now
        depth, now, then = depth + 1, then, min(then * branching, classes)
    return cost


@subroutine
def counting_bound(tables: Tables, scratch: Scratch, depth: int, members: Array, top: int) -> int:
    """The least cost of a state on which no guess scores more than `top`."""
    if top < 2:
        return INFINITE
    rest = weights_left(tables, scratch, members)
    bound = guess_bound(tables, rest, depth, 1, top, top)
    if tables.identifies:
        return max(bound, _huffman_bound(tables, rest, scratch.totals, depth))
    return min(bound, guess_bound(tables, rest, depth, 0, top, top))


@subroutine
def _huffman_bound(tables: Tables, rest: Array, merged: Array, depth: int) -> int:
    """The replies that identify the classes are a prefix code, and Huffman's is the shortest."""
    rate, cost = rate_at(tables, depth), 0
    for later in tables.rates[depth:]:
        rate = min(rate, later)
    classes, first, last = len(rest) - 1, 0, 0  # `merged` is a queue, in ascending order.
    width = 2 + (classes - 2) % (tables.branching - 1)
    while classes + last - first > 1:
        weight = 0
        for _ in range(width):
            lightest = rest[classes - 1] - rest[classes] if classes else INFINITE
            if first < last and merged[first] < lightest:
                weight, first = weight + merged[first], first + 1
            else:
                weight, classes = weight + lightest, classes - 1
        merged[last], last, width = weight, last + 1, tables.branching
        cost = min(cost + rate * weight, INFINITE)
    return cost
