"""Stating a word puzzle: slots, the rules between them, and perhaps an objective."""

from collections.abc import Iterable, Mapping
from copy import copy
from functools import cached_property
from typing import TYPE_CHECKING, Unpack

from lexact.support.errors import InputError
from lexact.wordlists import WordSource, load_words

from .arguments import BLANK_TILES, Arguments, Groups, Lengths, Places, Slots, Weight, Words
from .lexicon import Lexicon
from .problem.problem import Problem
from .problem.symmetry import check_interchangeable
from .results import Result, Tally
from .rules.base import Objective, Rule
from .rules.lengths import EmptyLast, LengthFilter, SameLetterIfFilled
from .rules.letters import DistinctLetters, LetterFilter, RequiredLetter, SameLetter, Tiles
from .rules.objectives import FewestWords, MostLetters, MostWeight
from .rules.similar import DissimilarWords
from .rules.words import DistinctWords, OneLetterApart, Order, RequiredWord, WordFilter
from .search import ModelSearch, SearchOptions, best_solution
from .slots import Cell, Slot, length_to_reach
from .solutions import Solutions
from .steps import Goal

if TYPE_CHECKING:
    from ortools.sat.python.cp_model import CpModel, IntVar

    from .cpsat.variables import Variables

MAX_SLOTS = 256


class WordModel:
    """A puzzle over one word list.

    >>> model = WordModel(["ant", "tan", "tea", "ten"])
    >>> across, down = model.slots(2, length=3)
    >>> model.cross(across[2], down[0])
    >>> model.require_letters("e", down)
    >>> model.ban_words("ten", down)
    >>> model.solve().solution.words
    ('ant', 'tea')
    """

    def __init__(self, words: WordSource) -> None:
        self.words = load_words(words)
        self._lexicon = Lexicon(self.words)
        self._clear()

    def _clear(self) -> None:
        vars(self).pop("_own", None)
        self._slots: list[Slot] = []
        self._read = Arguments(self.words, self._lexicon, self._slots)
        self._rules: list[Rule] = []
        self._objective: Objective | None = None
        self._merge_anagrams = False

    def slot(self, length: Lengths = None, *, optional: bool = False) -> Slot:
        """A new place for one word. See `slots`."""
        return self.slots(1, length, optional=optional)[0]

    def slots(self, count: int, length: Lengths = None, *, optional: bool = False) -> list[Slot]:
        """New places for `count` words, of `length` letters, or any in a range, or any at all.

        If `optional`, they hold up to `count` words, and those that stay empty come last.
        """
        first = len(self._slots)
        if not (isinstance(count, int) and 1 <= count <= MAX_SLOTS - first):
            raise InputError(f"Cannot place {count} words. A model holds 1 to {MAX_SLOTS} in all.")
        *shorter, longest = sorted(self._read.lengths(length) | ({0} if optional else set()))
        self._slots += [Slot(first + i, longest, frozenset(shorter)) for i in range(count)]
        if optional and count > 1:
            self.add(EmptyLast(tuple(self._slots[first:])))
        return self._slots[first:]

    # Rules

    def add(self, rule: Rule) -> None:
        """Add a rule of any class."""
        self._rules.append(rule)

    def cross(self, first: Cell, second: Cell) -> None:
        """The two cells are one square of the puzzle, so they count as one letter."""
        self._tie(first, second, crossing=True)

    def same_letter(self, first: Cell, second: Cell) -> None:
        """The two cells are different squares that hold the same letter."""
        self._tie(first, second, crossing=False)

    def distinct_letters(self, places: Places) -> None:
        """No letter occurs twice in these slots and cells."""
        self.add(DistinctLetters(self._read.cells(places)))

    def distinct_words(self, slots: Slots) -> None:
        """No word occurs twice in these slots."""
        self.add(DistinctWords(self._read.slots(slots)))

    def dissimilar_words(self, slots: Slots) -> None:
        """No word in these slots is another of them plus s, es, d, ed or ing."""
        self.add(DissimilarWords(self._read.slots(slots)))

    def fix(self, place: Slot | Cell, text: str) -> None:
        """A cell holds this letter, or a slot this word. In a word, `.` stands for any letter."""
        for cell, letter in self._read.pattern(place, text).items():
            self.allow_letters([letter], cell)
        if isinstance(place, Slot) and place.shorter:
            self.add(LengthFilter(frozenset([place]), frozenset([len(self._read.letters(text))])))
        elif isinstance(place, Cell) and place.slot.shorter:
            reaching = range(length_to_reach(place.position), len(place.slot) + 1)
            self.add(LengthFilter(frozenset([place.slot]), frozenset(reaching)))

    def use_tiles(self, tiles: Iterable[str], places: Places, *, exactly: bool = True) -> None:
        """These slots and cells are made of the tiles: of all, or of some unless `exactly`.

        The tile `?` or `_` is a blank, which stands for any letter.
        """
        if not (listed := self._read.letters(tiles)):
            raise InputError("There are no tiles. Give at least one letter.")
        lettered = tuple(sorted(tile for tile in listed if tile not in BLANK_TILES))
        self.add(Tiles(self._read.cells(places), lettered, len(listed) - len(lettered), exactly))

    def one_letter_apart(self, first: Slot, second: Slot) -> None:
        """The words differ in exactly one position, as in a word ladder, unless one is empty."""
        if len(slots := self._read.slots([first, second])) != 2:
            raise InputError("A word cannot differ from itself. Give two different slots.")
        self.add(OneLetterApart(slots))

    def allow_letters(self, letters: Iterable[str], places: Places) -> None:
        """Only these letters occur in these slots and cells."""
        cells, listed = self._read.cells(places), self._read.letters(letters)
        self.add(LetterFilter(cells, frozenset(listed), banned=False))

    def ban_letters(self, letters: Iterable[str], places: Places) -> None:
        """None of these letters occurs in these slots and cells."""
        cells, listed = self._read.cells(places), self._read.letters(letters)
        self.add(LetterFilter(cells, frozenset(listed), banned=True))

    def require_letters(self, letters: Iterable[str], places: Places) -> None:
        """Each of these letters occurs somewhere in these slots and cells."""
        cells = self._read.cells(places)
        self._rules += [RequiredLetter(cells, c) for c in self._read.letters(letters)]

    def allow_words(self, words: Words, slots: Slots) -> None:
        """Only these words occur in these slots."""
        listed = frozenset(self._read.words(words))
        self.add(WordFilter(self._read.slots(slots), listed, banned=False))

    def ban_words(self, words: Words, slots: Slots) -> None:
        """None of these words occurs in these slots."""
        listed = frozenset(self._read.words(words))
        self.add(WordFilter(self._read.slots(slots), listed, banned=True))

    def require_words(self, words: Words, slots: Slots) -> None:
        """Each of these words occurs in one of these slots."""
        places = self._read.slots(slots)
        self._rules += [RequiredWord(places, w) for w in self._read.words(words, known=True)]

    def in_order(self, groups: Groups, when: Mapping[Cell, str] | None = None) -> None:
        """The words of these slots, or lists of slots, are in the order of the word list.

        With `when`, that is asked only of solutions in which those cells hold those letters.
        """
        conditions = [self._read.pattern(cell, text).items() for cell, text in (when or {}).items()]
        if len(classes := self._read.groups(groups)) > 1:
            raise InputError("Only slots of the same lengths can be ordered. Split the rule.")
        for listed in (listed for listed in classes if len(listed) > 1):
            self.add(Order(listed, tuple(c for part in conditions for c in part)))

    def interchangeable(self, groups: Groups) -> None:
        """Solutions that only swap the words of these slots, or lists of slots, count once."""
        for listed in (listed for listed in self._read.groups(groups) if len(listed) > 1):
            as_made = tuple(sorted(listed, key=lambda group: group[0].number))
            self.add(Order(as_made, interchangeable=True))

    def merge_anagrams(self) -> None:
        """Solutions that differ only by anagrams count once. For sets of disjoint words."""
        self._merge_anagrams = True

    # Objectives. A later one replaces an earlier one.

    def maximise_letters(self, places: Places) -> None:
        """Have as many different letters as possible in these slots and cells."""
        self._objective = MostLetters(self._read.cells(places))

    def maximise_weight(self, slots: Slots, weights: Mapping[str, Weight] | None = None) -> None:
        """Have the heaviest words in these slots. The weights default to the list's counts."""
        places = self._read.slots(slots)
        self._objective = MostWeight(places, *self._read.weights(weights, len(places)))

    def maximise_words(self, slots: Slots) -> None:
        """Leave as few of these slots empty as possible. The value is the number of words."""
        self._objective = MostWeight(self._read.slots(slots), self._lexicon.lengths.clip(0, 1), 1)

    def minimise_words(self, slots: Slots) -> None:
        """Leave as many of these slots empty as possible. The value is the number of words."""
        self._objective = FewestWords(
            self._read.slots(slots), -self._lexicon.lengths.clip(0, 1), -1
        )

    def minimise_length(self, slots: Slots) -> None:
        """Have the fewest letters in these slots, counting every word's length."""
        self._objective = MostWeight(self._read.slots(slots), -self._lexicon.lengths, -1)

    # CP-SAT. Whatever touches these is solved by CP-SAT from then on.

    @property
    def cp(self) -> "CpModel":
        """The OR-Tools model for your own variables, constraints and objective."""
        return self._own.cp

    @property
    def alphabet(self) -> tuple[str, ...]:
        """The letters of the word list, in code-point order."""
        return self._lexicon.alphabet

    def word_var(self, slot: Slot) -> "IntVar":
        """The index in `words.words` of the slot's word, or their number if it is empty."""
        [slot] = self._read.slots(slot)
        return self._own.get(self._own.words, slot, len(self.words) + (0 in slot.shorter))

    def letter_var(self, cell: Cell) -> "IntVar":
        """The index in `alphabet` of the cell's letter, or their number if it holds none."""
        values = len(self.alphabet) + bool(self._read.cell(cell).slot.shorter)
        return self._own.get(self._own.letters, cell, values)

    def uses_word(self, word: str) -> "IntVar":
        """A Boolean: whether any slot holds this word."""
        return self._own.get(self._own.used_words, self._read.words([word])[0], 2)

    def uses_letter(self, letter: str) -> "IntVar":
        """A Boolean: whether any cell holds this letter."""
        [code] = self._lexicon.codes(self._read.letters([letter]))
        return self._own.get(self._own.used_letters, code, 2)

    def compile(self) -> "CpModel":
        """A new OR-Tools model of the whole puzzle, for a solver of your own or for export."""
        from .cpsat.formulate import standalone

        return standalone(self._problem(self._objective), self._touched())

    # Searching

    def solve(self, *, optimise: bool = True, **options: Unpack[SearchOptions]) -> Result:
        """Find one solution, which is the best if there is an objective.

        Without `optimise`, the objective only guides the search, which ends at the first solution.
        """
        objective = self._objective
        if (own := self._touched()) and own.cp.has_objective():
            if objective:
                raise InputError("The model has an objective, and so has its CpModel. Drop one.")
            objective = own.objective(len(self._slots))
        goal = Goal.BEST if objective and optimise else Goal.FIRST
        return best_solution(self._search(objective, goal, options))

    def solutions(self, *, limit: int | None = None, **options: Unpack[SearchOptions]) -> Solutions:
        """Iterate lazily over all solutions, or `limit` of them, whatever the objective."""
        return Solutions(self._search(self._objective, Goal.ALL, options), limit)

    def count(self, *, limit: int | None = None, **options: Unpack[SearchOptions]) -> Tally:
        """Count the solutions, up to `limit`."""
        with self.solutions(limit=limit, **options) as solutions:
            return solutions.count()

    def _attempt(self, rules: Iterable[Rule], effort: int | None, options: SearchOptions) -> Result:
        """The first solution under more rules, given up after `effort` steps."""
        problem, own = self._problem(self._objective, *rules), self._touched()
        search = ModelSearch(problem, own, self._merge_anagrams, Goal.FIRST, effort, **options)
        return best_solution(search)

    def _blank(self) -> "WordModel":
        """A new model over the same words, which are not prepared again."""
        blank = copy(self)
        blank._clear()
        return blank

    @cached_property
    def _own(self) -> "Variables":
        from .cpsat.variables import Variables

        return Variables()

    def _touched(self) -> "Variables | None":
        return self._own if "_own" in vars(self) else None

    def _tie(self, first: Cell, second: Cell, crossing: bool) -> None:
        cells = frozenset(map(self._read.cell, (first, second)))
        free = any(cell.slot.shorter for cell in cells)
        self.add((SameLetterIfFilled if free else SameLetter)(cells, crossing))

    def _problem(self, objective: Objective | None, *more: Rule) -> Problem:
        if not self._slots:
            raise InputError("The model has no slots. Add some with slot() or slots().")
        problem = Problem(self._lexicon, self._slots, [*self._rules, *more], objective)
        check_interchangeable(problem)
        return problem

    def _search(
        self, objective: Objective | None, goal: Goal, options: SearchOptions
    ) -> ModelSearch:
        problem = self._problem(objective)
        return ModelSearch(problem, self._touched(), self._merge_anagrams, goal, **options)
