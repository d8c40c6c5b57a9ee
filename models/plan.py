"""A model as the engines take it: crossings resolved, and each slot's candidates listed."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache
from itertools import combinations
from typing import NamedTuple, TypeVar

import numpy as np

from lexact.models.lexicon import Array, Lexicon
from lexact.models.rules import (
    Batch,
    DistinctLetters,
    LetterFilter,
    Objective,
    Rule,
    SameLetter,
    WordFilter,
)
from lexact.models.slots import Cell, Slot

Kind = TypeVar("Kind", bound=Rule)


class _Demands(NamedTuple):
    """What the rules ask of one slot's word, whatever the other slots hold."""

    length: int
    equal: frozenset[tuple[int, int]]  # Pairs of positions.
    unequal: frozenset[tuple[int, int]]
    letters: frozenset[tuple[int, frozenset[str], bool]]
    words: frozenset[tuple[frozenset[int], bool]]


class Plan:
    """Cells that cross share a `square`, and cells that must agree share a `variable`.

    Both map a cell to one that stands for all of its kind. `domains[slot.number]` lists, in order,
    the words that obey all that the rules ask of that slot alone.
    """

    def __init__(
        self,
        lexicon: Lexicon,
        slots: Sequence[Slot],
        rules: Sequence[Rule],
        objective: Objective | None,
    ) -> None:
        self.lexicon, self.slots, self.objective = lexicon, tuple(slots), objective
        ties = [rule for rule in rules if isinstance(rule, SameLetter)]
        self.square = _classes(slots, (tie.cells for tie in ties if tie.crossing))
        self.variable = _classes(slots, (tie.cells for tie in ties))
        self.rules = [self._one_cell_a_square(rule) for rule in rules]
        self._distinct = [self.variables(rule.cells) for rule in self.each(DistinctLetters)]
        self._filters = [(self.variables(rule.cells), rule) for rule in self.each(LetterFilter)]
        candidates = cache(self._candidates)
        self.domains = [candidates(self._demands(slot)) for slot in slots]

    def each(self, kind: type[Kind]) -> list[Kind]:
        return [rule for rule in self.rules if isinstance(rule, kind)]

    def variables(self, cells: Iterable[Cell]) -> frozenset[Cell]:
        return frozenset(self.variable[cell] for cell in cells)

    def rivals(self, variable: Cell) -> frozenset[Cell]:
        """The variables that may not hold the same letter as this one."""
        groups = (group for group in self._distinct if variable in group)
        return frozenset[Cell]().union(*groups) - {variable}

    def fixed(self, cell: Cell) -> set[str]:
        """The letters that rules put into this cell, or into one that has to agree with it."""
        rules = (rule for variables, rule in self._filters if self.variable[cell] in variables)
        return {c for r in rules if len(r.letters) == 1 and not r.banned for c in r.letters}

    def check(self, rows: Array) -> None:
        """Hold an engine's solutions against the rules as they were stated."""
        if (self.lexicon.lengths[rows] != [slot.length for slot in self.slots]).any():
            raise AssertionError("An engine chose a word of the wrong length. This is a bug.")
        for rule in self.rules:
            if not rule.holds(Batch(self.lexicon, rows)).all():
                raise AssertionError(f"An engine broke {type(rule).__name__}. This is a bug.")

    def _one_cell_a_square(self, rule: Rule) -> Rule:
        """Words that cross share a letter, which is not a letter used twice."""
        if isinstance(rule, DistinctLetters):
            return replace(rule, cells=frozenset(self.square[cell] for cell in rule.cells))
        return rule

    def _demands(self, slot: Slot) -> _Demands:
        own = [self.variable[cell] for cell in slot]
        pairs = list(combinations(range(slot.length), 2))
        return _Demands(
            slot.length,
            frozenset((i, j) for i, j in pairs if own[i] == own[j]),
            frozenset(
                (i, j)
                for group in self._distinct
                for i, j in pairs
                if own[i] != own[j] and own[i] in group and own[j] in group
            ),
            frozenset(
                (position, rule.letters, rule.banned)
                for variables, rule in self._filters
                for position, variable in enumerate(own)
                if variable in variables
            ),
            frozenset((r.words, r.banned) for r in self.each(WordFilter) if slot in r.slots),
        )

    def _candidates(self, demands: _Demands) -> Array:
        words = np.flatnonzero(self.lexicon.lengths == demands.length)
        spelt = self.lexicon.spell(words, demands.length)
        fits = np.ones(len(words), bool)
        for i, j in demands.equal:
            fits &= spelt[i] == spelt[j]
        for i, j in demands.unequal:
            fits &= spelt[i] != spelt[j]
        for position, letters, banned in demands.letters:
            fits &= np.isin(spelt[position], self.lexicon.codes(letters), invert=banned)
        for listed, banned in demands.words:
            fits &= np.isin(words, list(listed), invert=banned)
        return words.compress(fits)


def _classes(slots: Iterable[Slot], ties: Iterable[frozenset[Cell]]) -> dict[Cell, Cell]:
    """Map every cell to one of those that a chain of ties joins it to."""
    joined = {cell: [cell] for slot in slots for cell in slot}
    for tie in ties:
        merged = list({cell for tied in tie for cell in joined[tied]})
        merged.sort(key=lambda cell: (cell.slot.number, cell.position))
        joined.update(dict.fromkeys(merged, merged))
    return {cell: cells[0] for cell, cells in joined.items()}
