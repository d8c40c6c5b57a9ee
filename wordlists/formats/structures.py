"""JSON, and finding the words in nested arrays and objects."""

import json
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain
from typing import Any, TypeAlias, TypeVar

from .. import limits
from ..entries import (
    EVERY_COLUMN,
    Entries,
    Exact,
    Request,
    entry_number,
    examples,
    line_number,
    listing,
)
from ..tables import headers
from ..tables.counts import cell_text, is_number
from ..tables.table import Table, read_table

Part = TypeVar("Part")

MAX_DETAILS = 20  # More plain values than this beside an array are words, not details about it.


@dataclass
class Members:
    """An object, with its repeated keys kept."""

    pairs: list[tuple[str, Any]]


Nested: TypeAlias = list[Any] | Members  # An array or an object.


def parse_json(text: str, request: Request) -> Nested | None:
    """JSON or JSON Lines as lists, `Members` and scalars. None for other text."""
    parse = json.JSONDecoder(object_pairs_hook=Members, parse_int=Exact, parse_float=Exact).decode
    try:
        with suppress(ValueError):
            return data if isinstance(data := parse(text), list | Members) else None
        with suppress(ValueError):
            return [parse(line) for line in text.split("\n") if line.strip()]
    except RecursionError:
        raise limits.over_limit(request.name, limits.MAX_NESTING, "levels of nesting") from None
    return None


def read_structure(data: Nested, text: str, request: Request) -> Entries:
    """The entries of `data`, which was parsed from `text`."""
    collections: dict[str, Nested] = {}
    for name, value in _collections(data, "", 1, request):
        collections[f"{name} {len(collections) + 1}" if name in collections else name] = value
    parts = [_entries(value, request) for value in choose(collections, "list", request)]
    if len(parts) == 1:
        entries = parts[0]
    else:
        entries = Entries([entry for part in parts for entry in part.texts])
    entries.place = _locator(entries, text)
    return entries


def choose(parts: Mapping[str, Part], noun: str, request: Request) -> list[Part]:
    """Of the named parts of a file, those that --column asks for, or the obvious one."""
    if len(parts) < 2 or request.column == EVERY_COLUMN:
        return list(parts.values())
    if request.column is None:
        names = [name for name in parts if headers.label(name) in headers.WORD_NAMES]
    else:
        names = headers.matching(request.column, list(parts))
    if len(names) != 1:
        raise request.error(
            f"the words could be in the {noun} {listing(list(parts))}. "
            f"Choose one with --column, or read them all with --column {EVERY_COLUMN}."
        )
    if request.column is None:
        request.note(f"took the words from the {noun} {names[0]}. For another, set --column.")
    request.column = None  # It has been used up, and names no column within the part.
    return [parts[names[0]]]


def _collections(
    data: Nested, name: str, depth: int, request: Request
) -> Iterator[tuple[str, Nested]]:
    """Each array, and each object of plain values, with the key that it stands under."""
    limits.check_limit(request.name, depth, limits.MAX_NESTING, "levels of nesting")
    if isinstance(data, Members):
        if _are_records(data):
            yield name, [Members([("word", key), *value.pairs]) for key, value in data.pairs]
            return
        nested = [(key, value) for key, value in data.pairs if isinstance(value, list | Members)]
        if nested and len(data.pairs) - len(nested) <= MAX_DETAILS:
            for key, value in nested:
                yield from _collections(value, key, depth + 1, request)
            return
    if data:
        yield name, data


def _are_records(data: Members) -> bool:
    """As in `{"crane": {"count": 5}, "owl": {"count": 3}}`: flat objects that share a field."""
    records = [value for _, value in data.pairs]
    if len(records) < 2 or not all(isinstance(record, Members) for record in records):
        return False
    if any(isinstance(value, list | Members) for record in records for _, value in record.pairs):
        return False
    shared = set(dict(records[0].pairs)).intersection(*(dict(r.pairs) for r in records))
    return bool(shared) and not any(map(str.isdecimal, shared))


def _keyed_entries(data: Members, request: Request) -> Entries:
    keys, values = [key for key, _ in data.pairs], [_text(value) for _, value in data.pairs]
    if all(map(str.isdecimal, keys)):
        return Entries(values)
    if not any(map(is_number, values)):
        request.note(f"took the words from the keys ({', '.join(examples(keys))}).")
    return Entries(keys, values)


def _entries(data: Nested, request: Request) -> Entries:
    if isinstance(data, Members):
        return _keyed_entries(data, request)
    kinds = set(map(type, data))
    if kinds == {str}:
        return Entries(data)
    if kinds == {Members}:
        records = [dict(record.pairs) for record in data]
        keys = list(dict.fromkeys(chain.from_iterable(records)))
        limits.check_limit(request.name, len(keys), limits.MAX_COLUMNS, "columns")
        records.insert(0, {key: key for key in keys})
        table = Table(records, lambda row: [_text(row.get(key)) for key in keys], has_header=True)
        return read_table(table, request)
    if kinds == {list} and not any(isinstance(cell, list) for row in data for cell in row):
        return read_table(Table(data, lambda row: list(map(_text, row))), request)
    return Entries(list(_flattened(data, 1, request)))


def _flattened(items: list[object], depth: int, request: Request) -> Iterator[str]:
    limits.check_limit(request.name, depth, limits.MAX_NESTING, "levels of nesting")
    for item in items:
        if isinstance(item, list):
            yield from _flattened(item, depth + 1, request)
        else:
            yield _text(item)


def _text(value: object) -> str:
    """JSON's `true` and `NaN` are written so that they cannot pass for words."""
    if isinstance(value, bool | float):
        return f"<{json.dumps(value)}>"
    return "{...}" if isinstance(value, Members) else cell_text(value)


def _locator(entries: Entries, text: str) -> Callable[[int], str]:
    """Parsing keeps no positions, so an entry is looked up when an error has to name its line."""

    def place(index: int) -> str:
        entry = entries.texts[index]
        earlier = entries.texts[:index].count(entry)
        for spelling in (f'"{entry}"', json.dumps(entry), f"'{entry}'"):
            *before, _ = text.split(spelling, earlier + 1)
            if len(before) > earlier:
                return line_number(sum(part.count("\n") for part in before))
        return entry_number(index)

    return place
