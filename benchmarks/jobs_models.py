"""Disjoint words, word squares, anagrams and crosswords.

Figures in process start from a loaded list, once compiled. They include stating the model,
building its tables, and checking and listing every solution.
"""

import json
import os
import subprocess
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import geometric_mean
from string import ascii_lowercase

from harness import ROOT, Row, command, expect, job, measure, outside_data

from lexact.models import Crossword, WordModel, anagrams, disjoint_words, word_square
from lexact.wordlists import WordList, load_words

ENABLE = "english/enable2k.txt"
SCORED = "crosswords/spreadthewordlist.dict"
MINI = "#..../...../...../...../....#"
MIN_SCORE, SEEDS = 50, 5


def both_engines(
    name: str, state: Callable[[], WordModel], count: int, seconds: float
) -> Iterator[Row]:
    def listed(engine: str) -> list[tuple[str, ...]]:
        return sorted(solution.words for solution in state().solutions(engine=engine))

    listed("bitset")  # Compiles, or loads the machine code.
    row, fast = measure(f"{name}, bitset", lambda: listed("bitset"), ("wall", seconds), repeats=21)
    expect(len(fast), count)
    yield row._replace(note=f"{count} solutions")
    row, general = measure(f"{name}, CP-SAT", lambda: listed("cp-sat"), ("wall", 10))
    expect(general, fast)
    yield row._replace(note=f"the same {count}")


@job
def five_words() -> Iterator[Row]:
    words = load_words("wordle-guesses")
    yield from both_engines("Five disjoint words", lambda: disjoint_words(words), 10, 0.005)


@job
def squares() -> Iterator[Row]:
    words = load_words(outside_data(ENABLE))
    name = "4x4 squares with no letter twice, ENABLE2K"
    yield from both_engines(name, lambda: word_square(words, 4, distinct_letters=True), 28, 0.1)


@job
def disjoint_command() -> Iterator[Row]:
    row, output = command("`lexact disjoint`", "disjoint", target=("wall", 1.5), repeats=5)
    expect(len(output.splitlines()), 10)
    yield row._replace(note="10 sets")
    arguments = ("disjoint", "--words", "wordle-answers", "--best", "--json")
    row, output = command("The five answers that cover the most letters", *arguments, repeats=3)
    result = json.loads(output)
    expect((result["status"], result["value"]), ("optimal", 24))
    yield row._replace(note="24 letters, proven")


@job
def streaming() -> Iterator[Row]:
    arguments = ("square", "--size", 4, "--symmetric", "--words", outside_data(ENABLE))
    row, output = command("Piping every symmetric 4x4 square, ENABLE2K", *arguments)
    expect(output.count("\n\n"), 2_586_223)
    yield row._replace(note="2,586,223 squares")


@job
def large_squares() -> Iterator[Row]:
    words = load_words(outside_data(ENABLE))
    word_square(words, 3, symmetric=True).count()  # Compiles, or loads the machine code.
    name = "Every symmetric 8x8 square, ENABLE2K"
    row, tally = measure(name, lambda: word_square(words, 8, symmetric=True).count(), ("cpu", 5))
    expect((tally.count, tally.complete), (5, True))
    yield row._replace(note="5 squares")


@job
def pangrams() -> Iterator[Row]:
    words = load_words(outside_data(ENABLE))
    anagrams("dormitory", words).count()
    name = "Every perfect pangram, ENABLE2K"
    row, tally = measure(
        name, lambda: anagrams(ascii_lowercase, words, min_length=2).count(), ("cpu", 5)
    )
    expect((tally.count, tally.complete), (1_919, True))
    yield row._replace(note="1,919 pangrams")


@job
def best_mini() -> Iterator[Row]:
    words = load_words(outside_data(SCORED), scored=True)
    Crossword(MINI, words).fill()
    name = "The best 5x5 crossword, scores from 30"
    row, fill = measure(
        name, lambda: Crossword(MINI, words, min_score=30).fill(best=True), ("cpu", 5)
    )
    expect((fill.status, fill.score), ("optimal", 500))
    yield row._replace(note="500, proven")


@job
def crosswords() -> Iterator[Row]:
    """Full-size grids, beside Ingrid if LEXACT_INGRID_PYTHON names an interpreter that has it."""
    words = load_words(outside_data(SCORED), scored=True)
    Crossword(MINI, words).fill()
    rows, peer = [], []
    for path in sorted(outside_data("crosswords").glob("*.txt")):
        grid = path.read_text().strip()
        runs = [_filled(f"Filling {path.stem}", grid, words, seed) for seed in range(SEEDS)]
        theirs = _ingrid(grid, words)
        rows, peer = rows + runs, peer + theirs
        yield _beside(runs[0].name, runs, theirs)
    row = _beside(f"Filling {len(rows) // SEEDS} grids of 15x15, {SEEDS} seeds each", rows, peer)
    yield row._replace(target=("cpu", geometric_mean(t for t, _ in peer) / 2) if peer else None)


@job
def default_fills() -> Iterator[Row]:
    """With no least score, beside the same fills with one. Then a grid that has no fill."""
    words = load_words(outside_data(SCORED), scored=True)
    Crossword(MINI, words).fill()
    for name in ("av110622", "washpost"):
        grid = outside_data(f"puzzle-files/{name}.theme").read_text()
        told, default = (
            _beside(name, [_filled(name, grid, words, seed, least) for seed in range(10)], [])
            for least in (MIN_SCORE, None)
        )
        note = f"{default.cpu / told.cpu:.2f} times as long as with scores from {MIN_SCORE}"
        name = f"Filling {name} by default, 10 seeds"
        yield default._replace(name=name, target=("cpu", 2 * told.cpu), note=note)
    corner = outside_data("puzzle-files/corner.theme")
    arguments = (
        "fill",
        corner,
        "--words",
        outside_data(SCORED),
        "--min-score",
        MIN_SCORE,
        "--json",
    )
    row, output = command("Explaining a corner with no fill", *arguments, target=("cpu", 10))
    expect(json.loads(output)["status"], "infeasible")
    yield row._replace(note=f"{len(json.loads(output)['conflict'])} entries")


@job
def longest_chain() -> Iterator[Row]:
    name, words = "The longest chains of 70 words", outside_data("english/chain-70.txt")
    program = (str(ROOT / "examples/longest_chain.py"),)
    row, output = command(name, words, program=program, target=("cpu", 3), repeats=3)
    expect(output.splitlines()[-1], "1,248 chains of 23 words, optimal.")
    yield row._replace(note="23 words, proven, and all 1,248 listed")


def _filled(name: str, grid: str, words: WordList, seed: int, least: int | None = MIN_SCORE) -> Row:
    row, fill = measure(name, lambda: Crossword(grid, words, min_score=least).fill(seed=seed))
    expect((fill.status, fill.lowest), ("feasible", MIN_SCORE))
    return row


def _ingrid(grid: str, words: WordList) -> list[list[float]]:
    if not (python := os.environ.get("LEXACT_INGRID_PYTHON")):
        return []
    scored = [(word, int(score)) for word, score in words.counts.items() if score >= MIN_SCORE]
    asked = json.dumps({"words": scored, "grid": grid, "runs": SEEDS, "min_score": MIN_SCORE})
    script = Path(__file__).with_name("ingrid_peer.py")
    return json.loads(subprocess.check_output([python, script], input=asked, text=True))


def _beside(name: str, rows: list[Row], peer: list[list[float]]) -> Row:
    """The geometric means of our runs, with Ingrid's in the note."""
    note = "Ingrid skipped: set LEXACT_INGRID_PYTHON"
    if peer:
        whole, searching = map(geometric_mean, zip(*peer, strict=True))
        note = f"Ingrid: {whole:.2f} s CPU, of which {searching:.2f} searching"
    cpu, wall = geometric_mean(r.cpu for r in rows), geometric_mean(r.wall for r in rows)
    return Row(name, cpu, wall, rows[-1].megabytes, note=note)
