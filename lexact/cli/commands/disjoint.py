"""`lexact disjoint`."""

from typing import TYPE_CHECKING, Annotated

import typer

from ...support.errors import InputError
from ...support.text import counted
from ..options.lists import ListOptions
from ..output import listing
from ..output.listing import ListingFlags, Style, WordsOption
from ..output.terminal import Exit, notify, print_json, say

if TYPE_CHECKING:
    from lexact.models import Result, WordModel

PREVIEW = 20


def disjoint(
    *,
    source: WordsOption = "wordle-guesses",
    count: Annotated[int, typer.Option(metavar="K", help="Words in a set.")] = 5,
    length: Annotated[int, typer.Option(metavar="N", help="Letters in a word.")] = 5,
    include: Annotated[
        list[str] | None, typer.Option(metavar="WORD", help="Only sets with this word. Repeatable.")
    ] = None,
    exclude: Annotated[
        list[str] | None, typer.Option(metavar="WORD", help="No sets with this word. Repeatable.")
    ] = None,
    best: Annotated[
        bool, typer.Option("--best", help="Allow repeats, and cover the most letters.")
    ] = False,
    flags: ListingFlags,
    lists: ListOptions,
) -> Exit:
    """Find sets of words in which no letter occurs twice."""
    from lexact.models import covering_words, disjoint_words
    from lexact.wordlists import normalise

    words = lists.load(source)
    puzzle = covering_words if best else disjoint_words
    model = puzzle(words, count, length, include=_split(include), exclude=_split(exclude))
    for word in _split(exclude):
        if normalise(word) not in words:
            notify(f"{word} is not in {words.name}, so excluding it changes nothing.")
    if best:
        if flags.limit is not None or flags.count_only:
            raise InputError("--best gives one answer. Drop --limit and --count-only.")
        return _print_best(model, flags)
    kind = f"of {counted(count, 'word')} of {counted(length, 'letter')} with no letter twice"
    style = Style(count, " ".join, lambda n: f"{counted(n, 'set')} {kind}", PREVIEW)
    return listing.list_solutions(model, style, flags)


def _split(options: list[str] | None) -> list[str]:
    return [word for option in options or () for word in option.replace(",", " ").split()]


def _print_best(model: "WordModel", flags: ListingFlags) -> Exit:
    result, status = flags.best(model)
    if flags.as_json:
        print_json(result.to_dict() | listing.list_json(model.words))
    else:
        say(*_best_lines(result), *listing.setting_lines(model.words, result.engine))
    return status


def _best_lines(result: "Result") -> list[str]:
    if result.status == "infeasible":
        return [f"No such set: {result.reason or 'the search was complete'}."]
    if result.solution is None:
        return ["Stopped before any set was found."]
    proof = "proven optimal" if result.status == "optimal" else "stopped before a proof"
    lines = [" ".join(result.solution), f"Different letters: {result.value}, {proof}."]
    if result.status != "optimal" and result.bound is not None:
        lines.append(f"Proven bound: no set has more than {result.bound}.")
    return lines
