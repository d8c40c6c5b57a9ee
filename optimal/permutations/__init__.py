"""Strategies for permutation Wordle that only rearrange the wrong entries.

>>> generating_function("cyclic-shift", 4).coefficients
[1, 11, 11, 1]
"""

from lexact.optimal.permutations.components import play
from lexact.optimal.permutations.counting import generating_function
from lexact.optimal.permutations.families import search_family
from lexact.optimal.permutations.policies import cyclic_shift, left_shift

__all__ = ["cyclic_shift", "generating_function", "left_shift", "play", "search_family"]
