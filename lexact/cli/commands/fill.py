"""`lexact fill`."""

import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ..options.groups import JsonFlag, option
from ..options.lists import ListOptions
from ..output.listing import EngineOption, TimeLimitOption, list_json, setting_lines
from ..output.terminal import Exit, notify, print_json, progress_bar, say
from ..outputs import guarding, set_aside

if TYPE_CHECKING:
    from lexact.models import Fill
    from lexact.models.puzzles.grids import Grid
    from lexact.wordlists import WordList


def fill(
    grid: Annotated[
        str,
        typer.Argument(
            metavar="GRID", help="A .puz, .ipuz or text file, or rows such as '#../.a./..#'."
        ),
    ],
    *,
    words: Annotated[
        list[str] | None,
        option("LIST", "The word list, by default english. Of several, a later one's score wins."),
    ] = None,
    exclude: Annotated[list[str] | None, option("LIST", "Words to leave out.")] = None,
    min_score: Annotated[
        float | None,
        option("N", "Only words that score this or more. By default, as high as can be found."),
    ] = None,
    allow_similar: Annotated[
        bool, typer.Option("--allow-similar", help="Allow a word and itself plus s, ed or ing.")
    ] = False,
    empty: Annotated[bool, typer.Option("--empty", help="Drop the grid's letters.")] = False,
    best: Annotated[bool, typer.Option("--best", help="Find the highest total score.")] = False,
    seed: Annotated[int, typer.Option(metavar="N", help="Another seed gives another fill.")] = 0,
    output: Annotated[Path | None, option("FILE", "Write the fill as .puz, .ipuz or .txt.")] = None,
    plot: Annotated[Path | None, option("FILE", "Draw the grid as PNG or SVG.")] = None,
    engine: EngineOption = "auto",
    time_limit: TimeLimitOption = None,
    as_json: JsonFlag = False,
    lists: ListOptions,
) -> Exit:
    """Fill a crossword grid, from a plain list or one with lines like WORD;50."""
    from lexact.models import Crossword, Interrupted, join_lists
    from lexact.models.puzzles.drawing import check_plot
    from lexact.models.puzzles.files import encoded

    with guarding(output, plot):
        layout = _read(grid, empty)
        joined = join_lists(
            *(lists.load(source, scored=True) for source in words or ["english"]),
            exclude=[lists.load(source, scored=True) for source in exclude or []],
        )
        crossword = Crossword(
            layout, joined, min_score=min_score, allow_similar=allow_similar, empty=empty
        )
        if output:
            encoded(crossword._grid, output)  # A refusal comes before the search.
        if plot:
            check_plot(layout, plot)
        try:
            with progress_bar() as progress:
                result = crossword.fill(
                    best=best, seed=seed, engine=engine, time_limit=time_limit, progress=progress
                )
            unproven = result.status == "stopped" or (best and result.status == "feasible")
            status = Exit.STOPPED if unproven else Exit.PROVEN
        except Interrupted as interruption:
            result, status = crossword.read(interruption.result), Exit.INTERRUPTED
        if as_json:
            print_json(result.to_dict() | list_json(joined))
        else:
            _print(result, joined, best)
        if output:
            result.save(output) if result.grid else set_aside(output, "There is no fill")
        if plot:
            is_drawn = result.grid or result.conflict
            result.plot(plot) if is_drawn else set_aside(plot, "There is no fill")
    return status


def _read(grid: str, empty: bool) -> "Grid":
    from lexact.models.puzzles.files import FILE_NAME, read_file
    from lexact.models.puzzles.grids import read_rows

    is_file = os.path.exists(grid) and not os.path.isdir(grid)  # The grid ../.. is a folder too.
    if grid == "-" or is_file or FILE_NAME.search(grid):
        return read_file(grid, empty, report=lambda notice: notify(notice.stage))
    return read_rows(grid)


def _print(result: "Fill", words: "WordList", best: bool) -> None:
    lines = _verdict(result, best, scored=words.counts is not None)
    if result.conflict:
        lines += [*result._rows(), "The conflict is marked with * and capitals."]
    elif result.grid:
        say(*result._rows())
    lines += [*result._weakest(), *setting_lines(words, result.engine)]
    # A pipe that gets a fill gets nothing else.
    (notify if result.grid and not sys.stdout.isatty() else say)("\n".join(lines))


def _verdict(result: "Fill", best: bool, scored: bool) -> list[str]:
    from lexact.models.results import plain_number

    if result.status == "infeasible":
        return [f"No fill: {result.reason}."]
    filled = f"Filled, with a score of {plain_number(result.score)}" if scored else "Filled"
    if result.status == "optimal":
        return [f"{filled}, proven optimal."]
    lines = [filled + "." if result.grid else "Stopped before any fill was found."]
    if best and result.bound is not None:
        lines.append(
            f"Stopped before a proof. No fill scores more than {plain_number(result.bound)}."
        )
    return lines
