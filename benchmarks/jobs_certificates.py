"""Writing and checking certificates. Figures are for whole commands, once compiled."""

import json
import tempfile
from collections.abc import Iterator
from pathlib import Path

from harness import ROOT, Row, command, expect, job, long_job
from jobs_search import proof

SMALL = ("mastermind", "--pegs", 3, "--colours", 5)


def certified(name: str, value: int, *game: object) -> tuple[Row, Row]:
    """Solve with a certificate, and check it on one thread."""
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "proof"
        command("warm-up", "solve", *SMALL, "--certificate", file)
        command("warm-up", "verify", file)
        arguments = ("solve", *game, "--certificate", file, "--json")
        writing, output = command(f"{name}: solving and certifying", *arguments)
        expect(json.loads(output)["status"], "optimal")
        checking, output = command(f"{name}: checking", "verify", file, "--threads", 1, "--json")
        expect(json.loads(output)["value"], value)
        return writing._replace(note=f"a file of {file.stat().st_size / 1e6:.3f} MB"), checking


@job
def certificate() -> Iterator[Row]:
    yield from certified("Wordle", 7920, "wordle")
    writing, checking = certified("Wordle, worst case", 5, "wordle", "--objective", "worst")
    yield writing._replace(target=("cpu", 300 - checking.cpu))
    yield checking


@long_job
def deep_checks() -> Iterator[Row]:
    """Checking a published certificate takes at most three times as long as the search."""
    command("warm-up", "verify", ROOT / "results/mastermind-4x6.cert")
    for pegs, colours, value in (4, 9, 34666), (5, 6, 36721):
        name, game = f"Mastermind {pegs}x{colours}", ("--pegs", pegs, "--colours", colours)
        solving = proof(name, value, "mastermind", *game, "--threads", 1)
        file = ROOT / f"results/mastermind-{pegs}x{colours}.cert"
        checking, output = command(f"{name}: checking", "verify", file, "--threads", 1, "--json")
        expect(json.loads(output)["value"], value)
        yield from (solving, checking._replace(target=("cpu", 3 * solving.cpu)))
