"""`lexact grid`."""

import re
from dataclasses import asdict, replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ... import InputError
from ..options.board import BoardOptions
from ..options.groups import JsonFlag, option
from ..options.lists import ListOptions
from ..output.listing import with_exit_status
from ..output.terminal import Exit, notify, print_json, progress_bar, say
from ..outputs import guarding, set_aside

if TYPE_CHECKING:
    from ..output.boards import Puzzle
    from ..output.covers import Request


def grid(
    *,
    setup: BoardOptions,
    words: Annotated[str, option("LIST", "The words that count; english by default.")] = "english",
    all_walks: Annotated[
        bool, typer.Option("--all-walks", help="List every walk of each word.")
    ] = False,
    check: Annotated[str | None, option("WORD", "Trace one word, or say why not.")] = None,
    place: Annotated[
        list[str] | None, option("WORD,...", "Fill the blanks (.) so that these can be traced.")
    ] = None,
    cover: Annotated[
        bool, typer.Option("--cover", help="Use every tile in exactly one word, as in Strands.")
    ] = False,
    fewest: Annotated[bool, typer.Option("--fewest", help="Cover with the fewest words.")] = False,
    count: Annotated[int | None, option("N", "Cover with exactly N words.")] = None,
    spangram: Annotated[
        bool, typer.Option("--spangram", help="One word of the cover touches two opposite sides.")
    ] = False,
    all_sets: Annotated[
        bool, typer.Option("--all", help="List every set of words that covers the board.")
    ] = False,
    time_limit: Annotated[float | None, option("SECONDS", "Stop --place or --cover then.")] = None,
    plot: Annotated[Path | None, option("FILE", "Draw the board as PNG or SVG.")] = None,
    lists: ListOptions,
    as_json: JsonFlag = False,
) -> Exit:
    """Find every word in a lettered grid or graph."""
    from lexact.graphs.plot.picture import check_plot

    from ... import graphs
    from ..output.covers import Request

    if time_limit is not None and not (place or cover):
        raise InputError("--time-limit applies only to --place and --cover. Leave it out.")
    if not cover and (fewest or count is not None or spangram or all_sets):
        raise InputError("--fewest, --count, --spangram and --all describe a cover. Add --cover.")
    if cover and (place or check is not None or all_walks):
        raise InputError("--cover does not combine with --place, --check or --all-walks.")
    rules = setup.chosen_rules()
    if cover and setup.visits is None:
        rules = replace(rules, visits=1)
    with guarding(plot):
        puzzle = setup.puzzle(rules, lists.load(words))
        if plot:
            check_plot(puzzle.board, plot)
        if cover:
            return _cover(
                puzzle, Request(fewest, count, spangram, all_sets), time_limit, plot, as_json
            )
        if check is not None:
            check = puzzle.spelled(check)
        if place:
            wanted = [word for words in place for word in re.split(r"[\s,;]+", words) if word]
            puzzle = puzzle.filled(wanted, time_limit)
        if puzzle.placement and puzzle.placement.status != "placed":
            puzzle.show_failure(as_json)
            if plot:
                set_aside(plot, "There is no filling to draw")
            return Exit.STOPPED if puzzle.placement.status == "stopped" else Exit.PROVEN
        for notice in puzzle.notices():
            notify(notice)
        traced = None if check is None else graphs.trace(puzzle.board, check, rules)
        if plot:
            puzzle.draw(plot, traced)
        if as_json:
            print_json(puzzle.document(traced, all_walks))
        else:
            for line in puzzle.lines(traced, all_walks):
                say(line)
    return Exit.PROVEN


def _cover(
    puzzle: "Puzzle", request: "Request", time_limit: float | None, plot: Path | None, as_json: bool
) -> Exit:
    from lexact.graphs import cover_board

    from ..output.covers import cover_json, cover_lines, draw_cover

    puzzle.check_lengths()
    for notice in puzzle.notices():
        notify(notice)
    task = partial(cover_board, puzzle.board, puzzle.words, puzzle.rules, **asdict(request))
    with progress_bar() as report:
        search = partial(task, time_limit=time_limit, progress=report)
        cover, status = with_exit_status(search, optimise=request.fewest)
    if as_json:
        print_json(cover_json(puzzle, cover, request))
    else:
        say(*cover_lines(puzzle, cover, request))
    if plot:
        draw_cover(puzzle, cover, plot)
    return status
