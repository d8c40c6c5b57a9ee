"""Boards as people type them: rows and layers of letters."""

import itertools
import re
import unicodedata
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import TypeAlias

from lexact.graphs.board import Board, Cell, checked_tile, lattice
from lexact.graphs.limits import check_limit
from lexact.support.errors import InputError
from lexact.support.text import counted
from lexact.wordlists import letters

# Layers of rows of tiles.
Layers: TypeAlias = list[list[list[str]]]

HOLE = "-"
BRACKETED = re.compile(r"[(\[]([^()\[\]]*)[)\]]")
TILE = re.compile(rf"{BRACKETED.pattern}|[^\s,;|/]")
INVISIBLE = re.compile("[\ufeff\u200b\u2060]")
SEPARATORS = re.compile(r"[\s,;|]+")


def parse_board(text: str, *, diagonals: bool = False, name: str = "the board") -> Board:
    """A lattice whose nodes are (row, column), or (layer, row, column), counted from 1.

    Rows end at `/` and layers at a space; or rows are lines, and layers end at an empty line.
    `(qu)` is one tile, `.` is a blank and `-` is a hole. Errors call the text `name`.

    >>> board = parse_board("ari/wep/iva nts/ola/cod")
    >>> len(board.nodes), len(board.edges), board.nodes[1, 2, 3]
    (18, 33, {'letter': 'p'})
    """
    check_limit("typed characters", len(text), _sentence(name))
    text = unicodedata.normalize("NFC", INVISIBLE.sub("", text))
    text = _without_comments(text, name)
    check_limit("tiles", len(TILE.findall(text)), _sentence(name))
    text = BRACKETED.sub(lambda tile: f"({tile[1].strip()})", text)
    layers = _slashed(text) if "/" in text else _lined(text)
    cells = {
        cell[len(layers) == 1 :]: checked_tile(tile, _place(cell, layers, name))
        for cell, tile in _cells(layers).items()
        if tile != HOLE
    }
    if not cells:
        raise InputError(f'{_sentence(name)} has no tiles. Type rows such as "cat/ore/dog".')
    _check_shape(layers, name)
    return lattice(cells, diagonals=diagonals)


def board_text(tiles: Mapping[Cell, str]) -> str:
    """The one line that `parse_board` reads as these tiles."""
    cells = {(1, *cell)[-3:]: tile for cell, tile in tiles.items()}
    layers, rows, columns = (range(1, max(axis) + 1) for axis in zip(*cells, strict=True))

    def typed(*cell: int) -> str:
        tile = cells.get(cell, HOLE)
        return tile if len(letters(tile)) == 1 else f"({tile})"

    return " ".join(
        "/".join("".join(typed(layer, row, column) for column in columns) for row in rows)
        for layer in layers
    )


def _without_comments(text: str, name: str) -> str:
    """A comment or a rule between two rows may or may not end a layer, so neither is guessed."""
    lines = [line.strip() for line in text.splitlines()]
    kept = [(number, line) for number, line in enumerate(lines, 1) if not line.startswith("#")]
    for (number, above), (later, below) in itertools.pairwise(kept):
        is_rule = len(below) > 1 and not below.strip(HOLE) and any(lines[later : later + 1])
        if above and below and "/" not in above and (later > number + 1 or is_rule):
            raise InputError(
                f"Line {number + 1} of {name} stands between two rows. To start a layer, use an "
                f"empty line. Write a row of holes with spaces: {HOLE} {HOLE} {HOLE}."
            )
    return "\n".join(line for _, line in kept)


def _slashed(text: str) -> Layers:
    """Spaces beside a slash are stray. Others end a layer, unless every row has them alike."""
    parts = {len(row.split()) for row in text.split("/")}
    if len(parts) == 1 and parts != {1} and "\n" not in text.strip():
        return _lined(text.replace("/", "\n"))
    lines = ("/".join(row.strip() for row in line.split("/")) for line in text.split("\n"))
    text = re.sub(r"/\n(?!\n)|(?<!\n)\n/", "/", "\n".join(lines))
    layers = (layer.strip("/") for layer in text.split())
    return [[_tiles(row) for row in layer.split("/")] for layer in layers if layer]


def _lined(text: str) -> Layers:
    layers: Layers = []
    lines = ([part for part in SEPARATORS.split(line) if part] for line in text.split("\n"))
    for filled, block in itertools.groupby(lines, key=bool):
        if filled:
            layers += _block([[_tiles(part) for part in line] for line in block])
    return layers


def _block(lines: list[list[list[str]]]) -> Layers:
    """Lines of spaced parts: layers side by side if they form wide columns, and else one layer."""
    if len({len(line) for line in lines}) == 1 and all(len(p) > 1 for ps in lines for p in ps):
        return [list(layer) for layer in zip(*lines, strict=True)]
    return [[_row(line) for line in lines]]


def _row(parts: list[list[str]]) -> list[str]:
    """Among parts that are mostly single letters, each part is a tile. Else spaces are stray."""
    if 2 * sum(len(part) == 1 for part in parts) > len(parts):
        return ["".join(part) for part in parts]
    return [tile for part in parts for tile in part]


def _tiles(row: str) -> list[str]:
    # Splitting at a group puts the bracketed tiles at the odd places.
    pieces = enumerate(BRACKETED.split(row))
    return [tile for i, piece in pieces for tile in ([piece] if i % 2 else letters(piece))]


def _cells(layers: Layers) -> dict[Cell, str]:
    return {
        (z, y, x): tile
        for z, layer in enumerate(layers, 1)
        for y, row in enumerate(layer, 1)
        for x, tile in enumerate(row, 1)
    }


def _check_shape(layers: Layers, name: str) -> None:
    rows = {(z, y): row for z, layer in enumerate(layers, 1) for y, row in enumerate(layer, 1)}
    width = _usual([len(row) for row in rows.values()])
    for place, row in rows.items():
        if len(row) != width:
            qu = "qu" in map(str.lower, map("".join, itertools.pairwise(row)))
            remedy = "Write (qu) for one tile." if qu else f"Make them equal; {HOLE} is a hole."
            raise InputError(
                f"{_place(place, layers, name)} has {counted(len(row), 'tile')} "
                f"({''.join(row):.40}), but other rows have {width}. {remedy}"
            )
    height = _usual([len(layer) for layer in layers])
    for z, layer in enumerate(layers, 1):
        if len(layer) != height:
            raise InputError(
                f"{_place((z,), layers, name)} has {counted(len(layer), 'row')}, but other "
                f"layers have {height}. Give every layer the same size."
            )


def _usual(sizes: Sequence[int]) -> int:
    """The commonest size, and of those the first."""
    return Counter(sizes).most_common(1)[0][0]


def _place(numbers: Cell, layers: Layers, name: str) -> str:
    """Such as `Layer 2, row 1 of the board`."""
    parts = [f"{axis} {n}" for axis, n in zip(("layer", "row", "column"), numbers, strict=False)]
    return f"{', '.join(parts[len(layers) == 1 :]).capitalize()} of {name}"


def _sentence(name: str) -> str:
    return "The board" if name == "the board" else name
