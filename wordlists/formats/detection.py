"""Choosing the reader for a file, by its content and its suffix."""

import re
from pathlib import Path

from .. import limits
from ..decoding import decode
from ..entries import Entries, Request, excerpt
from . import hunspell
from .lines import read_lines
from .structures import Nested, parse_json, read_structure

HEAD = 1 << 16
# The suffixes of source files, which Pygments also takes as the names of their languages.
_SUFFIXES = "c clj cpp cs dart elm ex go hs java js lua php py r rb rs scala sh swift toml"
LANGUAGES = {name: name for name in _SUFFIXES.split()} | {"h": "c", "hpp": "cpp", "kt": "kotlin"}
LANGUAGES |= dict.fromkeys(("cjs", "jsx", "mjs", "ts", "tsx"), "js")
_FENCED = re.compile(r"(\s*)```\w*(\n.*\n)```\s*", re.DOTALL)
_FAILED_DOWNLOAD = re.compile(r"[45]\d\d:? [A-Z]\w+ [\w ]+\s*\Z|version https://git-lfs\.")
_UNREAD_SUFFIXES = ("bz2", "doc", "parquet", "pdf", "rtf", "sqlite", "xls", "xz")
_UNREAD = {
    "a PDF, RTF or SQLite file": re.compile(r"\A(?:%PDF-|\{\\rtf|SQLite format)"),
    "a web page": re.compile(r"(?is)\A\s*(?:<.{0,2000}?)?<(?:!doctype html|html|head|body)[\s>]"),
    "YAML": re.compile(r"(?m)^[ -]*+[\w-]+:(?: *+[|>]?\s*?\n(?: *+- | +\w+:)| \[\w+,.*\]$)"),
    "SQL": re.compile(r"(?im)^(?:insert into|create table) \S+\s*(?:\(|values)"),
}
# Vocabularies open with tokens such as <unk>, but close no element on the line that opens it.
_XML = re.compile(r"\s*<(?:[?!]|\w.*?(?:>[^<>\n]*+</|/>))", re.DOTALL)
_GAP = r"(?:\s|//[^\n]*|\#[^\n]*|/\*(?s:.*?)(?:\*/|\Z))"
_DATA = re.compile(rf"""{_GAP}*+(?:\[\s*[\[\]{{"'`/#]|\{{\s*[}}"'/#]|[\[{{]\s*\w+\s*[,:])""")
_ASSIGNMENT = re.compile(
    r"""(?m)(?:^|;|\*/)[ \t]*+(?:export default|[A-Za-z_$][^\n\t"'=]{0,100}=)\s*+"""
    rf"""(?:(?:new )?[\w.:&!<>\[\]]{{0,40}} ?[\[{{(](?:{_GAP}|[\[{{(])*+(?:["'`]|\w+ *:)"""
    r"""|(?P<text>["'`]))"""
)


def read_entries(
    data: bytes, request: Request, encoding: str | None = None, path: Path | None = None
) -> Entries:
    """The entries of a file in any format. `path` leads to the files beside it."""
    if data.startswith(b"PK\x03\x04"):
        from .workbooks import read_workbook

        return read_workbook(data, request)
    suffix = Path(request.name.lower().removesuffix(".gz")).suffix[1:]
    if suffix in _UNREAD_SUFFIXES:
        raise _unread(f"a .{suffix} file", request)
    affixes = hunspell.affix_file(path) if path and suffix == "dic" else b""
    encoding = encoding or _declared_encoding(data, affixes)
    text, notice = decode(data, request.name, encoding)
    if notice:
        request.note(notice)
    if fenced := _FENCED.fullmatch(text):  # Copied from a chat or a README.
        text = fenced[1] + fenced[2]
    if len(text) < 200 and _FAILED_DOWNLOAD.match(text):
        raise request.error(f"this is no list, only a note ({excerpt(text)}). Download it again.")
    if suffix in LANGUAGES and not re.search(r"[=\[{(]", text):
        suffix = ""  # No code: words.cs may be a list in Czech.
    if hunspell.is_dictionary(text[:HEAD], suffix):
        settings = affixes.decode(encoding or "utf-8", "replace")
        return hunspell.read_dictionary(text, settings, request)
    if suffix in LANGUAGES or not _XML.match(text):
        if (structure := _structure(text, suffix, request)) is not None:
            return read_structure(structure, text, request)
    elif not _UNREAD["a web page"].match(text):
        from .markup import read_xml

        return read_xml(text, request)
    for name, pattern in _UNREAD.items():
        if pattern.search(text, 0, HEAD):
            raise _unread(name, request)
    if suffix in ("yml", "yaml") and re.search(r":(?!\s*\d)", text):
        raise _unread("YAML", request)
    return read_lines(text, request)


def _unread(name: str, request: Request) -> Exception:
    return request.error(f"{name} is not read. Save the list itself as plain text, CSV or JSON.")


def _declared_encoding(data: bytes, affixes: bytes) -> str | None:
    """XML names its encoding, and Hunspell names it in the .aff file beside the .dic."""
    found = re.match(rb"""\s*<\?xml[^>]*encoding=["'](?!(?i:utf))([\w-]+)""", data[:200])
    found = found or re.search(rb"(?m)^\W*?SET\s+(?:microsoft-)?([\w-]+)", affixes)
    return found[1].decode() if found else None


def _structure(text: str, suffix: str, request: Request) -> Nested | None:
    """The data in JSON or source code, or None for other text."""
    # A sorted vocabulary may open with brackets too, each on a line of its own.
    is_data = bool(_DATA.match(text) and re.search(r"""["'`,:]""", text))
    if not is_data and suffix not in LANGUAGES and not _is_code(text):
        return None
    limits.check_limit(request.name, text.count(","), 2 * limits.MAX_ENTRIES, "commas")
    # Most source files only give a name to JSON, which is parsed many times faster than code.
    named = re.fullmatch(r"(?s)[\w\s.]*+=?\s*+(\[.*\])[;\s]*+", text)
    if (data := parse_json(named[1] if named else text, request)) is not None:
        return data
    from .source import Source

    is_python = '"""' in text or re.search(r"(?<!\S)# ", text)
    language = LANGUAGES.get(suffix, "py" if is_python else "js")
    if is_data and (data := Source(text, language, request).loose_json()) is not None:
        return data
    if suffix not in LANGUAGES and not _is_code(text):
        return None
    source = Source(text, language, request)
    if not (data := source.assigned()).pairs:
        name = source.lexer.name if suffix in LANGUAGES else "Source"
        raise _unread(f"{name} code without an array of quoted words", request)
    return data


def _is_code(text: str) -> bool:
    head = text[:HEAD]
    found = _ASSIGNMENT.finditer(head) if "=" in head or "export default" in head else ()
    return any(not assignment["text"] or ".split(" in text for assignment in found)
