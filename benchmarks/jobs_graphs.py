"""Words in lettered graphs. Figures are for whole commands."""

import itertools
import json
import random
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from harness import Row, command, expect, job, outside_data

# The best 4x4 Boggle board. Its letters give many words when shaken, and many walks when mirrored.
BEST = ("pers", "latg", "sine", "ters")
MIRRORED = (0, 1, 2, 3, 2, 1, 0, 1, 2, 3)
BOARDS = {
    "shaken": ["".join(random.Random(y).choices("".join(BEST) + "cdmou", k=10)) for y in range(10)],
    "mirrored": ["".join(BEST[y][x] for x in MIRRORED) for y in MIRRORED],
}
FEWEST_STRANDS = {
    "2025-09-14": 9,
    "2025-09-15": 9,
    "2025-09-16": 8,
    "2025-09-23": 8,
    "2025-10-03": 7,
}


def plain_boggle(rows: list[str], words: set[str]) -> list[str]:
    """The usual depth-first search, which visits every walk."""
    cells = {(y, x): letter for y, row in enumerate(rows) for x, letter in enumerate(row)}
    prefixes = {word[:end] for word in words for end in range(1, len(word) + 1)}
    found, pending = set(), [(letter, (cell,)) for cell, letter in cells.items()]
    while pending:
        text, walk = pending.pop()
        found.add(text)
        y, x = walk[-1]
        for cell in itertools.product((y - 1, y, y + 1), (x - 1, x, x + 1)):
            if cell in cells and cell not in walk and text + cells[cell] in prefixes:
                pending.append((text + cells[cell], (*walk, cell)))
    return sorted(word for word in found & words if len(word) >= 3)


@job
def rods() -> Iterator[Row]:
    row, output = command("The rod puzzle", "grid", "--json", target=("wall", 1), repeats=5)
    result = json.loads(output)
    expect(result["count"], 45)
    yield row._replace(note="45 words")
    blank = ("grid", ".../.../... .../.../...", "--place", ",".join(result["words"]), "--json")
    row, output = command("Placing its 45 words on a blank board", *blank)
    expect(set(result["words"]) - set(json.loads(output)["words"]), set())
    yield row._replace(note="placed")


@job
def boggle() -> Iterator[Row]:
    enable = outside_data("english/enable2k.txt")
    for kind, rows in BOARDS.items():
        arguments = ("grid", "/".join(rows), "--rules", "boggle", "--words", enable, "--json")
        row, output = command(
            f"10x10 Boggle, {kind}, ENABLE2K", *arguments, target=("wall", 3), repeats=3
        )
        result = json.loads(output)
        expect(result["words"], plain_boggle(rows, set(enable.read_text().split())))
        yield row._replace(note=f"{result['count']:,} words, score {result['score']:,}")


@job
def one_letter() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        words = Path(folder) / "words.txt"
        words.write_text("".join("a" * length + "\n" for length in range(3, 41)))
        board = "/".join(["a" * 6] * 6)
        arguments = ("grid", board, "--rules", "boggle", "--words", words, "--json")
        row, output = command("6x6 Boggle of one letter, words of 3 to 40", *arguments)
    expect(json.loads(output)["words"], ["a" * length for length in range(3, 37)])
    yield row._replace(note="34 words")


@job
def covers() -> Iterator[Row]:
    rows = [(row * 2)[:6] for row in BEST * 2]  # The size of a Strands board, and rich in words.
    arguments = ("grid", "/".join(rows), "--rules", "boggle", "--cover", "--json")
    for name, more in (("A cover", ()), ("The smallest cover", ("--fewest",))):
        row, output = command(f"{name} of an 8x6 board", *arguments, *more, repeats=3)
        result = json.loads(output)
        expect(sorted("".join(result["words"])), sorted("".join(rows)))
        expect(result["status"], "optimal" if more else "feasible")
        yield row._replace(note=f"{result['count']} words")


@job
def strands() -> Iterator[Row]:
    words = ("--words", outside_data("english/enable2k.txt"))

    def covered(date: str, name: str, *more: object) -> tuple[Row, dict[str, Any]]:
        board = outside_data(f"strands/{date}.json")
        arguments = ("grid", board, "--rules", "strands", "--cover", *words, *more, "--json")
        row, output = command(f"Strands {date}, {name}", *arguments, target=("cpu", 3), repeats=3)
        return row, json.loads(output)

    for date, fewest in FEWEST_STRANDS.items():
        row, result = covered(date, "the fewest words", "--fewest")
        expect((result["status"], result["count"]), ("optimal", fewest))
        yield row._replace(note=f"{fewest} words")
    row, result = covered("2025-10-03", "every answer", "--count", 7, "--spangram", "--all")
    expect((len(result["solutions"]), result["complete"]), (2, True))
    yield row._replace(note="2 sets of 7 words with a spangram")
