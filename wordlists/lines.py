"""Text in lines: one word a line, words with separators between them, and tables."""

import csv
import re
from collections import Counter
from collections.abc import Callable
from functools import partial
from itertools import islice, pairwise
from operator import methodcaller

from lexact.wordlists import headers, limits
from lexact.wordlists.columns import looks_like_word
from lexact.wordlists.entries import Entries, Request
from lexact.wordlists.tables import TOP_ROWS, Table, read_table, sample

SEPARATORS = "\t;,|:"  # In order of preference: a decimal comma may stand beside any other.
MAX_CELL_LINES = 20
# A spreadsheet's #N/A and #DIV/0! are cells.
_COMMENT = re.compile(r"(?<!\S)(?:#(?!N/A|[A-Z/0]+[!?])|//)")
_QUOTED = re.compile(r"""(["'`])(.*)\1|[“‘„](.*)[”’“]""")


def read_lines(text: str, request: Request) -> Entries:
    """The entries of text that is in no other format."""
    marks = sum(map(text.count, SEPARATORS + " "))
    limits.check_limit(request.name, marks, 4 * limits.MAX_ENTRIES, "spaces and separators")
    lines = split_lines(text, request)
    if "#" in text or "//" in text:
        _remove_comments(lines, request)
    has_quotes = any(quote in text for quote in "\"'`“‘„")
    top = list(islice(filter(str.strip, lines), TOP_ROWS))
    if top and re.fullmatch(r'"?sep=."?', top[0]):  # Excel's note of the separator.
        lines[lines.index(top.pop(0))] = ""
    separator = _separator(top, sample(filter(str.strip, lines))) if marks else None
    if separator is None:
        return _one_a_line(list(map(_unquoted, lines)) if has_quotes else lines, request)
    if '"' in text and separator != " ":
        _join_quoted_lines(lines, separator)
    return read_table(Table(lines, _splitter(separator, has_quotes), separator), request)


def split_lines(text: str, request: Request) -> list[str]:
    limits.check_limit(request.name, text.count("\n"), limits.MAX_ENTRIES, "lines")
    return text.split("\n")


def _remove_comments(lines: list[str], request: Request) -> None:
    comments = []
    for at, line in enumerate(lines):
        if ("#" in line or "//" in line) and (found := _COMMENT.search(line)):
            kept = line[: found.start()]
            if kept.count('"') % 2 == 0:
                comments.append(line[found.start() :])
                lines[at] = kept.rstrip()
    request.note_skipped(comments, "comment")


def _one_a_line(lines: list[str], request: Request) -> Entries:
    first, *others = sample(map(str.strip, lines)) or [""]
    if first and headers.is_lone_header(first, others, request):
        lines[next(at for at, line in enumerate(lines) if line.strip())] = ""
        request.note_skipped([first], "header line")
    return Entries(lines)


def _separator(top: list[str], lines: list[str]) -> str | None:
    """What sets words apart on the most lines, or None if most lines hold one entry.

    So `ice age` is one entry among single words, and two words among lines like itself.
    """
    lines = [line[:10_000] for line in lines]
    splits = {mark: list(map(_splitter(mark, True), lines)) for mark in SEPARATORS + " "}
    scores = Counter(
        mark
        for mark, rows in splits.items()
        for cells in rows
        if len(cells) > 1 and any(map(looks_like_word, cells))
    )
    best = max(SEPARATORS, key=lambda mark: scores[mark])
    # Cells hold spaces more often than words hold commas.
    if scores[" "] > 2 * scores[best]:
        best = " "
    if not scores[best]:
        return None
    single = sum(looks_like_word(_unquoted(line)) for line in lines)
    if best == " ":
        longest = max(map(len, splits[best]))
        return best if scores[best] + (longest > 2) > single else None
    names = _splitter(best, True)(top[0])
    has_header = len(names) > 1 and any(map(headers.names_words, names))
    return best if scores[best] >= single or has_header else None


def _splitter(separator: str, has_quotes: bool) -> Callable[[str], list[str]]:
    if has_quotes:
        return partial(_split_quoted, separator=separator)
    return str.split if separator == " " else methodcaller("split", separator)


def _split_quoted(line: str, separator: str) -> list[str]:
    """The cells of a line. A quote that does not close is an ordinary character."""
    if separator == " ":
        cells = re.findall(r'"[^"]*"(?!\S)|\S+', line)
    elif '"' in line and (parsed := _csv_cells(line, separator, strict=False)):
        cells = parsed
    else:
        cells = line.split(separator)
    return [cell if cell.isalnum() else _unquoted(cell) for cell in cells]


def _csv_cells(line: str, separator: str, strict: bool) -> list[str] | None:
    if line.count('"') % 2:
        return None
    try:
        return next(csv.reader([line], delimiter=separator, skipinitialspace=True, strict=strict))
    except csv.Error:
        return None


def _unquoted(cell: str) -> str:
    quoted = _QUOTED.fullmatch(cell.strip())
    return (quoted[2] or quoted[3] or "") if quoted else cell


def _join_quoted_lines(lines: list[str], separator: str) -> None:
    """Move the rest of a quoted cell that spans lines up to its first line."""
    odd = [at for at, line in enumerate(lines) if line.count('"') % 2]
    for first, last in pairwise(odd):
        if (
            not lines[first]
            or last - first > MAX_CELL_LINES
            or lines[last].startswith('"' + separator)
        ):
            continue
        record = "\n".join(lines[first : last + 1])
        if _csv_cells(record, separator, strict=True):
            lines[first : last + 1] = [record] + [""] * (last - first)
