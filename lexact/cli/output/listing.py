"""What the word puzzles share: their options, and printing solutions as they are found."""

import json
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated, NamedTuple, Protocol, TypeVar

import typer

from ...support.progress import Progress
from ...support.status import Interrupted
from ..interrupts import uninterrupted
from ..options.groups import JsonFlag
from .terminal import Exit, notify, progress_bar, say

if TYPE_CHECKING:
    from lexact.models import Result, Solutions, Tally, WordModel
    from lexact.models.search import SearchOptions
    from lexact.wordlists import WordList


class HasStatus(Protocol):
    @property
    def status(self) -> str: ...


Outcome = TypeVar("Outcome", bound=HasStatus)

PIECE = 512  # Every pipe takes this many bytes whole.
JSON_OPENING = '{"solutions": ['  # The solutions come first, so that they can be streamed.

WordsOption = Annotated[str, typer.Option("--words", metavar="LIST", help="The word list.")]
EngineOption = Annotated[str, typer.Option(metavar="auto|cp-sat|bitset", help="The solver to use.")]
TimeLimitOption = Annotated[
    float | None, typer.Option(metavar="SECONDS", help="Stop after this long.")
]


@dataclass(frozen=True, kw_only=True)
class ListingFlags:
    """How to search, and how much to print."""

    engine: EngineOption = "auto"
    limit: Annotated[
        int | None, typer.Option(metavar="N", help="Stop after this many solutions.")
    ] = None
    count_only: Annotated[bool, typer.Option("--count-only", help="List no solutions.")] = False
    time_limit: TimeLimitOption = None
    as_json: JsonFlag = False

    @contextmanager
    def searching(self) -> Iterator["SearchOptions"]:
        """The options for a search, with a progress bar for as long as the block lasts."""
        if self.as_json and not self.count_only and sys.stdout.isatty():
            # A bar would break into the one long line.
            yield {"engine": self.engine, "time_limit": self.time_limit, "progress": _no_bar}
            return
        with progress_bar() as progress:
            yield {"engine": self.engine, "time_limit": self.time_limit, "progress": progress}

    def best(self, model: "WordModel") -> tuple["Result", Exit]:
        with self.searching() as options:
            return with_exit_status(lambda: model.solve(**options), optimise=True)


class Style(NamedTuple):
    """How a puzzle's solutions are written."""

    words: int | None  # How many of a solution's words are shown, if not all.
    text: Callable[[list[str]], str]
    noun: Callable[[int], str]  # Such as "2 sets of 5 words".
    preview: int  # How many a terminal shows.


def with_exit_status(search: Callable[[], Outcome], optimise: bool) -> tuple[Outcome, Exit]:
    """A search's outcome, which after Ctrl-C is what it had so far."""
    try:
        outcome = search()
    except Interrupted as interruption:
        return interruption.result, Exit.INTERRUPTED
    is_open = outcome.status == "stopped" or (optimise and outcome.status == "feasible")
    return outcome, Exit.STOPPED if is_open else Exit.PROVEN


def list_solutions(
    model: "WordModel", style: Style, flags: ListingFlags, optimum: int | None = None
) -> Exit:
    """Print solutions and their tally. After Ctrl-C or a time limit, that is the tally so far.

    `optimum` is the proven best value, if the model has only solutions of that value.
    """
    previewing = sys.stdout.isatty() and flags.limit is None and not flags.as_json
    interrupted = False
    with flags.searching() as options, model.solutions(limit=flags.limit, **options) as solutions:
        try:
            if not flags.count_only:
                sys.stdout.write(JSON_OPENING if flags.as_json else "")
                _stream(solutions, style, flags.as_json, style.preview if previewing else None)
            solutions.count()
        except KeyboardInterrupt:
            interrupted = True
    tally = solutions.tally
    if flags.as_json:
        keys = tally.to_dict()
        if optimum is not None:
            status = "stopped" if tally.status == "stopped" else "optimal"
            keys |= {"status": status, "value": optimum, "bound": optimum}
        rest = json.dumps(keys | list_json(model.words)).removeprefix("{")
        say(f"{JSON_OPENING}], {rest}" if flags.count_only else f"], {rest}")
    else:
        lines = [_verdict(tally, style), *setting_lines(model.words, tally.engine)]
        listed = tally.count > 0 and not flags.count_only
        if listed and previewing and tally.count > style.preview:
            lines.insert(1, f"The first {style.preview} are above. Use --limit or a pipe for more.")
        # A pipe that gets solutions gets nothing else.
        (notify if listed and not sys.stdout.isatty() else say)("\n".join(lines))
    if interrupted:
        return Exit.INTERRUPTED
    return Exit.STOPPED if tally.status == "stopped" else Exit.PROVEN


def setting_lines(words: "WordList", engine: str | None) -> list[str]:
    """The list that a result holds for, and what found it."""
    lines = [f"Words    {words.name}: {len(words):,}, fingerprint {words.fingerprint}"]
    return [*lines, f"Engine   {engine}"] if engine else lines


def list_json(words: "WordList") -> dict[str, object]:
    listing = {"name": words.name, "size": len(words), "fingerprint": words.fingerprint}
    return {"lists": [{"role": "words", **listing}]}


def _stream(solutions: "Solutions", style: Style, as_json: bool, most: int | None) -> None:
    printed = 0
    for page in solutions.pages():
        with uninterrupted():  # No solution may be cut in two.
            shown = [words[: style.words] for words in page[: most and most - printed]]
            if as_json:
                _write((", " if printed else "") + json.dumps(shown)[1:-1])
            else:
                _write("\n".join(map(style.text, shown)) + "\n")  # Words hold only letters.
        printed += len(shown)
        if printed == most:
            return


def _write(text: str) -> None:
    """In pieces, since with PYTHONUNBUFFERED a signal makes Python drop the end of a long write."""
    sys.stdout.writelines(text[start : start + PIECE] for start in range(0, len(text), PIECE))
    sys.stdout.flush()


def _verdict(tally: "Tally", style: Style) -> str:
    found = style.noun(tally.count)
    if tally.count_expanded != tally.count:
        found += f" ({tally.count_expanded:,} with anagrams told apart)"
    if tally.status == "infeasible":
        none = found.replace("0", "No", 1)
        return f"{none}: {tally.reason or 'the search was complete'}."
    if tally.complete:
        return f"{found}, and there are no others."
    cause = "before the end" if tally.status == "stopped" else "at the limit"
    return f"Stopped {cause}: {found}, and there may be others."


def _no_bar(progress: Progress) -> None:
    if progress.total is None:
        notify(progress.stage)
