"""How one word is traced, or why it cannot be."""

import itertools
from typing import NamedTuple

from lexact.graphs.board import Board, Walk, capitals, checked_word, is_turkish, one_sigma, tiles_of
from lexact.graphs.rules import RODS, Rules
from lexact.graphs.spots import Spots, Stage
from lexact.graphs.walks import one_walk
from lexact.wordlists import letters


class Trace(NamedTuple):
    """Either a `walk` that spells the word, or the `reason` that none does."""

    word: str
    walk: Walk | None
    reason: str | None = None


def trace(board: Board, word: str, rules: Rules = RODS) -> Trace:
    """Trace any string of letters. Only the rules' limit on visits matters, not its length.

    >>> from lexact.graphs import parse_board
    >>> trace(parse_board("ca/xt"), "act").reason
    'no walk that spells AC can go on to T'
    """
    turkish = is_turkish(board, [word])
    word, tiles = checked_word(word, turkish), tiles_of(board, turkish)
    on_board = {letter for tile in tiles.values() for letter in letters(one_sigma(tile))}
    spots = Spots(board, tiles)
    stages = spots.stages(word)
    if len(stages) < len(word):
        missing = [c for c in dict.fromkeys(letters(word)) if one_sigma(c) not in on_board]
        absent = f"the board has no {' and no '.join(map(capitals, missing))}"
        return Trace(word, None, absent if missing else _stuck(word, len(stages)))
    if not stages[-1] & spots.lasts:
        tile = tiles[spots.nodes[min(stages[-1])]]
        return Trace(word, None, f"it would end inside the tile {capitals(tile)}")
    if walk := one_walk(spots, stages, rules.visits):
        return Trace(word, walk)
    needed = _fewest_visits(spots, stages, rules.visits or 0)
    reason = f"it takes {needed} visits to one tile, and the rules allow {rules.visits}"
    return Trace(word, None, reason)


def _stuck(word: str, reached: int) -> str:
    """Name the step that fails, given how many characters could be reached."""
    parts = letters(word)
    whole = sum(end <= reached for end in itertools.accumulate(map(len, parts)))
    prefix, letter = capitals("".join(parts[:whole])), capitals(parts[whole])
    if not prefix:
        return f"no tile starts with {letter}"
    again = " without staying on a tile" if parts[whole] == parts[whole - 1] else ""
    return f"no walk that spells {prefix} can go on to {letter}{again}"


def _fewest_visits(spots: Spots, stages: list[Stage], too_few: int) -> int:
    return next(n for n in itertools.count(too_few + 1) if one_walk(spots, stages, n))
