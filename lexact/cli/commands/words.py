"""`lexact words`."""

from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated

import typer

from ...support.text import counted
from ..options.groups import JsonFlag
from ..options.lists import CountedListOptions
from ..output.terminal import Exit, print_json, say, table

if TYPE_CHECKING:
    from lexact.wordlists import WordList

SHOWN_LETTERS = 100


def words(
    *,
    source: Annotated[
        str | None,
        typer.Argument(metavar="LIST", help="A name, a path, or - for standard input."),
    ] = None,
    length: Annotated[int | None, typer.Option(metavar="N", help="Only words this long.")] = None,
    reading: CountedListOptions,
    scored: Annotated[
        bool, typer.Option("--scored", help="Read it as a crossword list, as `fill` does.")
    ] = False,
    plain: Annotated[bool, typer.Option("--plain", help="Print the words, one a line.")] = False,
    as_json: JsonFlag = False,
) -> Exit:
    """Show what is read from a word list, or with no LIST, the named lists."""
    if source is None:
        _show_names(as_json)
        return Exit.PROVEN
    found = reading.load_counted(source, scored)
    if length is not None:
        found = found.select(length)
    if as_json:
        print_json(_document(found))
    elif plain:
        print("\n".join(found))
    else:
        say(*_summary(found))
    return Exit.PROVEN


def _show_names(as_json: bool) -> None:
    from lexact.wordlists.sources import BUNDLED, FETCHED, load_words

    origins = BUNDLED | FETCHED
    sizes = {name: len(load_words(name)) for name in BUNDLED}
    if as_json:
        lists = [{"name": n, "count": sizes.get(n), "origin": o} for n, o in origins.items()]
        print_json({"lists": lists})
    else:
        rows = [(n, o, f"{sizes[n]:,}" if n in sizes else "") for n, o in origins.items()]
        say(*table(("Name", "Origin", "Words"), rows, left=2))


def _document(found: "WordList") -> dict[str, object]:
    document = {
        "name": found.name,
        "count": len(found),
        "fingerprint": found.fingerprint,
        "lengths": found.lengths,
        "alphabet": found.alphabet,
        "skipped": sum(skip.count for skip in found.skipped),
        "skipped_by_reason": [asdict(skip) for skip in found.skipped],
        "notices": found.notices,
        "words": found.words,
    }
    if found.counts is not None:  # As text, which no JSON reader rounds.
        document["weights"] = {word: f"{found.counts[word]:f}" for word in found}
    return document


def _summary(found: "WordList") -> list[str]:
    alphabet = found.alphabet
    shown = " ".join(alphabet[:SHOWN_LETTERS]) + (" ..." if len(alphabet) > SHOWN_LETTERS else "")
    lines = [
        f"{found.name}: {counted(len(found), 'word')}, fingerprint {found.fingerprint}",
        f"Alphabet  {shown} ({counted(len(alphabet), 'letter')})",
        *(f"Skipped   {skip}" for skip in found.skipped),
    ]
    if counts := found.counts:
        least, most = (pick(found, key=counts.__getitem__) for pick in (min, max))
        lines.append(f"Counts    from {counts[least]:f} ({least}) to {counts[most]:f} ({most})")
    rows = [(str(length), f"{count:,}") for length, count in found.lengths.items()]
    return [*lines, "", *table(("Letters", "Words"), rows, left=0)]
