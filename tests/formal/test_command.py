"""What `formal/check` prints and returns."""

import re
import subprocess
from itertools import product

import pytest

from lexact.optimal import Game, mastermind, solve, verify, wordle

BATCH = ["batch", "catch", "hatch", "latch", "match"]


@pytest.fixture
def command(root, proved):
    def run(*files):
        done = subprocess.run([root / "formal" / "check", *files], capture_output=True, text=True)
        return done.returncode, done.stdout + done.stderr

    return run


def test_it_prints_the_game_as_verify_does(command, tmp_path):
    file = tmp_path / "proof.cert"
    solve(wordle(BATCH, ["climb"], mode="hard"), opener="batch", certificate=file, threads=1)
    status, printed = command(file)
    first, *lines, opening = printed.splitlines()
    assert status == 0
    assert first == "Valid. The best strategy with this opening takes 15 guesses in total."
    assert (lines, opening) == (verify(file).claim.splitlines()[1:], 'Opening  "batch"')


def test_the_other_statuses(command, root, tmp_path):
    (tmp_path / "text").write_text("batch\n")
    assert command(tmp_path / "text") == (1, "Not valid: not a certificate of version 1 or 2.\n")
    assert command(root / "results" / "wordle-worst.cert")[0] == 2
    assert command(tmp_path / "missing")[0] == command()[0] == 3


@pytest.mark.parametrize(
    ("game", "question", "gap"),
    [
        (Game(range(4), feedback=lambda guess, secret: guess < secret), {}, "rules of its own"),
        (mastermind(2, 3, identify=True), {}, "another ending"),
        (wordle(BATCH), {"objective": "total,worst"}, "another objective"),
        (wordle(BATCH, weights=[2, 1, 1, 1, 1]), {}, "weights"),
        (wordle(BATCH), {"moves": ["batch:bgggg"]}, "moves"),
    ],
)
def test_what_is_not_proved_is_not_covered(proved, tmp_path, game, question, gap):
    options = dict(question)
    solve(game, options.pop("moves", ()), certificate=tmp_path / "proof", threads=1, **options)
    status, message = proved(tmp_path / "proof")
    assert (status, message.startswith(f"Not covered: it has {gap}")) == (2, True)


def test_equal_weights(honest, fault, statuses):
    best = honest(wordle(BATCH))
    for value in (45, 44, 46, 42, 15):
        fault(best, weights=[3] * 5, values=[value])
    assert statuses == [0, 1, 1, 1, 1]


def test_rare_replies_and_right_places(honest, fault, statuses):
    # Past 63 replies a code has no bit of its own, and past 255 it takes two bytes.
    words = [*map("".join, product("ab", repeat=9))]
    best = honest(wordle(words, length=9, max_guesses=None))
    assert (best.statement.values, fault(best)) == ([1023], None)
    assert fault(best, feedback="places") is None
    assert fault(best, feedback="pegs")
    assert statuses == [0, 0, 1]


@pytest.mark.parametrize("name", ["v1", "v1-greek", "v1-lost"])
def test_version_1(proved, root, name):
    file = root / "tests" / "optimal" / "samples" / f"certificate-{name}.cert"
    (status, message), verdict = proved(file), verify(file, threads=1)
    assert status == 0, message
    assert ("No strategy" if verdict.value is None else f"takes {verdict.value} ") in message
    assert re.findall(r"fingerprint \w+", message) == re.findall(r"fingerprint \w+", verdict.claim)
