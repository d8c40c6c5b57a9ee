"""A model as CP-SAT constraints.

Every variable made here is determined by the words, so that CP-SAT lists each solution once.
"""

from collections.abc import Iterable
from itertools import chain, pairwise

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


class BySlot:
    """An integer for each slot's word and each letter, joined by a table for each slot."""

    def __init__(self, cp: CpModel, plan: Plan) -> None:
        self.cp, self.plan = cp, plan
        last = len(plan.lexicon.alphabet) - 1
        shared = {v: cp.new_int_var(0, last, "") for v in dict.fromkeys(plan.variable.values())}
        self.letters = {cell: shared[variable] for cell, variable in plan.variable.items()}
        self.words = {slot: self._word(slot) for slot in plan.slots}
        for rule in plan.rules:
            self._add(rule)

    def guide(self) -> None:
        """Have a fixed search take the letter with the fewest choices next."""
        letters = [self.letters[cell] for cell in dict.fromkeys(self.plan.variable.values())]
        self.cp.add_decision_strategy(
            letters, cp_model.CHOOSE_MIN_DOMAIN_SIZE, cp_model.SELECT_MIN_VALUE
        )

    def read(self, values: Array) -> Array:
        return values[[word.index for word in self.words.values()]]

    def has_word(self, word: int, slots: Iterable[Slot]) -> LinearExprT:
        return _any(self.cp, [self._equal(self.words[slot], word) for slot in _in_order(slots)])

    def has_letter(self, letter: int, cells: Iterable[Cell]) -> LinearExprT:
        return _any(self.cp, [self._equal(own, letter) for own in self._letters_of(cells)])

    def weight(self, objective: rules.MostWeight) -> LinearExprT:
        parts = []
        for slot in _in_order(objective.slots):
            table = [(w, objective.weights[w]) for w in self.plan.domains[slot.number].tolist()]
            part = self.cp.new_int_var_from_domain(Domain.from_values([w for _, w in table]), "")
            self.cp.add_allowed_assignments([self.words[slot], part], table)
            parts.append(part)
        return LinearExpr.sum(parts)

    def _word(self, slot: Slot) -> IntVar:
        domain = self.plan.domains[slot.number]
        word = self.cp.new_int_var_from_domain(Domain.from_values(domain.tolist()), "")
        table = np.vstack((domain, self.plan.lexicon.spell(domain, slot.length))).T
        self.cp.add_allowed_assignments([word, *(self.letters[c] for c in slot)], table.tolist())
        return word

    def _letters_of(self, cells: Iterable[Cell]) -> list[IntVar]:
        return sorted((self.letters[v] for v in self.plan.variables(cells)), key=lambda v: v.index)

    def _add(self, rule: rules.Rule) -> None:
        match rule:
            case rules.SameLetter() | rules.LetterFilter() | rules.WordFilter():
                pass  # The shared variables and the tables hold these.
            case rules.DistinctLetters(cells):
                self.cp.add_all_different(self._letters_of(cells))
            case rules.DistinctWords(slots):
                self.cp.add_all_different(self.words[slot] for slot in _in_order(slots))
            case rules.RequiredLetter(cells, letter):
                self.cp.add(self.has_letter(self.plan.lexicon.codes([letter])[0], cells) == 1)
            case rules.RequiredWord(slots, word):
                self.cp.add(self.has_word(word, slots) == 1)
            case rules.Order():
                self._add_order(rule)
            case _:
                raise NotImplementedError(rule)

    def _add_order(self, order: rules.Order) -> None:
        codes = self.plan.lexicon.codes
        when = [self._equal(self.letters[cell], codes([letter])[0]) for cell, letter in order.when]
        for earlier, later in pairwise(order.groups):
            undecided = list(when)
            for a, b in zip(earlier, later, strict=True):
                self.cp.add(self.words[a] <= self.words[b]).only_enforce_if(undecided)
                if a is not earlier[-1]:
                    undecided.append(self._equal(self.words[a], self.words[b]))

    def _equal(self, variable: IntVar, other: IntVar | int) -> IntVar:
        equal = self.cp.new_bool_var("")
        self.cp.add(variable == other).only_enforce_if(equal)
        self.cp.add(variable != other).only_enforce_if(~equal)
        return equal


class ByWord:
    """A Boolean for each word of a selection, and for each letter whether it is covered."""

    def __init__(self, cp: CpModel, selection: Selection) -> None:
        self.cp, self.selection = cp, selection
        self._first = len(cp.proto.variables)
        self.chosen = {word: cp.new_bool_var("") for word in selection.words.tolist()}
        self.covered = {letter: self._cover(letter) for letter in selection.rarest_first.tolist()}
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
        weights = [objective.weights[word] for word in self.chosen]
        return LinearExpr.weighted_sum(list(self.chosen.values()), weights)

    def _cover(self, letter: int) -> IntVar:
        words = self.selection.words[(self.selection.spelt == letter).any(axis=0)]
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
        links += [(v, slots.words[slot]) for slot, v in own.words.items()]
        links += [(v, slots.letters[cell]) for cell, v in own.letters.items()]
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


def _in_order(slots: Iterable[Slot]) -> list[Slot]:
    """Sets have no order, and the same model should always make the same search."""
    return sorted(slots, key=lambda slot: slot.number)
