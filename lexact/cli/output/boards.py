"""What `lexact grid` says about a board: as lines, as JSON and as a picture."""

import itertools
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from lexact.graphs import Found, Placement, Rules, Trace
from lexact.graphs.board import BLANK, Board, Node, Walk, dimensions, node_name
from lexact.graphs.io.typed import board_text
from lexact.graphs.spelling import Spelling, capitals
from lexact.wordlists import WordList, letters, plain_forms

from ... import InputError, graphs
from ...support.text import counted
from .listing import list_json
from .terminal import print_json, progress_bar, say


@dataclass(frozen=True)
class Puzzle:
    """A board in lower case, with all that its results hold for."""

    board: Board
    file: str | None
    preset: str
    rules: Rules
    words: WordList
    spelling: Spelling
    ratings: Mapping[int, str]  # The least score for each, from the best down.
    placement: Placement | None = None

    @property
    def tiles(self) -> dict[Any, str]:
        return dict(self.board.nodes(data="letter"))

    @property
    def axes(self) -> int:
        """2 or 3 for a typed board. A file that lists edges may join its cells in any way."""
        return dimensions(self.board) if self.board.graph.get("lattice") else 0

    def spelled(self, word: str) -> str:
        """A typed word as the list has it, whichever forms its letters were typed in."""
        word = self.spelling.word(word)
        alike = (listed for listed in self.words if plain_forms(listed) == plain_forms(word))
        return word if word.isascii() or word in self.words else next(alike, word)

    def filled(self, words: list[str], time_limit: float | None) -> "Puzzle":
        wanted = map(self.spelled, words)
        placement = graphs.place_words(self.board, wanted, self.rules, time_limit=time_limit)
        return replace(self, board=placement.board or self.board, placement=placement)

    def notices(self) -> Iterator[str]:
        tiles = list(self.tiles.values())
        if blanks := tiles.count(BLANK):
            yield f"No word crosses the board's {counted(blanks, 'blank')}. --place fills blanks."
        if self.preset == "boggle" and "q" in tiles and self.axes:
            yield "Q is read as one letter. For Boggle's Qu die, write (qu)."

    def draw(self, path: Path, traced: Trace | None) -> None:
        title, walk = "", None
        if traced:
            walk = traced.walk
            title = capitals(traced.word) + ("" if walk else " cannot be traced")
        with progress_bar() as report:
            graphs.plot_board(self.board, path, walk or (), title=title, progress=report)

    def lines(self, traced: Trace | None, all_walks: bool) -> Iterator[str]:
        if self.placement:
            yield from self._placement_lines(self.placement)
        if traced:
            yield from self._trace_lines(traced, all_walks)
        if not self.placement and not traced:
            yield from self._word_lines(all_walks)
        yield from ("", *self.setting_lines())

    def document(self, traced: Trace | None, all_walks: bool) -> dict[str, object]:
        if not traced and not self.placement:
            self.check_lengths()
        walks = dict(graphs.find_words(self.board, self.words, self.rules))
        document = {
            "count": len(walks),
            "words": list(walks),
            "walks": walks,
            "score": sum(map(self.rules.score, walks)),
            **self.setting_json(),
        }
        if all_walks:
            document["all_walks"] = {
                word: [walk for _, walk in found]
                for word, found in itertools.groupby(self._every_walk(walks), key=lambda f: f.word)
            }
        if traced:
            verdict = {"traceable": bool(traced.walk), "counts": traced.word in walks}
            document["check"] = traced._asdict() | verdict
        if self.placement:
            document |= self.placement.to_dict()
        return document

    def show_failure(self, as_json: bool) -> None:
        """Report a placement that found no filling."""
        assert self.placement
        if as_json:
            nothing = dict.fromkeys(("count", "words", "walks", "score"))
            print_json(nothing | self.placement.to_dict() | self.setting_json())
            return
        traced = "traced" if self.rules.crossing else "traced with no two steps crossing"
        verdict = f"Proven infeasible: no filling of the blanks lets all these words be {traced}."
        if self.placement.status == "stopped":
            verdict = "Stopped with neither a filling nor a proof. Raise --time-limit."
        say(verdict, "", *self.setting_lines())

    def _word_lines(self, all_walks: bool) -> Iterator[str]:
        self.check_lengths()
        found = list(graphs.find_words(self.board, self.words, self.rules))
        words = [word for word, _ in found]
        yield from self.walk_lines(self._every_walk(words) if all_walks else found, words)
        score = sum(map(self.rules.score, words))
        rating = next((f": {name}" for least, name in self.ratings.items() if score >= least), "")
        summary = f"{counted(len(words), 'word')}, score {score:,}{rating}."
        yield from ("", summary) if words else (summary,)

    def _trace_lines(self, traced: Trace, all_walks: bool) -> Iterator[str]:
        word = capitals(traced.word)
        if not traced.walk:
            yield f"{word} cannot be traced: {traced.reason}."
            return
        yield f"{word} can be traced: {self.steps(traced.walk)}"
        if all_walks:
            others = (walk for _, walk in self._every_walk([traced.word]) if walk != traced.walk)
            yield from (f"Also: {self.steps(walk)}" for walk in others)
        yield self._objection(traced.word) or f"It scores {self.rules.score(traced.word)}."

    def _placement_lines(self, placement: Placement) -> Iterator[str]:
        placed = f"Placed {counted(len(placement.walks), 'word')}"
        if self.axes:
            yield f"{placed}: {board_text(self.tiles)}"
        else:
            yield f"{placed}: {self.steps(tuple(self.board))}"
        yield ""
        yield from self.walk_lines(placement.walks.items(), placement.walks)
        if placement.free:
            yield f"Any letter will do for {self.steps(placement.free)}"
        yield from filter(None, map(self._objection, placement.walks))

    def walk_lines(self, found: Iterable[tuple[str, Walk]], words: Iterable[str]) -> Iterator[str]:
        width = max((len(letters(word)) for word in words), default=0)
        for word, walk in found:
            yield f"{capitals(word)}{' ' * (width - len(letters(word)))}  {self.steps(walk)}"

    def steps(self, walk: tuple[Node, ...]) -> str:
        nodes = self.board.nodes
        return " ".join(f"{capitals(nodes[node]['letter'])}({node_name(node)})" for node in walk)

    def _every_walk(self, words: Iterable[str]) -> Iterator[Found]:
        any_length = replace(self.rules, min_length=1, max_length=None)
        return graphs.find_words(self.board, WordList("", tuple(words)), any_length, all_walks=True)

    def _objection(self, word: str) -> str | None:
        """Why a word that can be traced earns nothing."""
        if not self.rules.fits(len(letters(word))):
            return f"{capitals(word)} does not count: the rules ask for {self._lengths()}."
        if word not in self.words:
            return f"{capitals(word)} does not count: it is not in {self.words.name}."
        return None

    def check_lengths(self) -> None:
        """No word found must not be the list's fault."""
        if not any(self.rules.fits(len(letters(word))) for word in self.words):
            held = ", ".join(map(str, self.words.lengths))
            raise InputError(
                f"{self.words.name} has no words of {self._lengths()}, only of {held}. "
                "Set --length, or choose another list."
            )

    def _lengths(self) -> str:
        shortest, longest = self.rules.min_length, self.rules.max_length
        if longest is None:
            return f"{counted(shortest, 'letter')} or more"
        return (f"{shortest} to " if shortest < longest else "") + counted(longest, "letter")

    def setting_lines(self) -> list[str]:
        board, words, visits = self.board, self.words, self.rules.visits
        size = f"{counted(len(board), 'tile')}, {counted(board.number_of_edges(), 'edge')}"
        if axes := self.axes:
            extents = (max(axis) for axis in zip(*board, strict=True))
            shape = map(counted, extents, ("layer", "row", "column")[-axes:])
            size = f"{' x '.join(shape)}, {size}"
        limit = f"at most {counted(visits, 'visit')}" if visits else "any number of visits"
        crossing = "" if self.rules.crossing else ", no crossing"
        return [
            f"Board  {self.file + ': ' if self.file else ''}{size}",
            f"Rules  {self.preset}: {self._lengths()}, {limit} to a tile{crossing}",
            f"Words  {words.name}: {len(words):,}, fingerprint {words.fingerprint}",
        ]

    def setting_json(self) -> dict[str, object]:
        rules = self.rules
        return {
            **({"status": self.placement.status} if self.placement else {}),
            "board": board_text(self.tiles) if self.axes else None,
            "nodes": [{"id": node, "letter": tile} for node, tile in self.tiles.items()],
            "rules": self.preset,
            "min_length": rules.min_length,
            "max_length": rules.max_length,
            "visits": rules.visits,
            "crossing": rules.crossing,
            **list_json(self.words),
        }
