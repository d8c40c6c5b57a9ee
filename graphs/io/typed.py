"""Boards as people type them: rows and layers of letters."""

import itertools
import re
from collections.abc import Mapping
from statistics import mode
from typing import TypeAlias

from lexact.support.errors import InputError
from lexact.support.progress import Progress, Report, silent
from lexact.support.text import counted
from lexact.wordlists.letters import composed, letters

from ..board import Board, Cell, checked_tile, lattice
from ..limits import check_limit

# Layers of rows of tiles.
Layers: TypeAlias = list[list[list[str]]]

HOLE = "-"
SQUARES = {side * side: side for side in (3, 4, 5, 6)}  # The sizes of Boggle boards.
BRACKETED = re.compile(r"[(\[]([^()\[\]]*)[)\]]")
TILE = re.compile(rf"{BRACKETED.pattern}|[^\s,;|/]")
# A spreadsheet's quotes around cells, and its line that names the separator.
CSV_MARKUP = re.compile(r'\Asep=.|"')
SEPARATORS = re.compile(r"[\s,;|]+")


def parse_board(
    text: str, *, diagonals: bool = False, name: str = "the board", progress: Report = silent
) -> Board:
    """A lattice whose nodes are (row, column), or (layer, row, column), counted from 1.

    Rows end at `/` and layers at a space; or rows are lines, and layers end at an empty line.
    `(qu)` is one tile, `.` is a blank and `-` is a hole. One line of 9, 16, 25 or 36 tiles is a
    square, unless it ends in `/`. Errors and the notices to `progress` call the text `name`.

    >>> board = parse_board("ari/wep/iva nts/ola/cod")
    >>> len(board.nodes), len(board.edges), board.nodes[1, 2, 3]
    (18, 33, {'letter': 'p'})
    """
    subject = "The board" if name == "the board" else name
    check_limit("typed characters", len(text), subject)
    text = _without_comments(CSV_MARKUP.sub("", composed(text)), name)
    check_limit("tiles", len(TILE.findall(text)), subject)
    text = BRACKETED.sub(lambda tile: f"({tile[1].strip()})", text)
    layers = _layers_with_slashes(text, name) if "/" in text else _layers_with_lines(text, name)
    if "/" not in text and list(map(len, layers)) == [1]:
        layers = [_rows_of_one_line(layers[0][0], subject, progress)]
    cells = {
        (z, y, x)[len(layers) == 1 :]: checked_tile(tile, _place((z, y, x), layers, name))
        for z, layer in enumerate(layers, 1)
        for y, row in enumerate(layer, 1)
        for x, tile in enumerate(row, 1)
        if tile != HOLE
    }
    if not cells:
        raise InputError(f'{subject} has no tiles. Type rows such as "cat/ore/dog".')
    _check_shape(layers, name)
    height, width = len(layers[0]), len(layers[0][0])
    if "/" not in text and 1 < height < width == height * len(layers):  # One square, cut in parts?
        progress(Progress(f"{subject} is read as {len(layers)} layers: an empty line starts one."))
    return lattice(cells, diagonals=diagonals)


def board_text(tiles: Mapping[Cell, str]) -> str:
    """The one line that `parse_board` reads as these tiles."""
    cells = {(1, *cell)[-3:]: tile for cell, tile in tiles.items()}
    layers, rows, columns = (range(1, max(axis) + 1) for axis in zip(*cells, strict=True))

    def typed(*cell: int) -> str:
        tile = cells.get(cell, HOLE)
        return tile if len(letters(tile)) == 1 else f"({tile})"

    text = " ".join(
        "/".join("".join(typed(layer, row, column) for column in columns) for row in rows)
        for layer in layers
    )
    return f"{text}/" if len(layers) == len(rows) == 1 and len(columns) in SQUARES else text


def _rows_of_one_line(tiles: list[str], subject: str, progress: Report) -> list[list[str]]:
    line = f"{subject} is one line of {counted(len(tiles), 'tile')}"
    if side := SQUARES.get(len(tiles)):
        progress(Progress(f"{line}, read as a {side}x{side} board. For one row, end it with /."))
        return [tiles[start : start + side] for start in range(0, len(tiles), side)]
    progress(Progress(f"{line}, read as one row. Put / between rows, and write (qu) for one tile."))
    return [tiles]


def _without_comments(text: str, name: str) -> str:
    """A comment or a line of dashes between two rows is refused: it might mean a new layer."""
    lines = [line.strip() for line in text.splitlines()]
    kept = [(number, line) for number, line in enumerate(lines, 1) if not line.startswith("#")]
    for (number, above), (later, below) in itertools.pairwise(kept):
        dashes = len(below) > 1 and not below.strip(HOLE) and any(lines[later : later + 1])
        if above and below and "/" not in above and (later > number + 1 or dashes):
            raise InputError(
                f"Line {number + 1} of {name} stands between two rows. To start a layer, use an "
                f"empty line. Write a row of holes with spaces: {HOLE} {HOLE} {HOLE}."
            )
    return "\n".join(line for _, line in kept)


def _layers_with_slashes(text: str, name: str) -> Layers:
    """A space ends a layer, except beside a slash, or if every row has the same number."""
    parts = {len(row.split()) for row in text.split("/")}
    if len(parts) == 1 and parts != {1} and "\n" not in text.strip():
        return _layers_with_lines(text.replace("/", "\n"), name)
    lines = ("/".join(row.strip() for row in line.split("/")) for line in text.split("\n"))
    text = re.sub(r"/\n(?!\n)|(?<!\n)\n/", "/", "\n".join(lines))
    layers = (layer.strip("/") for layer in text.split())
    return [[_tiles(row) for row in layer.split("/")] for layer in layers if layer]


def _layers_with_lines(text: str, name: str) -> Layers:
    _check_empty_cells(text, name)
    layers: Layers = []
    lines = ([part for part in SEPARATORS.split(line) if part] for line in text.split("\n"))
    for filled, block in itertools.groupby(lines, key=bool):
        if filled:
            layers += _block([[_tiles(part) for part in line] for line in block])
    return layers


def _check_empty_cells(text: str, name: str) -> None:
    """Empty cells are dropped, which would shift the tiles of rows that have them elsewhere."""
    filled_by_count: dict[int, list[int]] = {}
    for line in text.split("\n"):
        filled = [column for column, cell in enumerate(re.split("[,;]", line)) if cell.strip()]
        if filled_by_count.setdefault(len(filled), filled) != filled:
            raise InputError(f"The row {line:.40} of {name} has empty cells. {HOLE} is a hole.")


def _block(lines: list[list[list[str]]]) -> Layers:
    """One layer, or several side by side if spaces part the lines into columns of 2+ tiles."""
    if len({len(line) for line in lines}) == 1 and all(len(p) > 1 for ps in lines for p in ps):
        return [list(layer) for layer in zip(*lines, strict=True)]
    return [[_row(line) for line in lines]]


def _row(parts: list[list[str]]) -> list[str]:
    """Spaces separate the tiles if most parts are one letter (`a qu i`), and else are ignored."""
    if 2 * sum(len(part) == 1 for part in parts) > len(parts):
        return ["".join(part) for part in parts]
    return [tile for part in parts for tile in part]


def _tiles(row: str) -> list[str]:
    # Splitting at a group puts the bracketed tiles at the odd places.
    pieces = enumerate(BRACKETED.split(row))
    return [tile for i, piece in pieces for tile in ([piece] if i % 2 else letters(piece))]


def _check_shape(layers: Layers, name: str) -> None:
    rows = {(z, y): row for z, layer in enumerate(layers, 1) for y, row in enumerate(layer, 1)}
    width = mode(map(len, rows.values()))
    for place, row in rows.items():
        if len(row) != width:
            qu = "qu" in map(str.lower, map("".join, itertools.pairwise(row)))
            remedy = "Write (qu) for one tile." if qu else f"Make them equal; {HOLE} is a hole."
            raise InputError(
                f"{_place(place, layers, name)} has {counted(len(row), 'tile')} "
                f"({''.join(row):.40}), but other rows have {width}. {remedy}"
            )
    height = mode(map(len, layers))
    for z, layer in enumerate(layers, 1):
        if len(layer) != height:
            raise InputError(
                f"{_place((z,), layers, name)} has {counted(len(layer), 'row')}, but other "
                f"layers have {height}. Give every layer the same size."
            )


def _place(numbers: Cell, layers: Layers, name: str) -> str:
    """Such as `Layer 2, row 1 of the board`."""
    parts = [f"{axis} {n}" for axis, n in zip(("layer", "row", "column"), numbers, strict=False)]
    return f"{', '.join(parts[len(layers) == 1 :]).capitalize()} of {name}"
