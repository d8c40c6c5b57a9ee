"""Reading long word lists. Those that are made here go through the whole `lexact words` command."""

import re
import string
import tempfile
from collections.abc import Iterator
from itertools import product
from pathlib import Path

from harness import Row, command, expect, job, measure, outside_data

from lexact.wordlists import load_words

MILLION = 1_000_000
# Ten times the lines may cost this many times as much, which leaves a fifth for the sort.
LINEAR = 12
MULTIPLIER = 52 * 3_671_567 + 1
SYLLABLES = ["".join(letters) for letters in product(string.ascii_lowercase, repeat=3)]


def scattered_words(count: int) -> Iterator[str]:
    """Distinct six-letter words in random order, from a congruential generator of full period."""
    state = 0
    for _ in range(count):
        state = (state * MULTIPLIER + 12_345) % len(SYLLABLES) ** 2
        first, second = divmod(state, len(SYLLABLES))
        yield SYLLABLES[first] + SYLLABLES[second]


def reading(
    name: str, count: int, line: str, *options: str, target: tuple[str, float] | None = None
) -> Row:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "list.txt"
        with path.open("w", encoding="utf-8", newline="") as file:
            file.writelines(map(line.format, scattered_words(count), range(count, 0, -1)))
        repeats = 3 if count == MILLION else 1
        row, output = command(name, "words", path, *options, target=target, repeats=repeats)
    expect(re.findall(r": ([\d,]+) words", output), [f"{count:,}"])
    return row


@job
def word_lists() -> Iterator[Row]:
    one = reading("A million lines", MILLION, "{}\n", target=("wall", 2))
    yield one
    ten = reading("Ten million lines", 10 * MILLION, "{}\n", target=("cpu", LINEAR * one.cpu))
    growth = (
        f"{ten.cpu / one.cpu:.1f} times the time, {ten.megabytes / one.megabytes:.1f} the memory"
    )
    yield ten._replace(note=growth)
    yield ten._replace(name="Ten million lines, memory", target=("megabytes", 10 * one.megabytes))
    yield reading("A million lines, accents and CRLF", MILLION, "Ä{}\r\n", target=("wall", 2))
    yield reading("A million rows of CSV", MILLION, "{},{}\n", target=("wall", 2))
    yield reading("A million rows of CSV, with weights", MILLION, "{},{}\n", "--weighted")


@job
def kotus_table() -> Iterator[Row]:
    path = outside_data("finnish/nykysuomensanalista2024.csv")
    row, words = measure("Reading the Kotus table", lambda: load_words(path), repeats=5)
    expect(words.lengths[5], 3382)
    yield row
