"""`lexact anagram`."""

from dataclasses import replace
from typing import TYPE_CHECKING, Annotated

import typer

from ...support.deadline import Deadline
from ...support.text import counted
from ..options.lists import ListOptions
from ..output.listing import (
    ListingFlags,
    Style,
    WordsOption,
    list_json,
    list_solutions,
    setting_lines,
)
from ..output.terminal import Exit, print_json, say

if TYPE_CHECKING:
    from lexact.models import Result
    from lexact.wordlists import WordList

PREVIEW = 20


def anagram(
    letters: Annotated[
        list[str],
        typer.Argument(metavar="LETTERS", help="? or _ is a blank. Other punctuation is ignored."),
    ],
    *,
    source: WordsOption = "english",
    min_length: Annotated[
        int | None, typer.Option(metavar="N", help="The shortest word. By default 2, with a and i.")
    ] = None,
    max_words: Annotated[
        int | None, typer.Option(metavar="K", help="At most so many words.")
    ] = None,
    fewest: Annotated[
        bool, typer.Option("--fewest", help="Only the anagrams with the fewest words.")
    ] = False,
    flags: ListingFlags,
    lists: ListOptions,
) -> Exit:
    """Find the sets of words that use every letter exactly once."""
    from lexact.models import anagrams

    text, words = " ".join(letters), lists.load(source)
    model = anagrams(text, words, min_length=min_length, max_words=max_words)
    style = Style(None, " ".join, lambda count: counted(count, "anagram"), PREVIEW)
    if not fewest:
        return list_solutions(model, style, flags)

    deadline = Deadline(flags.time_limit)
    result, status = flags.best(model)
    if result.solution is None or status is not Exit.PROVEN:
        _print_without_optimum(result, words, flags)
        return status
    least = len(result.solution.words)
    kind = f"of {counted(least, 'word')}, the fewest possible"
    return list_solutions(
        anagrams(text, words, min_length=min_length, max_words=least),
        style._replace(noun=lambda count: f"{counted(count, 'anagram')} {kind}"),
        replace(flags, time_limit=deadline.seconds_left),
        optimum=least,
    )


def _print_without_optimum(result: "Result", words: "WordList", flags: ListingFlags) -> None:
    found = [result.solution.words] if result.solution else []
    if flags.as_json:
        keys = result.to_dict() | {"complete": result.status == "infeasible"} | list_json(words)
        print_json(keys | {"solutions": []} if flags.count_only else keys)
        return
    if result.status == "infeasible":
        lines = [f"No anagrams: {result.reason or 'the search was complete'}."]
    elif found:
        lines = [
            " ".join(found[0]),
            f"Stopped before a proof: none has under {result.bound} words.",
        ]
    else:
        lines = ["Stopped before any anagram was found."]
    say(*lines, *setting_lines(words, result.engine))
