"""Policies: plain functions from a position to a guess.

>>> from lexact.optimal import Position, mastermind
>>> minimax(Position.of(mastermind()))
'1122'
"""

from .chance import Chance, random_candidate
from .greedy import entropy, expected_remaining, minimax, most_parts
from .hybrid import SanuliHybrid
from .letters import commonest_letter

__all__ = [
    "Chance",
    "SanuliHybrid",
    "commonest_letter",
    "entropy",
    "expected_remaining",
    "minimax",
    "most_parts",
    "random_candidate",
]
