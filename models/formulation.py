"""A model as CP-SAT constraints.

Every variable made here is determined by the words, so that CP-SAT lists each solution once.
"""

from collections.abc import Collection, Iterable
from itertools import chain, pairwise
from typing import TypeAlias

import numpy as np
from ortools.sat.python import cp_model
from ortools.sat.python.cp_model import CpModel, Domain, IntVar, LinearExpr, LinearExprT

from lexact.models import rules
from lexact.models.lexicon import Array
from lexact.models.obstacles import obstacle
from lexact.models.plan import Plan
from lexact.models.selection import Selection, as_selection
from lexact.models.slots import Cell, Slot
from lexact.models.variables import Variables

Choice: TypeAlias = dict[int, IntVar]  # A Boolean for each word or letter.


class BySlot:
    """A Boolean for each word of each slot, and for each letter of each cell."""

    def __init__(self, cp: CpModel, plan: Plan) -> None:
        self.cp, self.plan = cp, plan
        self._first = len(cp.proto.variables)
        # One word to a slot follows from one letter to a cell. To say so as well halves the speed.
        self._words = {s: _booleans(cp, plan.domains[s.number].tolist()) for s in plan.slots}
        self._numbers = np.concatenate(plan.domains)  # The word of each of those Booleans.
        alphabet = range(len(plan.lexicon.alphabet))
        self._letters = {v: _booleans(cp, alphabet) for v in dict.fromkeys(plan.variable.values())}
        self._word_vars: dict[Slot, IntVar] = {}
        self._letter_vars = {v: _integer(cp, choice) for v, choice in self._letters.items()}
        for choice in self._letters.values():
            cp.add_exactly_one(choice.values())
        for cell in plan.variable:
            self._spell(cell)
        for rule in plan.rules:
            self._add(rule)

    def guide(self) -> None:
        """Have a fixed search take the cell with the fewest letters next."""
        self.cp.add_decision_strategy(
            list(self._letter_vars.values()),
            cp_model.CHOOSE_MIN_DOMAIN_SIZE,
            cp_model.SELECT_MIN_VALUE,
        )

    def read(self, values: Array) -> Array:
        return np.asarray(self._numbers[values[self._first :][: len(self._numbers)] == 1])

    def word_var(self, slot: Slot) -> IntVar:
        if slot not in self._word_vars:  # Integers with thousands of values slow the search.
            self._word_vars[slot] = _integer(self.cp, self._words[slot])
        return self._word_vars[slot]

    def letter_var(self, cell: Cell) -> IntVar:
        return self._letter_vars[self.plan.variable[cell]]

    def has_word(self, word: int, slots: Collection[Slot]) -> LinearExprT:
        return _any(self.cp, self._holding(word, slots))

    def has_letter(self, letter: int, cells: Iterable[Cell]) -> LinearExprT:
        return _any(self.cp, [choice[letter] for choice in self._at(cells) if letter in choice])

    def weight(self, objective: rules.MostWeight) -> LinearExprT:
        choices = (self._words[slot] for slot in self.plan.slots if slot in objective.slots)
        return sum(_weighed(choice, objective) for choice in choices)

    def _holding(self, word: int, slots: Collection[Slot]) -> list[IntVar]:
        return [c[word] for slot, c in self._words.items() if slot in slots and word in c]

    def _at(self, cells: Iterable[Cell]) -> list[Choice]:
        variables = self.plan.variables(cells)
        return [choice for variable, choice in self._letters.items() if variable in variables]

    def _spell(self, cell: Cell) -> None:
        """A cell holds a letter just if its slot holds one of the words with that letter there."""
        letters = self._letters[self.plan.variable[cell]]
        spelling: dict[int, list[IntVar]] = {letter: [] for letter in letters}
        codes = self.plan.lexicon.letter(self.plan.domains[cell.slot.number], cell.position)
        for letter, word in zip(codes.tolist(), self._words[cell.slot].values(), strict=True):
            spelling[letter].append(word)
        for letter, words in spelling.items():
            self.cp.add_exactly_one([*words, ~letters[letter]])

    def _add(self, rule: rules.Rule) -> None:
        match rule:
            case rules.SameLetter() | rules.LetterFilter() | rules.WordFilter():
                pass  # The shared variables and the domains hold these.
            case rules.DistinctLetters(cells):
                for holders in zip(*(choice.values() for choice in self._at(cells)), strict=True):
                    self.cp.add_at_most_one(holders)
            case rules.DistinctWords(slots):
                for word in np.unique(self._numbers).tolist():
                    self.cp.add_at_most_one(self._holding(word, slots))
            case rules.RequiredLetter(cells, letter):
                self.cp.add(self.has_letter(self.plan.lexicon.codes([letter])[0], cells) == 1)
            case rules.RequiredWord(slots, word):
                self.cp.add_bool_or(self._holding(word, slots))
            case rules.Order():
                self._add_order(rule)
            case _:
                raise NotImplementedError(rule)

    def _add_order(self, order: rules.Order) -> None:
        codes = self.plan.lexicon.codes
        when = [self._equal(self.letter_var(cell), codes([c])[0]) for cell, c in order.when]
        for earlier, later in pairwise(map(self._sort_key, order.groups)):
            undecided = list(when)
            for a, b in zip(earlier, later, strict=True):
                if a is not b:
                    self.cp.add(a <= b).only_enforce_if(undecided)
                    undecided.append(self._equal(a, b))

    def _sort_key(self, slots: Iterable[Slot]) -> list[IntVar]:
        """Letters prune sooner, and sort as words do unless some have several code points."""
        if all(len(letter) == 1 for letter in self.plan.lexicon.alphabet):
            return [self.letter_var(cell) for slot in slots for cell in slot]
        return [self.word_var(slot) for slot in slots]

    def _equal(self, variable: IntVar, other: IntVar | int) -> IntVar:
        return _equivalent(self.cp, self.cp.new_bool_var(""), variable, other)


class ByWord:
    """A Boolean for each word of a selection, and for each letter whether it is covered."""

    def __init__(self, cp: CpModel, selection: Selection) -> None:
        self.cp, self.selection = cp, selection
        self._first = len(cp.proto.variables)
        self.chosen = _booleans(cp, selection.words.tolist())
        ranked = enumerate(selection.rarest_first.tolist())
        self.covered = {letter: self._cover(rank) for rank, letter in ranked}
        letters, most = sum(self.covered.values()), selection.count * selection.length
        if selection.disjoint:  # This fixes the number of words too, and propagates far better.
            cp.add(letters == most)
        else:
            cp.add(letters <= most)
            cp.add(LinearExpr.sum(list(self.chosen.values())) == selection.count)
        for letter in selection.required_letters:
            cp.add(self.has_letter(letter) == 1)
        for word in selection.required_words:
            cp.add(self.has_word(word) == 1)

    def guide(self) -> None:
        """Have a fixed search cover the rarest letter first."""
        order = self.selection.words[np.argsort(self.selection.ranks.min(axis=0), kind="stable")]
        self.cp.add_decision_strategy(
            [self.chosen[word] for word in order.tolist()],
            cp_model.CHOOSE_FIRST,
            cp_model.SELECT_MAX_VALUE,
        )

    def read(self, values: Array) -> Array:
        return np.asarray(self.selection.words[values[self._first :][: len(self.chosen)] == 1])

    def has_word(self, word: int, slots: Iterable[Slot] = ()) -> LinearExprT:
        return self.chosen.get(word, 0)

    def has_letter(self, letter: int, cells: Iterable[Cell] = ()) -> LinearExprT:
        return self.covered.get(letter, 0)

    def weight(self, objective: rules.MostWeight) -> LinearExprT:
        return _weighed(self.chosen, objective)

    def _cover(self, rank: int) -> IntVar:
        words = self.selection.words[(self.selection.ranks == rank).any(axis=0)]
        holders = [self.chosen[word] for word in words.tolist()]
        if not self.selection.disjoint:
            return _any(self.cp, holders)
        covered = self.cp.new_bool_var("")
        self.cp.add_exactly_one([*holders, ~covered])
        return covered


def formulate(
    plan: Plan, selection: Selection | None, own: Variables, optimise: bool
) -> tuple[CpModel, BySlot | ByWord]:
    """A copy of the user's CP-SAT model with the declared rules added, and their variables."""
    cp = own.cp.clone()
    form = ByWord(cp, selection) if selection else BySlot(cp, plan)
    links = [
        *((v, form.has_word(word, plan.slots)) for word, v in own.used_words.items()),
        *((v, form.has_letter(letter, plan.square)) for letter, v in own.used_letters.items()),
    ]
    if own.words or own.letters:
        slots = form if isinstance(form, BySlot) else _slots_beside(form, plan)
        links += [(v, slots.word_var(slot)) for slot, v in own.words.items()]
        links += [(v, slots.letter_var(cell)) for cell, v in own.letters.items()]
    for variable, meaning in links:
        cp.add(cp.get_int_var_from_proto_index(variable.index) == meaning)

    if not optimise:
        cp.clear_objective()  # type: ignore[no-untyped-call]
        form.guide()
    elif isinstance(plan.objective, rules.MostWeight):
        cp.maximize(form.weight(plan.objective))
    elif isinstance(plan.objective, rules.MostLetters):
        cells, alphabet = plan.objective.cells, range(len(plan.lexicon.alphabet))
        covered = LinearExpr.sum([form.has_letter(letter, cells) for letter in alphabet])
        cp.add(covered <= len(plan.variables(cells)))  # A cell holds one letter.
        cp.maximize(covered)
    return cp, form


def standalone(plan: Plan, own: Variables | None) -> CpModel:
    """The whole model, in which the user's variables keep their indices."""
    own = own or Variables()
    if obstacle(plan) is None:
        return formulate(plan, as_selection(plan), own, optimise=True)[0]
    cp = own.cp.clone()
    cp.add_bool_or([])
    return cp


def _slots_beside(form: ByWord, plan: Plan) -> BySlot:
    """Variables for the slots of a selection, which hold the chosen words in order."""
    slots = BySlot(form.cp, plan)
    for word in plan.domains[0].tolist():
        form.cp.add(slots.has_word(word, plan.slots) == form.has_word(word))
    return slots


def _any(cp: CpModel, literals: list[IntVar]) -> IntVar:
    some = cp.new_bool_var("")
    cp.add_bool_or(chain(literals, [~some]))
    cp.add_bool_and([~literal for literal in literals]).only_enforce_if(~some)
    return some


def _booleans(cp: CpModel, values: Iterable[int]) -> Choice:
    return {value: cp.new_bool_var("") for value in values}


def _integer(cp: CpModel, choice: Choice) -> IntVar:
    integer = cp.new_int_var_from_domain(Domain.from_values(list(choice)), "")
    for value, chosen in choice.items():
        _equivalent(cp, chosen, integer, value)
    return integer


def _equivalent(cp: CpModel, equal: IntVar, variable: IntVar, other: IntVar | int) -> IntVar:
    cp.add(variable == other).only_enforce_if(equal)
    cp.add(variable != other).only_enforce_if(~equal)
    return equal


def _weighed(words: Choice, objective: rules.MostWeight) -> LinearExprT:
    return LinearExpr.weighted_sum(list(words.values()), [objective.weights[w] for w in words])
