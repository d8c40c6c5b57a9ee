"""Every word of a list that a board spells."""

from bisect import bisect_left
from collections.abc import Iterator
from typing import NamedTuple

from lexact.graphs.board import Board, Walk, is_turkish, tiles_of
from lexact.graphs.limits import check_limit
from lexact.graphs.rules import RODS, Rules
from lexact.graphs.spots import Spots, Stage
from lexact.graphs.walks import every_walk, one_walk
from lexact.wordlists import WordSource, letters, load_words


class Found(NamedTuple):
    """A word, and the nodes of a walk that spells it."""

    word: str
    walk: Walk


def find_words(
    board: Board, words: WordSource = "english", rules: Rules = RODS, *, all_walks: bool = False
) -> Iterator[Found]:
    """Lazily, in code-point order: each word once, or with `all_walks` once for each of its walks.

    All the walks that spell a prefix advance together, as the set of spots where they end. So a
    prefix costs at most one pass over the edges, however many walks spell it. The limit on visits
    is then settled word by word, in time that can be exponential in a word's length.

    >>> from lexact.graphs import BOGGLE, parse_board
    >>> list(find_words(parse_board("(qu)i/zt", diagonals=True), ["quit", "quite"], BOGGLE))
    [Found(word='quit', walk=((1, 1), (1, 2), (2, 2)))]
    """
    listed = load_words(words)
    spots = Spots(board, tiles_of(board, is_turkish(board, listed)))
    wanted = sorted(word for word in listed if rules.fits(len(letters(word))))

    def found() -> Iterator[Found]:
        for word, stages in _candidates(spots, wanted, []):
            if all_walks:
                yield from (Found(word, walk) for walk in every_walk(spots, stages, rules.visits))
            elif walk := one_walk(spots, stages, rules.visits):
                yield Found(word, walk)

    return found()


def _candidates(
    spots: Spots, words: list[str], stages: list[Stage], prefix: str = "", start: int = 0
) -> Iterator[tuple[str, list[Stage]]]:
    """The words beyond `prefix` that could be traced if visits were free, with their stages."""
    for character, stage in sorted(spots.next_stages(stages[-1] if stages else None).items()):
        longer = prefix + character
        start = bisect_left(words, longer, start)
        if start == len(words) or not words[start].startswith(longer):
            continue
        check_limit("letters in one word", len(longer), "A word of the list")
        if words[start] == longer:
            yield longer, [*stages, stage]
        yield from _candidates(spots, words, [*stages, stage], longer, start)
