"""What each speed-up of the search gains: `python benchmarks/audit.py [--all] [NAME ...]`.

A name is a speed-up or a game. Each speed-up is switched off on the game that shows it best, or on
the games that are named, or with `--all` on the whole fixed set. `--against PYTHON` compares this
checkout with another installation instead.

The two runs of a pair share one core at the same time, so that a busy host slows both alike.
That needs Linux. Their clocks count CPU time.
"""

import argparse
import json
import os
import sys
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch

from harness import ROOT, Skip, command, expect, outside_data

FIXED_SET = ("wordle", "hard", "3158", "weighted", "mastermind", "nerdle", "stopped")
# The parts of Mastermind 5x8 after 11234 go by their sizes.
PARTS = {"373": "30", "652": "13", "1497": "21", "3095": "03", "3510": "12"}
# For the speed-ups and targets that concern other jobs than the fixed set's.
EXTRA_GAMES = ("lants", "four", "five", "nyt", "nyt-hard", *PARTS)
NEVER = 10**9


class SpeedUp(NamedTuple):
    """Its likeliest game, and a setting in `lexact.optimal.search` that switches it off."""

    game: str
    setting: str
    value: object


def in_kernel(game: str, bit: str) -> SpeedUp:
    return SpeedUp(game, "kernel.layout.SWITCHED_OFF", bit)


SPEED_UPS = {
    "prefilter": SpeedUp("wordle", "root.openers.SMALLEST_PREFILTER", NEVER),
    "favourites": SpeedUp("3158", "root.openers.FAVOURITES", 0),
    "letter-regions": SpeedUp("hard", "kernel.regions.FEWEST_WORDS", NEVER),
    "clustered-regions": SpeedUp("nerdle", "kernel.regions.SMALLEST_DIVIDED", NEVER),
    "sieve": SpeedUp("mastermind", "kernel.layout.SIEVE_DEPTHS", 0),
    "symmetry": SpeedUp("mastermind", "compiled.SYMMETRY_CELLS", 0),
    "local-tables": SpeedUp("lants", "compiled.SMALLEST_LOCAL", NEVER),
    "by-conditions": SpeedUp("hard", "compiled.SMALLEST_BY_CONDITIONS", NEVER),
    "shares": in_kernel("mastermind", "SHARES"),
    "easy-gains": in_kernel("mastermind", "EASY_GAINS"),
    "uneven": in_kernel("mastermind", "UNEVEN"),
    "perfect-members": in_kernel("nyt-hard", "PERFECT_MEMBERS"),
    "few-codes": in_kernel("mastermind", "FEW_CODES"),
    "grouping": in_kernel("mastermind", "GROUPING"),
    "members-apart": in_kernel("weighted", "MEMBERS_APART"),
    "cap-first": in_kernel("four", "CAP_FIRST"),
    "nogoods": in_kernel("stopped", "NOGOODS"),
    "nogoods-for-three": in_kernel("stopped", "NOGOODS_FOR_THREE"),
    "safest-first": SpeedUp("stopped", "searcher.WIDENING", 0),
    "estimates-by-pairs": SpeedUp("stopped", "heuristic.layout.PAIRWISE_LIMIT", 0),
    "first-strategy": SpeedUp("stopped", "root.anytime.OPENERS_FOR_FIRST", 0),
    "raising": SpeedUp("stopped", "root.anytime._raising", lambda _: iter(())),
}


def arguments_of(game: str) -> tuple[object, ...]:
    if game == "3158":
        answers = outside_data("wordle/answers-3158.txt")
        return "wordle", "--answers", answers, "--guesses", "nyt-guesses"
    if game == "weighted":
        from jobs_deep import weighted_wordle

        return weighted_wordle()
    if game in PARTS:
        return "mastermind", f"11234:{PARTS[game]}", "--pegs", 5, "--colours", 8
    all_words = ("wordle", "--answers", "wordle-guesses")
    likely = ("wordle", "--answers", ROOT / "wordlists/data/nyt-likely.txt")
    likely += ("--guesses", "nyt-guesses")
    return {
        "wordle": ("wordle",),
        "hard": ("wordle", "--mode", "hard"),
        "mastermind": ("mastermind", "--pegs", 4, "--colours", 9),
        "nerdle": (ROOT / "examples/nerdle.py",),
        "stopped": (*all_words, "--time-limit", 20),
        "lants": (*all_words, "--opener", "lants"),
        "five": ("wordle", "--mode", "hard", "--max-guesses", 5),
        "nyt": likely,
        "nyt-hard": (*likely, "--mode", "hard"),
        "four": ("wordle", "--max-guesses", 4),
    }[game]


def solve_without(name: str, arguments: list[str]) -> int:
    """One run of a pair, in a process of its own."""
    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    time.monotonic = time.process_time
    from lexact.cli.app import run

    if name in SPEED_UPS:
        from lexact.optimal.search.kernel import layout

        _, setting, value = SPEED_UPS[name]
        value = getattr(layout, value) if isinstance(value, str) else value
        patch(f"lexact.optimal.search.{setting}", value).start()
    return run(["solve", *arguments, "--threads", "1", "--json"])


def measured(arguments: tuple[object, ...], python: str, name: str) -> tuple[float, dict]:
    program = (str(Path(__file__).resolve()), "--child", name)
    row, output = command(name, *arguments, program=program, python=python)
    return row.cpu, json.loads(output)


def pair(game: str, name: str, python: str) -> str:
    """A row for this checkout beside `python`'s, with the speed-up `name` off in that."""
    with ThreadPoolExecutor(2) as pool:
        runs = pool.map(partial(measured, arguments_of(game)), (sys.executable, python), ("", name))
        (own_seconds, own), (seconds, other) = runs
    if own["status"] == "stopped":
        cells = [f"{run['value']}, bound {run['bound']}" for run in (own, other)] + [""]
    else:
        expect((other["status"], other["value"]), (own["status"], own["value"]))
        cells = [f"{own_seconds:.1f} s", f"{seconds:.1f} s", f"{seconds / own_seconds:.2f}"]
    return f"| {name or python} | {game} | {' | '.join(cells)} |"


def pairs(names: list[str], every_game: bool, against: str | None) -> Iterator[tuple[str, ...]]:
    games = [name for name in names if name not in SPEED_UPS]
    if against:
        yield from ((game, "", against) for game in games or FIXED_SET)
        return
    for name in [name for name in names if name in SPEED_UPS] or SPEED_UPS:
        for game in games or (FIXED_SET if every_game else [SPEED_UPS[name].game]):
            yield game, name, sys.executable


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME")
    parser.add_argument("--all", action="store_true")
    parser.add_argument("--against", metavar="PYTHON")
    options, known = parser.parse_args(), [*SPEED_UPS, *FIXED_SET, *EXTRA_GAMES]
    if unknown := set(options.names) - set(known):
        parser.error(f"No {', '.join(sorted(unknown))}. Choose from {', '.join(known)}.")
    for python in {sys.executable, options.against or sys.executable}:
        # Long enough that an earlier release compiles its heuristic too.
        measured(("mastermind", "--pegs", 4, "--colours", 9, "--time-limit", 3), python, "")
    print("| Without, or against | Game | This checkout | The other | Ratio |")
    print("| --- | --- | --: | --: | --: |", flush=True)
    for game, name, python in pairs(options.names, options.all, options.against):
        try:
            print(pair(game, name, python), flush=True)
        except Skip as reason:
            print(f"| {name} | {game} | | | skipped: {reason} |")


if __name__ == "__main__":
    if sys.argv[1:2] == ["--child"]:
        sys.exit(solve_without(sys.argv[2], sys.argv[3:]))
    main()
