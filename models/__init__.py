"""Declarative word models: state a puzzle, then solve, list or count it exactly."""

from lexact.support.status import Interrupted, Status

from .model import WordModel
from .puzzles.anagrams import anagrams
from .puzzles.crossword import Crossword
from .puzzles.fills import Fill
from .puzzles.lists import join_lists
from .puzzles.squares import word_square
from .puzzles.word_sets import covering_words, disjoint_words
from .results import Result, Solution, Tally
from .rules.base import Rule
from .slots import Cell, Slot
from .solutions import Solutions

__all__ = [
    "Cell",
    "Crossword",
    "Fill",
    "Interrupted",
    "Result",
    "Rule",
    "Slot",
    "Solution",
    "Solutions",
    "Status",
    "Tally",
    "WordModel",
    "anagrams",
    "covering_words",
    "disjoint_words",
    "join_lists",
    "word_square",
]
