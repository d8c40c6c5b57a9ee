"""Users' files as text."""

from pathlib import Path

from lexact.support.errors import InputError
from lexact.support.files import PathLike


def read_text(path: PathLike) -> str:
    """A text file's content, without a BOM and with every line ending in a line feed."""
    try:
        return Path(path).read_text("utf-8-sig")
    except (OSError, UnicodeDecodeError) as error:
        raise InputError(f"Cannot read {path}: {error}.") from error
