"""Finding the words, and their counts, in rows of cells."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property, reduce
from itertools import chain, islice
from typing import Any, TypeVar

from .. import limits
from ..entries import EVERY_COLUMN, Entries, Request, entry_number, excerpt, line_number, listing
from ..letters import composed
from . import headers
from .columns import (
    columns_of,
    count_column,
    looks_like_word,
    numeric_columns,
    word_column,
    wordy_columns,
)
from .counts import EXACTLY, is_number, readings
from .headers import Row, label

Record = TypeVar("Record")

TOP_ROWS = 25
SAMPLE_ROWS = 500
WRAPPED_WIDTH = 5  # This many columns of nothing but words are a wrapped list, not a table.
_MIXED = re.compile("[,;]")


def sample(items: Sequence[Record], start: int = 0) -> list[Record]:
    """Items that are not empty, spread evenly from `start` to the last."""
    # Thinning a long list first saves a pass over it. The step is odd, for double-spaced lines.
    filled = list(filter(None, items[start :: len(items) // 100_000 | 1]))
    if len(filled) < SAMPLE_ROWS:
        filled = list(filter(None, items[start:]))
    return filled[: -1 : len(filled) // SAMPLE_ROWS + 1] + filled[-1:]


@dataclass
class Table:
    """Records, which `split` turns into cells only when needed, since there may be millions."""

    records: Sequence[Any]
    split: Callable[[Any], list[str]] = list
    separator: str = ""
    place: Callable[[int], str] = line_number
    has_header: bool = False
    is_plain: bool = False  # The records are lines in which every separator ends a cell.

    def cells(self, record: object) -> list[str]:
        return [cell.strip() for cell in self.split(record)]

    def rows(self, places: Iterable[int]) -> Iterable[Row]:
        rows = (Row(at, self.cells(self.records[at])) for at in places if self.records[at])
        return (row for row in rows if any(row.cells))

    @cached_property
    def top(self) -> list[Row]:
        return list(islice(self.rows(range(len(self.records))), TOP_ROWS))

    def body(self, start: int) -> list[list[str]]:
        """A sample of the rows from `start` on."""
        return [cells for cells in map(self.cells, sample(self.records, start)) if any(cells)]


def read_table(table: Table, request: Request) -> Entries:
    """One column of a table, or every cell if the rows are just a list of words, wrapped."""
    rows = table.body(0)
    if not rows:
        return Entries([])
    if request.column == EVERY_COLUMN:
        return _every_cell(table, _header(table, rows, request), request)
    if table.separator == " " and request.column is None and _has_list_title(rows):
        return _every_cell(table, table.top[0], request)
    is_wrapped = not table.has_header and _is_wrapped_list(table, rows, request)
    if table.separator == " " and request.column is None and _are_definitions(rows, is_wrapped):
        raise request.error(
            f"the lines look like words with their definitions ({excerpt(' '.join(rows[-1]))}). "
            f"Set --column 1 for the first word of each, or --column {EVERY_COLUMN} for all."
        )
    if is_wrapped:
        return _every_cell(table, None, request)
    limits.check_limit(request.name, max(map(len, rows)), limits.MAX_COLUMNS, "columns")
    header = _header(table, rows, request)
    start = header.at + 1 if header else _after_title(table.top)
    above = [" ".join(row.cells).strip() for row in table.top if row.at < start]
    request.note_skipped([] if table.has_header else above, "header line")
    body = table.body(start)
    if not body:
        return Entries([])
    width = len(header.cells) if header else _usual_width(body)
    if table.separator == " " and request.column and not numeric_columns(columns_of(body)):
        table.separator = ""  # Without counts, nothing shows that two words are one cell.
    if table.separator == " ":
        body = [_fitted(cells, width, " ", None) for cells in body]
    names, columns = header.cells if header else [], columns_of(body, header)
    words = word_column(columns, names, request)
    if header is None and max(row.filled for row in table.top) > 1:
        # Only a number in the first row shows that it is no header.
        first = columns[words][0]
        if label(first) in headers.WORD_NAMES or not any(map(is_number, body[0])):
            headers.note_possible_header(first, request)
    counts = count_column(columns, names, words, request) if request.wants_counts else None
    if header and counts is not None and not table.has_header:
        _refuse_doubtful_header(table, header, words, columns[words], request)
    if table.is_plain and table.separator.strip(" ") and (words, counts) == (0, None):
        entries = _first_cells(table, start)
    else:
        entries = extract(table, start, width, words, counts)
    _drop_total(table, start, entries, words, request)
    return entries


def _refuse_doubtful_header(
    table: Table, header: Row, column: int, words: list[str], request: Request
) -> None:
    """`crane,many` above `heron,2` is a bad count as likely as it is a header."""
    is_told = request.column is not None or request.count_column is not None
    if not is_told and headers.could_be_data(header, column, words):
        raise request.error(
            f"{listing(header.cells)} is a header, or a word without a count. "
            f"Give it a number, or for a header, set --column {excerpt(header.cell(column))}.",
            table.place(header.at),
        )


def _usual_width(rows: list[list[str]]) -> int:
    return Counter(map(len, rows)).most_common(1)[0][0]


def _has_list_title(rows: list[list[str]]) -> bool:
    below = list(chain.from_iterable(rows[1:]))
    is_list = len(below) > 2 and all(map(looks_like_word, below))
    return is_list and headers.is_list_title(rows[0], below)


def _are_definitions(rows: list[list[str]], is_wrapped: bool) -> bool:
    """Whether the first word of each line is unlike the rest, or the rest is like prose."""
    widths = set(map(len, rows))
    is_table = len(widths) == 1 or max(widths) < 4 or numeric_columns(columns_of(rows)[:3])
    if is_table and not is_wrapped:
        return False
    heads, rest = [row[0] for row in rows], [cell for row in rows for cell in row[1:]]
    if len(rest) < len(rows) or 2 * sum(map(looks_like_word, heads)) <= max(len(rows), 2):
        return False

    def stand_out(mark: Callable[[str], object], least: int) -> bool:
        usual, times = Counter(map(mark, heads)).most_common(1)[0]
        alike = sum(mark(cell) == usual for cell in rest)
        return times >= max(least, 0.7 * len(heads)) and 2 * alike < len(rest) * times / len(heads)

    different = {cell for cell in rest if len(cell) > 1 and looks_like_word(cell)}
    is_prose = len(rest) - len(different) > max(2, len(rest) / 8) and len(set(map(len, rest))) > 2
    is_ragged = len(set(map(len, rows[:-1]))) > 1
    is_indexed = len(rows) > 3 and heads == sorted(heads) and rest != sorted(rest)
    has_heads = stand_out(str.isupper, 2) or (is_ragged and (is_indexed or stand_out(len, 3)))
    return is_prose or has_heads


def _is_wrapped_list(table: Table, rows: list[list[str]], request: Request) -> bool:
    if max(sum(map(bool, row)) for row in rows) == 1 and len(wordy_columns(columns_of(rows))) < 2:
        return False
    if len(rows) == 1:
        cells = _MIXED.split(",".join(rows[0]))
        is_record = sum(map(looks_like_word, cells)) < 2 and any(map(is_number, rows[0]))
        return not is_record and not headers.is_only_names(rows[0])
    if request.column is not None:
        return False
    columns = columns_of(rows)
    if numeric_columns(columns):
        return False
    cells = list(filter(None, chain.from_iterable(rows)))
    sizes = {len(composed(cell)) if looks_like_word(cell) else 0 for cell in cells}
    has_header = headers.find_header(table.top, ()) is not None
    if len(sizes) == 1 and 0 not in sizes and not (has_header and len(wordy_columns(columns)) == 1):
        return True
    width = _usual_width(rows)
    is_even = len({len(row) for row in rows[1:]}) == 1 and len(rows[0]) <= len(rows[1])
    if has_header and (table.separator != " " or is_even):
        return False
    if len(wordy_columns(columns)) == 1 and (is_even or len(rows) > 2):
        return False
    return table.separator == " " or width >= WRAPPED_WIDTH or not is_even


def _every_cell(table: Table, header: Row | None, request: Request) -> Entries:
    start = header.at + 1 if header else 0
    if header:
        request.note_skipped([" ".join(r.cells) for r in table.top if r.at < start], "header line")
    elif len(table.top) > 1 and request.column is None:
        request.note("read several words from each line. To read one column, set --column.")
    rows = map(table.split, filter(None, table.records[start:]))
    cells = list(islice(chain.from_iterable(rows), limits.MAX_ENTRIES + 1))
    if table.separator and request.column is None and _MIXED.search(joined := "\t".join(cells)):
        cells = _MIXED.sub("\t", joined).split("\t")  # Lists that were pasted together.
    return Entries(cells, place=entry_number)


def _header(table: Table, rows: list[list[str]], request: Request) -> Row | None:
    top = table.top
    if table.has_header:
        return top[0]
    if max(row.filled for row in top) == 1:
        return headers.find_lone_header(top, list(map(max, rows)), request)
    found = headers.find_header(top, numeric_columns(columns_of(rows)))
    chosen = {label(c) for c in (request.column, request.count_column) if c and not c.isdecimal()}
    named = (row for row in top if chosen - {EVERY_COLUMN} & set(map(label, row.cells)))
    return found or next(named, None)


def _after_title(top: list[Row]) -> int:
    """Where a table without a header starts. A title is a lone cell that is set apart."""
    first = next((row for row in top if row.filled > 1), top[0])
    above = [row for row in top if row.at < first.at]
    if not above:
        return 0
    is_capital = max(above[-1].cells).istitle() and not any(map(str.istitle, first.cells))
    return first.at if is_capital or first.at > above[-1].at + 1 else 0


def extract(table: Table, start: int, width: int, words: int, counts: int | None) -> Entries:
    """The two columns. A cell that cannot be trusted is replaced by text that shows why."""
    texts, numbers = [], []
    width = max(width, words + 1, (counts or 0) + 1)
    for cells in map(table.split, islice(table.records, start, None)):
        if len(cells) != width:
            cells = _fitted(cells, width, table.separator, counts)
        texts.append(cells[words] or _without_word(cells))
        if counts is not None:
            numbers.append(cells[counts])
    return Entries(
        texts,
        None if counts is None else numbers,
        lambda index: table.place(start + index),
        comma_separated=table.separator == ",",
    )


def _first_cells(table: Table, start: int) -> Entries:
    """What `extract` gives for the commonest kind of table, without splitting each line."""
    lines, separator = islice(table.records, start, None), table.separator
    texts = [line.partition(separator)[0] or _without_word(table.split(line)) for line in lines]
    return Entries(texts, place=lambda index: table.place(start + index))


def _without_word(cells: list[str]) -> str:
    """A row that lacks its word is counted as skipped, unless it is blank."""
    return ",".join(cells) if "".join(cells).strip() else ""


def _fitted(cells: list[str], width: int, separator: str, counts: int | None) -> list[str]:
    """A row of the wrong width. Extra cells may be the halves of `ice age` or of `1,234`."""
    if separator == " " and len(cells) > width:
        joined = cells[:1]
        for cell in cells[1 : limits.MAX_COLUMNS]:
            if cell[:1].isdecimal() == joined[-1][:1].isdecimal():
                joined[-1] += f" {cell}"
            else:
                joined.append(cell)
        cells = joined
    elif separator == "," and counts is not None and len(cells) > width:
        rest = cells[counts + 1]
        if is_number(rest) and ("".join(cells[width:]).strip() or re.fullmatch(r"\d{3}", rest)):
            cells[counts] += f",{rest} split over two cells"
    return cells + [""] * (width - len(cells))


def _drop_total(table: Table, start: int, entries: Entries, words: int, request: Request) -> None:
    """`total` is a word like any other, unless it ends the table with the sum of a column."""
    last = next(iter(table.rows(reversed(range(start, len(table.records))))))
    if label(last.cell(words)) not in headers.TOTAL_NAMES:
        return
    above = list(table.rows(range(start, last.at)))
    for column, cell in enumerate(last.cells):
        for mark, total in readings(cell).items():
            parts = (readings(row.cell(column)).get(mark, Decimal(0)) for row in above)
            # Spreadsheets round the sums that they show.
            if len(above) > 1 and abs(reduce(EXACTLY.add, parts) - total) < total / 10**9:
                entries.texts[last.at - start] = ""
                request.note_skipped([listing(last.cells)], "line of totals")
                return
