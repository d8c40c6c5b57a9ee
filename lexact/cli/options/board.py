"""The options that give a board and its rules."""

import os
import re
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Annotated

import typer

from ... import InputError
from ...support.progress import Report
from ..output.terminal import notify, progress_bar
from .groups import option

if TYPE_CHECKING:
    from lexact.graphs import Rules
    from lexact.graphs.board import Board
    from lexact.wordlists import WordList

    from ..output.boards import Puzzle

ROD_PUZZLE = "ari/wep/iva nts/ola/cod"
# The newspaper's scale, which holds only for that puzzle under its own rules.
ROD_RATINGS = {45: "genius", 35: "excellent", 25: "good"}
FILE_NAME = re.compile(r"\.(txt|text|json|graphml|xml|csv|tsv|gz)$|^[/~]|\\", re.IGNORECASE)


@dataclass(frozen=True)
class BoardOptions:
    """The board and its rules."""

    board: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="BOARD|FILE",
            help=f'Rows end at / and layers at a space; by default "{ROD_PUZZLE}". '
            "A FILE holds typed layers, GraphML, or rows or nodes in JSON.",
        ),
    ] = None
    rules: Annotated[
        str,
        option(
            "rods|boggle|strands",
            "rods (the default): five letters, two visits to a tile. "
            "boggle: diagonals, one visit, three letters or more. "
            "strands: diagonals that never cross, one visit, four letters or more.",
        ),
    ] = "rods"
    length: Annotated[str | None, option("N", "Letters in a word, such as 5, 4-6 or 4+.")] = None
    visits: Annotated[str | None, option("N|none", "How often a word may use one tile.")] = None
    diagonals: Annotated[
        bool | None,
        typer.Option("--diagonals/--no-diagonals", help="Join typed cells that touch at a corner."),
    ] = None
    directed: Annotated[
        bool, typer.Option("--directed", help="The FILE's one-way edges are meant.")
    ] = False

    @property
    def preset(self) -> str:
        return self.rules.strip().lower()

    def chosen_rules(self) -> "Rules":
        from lexact.graphs import BOGGLE, RODS, STRANDS

        rules = {"rods": RODS, "boggle": BOGGLE, "strands": STRANDS}.get(self.preset)
        if rules is None:
            raise InputError(
                f"There are no rules called {self.rules}. Choose rods, boggle or strands."
            )
        if self.length is not None:
            shortest, longest = _lengths(self.length)
            rules = replace(rules, min_length=shortest, max_length=longest)
        return rules if self.visits is None else replace(rules, visits=_visits(self.visits))

    def _read(self, report: Report) -> "tuple[Board, str | None]":
        """The board, and the name of its file if it has one."""
        from lexact.graphs import load_board, parse_board

        text = ROD_PUZZLE if not self.board else " ".join(self.board)
        diagonals = self.preset != "rods" if self.diagonals is None else self.diagonals
        # A folder is no file: ../.. is a board of four blanks.
        if self.board and os.path.exists(text) and not os.path.isdir(text):
            return load_board(
                text, diagonals=diagonals, directed=self.directed, progress=report
            ), text
        if FILE_NAME.search(text):
            raise InputError(f'There is no file {text}. Give a FILE, or a board such as "ab/cd".')
        board = parse_board(text, diagonals=diagonals, progress=report)
        if len(text.split()) == 1 and "/" not in text:
            notify(f"There is no file {text}, so it was read as a board.")
        return board, None

    def puzzle(self, rules: "Rules", words: "WordList") -> "Puzzle":
        """The board, spelled as the list spells its words."""
        import networkx as nx

        from lexact.graphs import RODS, parse_board
        from lexact.graphs.spelling import Spelling

        from ..output.boards import Puzzle

        with progress_bar() as report:
            board, file = self._read(report)
        spelling = Spelling.of(board, words)
        nx.set_node_attributes(board, spelling.tiles(board), "letter")
        rated = rules == RODS and nx.utils.graphs_equal(board, parse_board(ROD_PUZZLE))
        return Puzzle(
            board, file, self.preset, rules, words, spelling, ROD_RATINGS if rated else {}
        )


def _lengths(text: str) -> tuple[int, int | None]:
    match = re.fullmatch(r"(\d{1,9})(?:(\+|-)(\d{1,9})?)?", text.replace(" ", ""))
    if not match or (match[2] == "+" and match[3]):
        raise InputError(f"--length takes a number or a range, such as 5, 4-6 or 4+, not {text}.")
    longest = match[3] if match[2] else match[1]
    return int(match[1]), int(longest) if longest else None


def _visits(text: str) -> int | None:
    try:
        return None if text.strip().lower() == "none" else int(text)
    except ValueError:
        raise InputError(f"--visits takes a number or none, not {text}.") from None
