"""The longest chains of different words, each starting with the last letter of the one before.

Give a word list as the argument, or none for some animals.
"""

import sys
from itertools import pairwise

from lexact.models import WordModel

ANIMALS = "ant bear camel dog eagle elk emu goat kiwi lion newt rat seal tiger toad trout"


def chains(words, count=None):
    """Chains of `count` words, or of any number."""
    model = WordModel(words)
    slots = model.slots(count or len(model.words), optional=not count)
    for before, after in pairwise(slots):
        model.same_letter(before[-1], after[0])
    model.distinct_words(slots)
    model.maximise_words(slots)
    return model


words = sys.argv[1] if sys.argv[1:] else ANIMALS.split()
best = chains(words).solve()
longest = [" ".join(chain) for chain in chains(words, best.value).solutions()]
print(*longest, f"{len(longest):,} chains of {best.value} words, {best.status}.", sep="\n")
