"""How one word is traced, or why it cannot be."""

import itertools
from dataclasses import replace
from typing import NamedTuple

from lexact.wordlists import letters, plain_forms, plain_letters

from ..board import Board, Walk
from ..rules import RODS, Rules
from ..spelling import Spelling, capitals
from .automaton import Automaton
from .walks import one_walk


class Trace(NamedTuple):
    """Either a `walk` that spells the word, or the `reason` that none does."""

    word: str
    walk: Walk | None
    reason: str | None = None


def trace(board: Board, word: str, rules: Rules = RODS) -> Trace:
    """Trace any string of letters. The rules on visits and crossing apply, not those on length.

    >>> from lexact.graphs import parse_board
    >>> trace(parse_board("ca/xt"), "act").reason
    'no walk that spells AC can go on to T'
    """
    spelling = Spelling.of(board, [word])
    word, tiles = spelling.word(word), spelling.tiles(board)
    on_board = {letter for tile in tiles.values() for letter in plain_letters(tile)}
    automaton = Automaton(board, tiles, rules)
    frontiers = automaton.frontiers(word)
    if len(frontiers) < len(word):
        missing = [c for c in dict.fromkeys(letters(word)) if plain_forms(c) not in on_board]
        absent = f"the board has no {' and no '.join(map(capitals, missing))}"
        return Trace(word, None, absent if missing else _failing_step(word, len(frontiers)))
    if not frontiers[-1] & automaton.lasts:
        tile = tiles[automaton.nodes[min(frontiers[-1])]]
        return Trace(word, None, f"it would end inside the tile {capitals(tile)}")
    if walk := one_walk(automaton, frontiers, rules):
        return Trace(word, walk)
    if not rules.crossing and one_walk(automaton, frontiers, replace(rules, crossing=True)):
        return Trace(word, None, "its walk would cross itself")
    more = itertools.count((rules.visits or 0) + 1)
    needed = next(visits for visits in more if one_walk(automaton, frontiers, Rules(visits=visits)))
    reason = f"it takes {needed} visits to one tile, and the rules allow {rules.visits}"
    return Trace(word, None, reason)


def _failing_step(word: str, reached: int) -> str:
    """Name the step that fails, given how many characters could be reached."""
    parts = letters(word)
    whole = sum(end <= reached for end in itertools.accumulate(map(len, parts)))
    prefix, letter = capitals("".join(parts[:whole])), capitals(parts[whole])
    if not prefix:
        return f"no tile starts with {letter}"
    doubled = plain_forms(parts[whole]) == plain_forms(parts[whole - 1])
    again = " without staying on a tile" if doubled else ""
    return f"no walk that spells {prefix} can go on to {letter}{again}"
