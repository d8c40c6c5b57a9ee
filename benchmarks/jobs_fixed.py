"""Fixed guesses: static sets and openings, each as a whole command on one thread."""

import json
from collections.abc import Iterator

from harness import Row, command, expect, job, long_job


def proven(name: str, value: int, seconds: float, *arguments: object) -> Row:
    row, output = command(name, *arguments, "--threads", 1, "--json", target=("cpu", seconds))
    result = json.loads(output)
    expect((result["status"], result["value"]), ("optimal", value))
    return row._replace(note=f"{value:,}: {' '.join(result['opening']).upper()}")


@job
def static_sets() -> Iterator[Row]:
    command("Compiling", "static", "mastermind", "--pegs", 3)
    yield proven("Wordle, the fewest fixed guesses", 6, 15, "static", "wordle")
    yield proven("Mastermind 4x6, the fewest fixed guesses", 6, 60, "static", "mastermind")


@long_job
def best_pair() -> Iterator[Row]:
    command("Compiling", "opening", "wordle", "salet:bbygb", "--size", 1)
    game = "wordle", "--answers", "nyt-answers", "--guesses", "wordle-guesses"
    yield proven("Wordle, 2,309 answers, the best pair", 8302, 240, "opening", *game, "--size", 2)
