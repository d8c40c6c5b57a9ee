"""The word list of the Institute for the Languages of Finland, downloaded once."""

import io
import os
import re
import time
from http.client import HTTPException
from pathlib import Path
from urllib.request import Request as WebRequest
from urllib.request import urlopen

from lexact import __version__
from lexact.support.cache import cache_folder
from lexact.support.errors import InputError
from lexact.support.files import replacing

from . import limits
from .decoding import CHUNK, read_bytes
from .entries import Request

ADDRESS = "https://kaino.kotus.fi/lataa/nykysuomensanalista2024.txt"
FILE_NAME = "nykysuomensanalista2024.txt"
# A server need not say how long the file is, so only the last headword shows that it is whole.
LAST_ROW = "\nöylätti\t".encode()
SILENCE_SECONDS = 15.0
TOTAL_SECONDS = 120.0


def kotus_table(request: Request) -> bytes:
    """The table from the cache, or else from the web. `LEXACT_KOTUS_URL` overrides the address."""
    path = cache_folder() / FILE_NAME
    if os.path.isfile(path) and _is_table(data := read_bytes(path)) and LAST_ROW in data:
        return data
    address = os.environ.get("LEXACT_KOTUS_URL") or ADDRESS
    try:
        data = _download(address)
    except (OSError, HTTPException, ValueError) as error:
        cause = error if hasattr(error, "code") else getattr(error, "reason", error)
        raise InputError(
            f"Cannot download the Kotus list from {address}: {str(cause).strip()[:200]}.\n"
            "Save that file by hand and give its path in place of kotus, or use the list finnish."
        ) from error
    request.note(f"downloaded {address} (Kotus, CC BY 4.0){_kept(data, path)}.")
    return data


def _is_table(data: bytes) -> bool:
    return bool(re.match(rb"(?i)(\xef\xbb\xbf)?hakusana\t.*\n\s*\S", data))


def _download(address: str) -> bytes:
    deadline, content = time.monotonic() + TOTAL_SECONDS, io.BytesIO()
    asking = WebRequest(address, headers={"User-Agent": f"lexact/{__version__}"})
    with urlopen(asking, timeout=SILENCE_SECONDS) as response:
        while chunk := response.read1(CHUNK):
            content.write(chunk)
            limits.check_size("it", content.tell())
            if time.monotonic() > deadline:
                raise TimeoutError("timed out")
        missing = getattr(response, "length", None)
    data = content.getvalue()
    if not missing and not _is_table(data):
        raise ValueError("the server sent something else, such as an error page")
    if missing or LAST_ROW not in data:
        raise ValueError("the download was cut short")
    return data


def _kept(data: bytes, path: Path) -> str:
    """Store the table, and say how that went. A cache that cannot be written stops nothing."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with replacing(path) as file:
            file.write(data)
    except (OSError, InputError):
        return f", but could not keep it in {path.parent}. Set LEXACT_CACHE to another folder"
    return f" to {path}"
