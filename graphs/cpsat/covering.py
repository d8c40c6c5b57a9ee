"""Covering a board with words that share no tile, as in Strands and Sanalouhos."""

from collections import Counter
from dataclasses import dataclass
from typing import Any

from lexact.support.deadline import Deadline
from lexact.support.display import html_of
from lexact.support.errors import InputError
from lexact.support.progress import Progress, Report, as_report, silent
from lexact.support.status import Status, unless_stopped
from lexact.support.text import counted
from lexact.wordlists import WordSource

from ..board import Board, Node, walks_table
from ..limits import check_limit
from ..rules import BOGGLE, Rules
from ..search.words import Found, find_words


@dataclass(frozen=True)
class Cover:
    """The words that cover a board, each with its walk, in code-point order.

    `status` is `optimal` (proven to have the fewest words), `feasible`, `infeasible` (proven to
    have no cover) or `stopped`. No cover has fewer than `bound` words. `unreached` lists the
    tiles that no word passes at all, which is the usual reason that there is no cover.
    """

    status: Status
    found: tuple[Found, ...] = ()
    bound: int | None = None
    unreached: tuple[Node, ...] = ()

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
        return {
            "status": self.status.value,
            **(found if walks else dict.fromkeys(found)),
            "bound": self.bound,
            "unreached": self.unreached,
        }

    def __repr__(self) -> str:
        return f"<Cover, {self.status}: {' '.join(self.words) or 'no words'}>"

    def _repr_html_(self) -> str:
        return html_of([f"Cover: {self.status}."], walks_table(self.found))


def cover_board(
    board: Board,
    words: WordSource = "english",
    rules: Rules = BOGGLE,
    *,
    fewest: bool = False,
    time_limit: float | None = None,
    progress: Report | bool = silent,
) -> Cover:
    """Use every tile in exactly one word, with the `fewest` words if asked, or prove it impossible.

    A word may occur twice. Ctrl-C raises `Interrupted`, whose `result` is the best cover so far.

    >>> from lexact.graphs import parse_board
    >>> cover_board(parse_board("cat/god"), ["cat", "dog", "tag"]).words
    ['cat', 'dog']
    """
    from .cover_model import CoverModel

    if not board:
        raise InputError("The board has no tiles to cover.")
    deadline, report = Deadline(time_limit), as_report(progress)
    options: dict[frozenset[Node], Found] = {}  # Walks over the same tiles are interchangeable.
    for number, found in enumerate(find_words(board, words, rules, all_walks=True), 1):
        if deadline.passed:
            return Cover(Status.STOPPED)
        check_limit("walks to choose a cover from", number, "The board")
        options.setdefault(frozenset(found.walk), found)
    reached = set().union(*options)
    if unreached := tuple(node for node in board if node not in reached):
        return Cover(Status.INFEASIBLE, unreached=unreached)
    model = CoverModel(board, list(options))

    def result() -> Cover:
        cover = sorted((options[nodes] for nodes in model.chosen), key=lambda found: found.word)
        if not cover:
            return Cover(model.status)
        if Counter(node for _, walk in cover for node in set(walk)) != Counter(list(board)):
            raise AssertionError("CP-SAT's words do not cover the board. Please report this.")
        return Cover(model.status, tuple(cover), model.bound)

    def search() -> Cover:
        report(Progress("Finding a cover", 0, 1 + fewest, counted(len(options), "walk")))
        model.find(deadline)
        if fewest and model.chosen:
            report(Progress("Finding fewer words", 1, 2, f"{len(model.chosen)} at first"))
            model.minimise(deadline)
        return result()

    return unless_stopped(search, result)
