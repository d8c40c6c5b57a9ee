"""Policies: plain functions from a position to a guess.

>>> from lexact.optimal import Position, mastermind
>>> minimax(Position.of(mastermind()))
'1122'
"""

from lexact.optimal.policies.greedy import entropy, expected_remaining, minimax, most_parts
from lexact.optimal.policies.hybrid import SanuliHybrid

__all__ = ["SanuliHybrid", "entropy", "expected_remaining", "minimax", "most_parts"]
