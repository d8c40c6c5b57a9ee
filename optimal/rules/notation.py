"""Guesses, replies and moves, and how they are written down."""

import json
import re
from collections.abc import Callable, Hashable, Iterable
from functools import cached_property
from typing import Any, NamedTuple, TypeAlias, TypeGuard

from lexact.support.errors import InputError
from lexact.wordlists import normalise, plain_forms

# Any hashable values. They are `Any` so that a game's own functions can be typed narrowly.
Guess: TypeAlias = Any
Secret: TypeAlias = Any
Reply: TypeAlias = Any
MoveLike: TypeAlias = str | tuple[Guess, Reply]

UNTOLD = object()  # The reply of a guess that was given without one.


class Move(NamedTuple):
    """A guess and the reply that it got."""

    guess: Guess
    reply: Reply

    def __str__(self) -> str:
        return f"{text_of(self.guess)}:{text_of(self.reply)}"


class Replies(tuple[Reply, ...]):
    """A reply from each of several boards."""

    def __str__(self) -> str:
        return "/".join(map(text_of, self))


def text_of(value: Hashable) -> str:
    """A guess or a reply as text.

    >>> print(*map(text_of, [(1, 2, 3), (10, -2), (12,), ((1, 2), "up", "a,b")]))
    123 10,-2 (12) (1,2),up,"a,b"
    """
    if not _has_items(value):
        return str(value)
    if isinstance(value, frozenset):
        return _bracketed(value)
    items = [str(int(item) if isinstance(item, bool) else item) for item in value]
    if items and all(len(item) == 1 for item in items):
        return "".join(items)
    return _bracketed(value)[1:-1] if len(items) > 1 else _bracketed(value)


def dashed(value: Hashable) -> str:
    """The spelling in files up to Lexact 0.2, such as `10-2`. Different values may share one."""
    if not _has_items(value):
        return str(value)
    if isinstance(value, frozenset):
        return "{" + "-".join(sorted(map(dashed, value))) + "}"
    items = [dashed(int(item) if isinstance(item, bool) else item) for item in value]
    return ("" if all(len(item) == 1 for item in items) else "-").join(items) or "()"


def _has_items(value: object) -> TypeGuard[tuple[Any, ...] | frozenset[Any]]:
    return isinstance(value, tuple | frozenset) and not isinstance(value, Replies)


def _bracketed(value: object) -> str:
    if _has_items(value):
        items = [*map(_bracketed, value)]
        return (
            f"({','.join(items)})" if isinstance(value, tuple) else f"{{{','.join(sorted(items))}}}"
        )
    text = str(int(value) if isinstance(value, bool) else value)
    is_plain = text and text == text.strip() and not re.search(r'[,(){}"]', text)
    return text if is_plain else json.dumps(text, ensure_ascii=False)


def loosely(text: str) -> str:
    """The form in which case, final forms, spaces, commas and brackets no longer matter."""
    return re.sub(r"[\s,()\[\]]", "", _folded(text))


def _folded(text: str) -> str:
    # Turkish capitals lower-case by their own rule, so all four kinds of i become one.
    return plain_forms(normalise(text.replace("İ", "i"))).replace("ı", "i").replace("\ufeff", "")


def _bare(text: str) -> str:
    """What all the ways to type one value have in common."""
    return re.sub(r"""[-"'\\]""", "", loosely(text))


def _tidy(text: str) -> str:
    """Unlike `loosely`, this keeps where each item ends: `1,23` is not `12,3`."""
    text = re.sub(r"[\s,]+", ",", _folded(text).replace("[", "(").replace("]", ")"))
    return re.sub(r"(?<=[({]),|,(?=[)}])", "", text).strip(",")


def _may_be_typed_as(value: Hashable, text: str) -> bool:
    if not _has_items(value):
        return loosely(text) == loosely(str(value))
    whole = _bracketed(value)
    return _tidy(text) in map(
        _tidy, (text_of(value), whole, whole[1:-1], str(value), dashed(value))
    )


def read_move(move: MoveLike) -> Move:
    """The two halves of a pair or of `guess:reply`, as they were typed."""
    if not isinstance(move, str):
        return Move(*move)
    guess, colon, reply = move.partition(":")
    if not (guess and colon and reply):
        raise InputError(f"{move} is not a move. Write guess:reply, such as salet:bbygb.")
    return Move(guess, reply)


class Names:
    """Values, found by themselves or by their texts as people type them."""

    def __init__(self, values: Iterable[Hashable]) -> None:
        self._values = {value: value for value in values}

    def matching(self, given: Any) -> list[Any]:
        """The values that `given` may stand for. Exact ones leave out the others."""
        if isinstance(given, Hashable) and given in self._values:
            return [self._values[given]]
        text = text_of(given).strip()
        return (
            self._by_text.get(text)
            or self._by_dashed_text.get(text)
            or [v for v in self._by_bare_text.get(_bare(text), ()) if _may_be_typed_as(v, text)]
        )

    def find(self, given: Any, kind: str, plural: str) -> Any:
        """The value that `given` stands for. `kind` and `plural` word the error if none does."""
        found, text = self.matching(given), text_of(given)
        if len(found) == 1:
            return found[0]
        if found:
            raise InputError(f"{text} could mean {' or '.join(map(repr, found))}. Be exact.")
        example = text_of(next(iter(self._values)))
        raise InputError(f"{text} is not {kind}. Check its spelling; {plural} look like {example}.")

    @cached_property
    def _by_text(self) -> dict[str, list[Hashable]]:
        return self._index(text_of)

    @cached_property
    def _by_dashed_text(self) -> dict[str, list[Hashable]]:
        return self._index(dashed)

    @cached_property
    def _by_bare_text(self) -> dict[str, list[Hashable]]:
        return self._index(lambda value: _bare(text_of(value)))

    def _index(self, key: Callable[[Hashable], str]) -> dict[str, list[Hashable]]:
        index: dict[str, list[Hashable]] = {}
        for value in self._values:
            index.setdefault(key(value), []).append(value)
        return index
