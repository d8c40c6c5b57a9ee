"""The arrays and objects in source code, which is never run.

Pygments tells strings and comments from the rest. What remains is to match the brackets.
"""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import Any, NamedTuple

from pygments.lexers import get_lexer_by_name
from pygments.token import Comment, Error, String, _TokenType

from .. import limits
from ..entries import Exact, Request, line_number
from .structures import Members, Nested

_CODE = re.compile(r"::|=>|[=!<>]=+|([^\s\[\]{}(),:;=<>]+)|\S")
_QUOTED = re.compile(r"""[\w@]*#*("{3}|'{3}|["'`])(.*)\1#*""", re.DOTALL)
_ESCAPE = re.compile(r"(?is)\\(?:u\{(10[\da-f]{4}|[\da-f]{1,5})\}|u([\da-f]{4})|x([\da-f]{2})|(.))")
# What stands before `=`: a name, perhaps with a type after it.
_DECLARED = re.compile(r"(type )?(\w+)\s*(?:\[\w*\]\w*\s*)*(?::(?!:)[^=]*)?$")
_CONSTANTS = ("null", "undefined", "None", "true", "false", "True", "False")


class Token(NamedTuple):
    kind: str  # `string`, `name`, or the sign itself.
    text: str
    at: int


class Name(str):
    """Text without quotes: a key, a word in loose JSON, or a variable in code."""


class Source:
    """One pass over a text in a language that Pygments knows by this name."""

    def __init__(self, text: str, language: str, request: Request) -> None:
        self.text, self.request, self.is_code = text, request, False
        self.lexer = get_lexer_by_name(language)
        self.tokens = self._tokens()

    def loose_json(self) -> Nested | None:
        """JSON with comments, single quotes, bare words or a last comma. None for other text."""
        values: list[Any] = []
        for token in self.tokens:
            if token.kind in ("[", "{"):
                values.append(self._container(token, 1))
            elif token.kind == "name":
                return None
        return values[0] if len(values) == 1 else values

    def assigned(self) -> Members:
        """Each array, object and split string that holds text, under the name it is given."""
        self.is_code = True
        found: list[tuple[str, Any]] = []
        is_awaited = False
        for token in self.tokens:
            if token.kind == "=" or (token.kind == "name" and token.text in ("default", "return")):
                line = self.text[max(token.at - 100, 0) : token.at].rpartition("\n")[2]
                declared = _DECLARED.search(line) if token.kind == "=" else None
                found.append((declared[2] if declared else token.text, None))
                is_awaited = not (declared and declared[1])
            elif is_awaited and token.kind in ("[", "{", "(", "string"):
                value = token.text if token.kind == "string" else self._container(token, 1)
                # The brackets of a type, as in `[]string{...}`, come before the value.
                if _holds_text(value):
                    found[-1], is_awaited = (found[-1][0], value), False
            elif token.kind == "name" and token.text == ".split" and found:
                name, value = found[-1]
                if isinstance(value, str) and len(words := re.split(r"[\s,;|]+", value)) > 1:
                    found[-1] = name, words
            elif token.text in (";", "=>", "function"):
                is_awaited = False
        return Members([pair for pair in found if isinstance(pair[1], list | Members)])

    def _tokens(self) -> Iterator[Token]:
        for kind, run in groupby(self.lexer.get_tokens_unprocessed(self.text), _kind):
            pieces = list(run)
            at, text = pieces[0][0], "".join(piece[2] for piece in pieces)
            if kind == "string" and (quoted := _QUOTED.fullmatch(text)):
                yield Token(kind, _ESCAPE.sub(_unescaped, quoted[2]), at)
            elif kind == "code":
                for found in _CODE.finditer(text):
                    yield Token("name" if found[1] else found[0], found[0], at + found.start())
            elif kind != "comment":
                yield Token("name" if kind == "string" else kind, text, at)

    def _container(self, opening: Token, depth: int) -> object:
        limits.check_limit(self.request.name, depth, limits.MAX_NESTING, "levels of nesting")
        items: list[Any] = []
        keyed: list[tuple[str, Any]] = []
        key, parts = None, list[Any]()
        for token in self.tokens:
            if token.kind in ("string", "name"):
                parts.append(_scalar(token))
            elif token.kind in ("[", "{", "("):
                parts += filter(None, [self._container(token, depth + 1)])
            elif token.kind in (":", "=", "=>") and parts and isinstance(parts[-1], str):
                key, parts = parts[-1], []
            elif token.kind in (",", ";", "]", "}", ")"):
                values = self._values(parts)
                if key is not None:
                    keyed.append((key, values[0] if values else None))
                elif token.kind == ")" and not items and {*map(type, values)} == {str}:
                    return "".join(values)  # As in `String::from("owl")`, or text in pieces.
                else:
                    items += values
                key, parts = None, []
                if token.kind == ")" and len(items) == 1:
                    return items[0]  # As in `new Set([...])`.
                if token.kind in "]})":
                    return Members(keyed) if keyed else items
            elif token.kind == "stray quote":
                raise self._fault(token, "a quote is never closed")
        raise self._fault(opening, f"this {opening.text} is never closed")

    def _values(self, parts: list[Any]) -> list[Any]:
        """The literals between two commas. A variable is marked, so that it is no word."""
        literals = [part for part in parts if not isinstance(part, Name)]
        if literals or not parts:
            return literals
        return [Name(("<{}>" if self.is_code else "{}").format(" ".join(parts)))]

    def _fault(self, token: Token, fault: str) -> Exception:
        line = line_number(self.text.count("\n", 0, token.at))
        return self.request.error(f"{fault}. Check that the file is complete.", line)


def _kind(token: tuple[int, _TokenType, str]) -> str:
    _, kind, text = token
    if kind in Comment or kind is String.Doc or kind is String.Regex:
        return "comment"
    if kind is Error and text in "\"'`":
        return "stray quote"
    return "string" if kind in String else "code"


def _scalar(token: Token) -> str | None:
    if token.kind == "string":
        return token.text
    if token.text in _CONSTANTS:
        return None
    return Exact(token.text) if re.match(r"[-+.]?\d", token.text) else Name(token.text)


def _holds_text(value: object) -> bool:
    if isinstance(value, Members):
        return any(isinstance(item, Exact) or _holds_text(item) for _, item in value.pairs)
    return any(map(_holds_text, value)) if isinstance(value, list) else type(value) is str


def _unescaped(escape: re.Match[str]) -> str:
    if escape[4]:
        return " " if escape[4] in "nrt" else escape[4]
    return chr(int(escape[1] or escape[2] or escape[3], 16))
