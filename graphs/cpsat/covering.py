"""Covering a board with words that share no tile, as in Strands and Sanalouhos."""

import itertools
from collections import Counter
from collections.abc import Iterable
from contextlib import closing
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from lexact.support.deadline import Deadline
from lexact.support.display import html_of
from lexact.support.errors import InputError
from lexact.support.progress import Progress, Report, as_report, silent
from lexact.support.status import Status, unless_stopped
from lexact.support.text import counted
from lexact.wordlists import WordSource

from ..board import Board, Node, walks_table
from ..geometry import Sides, cross, crossings, diagonals
from ..limits import check_limit
from ..rules import BOGGLE, Rules
from ..search.words import Found, find_words

if TYPE_CHECKING:
    from .cover_model import Piece

NARROW_DOWN = "Ask for fewer words in a cover, or use a shorter list"


@dataclass(frozen=True)
class Cover:
    """The words that cover a board, each with its walk, in code-point order.

    `status` is `optimal` (proven to have the fewest words), `feasible`, `infeasible` (proven to
    have no cover) or `stopped`. No cover has fewer than `bound` words. `unreached` lists the
    tiles that no word passes at all, which is the usual reason that there is no cover.

    If they were asked for, `spangrams` has the cover's words that touch two opposite sides, and
    `solutions` a cover for each set of words. That list is complete unless the status is `stopped`.
    """

    status: Status
    found: tuple[Found, ...] = ()
    bound: int | None = None
    unreached: tuple[Node, ...] = ()
    spangrams: tuple[str, ...] = ()
    solutions: tuple[tuple[Found, ...], ...] | None = None

    @property
    def words(self) -> list[str]:
        return [word for word, _ in self.found]

    def to_dict(self) -> dict[str, Any]:
        """The keys of `lexact grid --cover --json` that describe the cover."""
        uses: Counter[str] = Counter()
        walks = {}
        for word, walk in self.found:
            uses[word] += 1
            walks[word if uses[word] == 1 else f"{word}#{uses[word]}"] = walk
        found = {"count": len(walks), "words": self.words, "walks": walks}
        keys = {
            "status": self.status.value,
            **(found if walks else dict.fromkeys(found)),
            "bound": self.bound,
            "unreached": self.unreached,
            "spangrams": self.spangrams or None,
        }
        if self.solutions is not None:
            keys["solutions"] = [[word for word, _ in cover] for cover in self.solutions]
            keys["solution_walks"] = [[walk for _, walk in cover] for cover in self.solutions]
            keys["complete"] = self.status != Status.STOPPED
        return keys

    def __repr__(self) -> str:
        sets = f", the first of {counted(len(self.solutions), 'set')}" if self.solutions else ""
        return f"<Cover, {self.status}: {' '.join(self.words) or 'no words'}{sets}>"

    def _repr_html_(self) -> str:
        sets = f" The first of {counted(len(self.solutions), 'set')}:" if self.solutions else ""
        return html_of([f"Cover: {self.status}.{sets}"], walks_table(self.found))


def cover_board(
    board: Board,
    words: WordSource = "english",
    rules: Rules = BOGGLE,
    *,
    fewest: bool = False,
    count: int | None = None,
    spangram: bool = False,
    all_sets: bool = False,
    time_limit: float | None = None,
    progress: Report | bool = silent,
) -> Cover:
    """Use every tile in exactly one word, with the `fewest` words if asked, or prove it impossible.

    `count` asks for exactly so many words, and `spangram` for one that touches two opposite
    sides. `all_sets` lists every set of words that will do, in `solutions`.
    A word may occur twice. Ctrl-C raises `Interrupted`, whose `result` is the best cover so far.

    >>> from lexact.graphs import parse_board
    >>> cover_board(parse_board("cat/god"), ["cat", "dog", "tag"]).words
    ['cat', 'dog']
    """
    from .cover_model import CoverModel

    if not board:
        raise InputError("The board has no tiles to cover.")
    if count is not None and not (isinstance(count, int) and count >= 1):
        raise InputError(f"A cover has at least 1 whole word, so it cannot have {count!r}.")
    if count and fewest:
        raise InputError("Ask for a count of words or for the fewest, not for both.")
    deadline, report = Deadline(time_limit), as_report(progress)
    sides = Sides(board) if spangram else None
    no_sets = () if all_sets else None
    pieces = _pieces(board, words, rules, deadline)
    if pieces is None:
        return Cover(Status.STOPPED, solutions=no_sets)
    reached = set().union(*(piece.tiles for piece in pieces))
    if unreached := tuple(node for node in board if node not in reached):
        return Cover(Status.INFEASIBLE, unreached=unreached, solutions=no_sets)
    model = CoverModel(board, list(pieces))
    if count:
        model.require_count(count)
    if sides:
        model.require_one_of([piece for piece in pieces if sides.are_joined_by(piece.tiles)])
    sets: dict[tuple[str, ...], tuple[Found, ...]] = {}

    def result(is_complete: bool = False) -> Cover:
        if not model.chosen:
            return Cover(model.status, solutions=no_sets)
        solutions = tuple(sets[key] for key in sorted(sets))
        cover = solutions[0] if solutions else _by_word(pieces[p][0] for p in model.chosen)
        _check(board, rules, cover)
        spangrams = tuple(word for word, walk in cover if sides and sides.are_joined_by(walk))
        status = Status.STOPPED if all_sets and not is_complete else model.status
        return Cover(status, cover, model.bound, (), spangrams, solutions if all_sets else None)

    def list_sets() -> None:
        with closing(model.covers(deadline)) as covers:
            for chosen in covers:
                for cover in map(_by_word, itertools.product(*(pieces[p] for p in chosen))):
                    deadline.check()
                    sets.setdefault(tuple(word for word, _ in cover), cover)
                    check_limit("sets of words to list", len(sets), "The answer", NARROW_DOWN)
                report(Progress("Listing the sets", 1 + fewest, steps, counted(len(sets), "set")))

    def search() -> Cover:
        report(Progress("Finding a cover", 0, steps, counted(len(pieces), "walk")))
        model.find(deadline)
        if fewest and model.chosen:
            report(Progress("Finding fewer words", 1, steps, f"{len(model.chosen)} at first"))
            model.minimise(deadline)
        if all_sets and model.status == (Status.OPTIMAL if fewest else Status.FEASIBLE):
            list_sets()
            return result(is_complete=True)
        return result()

    steps = 1 + fewest + all_sets
    return unless_stopped(search, result)


def _pieces(
    board: Board, words: WordSource, rules: Rules, deadline: Deadline
) -> "dict[Piece, list[Found]] | None":
    """For each piece, one walk of each word that makes it. None if the time ran out."""
    from .cover_model import Piece

    through = {} if rules.crossing else crossings(board)
    pieces: dict[Piece, list[Found]] = {}
    for number, found in enumerate(find_words(board, words, rules, all_walks=True), 1):
        if deadline.passed:
            return None
        check_limit("walks to choose a cover from", number, "The board")
        tiles = frozenset(found.walk)
        passed = diagonals(found.walk).values() if through else ()
        # Another word can cross only with a step of which this walk holds neither end.
        points = frozenset(p for p in passed if any(map(tiles.isdisjoint, through.get(p, ()))))
        alike = pieces.setdefault(Piece(tiles, points), [])
        if not alike or alike[-1].word != found.word:  # A word's walks come one after another.
            alike.append(found)
    return pieces


def _by_word(cover: Iterable[Found]) -> tuple[Found, ...]:
    return tuple(sorted(cover, key=lambda found: found.word))


def _check(board: Board, rules: Rules, cover: tuple[Found, ...]) -> None:
    walks = [walk for _, walk in cover]
    tiles = Counter(node for walk in walks for node in set(walk))
    if tiles != Counter(list(board)) or (not rules.crossing and cross(*walks)):
        raise AssertionError("CP-SAT's words are no cover of the board. Please report this.")
