"""Reading what users hand to a model, so that mistakes are named where they are made."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from typing import TypeAlias

import numpy as np

from lexact.support.errors import InputError
from lexact.support.text import counted
from lexact.wordlists import WordList, plain_forms, plain_letters

from .lexicon import UNKNOWN, Array, Lexicon
from .slots import Cell, Slot

Places: TypeAlias = "Slot | Cell | Iterable[Places]"
Slots: TypeAlias = "Slot | Iterable[Slots]"
Groups: TypeAlias = Iterable[Slot | Sequence[Slot]]
Lengths: TypeAlias = int | Iterable[int] | None
Words: TypeAlias = str | Iterable[str]
Weight: TypeAlias = int | float | Decimal | Fraction

BLANKS = frozenset(".?_")
BLANK_TILES = frozenset("?_")
EXACT = 2**53  # CP-SAT reports objectives as doubles, which hold whole numbers up to this.


class Arguments:
    """Each method checks one kind of argument and returns it in the form that rules hold."""

    def __init__(self, words: WordList, lexicon: Lexicon, slots: Sequence[Slot]) -> None:
        self._words, self._lexicon, self._slots = words, lexicon, slots

    def lengths(self, given: Lengths) -> set[int]:
        """Those of the given lengths, or of all, that the list has words of."""
        if given is not None and not isinstance(given, Iterable):
            return {self._length(given)}
        wanted = given if given is None or isinstance(given, range) else set(given)
        if found := {n for n in self._words.lengths if wanted is None or n in wanted}:
            return found
        raise self._no_words("those lengths")

    def _length(self, length: int) -> int:
        if not (isinstance(length, int) and length >= 1):
            raise InputError(f"A word cannot have {length} letters. Give a number from 1 up.")
        if length > self._lexicon.lengths.max() or length not in self._lexicon.lengths:
            raise self._no_words(counted(length, "letter"))
        return length

    def _no_words(self, kind: str) -> InputError:
        held = ", ".join(map(str, self._words.lengths))
        return InputError(
            f"{self._words.name} has no words of {kind}, only of {held}. "
            "Choose one of those lengths, or another list."
        )

    def cell(self, cell: Cell) -> Cell:
        if not isinstance(cell, Cell):
            raise InputError(f"{cell!r} is not a cell. Name a letter of a slot, as in slot[0].")
        self._places(cell)
        return cell

    def cells(self, places: Places) -> frozenset[Cell]:
        return frozenset(
            cell
            for place in self._places(places)
            for cell in (place if isinstance(place, Slot) else [place])
        )

    def slots(self, slots: Slots) -> frozenset[Slot]:
        return frozenset(self._slot_list(slots))

    def groups(self, groups: Groups) -> list[tuple[tuple[Slot, ...], ...]]:
        """The groups in classes, each of which has slots of the same lengths."""
        listed = [tuple(self._slot_list(group)) for group in groups]
        if len({slot for group in listed for slot in group}) < sum(map(len, listed)):
            raise InputError("A slot cannot be ordered or swapped with itself. Name each once.")
        classes = defaultdict(list)
        for group in listed:
            classes[tuple(slot.lengths for slot in group)].append(group)
        return list(map(tuple, classes.values()))

    def letters(self, given: Iterable[str]) -> list[str]:
        """From a string of letters, or a collection of single ones."""
        if isinstance(given, str):
            return list(plain_letters(self._words.normalise(given)))
        listed = [plain_forms(self._words.normalise(letter)) for letter in given]
        for letter in listed:
            if len(plain_letters(letter)) != 1:
                raise InputError(f"{letter!r} is not one letter. Give the letters one by one.")
        return listed

    def words(self, given: Words, known: bool = False) -> list[int]:
        listed = list(map(self._words.normalise, [given] if isinstance(given, str) else given))
        numbers = self._lexicon.numbers(listed)
        if known and UNKNOWN in numbers:
            raise InputError(
                f"{listed[numbers.index(UNKNOWN)]!r} is not in {self._words.name}. "
                "Check its spelling, or use a list that has it."
            )
        return numbers

    def pattern(self, place: Slot | Cell, text: str) -> dict[Cell, str]:
        """The letters that a word or a pattern puts into cells."""
        self._places(place)
        cells, given = list(place) if isinstance(place, Slot) else [place], self.letters(text)
        sizes = sorted(place.lengths) if isinstance(place, Slot) else [1]
        if len(given) not in sizes:
            size = (f"{sizes[0]} to " if len(sizes) > 1 else "") + counted(sizes[-1], "letter")
            raise InputError(f"{text!r} does not fit. Give {size}.")
        if isinstance(place, Slot) and given and BLANKS.isdisjoint(given):
            self.words(text, known=True)
        return {cell: c for cell, c in zip(cells, given, strict=False) if c not in BLANKS}

    def weights(self, given: Mapping[str, Weight] | None, slots: int) -> tuple[Array, int]:
        """Each word's weight as a whole number, and the factor that made it one."""
        stated: list[Weight]
        if given is not None:
            table = dict(zip(self.words(given), map(_fraction, given.values()), strict=True))
            stated = [table.get(word, 0) for word in range(len(self._words))]
        elif self._words.counts is not None:
            stated = list(map(self._words.counts.__getitem__, self._words))
        else:
            raise InputError(f"{self._words.name} has no counts. Give a weight for each word.")
        exact = {weight: _fraction(weight) for weight in set(stated)}  # Long lists repeat a few.
        scale = math.lcm(*(weight.denominator for weight in exact.values()))
        whole = {weight: int(fraction * scale) for weight, fraction in exact.items()}
        if max(map(abs, whole.values())) * slots >= EXACT:
            raise InputError("The weights have too many digits to add up exactly. Round them.")
        return np.array([*map(whole.__getitem__, stated), 0], np.int64), scale

    def _slot_list(self, slots: Slots) -> list[Slot]:
        places = self._places(slots)
        if any(isinstance(place, Cell) for place in places):
            raise InputError("This rule is about words. Give it whole slots, not cells.")
        return [place for place in places if isinstance(place, Slot)]

    def _places(self, places: Places) -> list[Slot | Cell]:
        listed = list(_flattened(places))
        if not listed:
            raise InputError("This rule is about no slot or cell. Give it at least one.")
        for slot in {place if isinstance(place, Slot) else place.slot for place in listed}:
            if slot not in self._slots[slot.number : slot.number + 1]:
                raise InputError(f"{slot} belongs to another model. Use this model's own slots.")
        return listed


def _flattened(places: Places) -> Iterator[Slot | Cell]:
    if isinstance(places, Slot | Cell):
        yield places
    elif isinstance(places, Iterable) and not isinstance(places, str):
        for part in places:
            yield from _flattened(part)
    else:
        raise InputError(f"{places!r} is not a slot or a cell. Make slots with slot() or slots().")


def _fraction(weight: Weight) -> Fraction:
    try:
        return Fraction(str(weight))  # Through text, so that 0.1 is one tenth.
    except ValueError:
        raise InputError(f"{weight!r} is not a weight. Give a finite number.") from None
