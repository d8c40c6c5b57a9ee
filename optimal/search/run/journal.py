"""An append-only file of JSON records that survives being cut off anywhere."""

import json
import os
import time
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any, TypeAlias

Record: TypeAlias = dict[str, Any]  # A JSON object.

SYNC_SECONDS = 1.0


def line_of(record: object) -> bytes:
    """A record's CRC-32 in hex, a space, and the record."""
    text = json.dumps(record, separators=(",", ":")).encode()
    return b"%08x %s\n" % (zlib.crc32(text), text)


def records_in(path: Path) -> Iterator[Record | None]:
    """Each line's record, or None for a line that is torn or damaged."""
    with path.open("rb") as file:
        for line in file:
            checksum, _, text = line.strip().partition(b" ")
            if checksum:
                yield json.loads(text) if checksum == b"%08x" % zlib.crc32(text) else None


class Journal:
    """The writing end."""

    def __init__(self, path: Path) -> None:
        self._file = path.open("ab", buffering=0)
        self._may_be_torn = True
        self._synced = time.monotonic()

    def append(self, records: list[Record]) -> None:
        """Hand records to the system at once. After an `OSError` it is safe to try again."""
        # A line feed closes whatever an earlier write left unfinished.
        data = (b"\n" if self._may_be_torn else b"") + b"".join(map(line_of, records))
        self._may_be_torn = True
        while data:
            data = data[self._file.write(data) :]
        self._may_be_torn = False
        if time.monotonic() - self._synced > SYNC_SECONDS:
            os.fsync(self._file.fileno())
            self._synced = time.monotonic()

    def close(self) -> None:
        self._file.close()
