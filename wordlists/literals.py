"""JSON, and the arrays and objects of JavaScript or Python source, which is never run."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from lexact.wordlists import limits
from lexact.wordlists.entries import Exact, Request, line_number

_COMMENT = r"//[^\n]*|\#[^\n]*|/\*.*?(?:\*/|\Z)"
_STRING = r""""(?:[^"\\\n]|\\.)*+"|'(?:[^'\\\n]|\\.)*+'|`(?:[^`\\]|\\.)*+`"""
_TOKEN = re.compile(
    rf"""(?P<comment>{_COMMENT})|(?P<string>{_STRING})|(?P<open>[\[{{(])|(?P<close>[\]}})])"""
    r"""|(?P<colon>:)|(?P<comma>,)|(?P<stray>["'`])|(?P<bare>[^\s\[\]{}(),:;="'`/]+)""",
    re.DOTALL,
)
_OPENING = re.compile(
    rf"""(?:\s|{_COMMENT})*+(?:\[\s*[\[\]{{"'`/#]|\{{\s*[}}"'/#]|[\[{{]\s*\w+\s*[,:])""", re.DOTALL
)
_ASSIGNMENT = re.compile(
    r"^[ \t]*+(?:export default|[A-Za-z_$][\w$ .:<>\[\]]{0,100}=)\s*+[\w. ]{0,30}\(?[\[{]",
    re.MULTILINE,
)
_ESCAPE = re.compile(r"\\(?:u\{(10\w{4}|\w{1,5})\}|u(\w{4})|x(\w{2})|(.))", re.DOTALL)
_NOT_NAMES = ("new", "Set", "Object.freeze", "set", "frozenset", "string", "readonly")


@dataclass
class Members:
    """An object, with its repeated keys kept."""

    pairs: list[tuple[str, Any]] = field(default_factory=list)


def parse_literals(text: str, request: Request) -> Any:
    """The data in JSON or source code, as lists, `Members` and scalars. None for other text."""
    is_data = bool(_OPENING.match(text))
    if not is_data and not _ASSIGNMENT.search(text, 0, 1 << 16):
        return None
    limits.check_limit(request.name, text.count(","), 2 * limits.MAX_ENTRIES, "commas")
    try:
        numbers: dict[str, Any] = dict.fromkeys(("parse_int", "parse_float"), Exact)
        return json.loads(text, object_pairs_hook=Members, **numbers)
    except RecursionError:
        raise limits.over_limit(request.name, limits.MAX_NESTING, "levels of nesting") from None
    except ValueError:
        pass
    found = _Parser(text, request).named_values()
    if not is_data:
        return Members(found)
    if any(name for name, _ in found):
        return None
    values = [value for _, value in found]
    return values[0] if len(values) == 1 else values  # JSON Lines has several.


class _Parser:
    """Forgives what JSON does not: comments, single quotes, bare keys and a last comma."""

    def __init__(self, text: str, request: Request) -> None:
        self.text, self.request = text, request
        self.tokens: Iterator[re.Match[str]] = (
            token for token in _TOKEN.finditer(text) if token.lastgroup != "comment"
        )

    def named_values(self) -> list[tuple[str, Any]]:
        """Each outermost array or object, with the name that it is assigned to."""
        found, name, is_type = [], "", False
        for token in self.tokens:
            if token[0] in ("[", "{"):
                value = self._container(token, 1)
                if value or not name:  # The brackets of `string[]` are no array.
                    found.append((name, value))
                    name, is_type = "", False
            elif token.lastgroup == "colon":
                is_type = True
            elif token.lastgroup == "bare" and not is_type and token[0] not in _NOT_NAMES:
                name = token[0]
        return [*found, (name, None)] if name else found

    def _container(self, opening: re.Match[str], depth: int) -> Any:
        limits.check_limit(self.request.name, depth, limits.MAX_NESTING, "levels of nesting")
        items: list[Any] = []
        keyed: list[tuple[str, Any]] = []
        key, previous = None, "open"
        for token in self.tokens:
            kind = token.lastgroup or ""
            if kind == "close":
                return Members(keyed) if keyed else items
            if kind == "stray":
                raise self._fault(token, "a quote is never closed")
            if kind == "colon" and items and isinstance(items[-1], str):
                key = items.pop()
            elif kind == "bare" == previous and items and isinstance(items[-1], str):
                items[-1] += f" {token[0]}"
            elif kind not in ("colon", "comma"):
                value = self._container(token, depth + 1) if kind == "open" else _scalar(token[0])
                if key is None:
                    items.append(value)
                else:
                    keyed.append((key, value))
                key = None
            previous = kind
        raise self._fault(opening, f"this {opening[0]} is never closed")

    def _fault(self, token: re.Match[str], fault: str) -> Exception:
        line = line_number(self.text.count("\n", 0, token.start()))
        return self.request.error(f"{fault}. Check that the file is complete.", line)


def _scalar(token: str) -> str | None:
    if token[0] in "\"'`":
        return _ESCAPE.sub(_unescaped, token[1:-1]) if "\\" in token else token[1:-1]
    if token in ("null", "undefined", "None", "true", "false", "True", "False"):
        return None
    return token if token[0].isalpha() else Exact(token)


def _unescaped(escape: re.Match[str]) -> str:
    if escape[4]:
        return " " if escape[4] in "nrt" else escape[4]
    try:
        return chr(int(escape[1] or escape[2] or escape[3], 16))
    except ValueError:
        return escape[0]
