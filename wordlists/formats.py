"""Telling formats apart by their content."""

import re
from pathlib import Path

from lexact.wordlists.decoding import decode
from lexact.wordlists.entries import Entries, Request
from lexact.wordlists.lines import read_lines, split_lines
from lexact.wordlists.literals import parse_literals
from lexact.wordlists.structures import read_structure

HEAD = 1 << 16
_FENCED = re.compile(r"(\s*)```\w*(\n.*\n)```\s*", re.DOTALL)
_WEB_PAGE = re.compile(r"<(?:!doctype html|html|head|body)[\s>]", re.IGNORECASE)
# Vocabularies open with tokens such as <unk>, but close no element on the line that opens it.
_XML = re.compile(r"\s*<(?:[?!]|\w.*?(?:>[^<>\n]*+</|/>))", re.DOTALL)


def read_entries(
    data: bytes, request: Request, encoding: str | None = None, path: Path | None = None
) -> Entries:
    """The entries of a file in any format. `path` leads to the files beside it."""
    if data.startswith(b"PK\x03\x04"):
        from lexact.wordlists.workbooks import read_workbook

        return read_workbook(data, request)
    text, notice = decode(data, request.name, encoding, _declared_encoding(data, path))
    if notice:
        request.note(notice)
    if fenced := _FENCED.fullmatch(text):  # Copied from a chat or a README.
        text = fenced[1] + fenced[2]
    if _XML.match(text) or _WEB_PAGE.match(text[:HEAD].lstrip()):
        if _WEB_PAGE.search(text, 0, 2048):
            raise request.error("this is a web page. Save the list itself, as a raw file.")
        from lexact.wordlists.markup import read_xml

        return read_xml(text, request)
    if _is_hunspell(text, path):
        return _read_hunspell(text, request)
    if (structure := parse_literals(text, request)) is not None:
        return read_structure(structure, text, request)
    return read_lines(text, request)


def _declared_encoding(data: bytes, path: Path | None) -> str | None:
    """XML names its encoding, and Hunspell names it in the .aff file beside the .dic."""
    found = re.match(rb"""\s*<\?xml[^>]*encoding=["']([\w-]+)""", data[:200])
    if path and path.suffix.lower() == ".dic":
        affixes = path.with_suffix(".AFF" if path.suffix.isupper() else ".aff")
        try:
            with affixes.open("rb") as file:
                found = re.search(rb"(?m)^\W*?SET\s+(?:microsoft-)?([\w-]+)", file.read(HEAD))
        except OSError:
            return None
    return found[1].decode() if found else None


def _is_hunspell(text: str, path: Path | None) -> bool:
    """The number of stems comes first, and then stems with their flags after a slash."""
    if not re.match(r"\s*\d+[ \t]*(#.*)?\n", text[:HEAD]):
        return False
    has_flags = re.search(r"(?m)^[^\s,;/]+/\S", text[:HEAD])
    return bool(has_flags or (path and path.suffix.lower() == ".dic"))


def _read_hunspell(text: str, request: Request) -> Entries:
    request.note("read the stems of a Hunspell dictionary. Their inflected forms are not made.")
    text = re.sub(r"\d.*", "", text, count=1)
    request.note_skipped(re.findall(r"(?m)^[#\t].*", text), "comment")
    stems = re.sub(r"(?m)(?:^#|(?<!\\)/|\t| \w\w:| #).*", "", text)
    return Entries(split_lines(stems, request))
