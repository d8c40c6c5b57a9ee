"""Reasons, found without a search, why a model has no solution."""

from collections.abc import Iterable, Iterator
from functools import cache
from itertools import combinations

import numpy as np

from lexact.models.plan import Plan
from lexact.models.rules import DistinctLetters, DistinctWords, RequiredLetter, RequiredWord
from lexact.models.slots import Cell
from lexact.support.text import counted
from lexact.wordlists import letters


def obstacle(plan: Plan) -> str | None:
    """The first reason found, as a clause."""
    kinds = (_repeated_letters, _required_words, _empty_slots, _too_few_words, _too_few_letters)
    return next((reason for find in kinds for reason in find(plan)), None)


def _repeated_letters(plan: Plan) -> Iterator[str]:
    for rule in plan.each(DistinctLetters):
        if len(plan.variables(rule.cells)) < len(rule.cells):
            yield "some cells have to hold the same letter, but no letter may occur twice"


def _required_words(plan: Plan) -> Iterator[str]:
    required = plan.each(RequiredWord)
    for rule in required:
        if not any(rule.word in plan.domains[slot.number] for slot in rule.slots):
            word = plan.lexicon.words[rule.word]
            repeats = plan.each(DistinctLetters) and len(set(letters(word))) < len(letters(word))
            yield f"{word} is required, but {'repeats a letter' if repeats else 'is ruled out'}"
    for distinct in plan.each(DistinctLetters):
        # Such a slot shares no square with another such slot, and has only distinct letters.
        apart = {slot for slot in plan.slots if distinct.cells.issuperset(slot)}
        words = {plan.lexicon.words[rule.word] for rule in required if rule.slots <= apart}
        for first, second in combinations(sorted(words), 2):
            if shared := set(letters(first)) & set(letters(second)):
                yield f"{first} and {second} share the letter {min(shared)}"


def _empty_slots(plan: Plan) -> Iterator[str]:
    for slot, domain in zip(plan.slots, plan.domains, strict=True):
        if len(domain):
            continue
        fixed = [sorted(plan.fixed(cell)) for cell in slot]
        for clash in (held for held in fixed if len(held) > 1):
            yield f"one cell has to hold both {clash[0]} and {clash[1]}"
        pattern = "".join(held[0] if held else "." for held in fixed)
        kind = f"like '{pattern}'" if any(fixed) else f"of {counted(slot.length, 'letter')}"
        yield f"no word {kind} is in the list and obeys the rules"


def _too_few_words(plan: Plan) -> Iterator[str]:
    for rule in plan.each(DistinctWords):
        for length in sorted({slot.length for slot in rule.slots}):
            domains = [plan.domains[slot.number] for slot in rule.slots if slot.length == length]
            if (held := np.count_nonzero(np.bincount(np.concatenate(domains)))) < len(domains):
                needed = f"{len(domains)} different words of {counted(length, 'letter')}"
                yield f"that takes {needed}, and the list offers {held}"


def _too_few_letters(plan: Plan) -> Iterator[str]:
    domains = {id(domain): domain for domain in plan.domains}  # Equal slots share one array.

    @cache
    def column(domain: int, position: int) -> list[int]:
        codes = plan.lexicon.letter(domains[domain], position)
        return list(np.flatnonzero(np.bincount(codes)).tolist())

    def possible(cells: Iterable[Cell]) -> set[int]:
        return set().union(*(column(id(plan.domains[s.number]), at) for s, at in cells))

    for rule in plan.each(DistinctLetters):
        if (held := len(possible(rule.cells))) < len(rule.cells):
            yield f"that takes {len(rule.cells)} different letters, and the words offer {held}"
    for required in plan.each(RequiredLetter):
        if possible(required.cells).isdisjoint(plan.lexicon.codes([required.letter])):
            yield f"the letter {required.letter} is required, but no word that fits has it"
