"""Text in lines: one word a line, words with separators between them, and tables."""

import csv
import re
from contextlib import suppress
from functools import partial
from itertools import islice, pairwise
from operator import methodcaller

from .. import limits
from ..entries import Entries, Request
from ..tables import headers
from ..tables.columns import looks_like_word
from ..tables.counts import is_number
from ..tables.table import TOP_ROWS, WRAPPED_WIDTH, Table, extract, read_table, sample

SEPARATORS = "\t;,|:"  # In order of preference: a decimal comma may stand beside any other.
MAX_CELL_LINES = 20
# A spreadsheet's #N/A and #DIV/0! are cells.
_COMMENT = re.compile(r"(?<!\S)(?:#(?!N/A|[A-Z/0]+[!?])|//)")
# Other marks make a comment only of a whole line: /* ... */, and ; or % or -- before a space.
_OTHER_COMMENT = re.compile(r"\n[ \t]*(/\*[^\0]{0,10000}?\*/|(?:;+|%+|--) [^;\n]*$)", re.MULTILINE)
# A cell in quotes that CSV does not know.
_OTHER_QUOTES = re.compile(r"""(?<![^\s,;|:])['`“‘„](.{0,200}?)['`”’“](?![^\s,;|:])""")
_GAP = re.compile(r"(?<=[^\d ]) +(?=[^\d ])")
_SCORED_LINE = re.compile(r'(?m)^(?!#)[^;\t\n]*+;[ "]*+\d[\d.,]*+[ "]*+(?:[;#/]|$)')


def read_lines(text: str, request: Request) -> Entries:
    """The entries of text that is in no other format."""
    if any(start in text for start in ("/*", "; ", "% ", "-- ") if start[0] in text):
        text = _without_other_comments(text, request)
    marks = [mark for mark in SEPARATORS + " " if mark in text]
    if len(text) > (most := 4 * limits.MAX_ENTRIES):
        limits.check_limit(request.name, sum(map(text.count, marks)), most, "spaces and separators")
    lines = split_lines(text, request)
    if "#" in text or "//" in text:
        _remove_comments(lines, request)
    has_quotes = '"' in text
    if any(quote in text for quote in "'`“‘„") and _are_quoted(_sample(lines)):
        lines, has_quotes = [_OTHER_QUOTES.sub(r'"\1"', line) for line in lines], True
    top = list(islice(filter(str.strip, lines), TOP_ROWS))
    if top and re.fullmatch(r'"?sep=."?', top[0]):  # Excel's note of the separator.
        lines[lines.index(top.pop(0))] = ""
    is_scored, seen = request.scored and _SCORED_LINE.search(text), _sample(lines)
    if request.scored and request.column is None:  # A few words on a line are one phrase.
        seen = [_GAP.sub("", s) if len(s.split()) < WRAPPED_WIDTH else s for s in seen]
    separator = ";" if is_scored else _separator(top, seen) if marks else None
    if separator is None:
        return _one_a_line(list(map(_unquoted, lines)) if has_quotes else lines, request)
    if has_quotes and separator != " ":
        _join_quoted_lines(lines, separator)
    plain = methodcaller("split", None if separator == " " else separator)
    table = Table(lines, partial(_cells, separator) if has_quotes else plain, separator)
    table.is_plain, is_told = not has_quotes, request.column or request.count_column
    if is_scored and not is_told and not headers.find_header(table.top, [1]):
        return extract(table, start=0, width=2, words=0, counts=1)  # entry;score;comment
    return read_table(table, request)


def split_lines(text: str, request: Request) -> list[str]:
    lines = text.split("\n", limits.MAX_ENTRIES + 1)
    limits.check_limit(request.name, len(lines) - 1, limits.MAX_ENTRIES, "lines")
    return lines


def _sample(lines: list[str]) -> list[str]:
    return [line.strip(" ")[:10_000] for line in sample(lines) if line.strip()]


def _without_other_comments(text: str, request: Request) -> str:
    request.note_skipped(_OTHER_COMMENT.findall(f"\n{text}"), "comment")
    return _OTHER_COMMENT.sub(lambda found: "\n" * found[0].count("\n"), f"\n{text}")[1:]


def _remove_comments(lines: list[str], request: Request) -> None:
    comments = []
    for at, line in enumerate(lines):
        if ("#" in line or "//" in line) and (found := _COMMENT.search(line)):
            kept = line[: found.start()]
            is_in_entry = request.scored and ";" not in kept and _SCORED_LINE.match(line.strip())
            if kept.count('"') % 2 == 0 and not (is_in_entry and kept.strip()):
                comments.append(line[found.start() :])
                lines[at] = kept.rstrip()
    request.note_skipped(comments, "comment")


def _one_a_line(lines: list[str], request: Request) -> Entries:
    rows = (headers.Row(at, [line.strip()]) for at, line in enumerate(lines) if line.strip())
    top = list(islice(rows, TOP_ROWS))
    if header := headers.find_lone_header(top, _sample(lines), request):
        request.note_skipped([row.cells[0] for row in top if row.at <= header.at], "header line")
        lines[: header.at + 1] = [""] * (header.at + 1)
    return Entries(lines)


def _are_quoted(lines: list[str]) -> bool:
    """Whether quotes surround the words as a rule. Otherwise `'ele'` has two apostrophes."""
    quoted = [len(_OTHER_QUOTES.findall(line)) for line in lines]
    bare = [len(re.findall(r"[^\W\d_]+", _OTHER_QUOTES.sub("", line))) for line in lines]
    # The first line may be a header.
    return 10 * quoted[1:].count(0) < len(lines) and sum(quoted) >= max(2, sum(bare[1:] or bare))


def _separator(top: list[str], lines: list[str]) -> str | None:
    """What sets words apart on the most lines, or None if most lines hold one entry.

    So `ice age` is one entry among single words, and two words among lines like itself.
    """
    rows = {
        mark: [cells for line in lines if len(cells := _cells(mark, line)) > 1]
        for mark in SEPARATORS + " "
    }
    wordy = {mark: sum(any(map(looks_like_word, cells)) for cells in rows[mark]) for mark in rows}
    leading = {mark: sum(looks_like_word(cells[0]) for cells in rows[mark]) for mark in rows}
    best = max(SEPARATORS, key=lambda mark: (wordy[mark], leading[mark]))
    # Cells hold spaces more often than words hold commas. But definitions hold commas too, and
    # phrases do not make a list less of a table, where each has its count.
    is_defined = leading[" "] > 2 * leading[best] and wordy[best] < 0.9 * wordy[" "]
    is_counted = 10 * sum(is_number(cells[-1]) for cells in rows[best]) > 9 * len(lines)
    if (wordy[" "] > 2 * wordy[best] or is_defined) and not (is_counted and wordy[best]):
        best = " "
    if not wordy[best]:
        return None
    single = sum(looks_like_word(_unquoted(line)) for line in lines)
    if best == " ":
        return best if wordy[best] + (max(map(len, rows[best])) > 2) > single else None
    names = _cells(best, top[0])
    has_header = best != ":" and len(names) > 1 and any(map(headers.names_words, names))
    return best if wordy[best] >= single or has_header else None


def _cells(separator: str, line: str, strict: bool = False) -> list[str]:
    """The cells of a line. A quote that does not close is an ordinary character."""
    if '"' in line and line.count('"') % 2 == 0:
        reader = csv.reader(
            [line.strip(" ")], delimiter=separator, skipinitialspace=True, strict=strict
        )
        with suppress(csv.Error):
            return next(reader)
    return [] if strict else line.split(None if separator == " " else separator)


def _unquoted(line: str) -> str:
    text = line.strip()
    return text[1:-1] if len(text) > 1 and text[0] == text[-1] == '"' else line


def _join_quoted_lines(lines: list[str], separator: str) -> None:
    """Move the rest of a quoted cell that spans lines up to its first line."""
    for first, last in pairwise([at for at, line in enumerate(lines) if line.count('"') % 2]):
        is_token = lines[last].startswith('"' + separator)  # A vocabulary lists the quote too.
        if lines[first] and last - first <= MAX_CELL_LINES and not is_token:
            record = "\n".join(lines[first : last + 1])
            if _cells(separator, record, strict=True):
                lines[first : last + 1] = [record] + [""] * (last - first)
