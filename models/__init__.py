"""Declarative word models: state a puzzle, then solve, list or count it exactly."""

from lexact.models.model import WordModel
from lexact.models.puzzles import covering_words, disjoint_words, word_square
from lexact.models.results import Interrupted, Result, Solution, Status, Tally
from lexact.models.slots import Cell, Slot
from lexact.models.solutions import Solutions

__all__ = [
    "Cell",
    "Interrupted",
    "Result",
    "Slot",
    "Solution",
    "Solutions",
    "Status",
    "Tally",
    "WordModel",
    "covering_words",
    "disjoint_words",
    "word_square",
]
