"""Models whose slots form a chain: one letter of each word is one of the next, and no more."""

from dataclasses import dataclass

from ..rules.base import FilterRule
from ..rules.lengths import EmptyLast, SameLetterIfFilled
from ..rules.letters import SameLetter
from ..rules.words import DistinctWords
from ..slots import Cell
from .problem import Problem


@dataclass(frozen=True)
class Chain:
    """`links[i]` is a cell of slot `i` and one of slot `i + 1`. Empty slots come last."""

    problem: Problem
    links: list[list[Cell]]
    distinct: bool


def as_chain(problem: Problem) -> Chain | None:
    """The model as a chain, if it is one."""
    slots, links = problem.slots, []
    optional = tuple(slot for slot in slots if 0 in slot.lengths)
    if optional != slots[len(slots) - len(optional) :]:
        return None
    if optional[1:] and EmptyLast(optional) not in problem.rules:
        return None
    for rule in problem.rules:
        if type(rule) is SameLetter or type(rule) is SameLetterIfFilled:
            links.append(sorted(rule.cells, key=lambda cell: cell.slot.number))
        elif not (
            isinstance(rule, FilterRule)
            or (type(rule) is EmptyLast and rule.slots == optional)
            or (type(rule) is DistinctWords and problem.is_about_all(rule))
        ):
            return None
    links.sort(key=lambda link: link[0].slot.number)
    joined = [[cell.slot.number for cell in link] for link in links]
    if joined != [[number, number + 1] for number in range(len(slots) - 1)]:
        return None
    return Chain(problem, links, bool(problem.each(DistinctWords)))
