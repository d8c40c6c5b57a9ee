"""Output files: checked before the work starts, and replaced atomically."""

import os
import shutil
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO, TypeAlias

from .errors import InputError

PathLike: TypeAlias = str | os.PathLike[str]

IN_USE: set[str] = set()  # The real paths of outputs that the running command has opened.


def check_writable(path: PathLike) -> None:
    """Refuse a path that `replacing` could not write."""
    target = Path(path)
    if os.path.realpath(path) in IN_USE:
        raise InputError(f"{path} is the same file as an input. Choose another name.")
    if target.is_dir():
        raise InputError(f"Cannot write {path}: it is a folder. Give a file name.")
    if not target.parent.is_dir():
        raise InputError(f"Cannot write {path}: there is no folder {target.parent}. Create it.")
    if not os.access(target if _is_stream(target) else target.resolve().parent, os.W_OK):
        raise InputError(f"Cannot write {path}: permission denied. Choose another folder.")
    if target.is_file() and not os.access(target, os.W_OK):  # Renaming would get round that.
        raise InputError(f"Cannot write {path}: it is read-only. Choose another name.")


@contextmanager
def replacing(path: PathLike) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` once it is complete, and vanishes otherwise."""
    check_writable(path)
    target = Path(path).resolve()
    draft = target.with_name(f".{uuid.uuid4().hex}.part")
    try:
        if _is_stream(Path(path)):
            with open(path, "wb") as stream:
                yield stream
            return
        with draft.open("xb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    except BrokenPipeError:
        pass  # The reader has seen enough, and the command goes on to its own status.
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror or error}.") from error
    finally:
        if draft.exists():
            draft.unlink()


def write_text(path: PathLike, text: str) -> None:
    """Replace `path` with `text` in UTF-8."""
    with replacing(path) as file:
        file.write(text.encode())


def _is_stream(path: Path) -> bool:
    """Devices and pipes are written to, never replaced."""
    return path.exists() and not path.is_file()
