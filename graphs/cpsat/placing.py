"""Filling a board's blanks so that given words can be traced, with CP-SAT."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

import networkx as nx

from lexact.support.deadline import Deadline
from lexact.support.display import html_of
from lexact.support.errors import InputError
from lexact.support.status import Status
from lexact.wordlists import WordList, plain_letters

from ..board import BLANK, Board, Node, Walk, walks_table
from ..geometry import Step, cross
from ..limits import check_limit
from ..rules import RODS, Rules
from ..search.tracing import trace
from ..spelling import Spelling


@dataclass(frozen=True)
class Placement:
    """`placed`, with a filled board and a walk for each word; `infeasible`; or `stopped`.

    `free` lists the blanks that none of these walks uses, so that any letter will do there.
    """

    status: Literal["placed", "infeasible", "stopped"]
    board: Board | None = None
    walks: Mapping[str, Walk] = field(default_factory=dict)
    free: tuple[Node, ...] = ()

    def to_dict(self) -> dict[str, Any]:
        """The keys of `lexact grid --place --json` that describe the placement."""
        filling = {"placed": dict(self.walks), "free": self.free}
        return {"status": self.status, **(filling if self.board else dict.fromkeys(filling))}

    def __repr__(self) -> str:
        return f"<Placement, {self.status}: {' '.join(self.walks) or 'no words'}>"

    def _repr_html_(self) -> str:
        return html_of([f"Placement: {self.status}."], walks_table(self.walks.items()))


def place_words(
    board: Board, words: Iterable[str], rules: Rules = RODS, *, time_limit: float | None = None
) -> Placement:
    """Put one letter on each blank of a copy of the board, or prove that no filling exists.

    The rules on visits and crossing apply. The words may have any length, be in no list, and
    share tiles.

    >>> from lexact.graphs import parse_board
    >>> place_words(parse_board("c../..."), ["cat", "dog"]).status
    'placed'
    >>> place_words(parse_board("c../..."), ["cat", "dogs"]).status
    'infeasible'
    """
    from .placement_model import PlacementModel

    given = [words] if isinstance(words, str) else list(words)
    spelling = Spelling.of(board, words if isinstance(words, WordList) else given)
    wanted = list(dict.fromkeys(map(spelling.word, given)))
    if not wanted:
        raise InputError("There are no words to place. Give some, such as cat,dog.")
    if time_limit is not None and not time_limit > 0:
        raise InputError(f"A time limit of {time_limit:g} seconds leaves no time. Give more.")
    deadline = Deadline(time_limit)
    pairs = len(board) * sum(map(len, wanted))
    check_limit("pairs of a tile and a letter to place", pairs, "The task")
    tiles = spelling.tiles(board)
    model = PlacementModel(board, tiles, wanted, rules)
    status = model.solver.solve(model.model, deadline)
    if status in (Status.INFEASIBLE, Status.STOPPED):
        return Placement("stopped" if status is Status.STOPPED else "infeasible")
    return _filled(board, tiles, model.filling(), model.closed_steps(), wanted, rules)


def _filled(
    board: Board,
    tiles: dict[Node, str],
    filling: dict[Node, str],
    closed: set[Step],
    words: list[str],
    rules: Rules,
) -> Placement:
    """The filled board, on which every word is traced again without the solver."""
    blanks = [node for node, tile in tiles.items() if tile == BLANK]
    commonest = Counter(c for word in words for c in plain_letters(word)).most_common(1)[0][0]
    filled = board.copy()
    nx.set_node_attributes(filled, tiles | dict.fromkeys(blanks, commonest) | filling, "letter")
    passable = filled.copy()
    passable.remove_edges_from(edge for edge in board.edges() if frozenset(edge) in closed)
    walks = {}
    for word in words:
        walk = trace(passable, word, rules).walk
        if walk is None:
            raise AssertionError(f"CP-SAT's filling does not spell {word}. Please report this.")
        walks[word] = walk
    if not rules.crossing and cross(*walks.values()):
        raise AssertionError("CP-SAT's walks cross. Please report this.")
    used = set().union(*walks.values())
    return Placement("placed", filled, walks, tuple(node for node in blanks if node not in used))
