"""Reading and writing a grid in the files of constructors' tools."""

import os
import re
import struct
from dataclasses import replace
from pathlib import Path

from lexact.support.errors import InputError
from lexact.support.files import PathLike, check_writable, replacing
from lexact.support.progress import Progress, Report, silent
from lexact.wordlists import plain_forms
from lexact.wordlists.decoding import decode, name_of, read_bytes

from . import ipuz
from .grids import ABOUT, OPEN, Grid, read_rows

# These are valid cells too, by chance.
FILE_NAME = re.compile(r"\w\.(txt|csv|tsv|grid|gz|i?puz)$", re.IGNORECASE)
MAX_BYTES = 1 << 22
# What a file of the wrong shape raises while it is taken apart.
MALFORMED = (ValueError, LookupError, TypeError, AttributeError, ArithmeticError, RecursionError)


def read_file(path: PathLike, empty: bool = False, report: Report = silent) -> Grid:
    """The grid in a file of any format. A locked one can be read only as `empty`."""
    name, data = name_of(path), read_bytes(path)
    if len(data) > MAX_BYTES:
        raise InputError(f"{name} has over {MAX_BYTES >> 20} MB. Give a file with one grid.")
    grid, is_locked = _parse(data, name, report)
    if is_locked and not empty:
        raise InputError(
            f"{name} is locked: its solution is scrambled. Unlock it in the tool that made it, "
            "or use --empty to keep only its blocks."
        )
    return replace(grid, path=None if path == "-" else os.path.abspath(os.path.expanduser(path)))


def write_file(grid: Grid, path: PathLike) -> None:
    data = encoded(grid, path)
    with replacing(path) as file:
        file.write(data)


def encoded(grid: Grid, path: PathLike) -> bytes:
    """The content for a file. Anything that would stop it being written whole is an error."""
    from .across_lite import write_puz, write_text

    writers = {".puz": write_puz, ".ipuz": ipuz.write_ipuz, ".txt": write_text}
    suffix = Path(path).suffix.lower()
    check_target(grid, path)
    if suffix not in writers:
        raise InputError(f"Cannot tell how to write {path}. End its name in .puz, .ipuz or .txt.")
    if grid.bars and suffix != ".ipuz":
        raise InputError(f"{path} cannot hold the grid's bars. End its name in .ipuz.")
    try:
        data = writers[suffix](grid)
        if _content(_parse(data, suffix, silent)[0]) != _content(grid):
            raise ValueError("it would be read back differently")
    except (ValueError, struct.error) as error:
        advice = "" if suffix == ".ipuz" else " End its name in .ipuz."
        raise InputError(f"{path} cannot hold this grid with its clues.{advice}") from error
    return data


def check_target(grid: Grid, path: PathLike) -> None:
    check_writable(path)
    if grid.path and all(map(os.path.exists, (path, grid.path))) and Path(path).samefile(grid.path):
        raise InputError(f"{path} is the same file as the grid. Choose another name.")


def _parse(data: bytes, name: str, report: Report) -> tuple[Grid, bool]:
    """The content tells the format, and the name does so for a damaged file."""
    suffix, kind = os.path.splitext(f"_{name}")[1].lower(), ".puz"
    try:
        if b"ACROSS&DOWN\0" in data or suffix == ".puz":
            from .across_lite import read_puz

            return read_puz(data)
        text, notice = decode(data, name)
        if notice:
            report(Progress(f"{name}: {notice}"))
        if text.lstrip().startswith(("{", "ipuz(")) or suffix == ".ipuz":
            kind = ".ipuz"
            return ipuz.read_ipuz(text), False
        if re.match(r"(?i)\s*<across puzzle", text):
            from .across_lite import read_text

            kind = "Across Lite text"
            return read_text(text), False
    except InputError:
        raise
    except MALFORMED as error:
        cause = f"it lacks {error}" if isinstance(error, KeyError) else str(error)
        if not isinstance(error, KeyError | ValueError):
            cause = "a part has the wrong form"
        raise InputError(
            f"{name} is damaged, or is no {kind} crossword: {cause[:100]}. "
            "Save it again from the tool that made it."
        ) from error
    return read_rows(text), False


def _content(grid: Grid) -> list[list[str]]:
    """What a file has to keep, apart from letter case and spacing."""
    clues = [grid.clues.get(entry, "") for entry in grid.entries if OPEN not in entry.pattern]
    texts = [*(grid.about.get(key, "") for key in ABOUT), *clues]
    squares = [plain_forms(text).upper() for row in grid.rows for text in row]
    return [squares, *map(str.split, texts)]
