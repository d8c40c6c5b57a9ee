"""What `lexact grid --cover` says."""

import textwrap
from collections.abc import Iterator
from pathlib import Path

from lexact.graphs import Cover, plot_board
from lexact.graphs.spelling import capitals

from ...support.text import counted
from ..outputs import set_aside
from .boards import Puzzle
from .terminal import progress_bar

NAMED_TILES = 8
TITLE_WIDTH = 40


def cover_lines(puzzle: Puzzle, cover: Cover, fewest: bool) -> Iterator[str]:
    if cover.found:
        yield from (*puzzle.walk_lines(cover.found, cover.words), "")
    yield _verdict(cover, fewest)
    if unreached := cover.unreached:
        more = f" and {len(unreached) - NAMED_TILES:,} more" if unreached[NAMED_TILES:] else ""
        yield f"No word passes {puzzle.steps(unreached[:NAMED_TILES])}{more}."
    yield from ("", *puzzle.setting_lines())


def cover_json(puzzle: Puzzle, cover: Cover) -> dict[str, object]:
    score = sum(map(puzzle.rules.score, cover.words)) if cover.found else None
    return cover.to_dict() | {"score": score} | puzzle.setting_json()


def draw_cover(puzzle: Puzzle, cover: Cover, path: Path) -> None:
    if not cover.found:
        set_aside(path, "There is no cover to draw")
        return
    title = textwrap.fill(", ".join(map(capitals, cover.words)), TITLE_WIDTH)
    with progress_bar() as report:
        walks = [walk for _, walk in cover.found]
        plot_board(puzzle.board, path, walks=walks, title=title, progress=report)


def _verdict(cover: Cover, fewest: bool) -> str:
    covered = f"Covered with {counted(len(cover.found), 'word')}"
    bound = f" Stopped with a lower bound of {cover.bound}." if fewest else ""
    return {
        "optimal": f"{covered}, proven to be the fewest.",
        "feasible": f"{covered}.{bound}",
        "infeasible": "Proven infeasible: no words use every tile exactly once.",
        "stopped": "Stopped with neither a cover nor a proof. Raise --time-limit.",
    }[cover.status]
