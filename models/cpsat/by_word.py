"""Encodings for models in which it does not matter which slot holds which word."""

from collections.abc import Collection, Iterable

import numpy as np
from ortools.sat.python import cp_model
from ortools.sat.python.cp_model import CpModel, IntVar, LinearExpr, LinearExprT

from lexact.support.deadline import Deadline

from ..lexicon import Array
from ..problem.problem import Problem
from ..problem.tile_bag import TileBag
from ..problem.word_set import WordSet
from ..slots import Cell, Slot
from .literals import any_of, booleans, excess, total


class ByWord:
    """A Boolean for each word of a word set, and for each letter whether it is covered."""

    def __init__(self, cp: CpModel, problem: Problem, word_set: WordSet) -> None:
        self.cp, self.problem, self.word_set = cp, problem, word_set
        self._first = len(cp.proto.variables)
        self.chosen = booleans(cp, word_set.words.tolist())
        ranked = enumerate(word_set.rarest_first.tolist())
        self.covered = {letter: self._cover(rank) for rank, letter in ranked}
        letters, most = sum(self.covered.values()), word_set.count * word_set.length
        if word_set.disjoint:  # This fixes the number of words too, and propagates far better.
            cp.add(letters == most)
        else:
            cp.add(letters <= most)
            cp.add(LinearExpr.sum(list(self.chosen.values())) == word_set.count)
        for letter in word_set.required_letters:
            cp.add(self.has_letter(letter) == 1)
        for word in word_set.required_words:
            cp.add(self.has_word(word) == 1)

    def guide(self, at_random: bool) -> None:
        """Have a fixed search cover the rarest letter first."""
        order = self.word_set.words[np.argsort(self.word_set.ranks.min(axis=0), kind="stable")]
        self.cp.add_decision_strategy(
            [self.chosen[word] for word in order.tolist()],
            cp_model.CHOOSE_FIRST,
            cp_model.SELECT_MAX_VALUE,
        )

    def read(self, values: Array) -> Array:
        return np.asarray(self.word_set.words[values[self._first :][: len(self.chosen)] == 1])

    def has_word(self, word: int, slots: Iterable[Slot] = ()) -> LinearExprT:
        return self.chosen.get(word, 0)

    def has_letter(self, letter: int, cells: Iterable[Cell] = ()) -> LinearExprT:
        return self.covered.get(letter, 0)

    def total(self, weights: Array, slots: Collection[Slot]) -> LinearExprT:
        return total(weights, self.chosen)

    def _cover(self, rank: int) -> IntVar:
        words = self.word_set.words[(self.word_set.ranks == rank).any(axis=0)]
        holders = [self.chosen[word] for word in words.tolist()]
        if not self.word_set.disjoint:
            return any_of(self.cp, holders)
        covered = self.cp.new_bool_var("")
        self.cp.add_exactly_one([*holders, ~covered])
        return covered


class ByCount:
    """For each word of a bag of tiles, how many times it is used."""

    def __init__(self, cp: CpModel, bag: TileBag, deadline: Deadline) -> None:
        self.cp, self.problem, self.bag = cp, bag.problem, bag
        self._first, self.counts = len(cp.proto.variables), {}
        available = bag.tiles + bag.blanks
        most = np.where(bag.uses > 0, available // bag.uses.clip(1), len(bag.problem.slots))
        for word, times in zip(bag.words.tolist(), most.min(axis=1).tolist(), strict=True):
            deadline.check()
            self.counts[word] = cp.new_int_var(0, min(times, 1) if bag.distinct else times, "")
        lexicon, used = self.problem.lexicon, []
        for letter, tiles in enumerate(available.tolist()):
            deadline.check()
            having = np.flatnonzero(bag.uses[:, letter])
            counts = [self.counts[word] for word in bag.words[having].tolist()]
            used.append(cp.new_int_var(0, tiles, ""))
            cp.add(LinearExpr.weighted_sum(counts, bag.uses[having, letter].tolist()) == used[-1])
        cp.add(sum(used) >= bag.size - bag.spare)
        pairs = zip(used, bag.tiles.tolist(), strict=True)
        cp.add(sum(excess(cp, *pair, bag.blanks) for pair in pairs) <= bag.blanks)
        for group in bag.groups:
            domain = self.problem.domains[group[0].number].tolist()
            filled = LinearExpr.sum([self.counts[word] for word in domain if word != lexicon.empty])
            cp.add(filled <= len(group) if lexicon.empty in domain else filled == len(group))

    def guide(self, at_random: bool) -> None:
        """Have a fixed search cover the rarest letter first."""
        uses = self.bag.uses > 0
        rarity = np.where(uses, uses.sum(axis=0), len(uses)).min(axis=1)
        order = self.bag.words[np.argsort(rarity, kind="stable")].tolist()
        self.cp.add_decision_strategy(
            [self.counts[word] for word in order], cp_model.CHOOSE_FIRST, cp_model.SELECT_MAX_VALUE
        )

    def read(self, values: Array) -> Array:
        words = np.repeat(self.bag.words, values[self._first :][: len(self.counts)])
        return np.asarray(self.bag.arrange(words[None])[0])

    def total(self, weights: Array, slots: Collection[Slot]) -> LinearExprT:
        return total(weights, self.counts)
