"""The loops over every reply that building a table takes, for games that need no compiling."""

import math
from collections import Counter

from .layout import Array

PART_BONUS = 4.0  # Wordle's optimal costs grow like n log n, less this much for each part.


def rank_rows(rows: Array, span: int, codes: Array, parts: Array, estimates: Array) -> None:
    """Fill the last three arrays of a `ReplyTable` from rows of numbers below `span`."""
    for guess, replies in enumerate(rows.tolist()):
        sizes = Counter(replies)
        code_of = {reply: code for code, (reply, _) in enumerate(sizes.most_common())}
        codes[guess] = [code_of[reply] for reply in replies]
        parts[guess], estimates[guess] = len(sizes), -PART_BONUS * len(sizes)
        for size in sizes.values():
            estimates[guess] += size * math.log(size)


def first_mismatch(codes: Array, guesses: range, image: Array, twins: Array) -> int:
    """The first guess whose parts do not each map into one part of its image, or -1.

    Round a cycle of the permutation the number of parts can then never fall, so they map onto.
    """
    for guess in guesses:
        own, mapped = codes[guess].tolist(), codes[image[guess], twins].tolist()
        if len(set(zip(own, mapped, strict=True))) > len(set(own)):
            return guess
    return -1
