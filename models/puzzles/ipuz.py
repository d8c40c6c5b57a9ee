"""Crosswords in ipuz, a JSON format that can hold bars."""

import json
from dataclasses import replace
from typing import Any

from .grids import ABOUT, BLOCK, OPEN, Grid, Square, check_size, stored_rows

SIDES = {"T": (-1, 0), "R": (0, 1), "B": (1, 0), "L": (0, -1)}


def read_ipuz(text: str) -> Grid:
    document = json.loads(text.strip().removeprefix("ipuz(").removesuffix(")"))
    if not any("crossword" in kind for kind in document["kind"]):
        raise ValueError("its kind is not crossword")
    width, height = (int(document["dimensions"][side]) for side in ("width", "height"))
    check_size(max(width * height, width, height))
    cells, answers = document["puzzle"], document.get("solution") or [[None] * width] * height
    if any(list(map(len, table)) != [width] * height for table in (cells, answers)):
        raise ValueError(f"its grid is not {width}x{height}")
    block, empty = document.get("block", BLOCK), str(document.get("empty", 0))
    rows = [[""] * width for _ in range(height)]
    labels, bars, circles = {}, set(), set()
    for r, c in (divmod(place, width) for place in range(width * height)):
        cell, answer = _as_object(cells[r][c], "cell"), _as_object(answers[r][c], "value")
        label, value = cell.get("cell", empty), answer.get("value") or cell.get("value") or empty
        if not isinstance(value, str | int):
            raise ValueError(f"the square at row {r + 1}, column {c + 1} has several answers")
        if label is None or block in (label, value):
            rows[r][c] = BLOCK
        elif str(value) != empty:
            rows[r][c] = str(value)
        labels[str(label)] = r, c
        style = cell.get("style") or {}
        style = document["styles"][style] if isinstance(style, str) else style
        if style.get("shapebg") == "circle":
            circles.add((r, c))
        for down, right in map(SIDES.__getitem__, style.get("barred", "").upper()):
            if 0 <= r + down < height and 0 <= c + right < width:
                pair = (r, c), (r + down, c + right)
                bars.add((min(pair), max(pair)))
    about = {key: str(document[key]) for key in ABOUT if document.get(key)}
    grid = Grid(stored_rows(rows), frozenset(bars), frozenset(circles), about)
    clues = _clues(document.get("clues") or {}, labels)
    places = {entry: (entry.direction, entry.squares[0]) for entry in grid.entries}
    return replace(grid, clues={entry: clues[at] for entry, at in places.items() if at in clues})


def write_ipuz(grid: Grid) -> bytes:
    def cell(square: Square) -> object:
        r, c = square
        label = BLOCK if grid[square] == BLOCK else grid.numbers.get(square, 0)
        sides = (side for side, (y, x) in SIDES.items() if (square, (r + y, c + x)) in grid.bars)
        style = {"barred": "".join(sides), "shapebg": "circle" * (square in grid.circles)}
        style = {key: value for key, value in style.items() if value}
        return {"cell": label, "style": style} if style else label

    document = {
        "version": "http://ipuz.org/v2",
        "kind": ["http://ipuz.org/crossword#1"],
        **grid.about,
        "dimensions": {"width": len(grid.rows[0]), "height": len(grid.rows)},
        "puzzle": [list(map(cell, line)) for line in grid.squares],
        "solution": [[0 if x == OPEN else x for x in row] for row in grid.in_capitals().rows],
        "clues": {
            way: [[e.number, grid.clues.get(e, "")] for e in grid.entries if e.direction == way]
            for way in ("Across", "Down")
        },
    }
    return f"{json.dumps(document)}\n".encode()


def _as_object(value: Any, key: str) -> dict[str, Any]:
    """The format lets an object's main value stand for the object."""
    return value if isinstance(value, dict) else {key: value}


def _clues(lists: dict[str, Any], labels: dict[str, Square]) -> dict[tuple[str, Square], str]:
    """By direction and first square, since a file may number its entries in its own way."""
    found = {}
    for heading, clues in lists.items():
        for clue in clues:
            if isinstance(clue, list):
                clue = {"number": clue[0], "clue": clue[1]}
            clue = _as_object(clue, "clue")
            if clue.get("clue") and (square := labels.get(str(clue.get("number", "")))):
                found[heading.partition(":")[0], square] = str(clue["clue"])
    return found
