"""What `lexact grid --cover` says."""

import textwrap
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from lexact.graphs import Cover, plot_board
from lexact.graphs.spelling import capitals

from ...support.text import counted
from ..outputs import set_aside
from .boards import Puzzle
from .terminal import progress_bar

NAMED_TILES = 8
TITLE_WIDTH = 40


@dataclass(frozen=True)
class Request:
    """The arguments of `cover_board` that say which covers are wanted."""

    fewest: bool
    count: int | None
    spangram: bool
    all_sets: bool


def cover_lines(puzzle: Puzzle, cover: Cover, request: Request) -> Iterator[str]:
    if cover.solutions:
        yield from (" ".join(capitals(word) for word, _ in found) for found in cover.solutions)
        yield ""
    elif cover.found:
        yield from (*puzzle.walk_lines(cover.found, cover.words), "")
    yield _verdict(cover, request)
    if cover.spangrams and not cover.solutions:
        yield f"Spangram: {' or '.join(map(capitals, cover.spangrams))}."
    if unreached := cover.unreached:
        more = f" and {len(unreached) - NAMED_TILES:,} more" if unreached[NAMED_TILES:] else ""
        yield f"No word passes {puzzle.steps(unreached[:NAMED_TILES])}{more}."
    yield from ("", *puzzle.setting_lines())


def cover_json(puzzle: Puzzle, cover: Cover, request: Request) -> dict[str, object]:
    score = sum(map(puzzle.rules.score, cover.words)) if cover.found else None
    conditions = {"required_count": request.count, "spangram": request.spangram}
    return cover.to_dict() | {"score": score} | conditions | puzzle.setting_json()


def draw_cover(puzzle: Puzzle, cover: Cover, path: Path) -> None:
    if not cover.found:
        set_aside(path, "There is no cover to draw")
        return
    title = textwrap.fill(", ".join(map(capitals, cover.words)), TITLE_WIDTH)
    with progress_bar() as report:
        walks = [walk for _, walk in cover.found]
        plot_board(puzzle.board, path, walks=walks, title=title, progress=report)


def _verdict(cover: Cover, request: Request) -> str:
    size = request.count or (len(cover.found) if request.fewest or not cover.solutions else 0)
    words = counted(size, "word") if size else "words"
    words += " including a spangram" if request.spangram else ""
    fewest = ", proven to be the fewest" if cover.status == "optimal" else ""
    if cover.status == "infeasible":
        subject = f"set of {words} uses" if request.count or request.spangram else "words use"
        return f"Proven infeasible: no {subject} every tile exactly once."
    if not cover.found:
        return "Stopped with neither a cover nor a proof. Raise --time-limit."
    if cover.solutions:
        sets = f"{counted(len(cover.solutions), 'set')} of {words}{fewest}"
        if cover.status == "stopped":
            return f"Stopped before the end: {sets}, and there may be others."
        return f"{sets}, and there are no others."
    bound = (
        f" Stopped with a lower bound of {cover.bound}." if request.fewest and not fewest else ""
    )
    unlisted = " There was no time to list the sets." if request.all_sets else ""
    return f"Covered with {words}{fewest}.{bound}{unlisted}"
