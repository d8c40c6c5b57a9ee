"""Games with costs, and random play. Figures are for whole commands, once compiled."""

import json
from collections.abc import Iterator

from harness import ROOT, Row, command, expect, job, long_job

OPTIONS = ("--threads", 1, "--json")


def proven(name: str, value: int, seconds: float, *game: object) -> Row:
    row, output = command(name, "solve", *game, *OPTIONS, target=("cpu", seconds))
    result = json.loads(output)
    expect((result["status"], result["value"]), ("optimal", value))
    return row._replace(note=f"{value:,}, in {result['statistics']['positions']:,} positions")


def warm_up() -> None:
    command("warm-up", "solve", "hangman", "--length", 15, *OPTIONS)


@job
def costs() -> Iterator[Row]:
    warm_up()
    yield proven("Hangman, eight letters", 17909, 15, "hangman", "--length", 8)
    numbers = ROOT / "examples" / "costly_numbers.py"
    yield proven("Numbers to 100, total", 26190, 5, numbers)
    yield proven("Numbers to 100, worst", 400, 5, numbers, "--objective", "worst")


@job
def random_candidate() -> Iterator[Row]:
    command("warm-up", "solve", "mastermind", *OPTIONS)
    arguments = ("compare", "mastermind", "--policy", "random-candidate", "--no-cache", *OPTIONS)
    row, output = command("random-candidate, Mastermind 4x6", *arguments, target=("cpu", 120))
    [policy] = json.loads(output)["policies"]
    yield row._replace(note=f"{policy['value']:,.4f} ({policy['mean']:.4f} a game)")


@long_job
def hangman_wordle() -> Iterator[Row]:
    warm_up()
    arguments = ("solve", "hangman", "--answers", "wordle-answers", "--time-limit", 590, *OPTIONS)
    row, output = command("Hangman, Wordle's answers", *arguments)
    result = json.loads(output)
    found = f"{result['opener'].upper()} {result['value']:,}, bound {result['bound']:,}"
    yield row._replace(note=f"{result['status']}: {found}")
