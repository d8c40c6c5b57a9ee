"""The exact search. Figures are for whole commands, once compiled, unless a job says otherwise."""

import json
import operator
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from functools import partial
from typing import Any

from harness import ROOT, Row, command, expect, job, measure, outside_data

WARM_UP = ("solve", "mastermind", "--pegs", 2, "--colours", 3, "--engine", "compiled", "--json")


def proof(name: str, value: int | None, *arguments: object, **settings: Any) -> Row:
    """Time `lexact solve`, and check the optimum where one is known."""
    if "python" in settings:  # The release compiles for any game.
        command("warm-up", *WARM_UP[:-3], python=settings["python"])
    else:
        command("warm-up", *WARM_UP)
    row, output = command(name, "solve", *arguments, "--json", **settings)
    result = json.loads(output)
    if result["status"] == "stopped":
        found = "no strategy" if result["value"] is None else f"{result['value']:,}"
        return row._replace(note=f"stopped: {found}, bound {result['bound']:,}")
    expect((result["status"], result["value"]), ("optimal", value or result["value"]))
    return row._replace(note=f"{result['opener']} {result['value']:,}")


@job
def start() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as empty:
        fresh = {"NUMBA_CACHE_DIR": empty}
        yield command("Compiling the search", *WARM_UP, environment=fresh)[0]
    with tempfile.TemporaryDirectory() as empty:
        fresh, name = {"NUMBA_CACHE_DIR": empty}, "The first Wordle proof, with compiling"
        yield proof(name, 7920, "wordle", target=("wall", 20), environment=fresh)
    yield command("`--help`", "--help", target=("wall", 0.3), repeats=5)[0]
    fixed = ("wordle", "--opener", "salet")
    yield proof("Wordle from SALET", 7920, *fixed, target=("wall", 1.5), repeats=5)


@job
def first_hint() -> Iterator[Row]:
    """What a player waits for with an empty cache."""
    command("warm-up", *WARM_UP)
    for mode in ("normal", "hard", "strict"):
        with tempfile.TemporaryDirectory() as empty:
            row, output = command(
                f"The first hint in `wordle-nyt`, {mode}",
                *("hint", "wordle-nyt", "--mode", mode, "--runners-up", 0, "--json"),
                target=("wall", 5),
                environment={"LEXACT_CACHE": empty},
            )
        found = json.loads(output)
        yield row._replace(note=f"{found['guess']} {found['value']}, bound {found['bound']}")


@job
def small() -> Iterator[Row]:
    """Games that are not compiled for, as whole commands, and in process beside compiled code."""
    from lexact.optimal import Game, mastermind, solve, wordle

    with tempfile.TemporaryDirectory() as empty:
        fresh = {"NUMBA_CACHE_DIR": empty, "LEXACT_CACHE": empty}
        arguments = ("compare", "mastermind", "--pegs", 3, "--colours", 4)
        yield command(
            "`compare`, Mastermind 3x4", *arguments, target=("wall", 2), environment=fresh
        )[0]
    games = {
        "Higher or lower, 100": Game(range(100), feedback=operator.lt),
        "Higher or lower, 256": Game(range(256), feedback=operator.lt),
        "No information, 200": Game(range(200), feedback=lambda guess, secret: 0),
        "Mastermind 3x6": mastermind(3, 6),
        "Mastermind 2x9": mastermind(2, 9),
        "Wordle, 256 words": wordle(wordle().secrets[::9][:256]),
    }
    for name, game in games.items():
        fast, expected = measure(name, partial(solve, game, engine="compiled"), repeats=3)
        row, result = measure(name, partial(solve, game, engine="plain"), ("cpu", 3))
        expect(result, expected)
        yield row._replace(note=f"{result.value:,}; compiled {fast.cpu:.2f} CPU s")


@job
def wordle() -> Iterator[Row]:
    whole = 7920, "wordle", "--threads"
    one = proof("Wordle, one thread", *whole, 1, target=("megabytes", 1024), repeats=3)
    yield one
    two = proof("Wordle, two threads", *whole, 2, target=("cpu", 16), repeats=3)
    yield two._replace(note=f"{two.note}; {one.wall / two.wall:.2f} times as fast (target 1.7)")


@job
def variants() -> Iterator[Row]:
    yield proof("Wordle, hard", 8122, "wordle", "--mode", "hard", target=("cpu", 60))
    yield proof("Wordle, worst case", 5, "wordle", "--objective", "worst", target=("cpu", 10))
    row, output = command("Wordle, four guesses", "solve", "wordle", "--max-guesses", 4, "--json")
    expect(json.loads(output)["status"], "infeasible")
    yield row._replace(note="infeasible")
    yield proof("Wordle, five guesses", 7920, "wordle", "--max-guesses", 5)
    yield proof("Wordle, hard, five guesses", 8206, "wordle", "--mode", "hard", "--max-guesses", 5)
    yield proof("Wordle, strict", None, "wordle", "--mode", "strict")
    yield proof("Wordle, most within three", None, "wordle", "--objective", "within:3")
    yield proof("`nyt-answers`", 7883, "wordle-nyt", "--answers", "nyt-answers")
    yield proof("Sanuli", 13952, "sanuli", "--answers", "finnish")
    yield proof("Sanuli, six letters", None, "sanuli", "--answers", "finnish", "--length", 6)


@job
def kotus() -> Iterator[Row]:
    from lexact.optimal import sanuli, solve

    answers = outside_data("finnish/nykysuomensanalista2024.csv")
    whole = 11762, "sanuli", "--answers", answers
    yield proof("Sanuli, Kotus 2024", *whole, target=("cpu", 3), repeats=5)
    game = sanuli(answers)
    row, result = measure("The same, in process from the list", lambda: solve(game), repeats=5)
    expect(result.value, 11762)
    yield row


@job
def ranking() -> Iterator[Row]:
    command("warm-up", *WARM_UP)
    arguments = ("rank", "wordle", "--top", 100, "--json")
    row, output = command("Wordle, top 100 openers", *arguments, target=("cpu", 60))
    expect(json.loads(output)["ranking"][0], {"opener": "salet", "value": 7920, "values": [7920]})
    yield row


@job
def mastermind() -> Iterator[Row]:
    yield proof("Mastermind 4x6", 5625, "mastermind", target=("cpu", 2))
    yield proof("Mastermind 4x7", 11228, "mastermind", "--colours", 7, target=("cpu", 30))


@job
def long_list() -> Iterator[Row]:
    lists = ("--answers", outside_data("wordle/answers-3158.txt"), "--guesses", "nyt-guesses")
    yield proof("Wordle, 3,158 answers", 11219, "wordle", *lists, target=("cpu", 300))


@job
def endings_and_openings() -> Iterator[Row]:
    opening = ("--answers", "nyt-answers", "--guesses", "wordle-guesses")
    opening += ("--opener", "parse", "--opener", "clint")
    yield proof("2,309 answers from PARSE, CLINT", 8302, "wordle", *opening, target=("cpu", 3))
    yield proof("Wordle, identify", None, "wordle", "--identify", target=("cpu", 60))
    coins = (ROOT / "examples/twelve_coins.py", "--objective", "worst")
    yield proof("Twelve coins", 3, *coins, target=("cpu", 5))


@job
def scan() -> Iterator[Row]:
    """The vector kernel beside NumPy, in process, on the parts of Wordle's first opener."""
    import numpy as np

    from lexact.optimal import Position, wordle
    from lexact.optimal.search.compiled import CompiledEngine
    from lexact.optimal.search.kernel.scan import best_score
    from lexact.support.jit import uncached
    from lexact.support.progress import silent

    engine = CompiledEngine(Position.of(wordle()), 1, None, silent)
    table, work = engine.table, engine.search_at(engine.goal(), (), 0).work
    parts = [np.array(part, np.uint16) for part in engine.parts(0) if len(part) > 2]
    by_secret = np.ascontiguousarray(table.codes.T, np.uint8)
    vector = uncached(lambda t, w, s: best_score(t, w.whole, w, s, w.allowed[0])[0])

    def plain(part: Any) -> int:
        replies = np.sort(by_secret[part], axis=0, kind="stable")
        scores = 1 + (replies[1:] != replies[:-1]).sum(axis=0)
        scores[table.guess_of[part]] += 1
        return int(scores.max())

    slow, expected = measure(f"{len(parts)} scans, NumPy", lambda: [*map(plain, parts)], repeats=3)
    yield slow
    fast, found = measure(
        f"{len(parts)} scans, vector kernel",
        lambda: [vector(table, work, part) for part in parts],
        repeats=21,
    )
    expect(found, expected)
    yield fast._replace(note=f"{slow.wall / fast.wall:.0f} times as fast")


@job
def stopping() -> Iterator[Row]:
    """How long a search that would take minutes goes on after it is told to stop."""
    command("warm-up", *WARM_UP)
    endless, seconds = ("solve", "mastermind", "--pegs", 5, "--colours", 6, "--json"), 6
    name = f"Stopping at `--time-limit {seconds}`"
    row, output = command(name, *endless, "--time-limit", seconds, target=("wall", seconds + 2))
    expect(json.loads(output)["status"], "stopped")
    yield row

    arguments = [sys.executable, "-m", "lexact", *map(str, endless)]
    # Run as a background job, this process ignores Ctrl-C, and the command would inherit that.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    with subprocess.Popen(arguments, stdout=subprocess.PIPE) as process:
        time.sleep(seconds)
        process.send_signal(signal.SIGINT)
        row, (answer, _) = measure("From Ctrl-C to the exit", process.communicate, ("wall", 2))
    expect((process.returncode, json.loads(answer)["status"]), (130, "stopped"))
    yield row
