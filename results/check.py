"""Check the files in this folder against their rows in README.md.

Usage: python results/check.py [--quick] [FILE]...

`--quick` leaves out those that take half a minute or more.
"""

import argparse
import re
import runpy
import sys
from functools import partial
from pathlib import Path
from typing import NamedTuple

from lexact.optimal import Game, Strategy, bulls_and_cows, mastermind, sanuli, verify, wordle

FOLDER = Path(__file__).parent
QUICK = 30  # CPU seconds.


def example(name: str) -> Game:
    game: Game = runpy.run_path(str(FOLDER.parent / "examples" / name))["game"]
    return game


# The game that each file has to be about, by its name without `-worst` and suffixes.
GAMES = {
    "wordle": wordle,
    "wordle-hard": partial(wordle, mode="hard"),
    "sanuli-5": partial(sanuli, "finnish"),
    "sanuli-6": partial(sanuli, "finnish", length=6),
    "primel": partial(example, "prime_wordle.py"),
    "nerdle": partial(example, "nerdle.py"),
    "bulls-and-cows": bulls_and_cows,
    **{f"mastermind-{p}x{c}": partial(mastermind, p, c) for p in range(4, 9) for c in range(3, 11)},
}


class Row(NamedTuple):
    file: Path
    value: int
    seconds: float


def rows() -> list[Row]:
    found = []
    for line in (FOLDER / "README.md").read_text("utf-8").splitlines():
        if link := re.match(r"\| \[.*?\]\((.*?)\)", line):
            _, value, *_, seconds = line.strip("| ").split(" | ")
            number = int(re.sub(r"\D", "", value))
            found.append(Row(FOLDER / link[1], number, float(seconds)))
    return found


def fault(row: Row) -> str | None:
    name = row.file.name.partition(".")[0]
    game = GAMES[name.removesuffix("-worst")]()
    objective = "worst" if name.endswith("-worst") else "total"
    if row.file.suffix != ".cert":
        lengths = Strategy.load(row.file, game).lengths().values()
        value = max(lengths) if objective == "worst" else sum(lengths)
        return None if value == row.value else f"The strategy takes {value:,} guesses."
    verdict = verify(row.file, game)
    proven = verdict.value, verdict.objective, verdict.opening, verdict.moves
    if verdict and proven != (row.value, objective, (), ()):
        return f"It proves something else: {verdict.claim}"
    return verdict.reason


def main() -> int:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("--quick", action="store_true")
    parser.add_argument("files", nargs="*", type=Path)
    given = parser.parse_args()
    names = {file.name for file in given.files}
    if unknown := names - {row.file.name for row in rows()}:
        parser.error(f"README.md has no row for {', '.join(sorted(unknown))}")
    faults = 0
    for row in rows():
        if (not names or row.file.name in names) and (not given.quick or row.seconds < QUICK):
            reason = fault(row)
            print(f"{row.file.name}: {reason or f'valid, {row.value:,}'}", flush=True)
            faults += reason is not None
    return int(faults > 0)


if __name__ == "__main__":
    sys.exit(main())
