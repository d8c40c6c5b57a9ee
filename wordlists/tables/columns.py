"""Which column of a table holds the words, and which the counts."""

from collections.abc import Iterable
from itertools import chain

from .. import limits
from ..entries import EVERY_COLUMN, Request, excerpt
from ..letters import composed, is_word
from . import headers
from .counts import is_number
from .headers import Row, label


def looks_like_word(cell: str) -> bool:
    return is_word(composed(cell[: limits.MAX_WORD_LENGTH]).strip())


def columns_of(rows: list[list[str]], header: Row | None = None) -> list[list[str]]:
    width = min(max(map(len, [*rows, header.cells if header else []])), limits.MAX_COLUMNS)
    return [[row[c] if c < len(row) else "" for row in rows] for c in range(width)]


def numeric_columns(columns: list[list[str]]) -> list[int]:
    """Columns with numbers in a third of the rows, which leaves room for headers and gaps."""
    return [c for c, cells in enumerate(columns) if 3 * sum(map(is_number, cells)) >= len(cells)]


def wordy_columns(columns: list[list[str]]) -> list[int]:
    """The columns that could be the list: rich in words, and not a few labels repeated."""
    variety = [len(set(filter(looks_like_word, cells))) for cells in columns]
    return [c for c, size in enumerate(variety) if 2 * size > max(variety)]


def _choices(columns: Iterable[int], names: list[str], cells: list[list[str]]) -> str:
    shown = [f"{c + 1} ({excerpt(Row(0, names).cell(c) or cells[c][0])})" for c in columns]
    return ", ".join(shown[:8]) + (", ..." if len(shown) > 8 else "")


def _chosen(choice: str, columns: list[list[str]], names: list[str], request: Request) -> int:
    if len(found := headers.matching(choice, names)) == 1:
        return names.index(found[0])
    numbers = [str(c + 1) for c in range(len(columns))]
    if choice in numbers:
        return numbers.index(choice)
    raise request.error(
        f"there is no single column {choice}. "
        f"Choose from {_choices(range(len(columns)), names, columns)}."
    )


def word_column(columns: list[list[str]], names: list[str], request: Request) -> int:
    if len(columns) == 1:
        return 0
    if request.column is not None:
        return _chosen(request.column, columns, names, request)
    named = [c for c, name in enumerate(names) if headers.names_words(name)]
    numeric = numeric_columns(columns)
    found = [c for c in named if c not in numeric] or [
        c for c in wordy_columns(columns) if c not in numeric or len(columns[c]) < 4
    ]
    if len(found) > 1:
        raise request.error(
            f"the words could be in column {_choices(found, names, columns)}. "
            f"Choose one with --column, or read every cell with --column {EVERY_COLUMN}."
        )
    if found and not named and len(columns) - len(numeric) > 1:
        others = (cells for c, cells in enumerate(columns) if c != found[0] and c not in numeric)
        if any(map(looks_like_word, chain.from_iterable(others))):
            shown = _choices(found, names, columns)
            request.note(f"took the words from column {shown}. For another, set --column.")
    return found[0] if found else 0


def count_column(
    columns: list[list[str]], names: list[str], words: int, request: Request
) -> int | None:
    if request.count_column is not None:
        return _chosen(request.count_column, columns, names, request)
    others = [c for c, cells in enumerate(columns) if c != words and any(cells)]
    is_named = (lambda name: "score" in label(name)) if request.scored else headers.names_counts
    named = [c for c, name in enumerate(names) if c != words and is_named(name)]
    numeric = [c for c in others if any(map(is_number, columns[c]))]
    # Numbers before the words that count up from 0 or 1 number the rows.
    indexes = [c for c in numeric if c < words and "".join(columns[c][:2]) in ("01", "12")]
    indexes += [c for c, name in enumerate(names) if label(name) in headers.INDEX_NAMES]
    found = named or [c for c in numeric if c not in indexes]
    if len(found) == 1:
        return found[0]
    if found or (numeric and request.weighted):
        remedy = "Name one of them score" if request.scored else "Choose with --count-column"
        raise request.error(
            f"it is not clear that the counts are in column "
            f"{_choices(found or numeric, names, columns)}. {remedy}."
        )
    return None
