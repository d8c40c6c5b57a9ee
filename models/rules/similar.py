"""Words that are one word with different endings, which a crossword does not hold together."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING

import numpy as np

from lexact.wordlists import plain_forms

from ..lexicon import Array, Lexicon
from .base import Assignments, OnSlots, Rule

if TYPE_CHECKING:
    from ..cpsat.by_slot import BySlot

ENDINGS = ("s", "es", "d", "ed", "ing")


@dataclass(frozen=True)
class DissimilarWords(OnSlots, Rule):
    """No word is another plus one of `ENDINGS`."""

    def holds(self, assignments: Assignments) -> Array:
        words, holds = assignments.words(self.slots), np.ones(len(assignments.rows), bool)
        for stem, longer in _similar_pairs(assignments.lexicon, np.unique(words)):
            holds &= ~((words == stem).any(axis=0) & (words == longer).any(axis=0))
        return holds

    def post(self, encoding: "BySlot") -> None:
        problem, is_used = encoding.problem, cache(lambda w: encoding.has_word(w, self.slots))
        for stem, longer in _similar_pairs(problem.lexicon, problem.possible_words(self.slots)):
            encoding.cp.add(sum([is_used(stem), is_used(longer)]) <= 1)


def similar_to(word: str) -> list[str]:
    """All that is similar to a word, whether or not a list has it."""
    return [*_stems(word), *(word + ending for ending in ENDINGS)]


def _stems(word: str) -> list[str]:
    return [word[: -len(end)] for end in ENDINGS if word.endswith(end) and word != end]


def _similar_pairs(lexicon: Lexicon, words: Array) -> Iterator[tuple[int, int]]:
    numbers = {plain_forms(lexicon.words[number]): number for number in words.tolist()}
    for word, number in numbers.items():
        yield from ((numbers[stem], number) for stem in _stems(word) if stem in numbers)
