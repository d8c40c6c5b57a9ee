"""Rules about the words in slots."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise, permutations
from typing import TYPE_CHECKING

import numpy as np

from lexact.support.text import counted
from lexact.wordlists import plain_letters

from ..lexicon import Array
from ..slots import Cell, Slot
from .base import Assignments, Filter, FilterRule, OnSlots, Rule, every
from .letters import DistinctLetters

if TYPE_CHECKING:
    from ..cpsat.by_slot import BySlot
    from ..problem.problem import Problem


@dataclass(frozen=True)
class DistinctWords(OnSlots, Rule):
    def holds(self, assignments: Assignments) -> Array:
        words = np.sort(assignments.words(self.slots), axis=0)
        return every((words[1:] != words[:-1]) | (words[1:] == assignments.lexicon.empty))

    def post(self, encoding: "BySlot") -> None:
        for word, holders in encoding.holders(self.slots):
            if len(holders) > 1 and word != encoding.problem.lexicon.empty:
                encoding.cp.add_at_most_one(holders)

    def contradictions(self, problem: "Problem") -> Iterator[str]:
        for length in sorted({slot.length for slot in self.slots}):
            slots = [slot for slot in self.slots if slot.lengths == {length}]
            if (held := len(problem.possible_words(slots))) < len(slots):
                needed = f"{len(slots)} different words of {counted(length, 'letter')}"
                yield f"that takes {needed}, and the list offers {held}"


@dataclass(frozen=True)
class WordFilter(OnSlots, FilterRule):
    """The slots hold only these words, or none of them if they are `banned`."""

    words: frozenset[int]
    banned: bool

    def holds(self, assignments: Assignments) -> Array:
        words = assignments.words(self.slots)
        listed = np.isin(words, list(self.words), invert=self.banned)
        return every(listed | (words == assignments.lexicon.empty))

    def filters(self, problem: "Problem") -> Iterator[tuple[Slot, Filter]]:
        listed = self.words if self.banned else self.words | {problem.lexicon.empty}
        return ((slot, (_listed, listed, self.banned)) for slot in self.slots)


@dataclass(frozen=True, eq=False)
class WeightFilter(OnSlots, FilterRule):
    """The slots, none of which is optional, hold only words that weigh `least` or more."""

    weights: Array
    least: int

    def holds(self, assignments: Assignments) -> Array:
        return every(self.weights.take(assignments.words(self.slots)) >= self.least)

    def filters(self, problem: "Problem") -> Iterator[tuple[Slot, Filter]]:
        return ((slot, (self._are_heavy,)) for slot in self.slots)

    def _are_heavy(self, words: Array, spelling: Array) -> Array:
        return self.weights.take(words) >= self.least


@dataclass(frozen=True)
class RequiredWord(OnSlots, Rule):
    word: int

    def holds(self, assignments: Assignments) -> Array:
        return ~every(assignments.words(self.slots) != self.word)

    def post(self, encoding: "BySlot") -> None:
        encoding.cp.add_bool_or(encoding.holding_word(self.word, self.slots))

    def contradictions(self, problem: "Problem") -> Iterator[str]:
        word, distinct = problem.lexicon.words[self.word], problem.each(DistinctLetters)
        if self.word not in problem.possible_words(self.slots):
            repeats = distinct and len(set(plain_letters(word))) < len(plain_letters(word))
            yield f"{word} is required, but {'repeats a letter' if repeats else 'is ruled out'}"
        for rule in distinct:
            # Such slots share no square with each other, and so no letter.
            apart = {slot for slot in problem.slots if rule.cells.issuperset(slot)}
            for other in problem.each(RequiredWord):
                second = problem.lexicon.words[other.word]
                shared = set(plain_letters(word)) & set(plain_letters(second))
                if shared and word < second and self.slots | other.slots <= apart:
                    yield f"{word} and {second} share the letter {min(shared)}"


@dataclass(frozen=True)
class OneLetterApart(OnSlots, Rule):
    """Unless one is empty, the two slots' words are equally long and differ in one position."""

    def holds(self, assignments: Assignments) -> Array:
        (first, second), (a, b) = self.slots, assignments.lengths(self.slots)
        shared = min(len(first), len(second))
        differing = assignments.letters(list(first)[:shared]) != assignments.letters(
            list(second)[:shared]
        )
        return np.asarray((a == 0) | (b == 0) | ((a == b) & (differing.sum(axis=0) == 1)))

    def post(self, encoding: "BySlot") -> None:
        """Each word implies one of its neighbours, so propagation is a breadth-first search."""
        lexicon = encoding.problem.lexicon
        slots = sorted(self.slots, key=lambda slot: slot.number)
        for slot, other in permutations(slots):
            matching = defaultdict(list)
            for word, chosen in encoding.words(other).items():
                for pattern in _patterns(lexicon.words[word]):
                    matching[pattern].append((word, chosen))
            excused = encoding.is_empty(other)
            for word, chosen in encoding.words(slot).items():
                if word != lexicon.empty:
                    patterns = _patterns(lexicon.words[word])
                    near = [x for pattern in patterns for w, x in matching[pattern] if w != word]
                    encoding.cp.add_bool_or([~chosen, excused, *near])


@dataclass(frozen=True)
class Order(Rule):
    """No group's words come before those of the previous group, if the cells of `when` match.

    With `interchangeable`, the order only picks one of several solutions that count as the same.
    """

    groups: tuple[tuple[Slot, ...], ...]
    when: tuple[tuple[Cell, str], ...] = ()
    interchangeable: bool = False

    def holds(self, assignments: Assignments) -> Array:
        ordered, codes = np.ones(len(assignments.rows), bool), assignments.lexicon.codes
        for earlier, later in pairwise(map(assignments.words, self.groups)):
            deciding = (earlier != later).argmax(axis=0), np.arange(len(ordered))
            ordered &= earlier[deciding] <= later[deciding]
        matches = [assignments.letters([cell])[0] == codes([c]) for cell, c in self.when]
        return np.where(every(matches), ordered, True)

    def post(self, encoding: "BySlot") -> None:
        codes = encoding.problem.lexicon.codes
        when = [encoding.equal(encoding.letter_var(cell), *codes([c])) for cell, c in self.when]
        for earlier, later in pairwise(map(encoding.sort_key, self.groups)):
            undecided = list(when)
            for a, b in zip(earlier, later, strict=True):
                if a is not b:
                    encoding.cp.add(a <= b).only_enforce_if(undecided)
                    undecided.append(encoding.equal(a, b))


def _patterns(word: str) -> list[tuple[str, ...]]:
    """The word with each letter in turn left open."""
    letters = tuple(plain_letters(word))
    return [(*letters[:i], "", *letters[i + 1 :]) for i in range(len(letters))]


def _listed(words: Array, spelling: Array, listed: frozenset[int], banned: bool) -> Array:
    return np.isin(words, list(listed), invert=banned)
