"""Users' files as bytes and as text."""

import codecs
import gzip
import io
import os
import re
import sys
import zlib
from typing import IO, NamedTuple

from lexact.support.errors import InputError
from lexact.support.files import PathLike
from lexact.support.progress import Progress, Report, silent

from . import limits
from .entries import EXAMPLE_LENGTH, examples

CHUNK = 1 << 20
# chardet chooses among these. With all that it knows, it misjudges short lists more often.
ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "mac-roman"),
    *(f"cp{page}" for page in (*range(1250, 1258), 850, 866, 874, 932, 949)),
    *("iso8859-2", "iso8859-3", "iso8859-5", "iso8859-7", "koi8-r", "koi8-u", "gb18030", "big5"),
)
_BOMS = (codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE, codecs.BOM_UTF32_BE)
_LINE_ENDS = ("\r\n", "\r", "\v", "\f", "\u2028", "\u2029")


class Decoded(NamedTuple):
    """Text whose lines end in line feeds. `notice` is set if the encoding is in doubt."""

    text: str
    notice: str | None = None


def read_text(path: PathLike, report: Report = silent) -> str:
    """A text file's content, without a BOM and with every line ending in a line feed.

    `report` is told if the encoding had to be guessed.
    """
    text, notice = decode(read_bytes(path), name_of(path))
    if notice:
        report(Progress(f"{path}: {notice}"))
    return text


def read_bytes(path: PathLike) -> bytes:
    """A file's content, unpacked if it is gzip. The string `-` stands for standard input."""
    name = name_of(path)
    try:
        if path == "-":
            return _unpacked(_standard_input(), name)
        with open(os.path.expanduser(path), "rb") as file:
            limits.check_size(name, os.fstat(file.fileno()).st_size)
            return _unpacked(read_limited(file, name), name)
    except InputError:
        raise
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        raise InputError(f"Cannot read {name}: {cause}. Check the path.") from error


def name_of(path: PathLike) -> str:
    return "standard input" if path == "-" else os.fspath(path)


def read_limited(stream: IO[bytes] | io.BufferedIOBase, name: str) -> bytes:
    """All of a stream, or a refusal as soon as it passes the size limit."""
    content = io.BytesIO()
    while chunk := stream.read(CHUNK):
        content.write(chunk)
        limits.check_size(name, content.tell())
    return content.getvalue()


def _standard_input() -> bytes:
    if not hasattr(sys.stdin, "buffer"):
        raise InputError("There is no standard input to read. Give a path.")
    return read_limited(sys.stdin.buffer, name_of("-"))


def _unpacked(data: bytes, name: str) -> bytes:
    if not data.startswith(b"\x1f\x8b"):
        return data
    try:
        return read_limited(gzip.GzipFile(fileobj=io.BytesIO(data)), name)
    except (OSError, EOFError, zlib.error) as error:
        raise InputError(f"{name} is a damaged gzip file ({error}). Fetch it again.") from error


def decode(data: bytes, name: str, encoding: str | None = None) -> Decoded:
    """Bytes as text, in the given encoding or else the one that chardet finds.

    A BOM outranks `encoding`: it cannot be meant as letters, and one option serves several files.
    """
    import chardet

    # By default it reads only the start, and would miss a late accent.
    found = chardet.detect(data, max_bytes=len(data) or 1, include_encodings=ENCODINGS)["encoding"]
    has_bom = data.startswith(_BOMS)
    try:
        used = codecs.lookup(encoding if encoding and not has_bom else found or "utf-8").name
        text = data.decode(used)
    except LookupError:
        raise InputError(f"There is no encoding {encoding}. Try utf-8, utf-16 or cp1252.") from None
    except UnicodeError as error:
        if not (found or encoding):
            raise InputError(
                f"{name} is not a text file. Unpack it, or save it as plain text or CSV."
            ) from error
        before = data[: getattr(error, "start", 0)]
        line = 1 + max(before.count(b"\n"), before.count(b"\r"))
        raise InputError(
            f"{name}, line {line}: the text is not valid {used}. "
            "Correct that line, save the file as UTF-8, or name its encoding with --encoding."
        ) from error
    for line_end in _LINE_ENDS:
        text = text.replace(line_end, "\n")
    notice = None
    if not (encoding or has_bom or used in ("ascii", "utf-8")):
        notice = _guess_notice(text, used)
    elif found == "utf-8" and not used.startswith("utf") and not text.isascii():
        notice = f"read as {used}, though it looks like UTF-8. If so, set --encoding utf-8."
    return Decoded(text.lstrip("\ufeff"), notice)


def _guess_notice(text: str, encoding: str) -> str:
    """It quotes a few words, so that the user can see whether the guess is right."""
    first = re.search("[^\0-\x7f]", text)
    start = max(first.start() - EXAMPLE_LENGTH, 0) if first else 0
    tokens = re.split(r"[\0-@\[-`{-\x7f]+", text[start : start + CHUNK])
    shown = examples(token for token in tokens if not token.isascii())
    reading = f", reading {', '.join(shown)}" if shown else ""
    return f"guessed the encoding {encoding}{reading}. If wrong, set --encoding."
