"""A board of your own: twelve letters on the sides of a box, where each step changes sides.

Find two words that use every letter, the second starting where the first ends.
"""

import itertools

import networkx as nx

from lexact.graphs import Rules, find_words

SIDES = ("gho", "rec", "amk", "pls")

box = nx.complete_multipartite_graph(*SIDES)
nx.set_node_attributes(box, {letter: letter for letter in box}, "letter")

words = [word for word, _ in find_words(box, "english", Rules(min_length=3, visits=None))]
pairs = [
    (first, second)
    for first, second in itertools.product(words, repeat=2)
    if first[-1] == second[0] and set(first + second) == set(box)
]
print(f"Words: {len(words)}. Pairs that use every letter: {len(pairs)}. The shortest:")
print(*min(pairs, key=lambda pair: len("".join(pair))))
