"""Users' text, kept as text in terminals and spreadsheets."""

import csv
import hashlib
import io
from collections.abc import Iterable

FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
# The zero-width joiners are part of the spelling in Persian and in Indian scripts.
HARMLESS = "\n\u200c\u200d"


def printable(text: str) -> str:
    """`text` with control characters, which could drive a terminal, written as escapes."""
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() or c in HARMLESS else ascii(c)[1:-1] for c in text)


def csv_text(rows: Iterable[Iterable[object]]) -> str:
    """CSV in which an apostrophe keeps a spreadsheet from reading text as a formula."""
    out = io.StringIO()
    csv.writer(out, lineterminator="\n").writerows(
        [f"'{c}" if isinstance(c, str) and c.startswith(FORMULA_STARTS) else c for c in row]
        for row in rows
    )
    return out.getvalue()


def fingerprint(texts: Iterable[str]) -> str:
    """The first 12 hex digits of the SHA-256 of the sorted texts, one a line, in UTF-8."""
    lines = "".join(f"{text}\n" for text in sorted(texts))
    return hashlib.sha256(lines.encode(errors="surrogatepass")).hexdigest()[:12]


def counted(number: int, noun: str, plural: str | None = None) -> str:
    """Such as `1 word` or `2,315 words`."""
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"
