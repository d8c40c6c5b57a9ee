"""Deep games: beside the release on one thread, on two threads, and stopped early."""

import json
from collections.abc import Iterator

from harness import BUILD, ROOT, Row, beside, long_job, outside_data, release
from jobs_search import proof

from lexact.wordlists import load_words

ALL_WORDS = ("wordle", "--answers", "wordle-guesses")
ONE = ("--threads", 1)


def pegs(count: int, colours: int) -> tuple[object, ...]:
    return "mastermind", "--pegs", count, "--colours", colours


def weighted_wordle() -> tuple[object, ...]:
    frequencies = json.loads(outside_data("wild/en_freq.json").read_text())
    counts = {w: max(round(frequencies[w] * 1e8), 1) for w in load_words("wordle-answers")}
    table = BUILD / "weighted-answers.csv"
    BUILD.mkdir(exist_ok=True)
    table.write_text("".join(f"{word},{count}\n" for word, count in counts.items()))
    return "wordle", "--answers", table, "--guesses", "wordle-guesses", "--weighted"


def paired(name: str, value: int, times: float, *game: object) -> Row:
    old = proof(name, value, *game, *ONE, python=release())
    return beside(proof(name, value, *game, *ONE), old, times)


@long_job
def paired_words() -> Iterator[Row]:
    yield paired("Wordle", 7920, 2, "wordle")
    yield paired("Wordle, hard", 8122, 2, "wordle", "--mode", "hard")
    yield paired("Sanuli", 13952, 2, "sanuli", "--answers", "finnish")
    yield paired("Wordle, weighted by frequency", 17_551_213, 3, *weighted_wordle())


@long_job
def paired_deep() -> Iterator[Row]:
    yield paired("Mastermind 4x9", 34666, 5, *pegs(4, 9))
    yield paired("All words as answers, from LANTS", 52896, 5, *ALL_WORDS, "--opener", "lants")
    yield paired("Mastermind 5x6", 36721, 5, *pegs(5, 6))


@long_job
def paired_nerdle() -> Iterator[Row]:
    yield paired("Nerdle", 53512, 5, ROOT / "examples/nerdle.py")


@long_job
def tight_caps() -> Iterator[Row]:
    rants = (*ALL_WORDS, "--opener", "rants", "--time-limit", 600)
    yield proof("All words as answers, from RANTS", 52938, *rants, *ONE, target=("cpu", 60))
    within = ("wordle", "--objective", "within:4", "--max-guesses", "none", "--time-limit", 600)
    yield proof("Wordle, most within four, no cap", 2298, *within, *ONE, target=("cpu", 599))


@long_job
def two_threads() -> Iterator[Row]:
    for name, value, game in (
        ("Bulls and Cows", 26274, ("bulls-and-cows",)),
        ("Mastermind 4x9", 34666, pegs(4, 9)),
    ):
        one = proof(name, value, *game, *ONE)
        two = proof(f"{name}, two threads", value, *game, "--threads", 2)
        note = f"{two.note}; {one.wall / two.wall:.2f} times as fast as one"
        yield two._replace(target=("wall", one.wall / 1.7), note=note)


@long_job
def anytime() -> Iterator[Row]:
    for name, rules in (
        ("no cap", ("--max-guesses", "none")),
        ("from LANTS", ("--opener", "lants")),
        ("any opener", ()),
    ):
        arguments = (*ALL_WORDS, *rules, *ONE, "--time-limit", 57)
        yield proof(f"All words as answers, {name}, for a minute", None, *arguments)


@long_job
def super_mastermind() -> Iterator[Row]:
    limits = ("--time-limit", 1780, "--memory", "7GB")
    yield proof("Mastermind 5x8, for half an hour", None, *pegs(5, 8), *ONE, *limits)
