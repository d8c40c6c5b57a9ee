"""`lexact square`."""

import re
from typing import Annotated

import typer

from ...support.errors import InputError
from ...support.text import counted
from ..options.lists import ListOptions
from ..output.listing import ListingFlags, Style, WordsOption, list_solutions
from ..output.terminal import Exit

PREVIEW = 5


def square(
    *,
    size: Annotated[
        str | None, typer.Option(metavar="N|RxC", help="Rows and columns, or those of --pattern.")
    ] = None,
    source: WordsOption = "english",
    distinct_letters: Annotated[
        bool, typer.Option("--distinct-letters", help="No letter twice.")
    ] = False,
    symmetric: Annotated[
        bool, typer.Option("--symmetric", help="The columns repeat the rows.")
    ] = False,
    transposes: Annotated[
        bool, typer.Option("--transposes", help="Tell a square from its transpose.")
    ] = False,
    pattern: Annotated[
        str | None, typer.Option(metavar="ROW/ROW...", help="Fix cells, as in a../.i./..y")
    ] = None,
    flags: ListingFlags,
    lists: ListOptions,
) -> Exit:
    """Find grids whose rows and columns are all words."""
    from lexact.models import word_square

    height, width = _shape(size, pattern)
    model = word_square(
        lists.load(source),
        height,
        width,
        distinct_letters=distinct_letters,
        symmetric=symmetric,
        transposes=transposes,
        pattern=pattern,
    )
    shape = "square" if height == width else "rectangle"
    noun = f"symmetric {shape}" if symmetric else shape
    kind = f"of {height}x{width}" + (" with no letter twice" if distinct_letters else "")
    style = Style(
        words=height,
        text=lambda rows: "\n".join(rows) + "\n",
        noun=lambda count: f"{counted(count, noun)} {kind}",
        preview=PREVIEW,
    )
    return list_solutions(model, style, flags)


def _shape(size: str | None, pattern: str | None) -> tuple[int, int]:
    from lexact.models.puzzles.squares import pattern_rows

    if size is None:
        if rows := pattern_rows(pattern or ""):
            return len(rows), len(rows[0])
        raise InputError("The grid has no size. Give --size, such as 4 or 3x5, or a --pattern.")
    match = re.fullmatch(r"([1-9][0-9]?)(?: *[x×*] *([1-9][0-9]?))?", size.strip().lower())
    if not match:
        raise InputError(f"{size!r} is not a size. Write it like 4 or 3x5, with sides of 1 to 99.")
    return int(match[1]), int(match[2] or match[1])
