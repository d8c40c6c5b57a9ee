"""What the reader of each format hands on: entries as they were written."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field

from lexact.support.errors import InputError
from lexact.support.text import counted

EXAMPLES = 3
EXAMPLE_LENGTH = 30
EVERY_COLUMN = "all"


class Exact(str):
    """A number that its format stored as a number, so that its point is a decimal point."""


@dataclass
class Request:
    """How to read one list. The readers add to `notices` what they assume or pass over."""

    name: str
    weighted: bool = False
    skip_capitalised: bool = False
    column: str | None = None
    count_column: str | None = None
    decimal_mark: str | None = None
    ignore_accents: bool = False
    scored: bool = False
    notices: list[str] = field(default_factory=list)

    @property
    def wants_counts(self) -> bool:
        return self.weighted or self.scored

    def note(self, message: str) -> None:
        self.notices.append(f"{self.name}: {message}")

    def note_skipped(self, texts: Sequence[str], noun: str) -> None:
        self.note_each("skipped", texts, noun)

    def note_each(self, verb: str, texts: Sequence[str], noun: str, more: str = "") -> None:
        if texts:
            self.note(f"{verb} {counted(len(texts), noun)} ({', '.join(examples(texts))}){more}.")

    def error(self, message: str, place: str = "") -> InputError:
        return InputError(f"{self.name}{', ' if place else ''}{place}: {message}")


def line_number(index: int) -> str:
    return f"line {index + 1}"


def entry_number(index: int) -> str:
    return f"entry {index + 1}"


@dataclass
class Entries:
    """Texts that may be words, where blank ones mean nothing, and the count beside each.

    `place` says where in the file the entry with an index stands.
    """

    texts: list[str]
    counts: list[str] | None = None
    place: Callable[[int], str] = line_number
    comma_separated: bool = False


def examples(texts: Iterable[str]) -> tuple[str, ...]:
    """The first few different texts, each fit for a message."""
    found: dict[str, None] = {}
    for text in texts:
        found[excerpt(text)] = None
        if len(found) == EXAMPLES:
            break
    return tuple(found)


def excerpt(text: str) -> str:
    """The start of a text, on one line."""
    return " ".join(text[:EXAMPLE_LENGTH].split()) + ("..." if len(text) > EXAMPLE_LENGTH else "")


def listing(names: Sequence[str], most: int = 8) -> str:
    return ", ".join(map(excerpt, names[:most])) + (", ..." if len(names) > most else "")
