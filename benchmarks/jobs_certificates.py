"""Writing and checking certificates. Figures are for whole commands, once compiled."""

import json
import tempfile
from collections.abc import Iterator
from pathlib import Path

from harness import Row, command, expect, job, long_job

SMALL = ("mastermind", "--pegs", 3, "--colours", 5)
MOST_ADDED, MOST_MEGABYTES, MOST_CHECKING = 0.5, 5, 150  # The targets, which are for Wordle.


def certified(name: str, value: int, *game: object, targets: bool = False) -> Iterator[Row]:
    """Solve without a certificate and with one, and check it."""
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "proof"
        command("warm-up", "solve", *SMALL, "--certificate", file)
        command("warm-up", "verify", file)
        plain, output = command(f"{name}: solving", "solve", *game, "--json")
        expect(json.loads(output)["value"], value)
        yield plain

        target = ("cpu", round(plain.cpu * (1 + MOST_ADDED), 1)) if targets else None
        arguments = ("solve", *game, "--certificate", file, "--json")
        writing, output = command(f"{name}: with a certificate", *arguments, target=target)
        expect(json.loads(output)["status"], "optimal")
        megabytes = file.stat().st_size / 1e6
        note = f"{writing.cpu / plain.cpu - 1:+.0%} CPU; a file of {megabytes:.3f} MB"
        if targets:
            note += f" ({MOST_MEGABYTES} MB: {'met' if megabytes <= MOST_MEGABYTES else 'MISSED'})"
        yield writing._replace(note=note)

        target = ("cpu", MOST_CHECKING) if targets else None
        checking, output = command(f"{name}: checking", "verify", file, "--json", target=target)
        expect(json.loads(output)["value"], value)
        yield checking._replace(note=f"valid: {value:,}")


@job
def certificate() -> Iterator[Row]:
    yield from certified("Wordle", 7920, "wordle", targets=True)


@job
def certificate_others() -> Iterator[Row]:
    yield from certified("Sanuli", 13952, "sanuli")
    yield from certified("Mastermind 4x6", 5625, "mastermind")
    yield from certified("Permutation, size 6", 2520, "permutation", "--size", 6)


@long_job
def certificate_hard() -> Iterator[Row]:
    yield from certified("Wordle, hard", 8122, "wordle", "--mode", "hard")
