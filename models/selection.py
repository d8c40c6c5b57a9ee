"""Models that only ask for a set of words.

When all slots are interchangeable and none cross, it does not matter which word goes where. Both
engines then choose words instead of filling slots, which is faster by orders of magnitude.
"""

from dataclasses import dataclass, replace
from functools import cached_property, reduce

import numpy as np

from lexact.models.lexicon import Array, Lexicon
from lexact.models.plan import Plan
from lexact.models.rules import (
    DistinctLetters,
    DistinctWords,
    LetterFilter,
    MostLetters,
    Objective,
    OnCells,
    OnSlots,
    Order,
    RequiredLetter,
    RequiredWord,
    SameLetter,
    WordFilter,
)

MASK_BITS = 64


@dataclass(frozen=True)
class Selection:
    """Choose `count` different `words` that hold all `required_words` and `required_letters`.

    If they are to be `disjoint`, the required words follow from the required letters.
    """

    lexicon: Lexicon
    words: Array
    count: int
    length: int
    disjoint: bool
    required_letters: frozenset[int]
    required_words: frozenset[int]
    rarest_first: Array  # The letters that occur in the words or are required.
    ranks: Array  # [position, word]: the place of that letter in `rarest_first`.

    def only(self, places: Array) -> "Selection":
        """The same choice from the words at these places."""
        return replace(self, words=self.words.take(places), ranks=self.ranks.take(places, axis=1))

    @property
    def fits_masks(self) -> bool:
        return len(self.rarest_first) <= MASK_BITS

    @cached_property
    def masks(self) -> Array:
        """Each word's set of letters, in which bit 0 is the rarest. Needs `fits_masks`."""
        return np.asarray(reduce(np.bitwise_or, (np.uint64(1) << row for row in self.ranks)))

    def is_cover(self, objective: Objective | None) -> bool:
        """Whether the bitset engine can bound this objective, and need not try every solution."""
        plain = self.fits_masks and not (self.disjoint or self.required_letters)
        return plain and isinstance(objective, MostLetters)

    def mask_of(self, letters: frozenset[int]) -> int:
        return sum(1 << bit for bit, c in enumerate(self.rarest_first.tolist()) if c in letters)


class Anagrams:
    """The words of a disjoint selection in classes, each of which its first word stands for."""

    def __init__(self, selection: Selection) -> None:
        if selection.fits_masks:
            keys = selection.masks
        else:
            keys = np.unique(np.sort(selection.ranks, axis=0), axis=1, return_inverse=True)[1]
        order = np.argsort(keys.ravel())
        keys = keys.take(order)
        starts = np.flatnonzero(np.concatenate(([True], keys[1:] != keys[:-1])))
        self._members = selection.words.take(order)
        firsts = np.minimum.reduceat(self._members, starts)
        self._start, self._size = np.zeros((2, len(selection.lexicon.words)), np.int32)
        self._start[firsts], self._size[firsts] = starts, np.diff(starts, append=len(order))
        self.selection = selection.only(np.flatnonzero(self._size.take(selection.words) > 0))
        self._spelt: dict[int, tuple[str, ...]] = {}

    def of(self, word: int) -> tuple[str, ...]:
        if word not in self._spelt:
            members = sorted(self._members[self._start[word] :][: self._size[word]])
            self._spelt[word] = tuple(self.selection.lexicon.words[member] for member in members)
        return self._spelt[word]

    def expanded(self, rows: Array) -> int:
        """How many solutions these stand for."""
        sizes = self._size[rows]
        fits = float(sizes.max()) ** sizes.shape[1] * len(rows) < 2.0**63
        return int(sizes.prod(axis=1, dtype=np.int64 if fits else object).sum())


def as_selection(plan: Plan) -> Selection | None:
    """The model as a selection, if it is one. Call this only on a plan without an obstacle."""
    disjoint = bool(plan.each(DistinctLetters))
    if not _is_selection(plan) or not (disjoint or plan.each(DistinctWords) or not plan.slots[1:]):
        return None
    lexicon, words, length = plan.lexicon, plan.domains[0], plan.slots[0].length
    letters = set(lexicon.codes(rule.letter for rule in plan.each(RequiredLetter)))
    required = frozenset(rule.word for rule in plan.each(RequiredWord))
    for word in required if disjoint else ():
        # Once no other word has its letters, requiring the letters requires the word.
        own = lexicon.spell(np.array([word]), length).ravel()
        words = words[(words == word) | ~np.isin(lexicon.spell(words, length), own).any(axis=0)]
        letters.update(own.tolist())
    ranked = _by_rarity(lexicon.spell(words, length), len(lexicon.alphabet), letters)
    return Selection(
        lexicon, words, len(plan.slots), length, disjoint, frozenset(letters), required, *ranked
    )


def _by_rarity(spelt: Array, alphabet: int, required: set[int]) -> tuple[Array, Array]:
    """The letters that occur or are required, rarest first, and `spelt` as places among them."""
    uses = np.bincount(spelt.ravel(), minlength=alphabet)
    order = [c for c in np.argsort(uses, kind="stable").tolist() if uses[c] or c in required]
    rank = np.zeros(alphabet, np.min_scalar_type(len(order)))
    rank[order] = np.arange(len(order))
    return np.array(order), rank.take(spelt)


def _is_selection(plan: Plan) -> bool:
    """Whether the slots are all interchangeable, and every rule speaks of all of them at once."""
    ordered = len(plan.slots) == 1
    for rule in (*plan.rules, plan.objective):
        match rule:
            case LetterFilter() | WordFilter() | None:
                pass  # The domains hold these, and interchangeable slots have equal domains.
            case Order(groups, interchangeable=True) if len(groups) == len(plan.slots):
                ordered = True
            case SameLetter():
                return False
            case OnCells(cells) if len(cells) == len(plan.square):
                pass
            case OnSlots(slots) if len(slots) == len(plan.slots):
                pass
            case _:
                return False
    return ordered
