"""Reading a LIST for a command."""

from dataclasses import dataclass, fields
from typing import TYPE_CHECKING, Annotated, Any

import typer

from lexact.cli.terminal import notify

if TYPE_CHECKING:
    from lexact.wordlists import WordList


def _option(metavar: str, help: str) -> Any:
    return typer.Option(metavar=metavar, help=help, show_default=False)


@dataclass(frozen=True, kw_only=True)
class ListOptions:
    """How to read the lists of a command. Each field is an argument of `load_words`."""

    skip_capitalised: Annotated[
        bool,
        typer.Option("--skip-capitalised", help="Leave out names and other capitalised words."),
    ] = False
    column: Annotated[str | None, _option("NAME|N|all", "Where a table has its words.")] = None
    count_column: Annotated[str | None, _option("NAME|N", "Where a table has its counts.")] = None
    decimal_mark: Annotated[str | None, _option("point|comma", "How counts are written.")] = None
    encoding: Annotated[str | None, _option("NAME", "A list's encoding, such as cp1252.")] = None

    def load(self, source: str, *, weighted: bool = False) -> "WordList":
        """Read a list, and say on standard error what was skipped or assumed."""
        from lexact.wordlists import load_words

        options = {field.name: getattr(self, field.name) for field in fields(ListOptions)}
        words = load_words(source, weighted=weighted, **options)
        for notice in words.notices:
            notify(notice)
        return words
