"""Every word of a list that a board spells."""

from bisect import bisect_left
from collections.abc import Iterator
from typing import NamedTuple

from lexact.wordlists import WordSource, letters, load_words

from ..board import Board, Walk
from ..limits import check_limit
from ..rules import RODS, Rules
from ..spelling import Spelling
from .automaton import Automaton, Frontiers
from .walks import every_walk, one_walk


class Found(NamedTuple):
    """A word, and the nodes of a walk that spells it."""

    word: str
    walk: Walk


def find_words(
    board: Board, words: WordSource = "english", rules: Rules = RODS, *, all_walks: bool = False
) -> Iterator[Found]:
    """Lazily, in code-point order: each word once, or with `all_walks` once for each of its walks.

    All the walks that spell a prefix advance together, as one frontier of the automaton. So a
    prefix costs at most one pass over the edges, however many walks spell it. The limit on visits
    is then settled word by word, in time that can be exponential in a word's length.

    >>> from lexact.graphs import BOGGLE, parse_board
    >>> list(find_words(parse_board("(qu)i/zt", diagonals=True), ["quit", "quite"], BOGGLE))
    [Found(word='quit', walk=((1, 1), (1, 2), (2, 2)))]
    """
    listed = load_words(words)
    automaton = Automaton(board, Spelling.of(board, listed).tiles(board), rules)
    wanted = sorted(word for word in listed if rules.fits(len(letters(word))))

    def found() -> Iterator[Found]:
        for word, frontiers in _candidates(automaton, wanted, []):
            if all_walks:
                for walk in every_walk(automaton, frontiers, rules):
                    yield Found(word, walk)
            elif first := one_walk(automaton, frontiers, rules):
                yield Found(word, first)

    return found()


def _candidates(
    automaton: Automaton, words: list[str], frontiers: Frontiers, prefix: str = "", start: int = 0
) -> Iterator[tuple[str, Frontiers]]:
    """The words beyond `prefix` that could be traced with unlimited visits, and their frontiers."""
    for character, frontier in sorted(automaton.successors(frontiers).items()):
        longer = prefix + character
        start = bisect_left(words, longer, start)
        if start == len(words) or not words[start].startswith(longer):
            continue
        check_limit("letters in one word", len(longer), "A word of the list")
        if words[start] == longer:
            yield longer, [*frontiers, frontier]
        yield from _candidates(automaton, words, [*frontiers, frontier], longer, start)
