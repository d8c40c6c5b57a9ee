"""Models that only ask for words made of one bag of tiles, such as anagrams.

The slots are interchangeable as far as their lengths allow, so a solution is a multiset of words.
"""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from ..lexicon import Array
from ..rules.base import FilterRule
from ..rules.lengths import EmptyLast
from ..rules.letters import DistinctLetters, Tiles
from ..rules.objectives import MostWeight
from ..rules.words import DistinctWords, Order
from ..slots import Slot
from .problem import Problem

RULES = (Tiles, DistinctLetters, DistinctWords)  # Each has to be about all slots at once.


@dataclass(frozen=True)
class TileBag:
    """Choose `words`, each any number of times unless `distinct`, to fill the slots of `groups`.

    They use at most `tiles[c]` of letter `c` and `blanks` more of any letters, and leave at most
    `spare` of those unused.
    """

    problem: Problem
    groups: list[list[Slot]]  # Interchangeable slots. No word fits two groups.
    words: Array
    uses: Array  # [word, letter], for the words of `words`.
    tiles: Array
    blanks: int
    spare: int
    distinct: bool

    @property
    def size(self) -> int:
        return int(self.tiles.sum()) + self.blanks

    def arrange(self, multisets: Array) -> Array:
        """Rows of words in any order, padded with empty ones, as the solutions that they make."""
        lexicon, rows = self.problem.lexicon, np.sort(multisets, axis=1)
        arranged = np.full((len(rows), len(self.problem.slots)), lexicon.empty)
        fits = np.ones(len(rows), bool)
        for group in self.groups:
            domain = self.problem.domains[group[0].number]
            own = np.isin(rows, domain[domain != lexicon.empty])
            count = own.sum(axis=1)
            fits &= count <= len(group) if lexicon.empty in domain else count == len(group)
            words = np.sort(np.where(own, rows, lexicon.empty), axis=1)[:, : len(group)]
            arranged[:, [slot.number for slot in group[: words.shape[1]]]] = words
        return np.asarray(arranged[fits])


def as_tile_bag(problem: Problem) -> TileBag | None:
    """The model as a bag of tiles, if it is one. The problem has no contradiction."""
    lexicon, bags = problem.lexicon, problem.each(Tiles)
    one_of_each = problem.each(DistinctLetters)
    if not (bags or one_of_each) or not (groups := _groups(problem)):
        return None
    blanks = sum(bag.blanks for bag in bags)
    if blanks and len(bags) + len(one_of_each) > 1:  # Two limits then make no one bag.
        return None
    domains = [problem.domains[group[0].number] for group in groups]
    words = np.concatenate(domains)
    words = np.sort(words[words != lexicon.empty])
    if not len(words) or (words[1:] == words[:-1]).any():
        return None
    counts = [Counter(lexicon.codes(bag.tiles)) for bag in bags]
    most = [[count[c] for c in range(lexicon.no_letter)] for count in counts]
    tiles = np.min(most + [[1] * lexicon.no_letter] * bool(one_of_each), axis=0)
    shortest = sum(
        len(group) * int(lexicon.lengths[domain].min())
        for group, domain in zip(groups, domains, strict=True)
    )
    needed = max([shortest, *(len(bag.tiles) + blanks for bag in bags if bag.exactly)])
    uses = np.zeros((len(words), lexicon.no_letter + 1), np.int32)
    for position in range(lexicon.lengths[words].max()):
        uses[np.arange(len(words)), lexicon.letter_or_none(words, position)] += 1
    spare, distinct = int(tiles.sum()) + blanks - needed, bool(problem.each(DistinctWords))
    return TileBag(problem, groups, words, uses[:, :-1], tiles, blanks, spare, distinct)


def _groups(problem: Problem) -> list[list[Slot]]:
    """The groups of interchangeable slots, or none if a rule is beyond a bag of tiles."""
    objective, groups = problem.objective, []
    if objective and not (isinstance(objective, MostWeight) and problem.is_about_all(objective)):
        return []
    for rule in problem.rules:
        if type(rule) is Order and rule.interchangeable and len(rule.groups[0]) == 1:
            groups.append([slot for [slot] in rule.groups])
        elif type(rule) is EmptyLast and problem.is_implied_by_order(rule):
            continue
        elif not isinstance(rule, FilterRule) and not (
            type(rule) in RULES and problem.is_about_all(rule)
        ):
            return []
    grouped = {slot for group in groups for slot in group}
    return groups + [[slot] for slot in problem.slots if slot not in grouped]
