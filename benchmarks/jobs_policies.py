"""Policies and advice, once compiled."""

import json
import tempfile
from collections.abc import Iterator

from harness import Row, command, expect, job, measure

WARM_UP = ("compare", "mastermind", "--pegs", 3, "--colours", 7, "--no-cache", "--json")
TOTALS = {"entropy": 8020, "minimax": 8272, "expected-remaining": 8059, "most-parts": 7949}


@job
def greedy() -> Iterator[Row]:
    """In process. Each run reads the lists and tabulates the replies anew."""
    from lexact.optimal import Position, wordle
    from lexact.optimal.policies.greedy import GREEDY
    from lexact.optimal.policies.playout import play_out

    command("warm-up", *WARM_UP)
    for name, total in TOTALS.items():
        row, strategy = measure(
            f"`{name}` against every Wordle answer",
            lambda name=name: play_out(Position.of(wordle()), GREEDY[name]),
            target=("wall", 2),
            repeats=3,
        )
        expect(sum(strategy.lengths().values()), total)
        yield row._replace(note=f"{strategy.guess} {total:,}")


@job
def comparison() -> Iterator[Row]:
    command("warm-up", *WARM_UP)
    row, output = command(
        "`compare wordle`: four policies and the proof", "compare", "wordle", "--no-cache", "--json"
    )
    gaps = {policy["name"]: policy["gap"] for policy in json.loads(output)["policies"]}
    expect(gaps, {name: total - 7920 for name, total in TOTALS.items()})
    yield row


@job
def cached_optimum() -> Iterator[Row]:
    """A user's test, from starting Python to its end, and the command, which also finds losses."""
    test = (
        "from lexact.optimal import policies, wordle; "
        "from lexact.testing import assert_near_optimal; "
        "print(assert_near_optimal(wordle(), policies.most_parts, max_gap=29).gap)"
    )
    with tempfile.TemporaryDirectory() as folder:
        environment = {"LEXACT_CACHE": folder}
        arguments = ("compare", "wordle", "--policy", "most-parts", "--json")
        command("first", *arguments, environment=environment)
        row, output = command(
            "`assert_near_optimal` on Wordle with `most_parts`, second run",
            program=("-c", test),
            target=("wall", 3),
            repeats=3,
            environment=environment,
        )
        expect(output.strip(), "29")
        yield row
        row, output = command(
            "`compare wordle --policy most-parts`, second run", *arguments, environment=environment
        )
    expect([json.loads(output)[key] for key in ("optimum", "cached")], [7920, True])
    yield row


@job
def hint() -> Iterator[Row]:
    """Five grey tiles leave the most candidates. The values are checked against `solve`."""
    command("warm-up", *WARM_UP)
    for move in ("salet:bbbbb", "crane:bbbbb", "adieu:bbbbb"):
        arguments = ("wordle", move, "--json")
        row, output = command(
            f"`hint` after {move}", "hint", *arguments, target=("wall", 1.5), repeats=5
        )
        result = json.loads(output)
        expect(result["value"], json.loads(command("check", "solve", *arguments)[1])["value"])
        yield row._replace(note=f"{result['remaining']} candidates")


@job
def cached_opening() -> Iterator[Row]:
    """What `play` waits for before its first prompt."""
    with tempfile.TemporaryDirectory() as folder:
        arguments = ("hint", "wordle", "--runners-up", 0, "--json")
        command("first", *arguments, "--time-limit", "inf", environment={"LEXACT_CACHE": folder})
        row, output = command(
            "Wordle's opener, from the cache",
            *arguments,
            repeats=5,
            environment={"LEXACT_CACHE": folder},
        )
    expect(json.loads(output)["value"], 7920)
    yield row
