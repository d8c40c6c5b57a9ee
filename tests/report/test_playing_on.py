"""What the page offers after a reply that no listed answer gives. Each command is run."""

import io
import shlex
from itertools import product
from pathlib import Path

import pytest

from lexact.optimal import hint, solve, wordle
from lexact.optimal.rules.colours import colours
from lexact.report import solution_page

ANSWERS = ["birch", "perch", "porch", "torch", "marsh", "cloud"]
OWN = "wordle --answers answers.txt"
WIDE = f"{OWN} --guesses guesses.txt"


@pytest.fixture(autouse=True)
def _lists(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("answers.txt").write_text("\n".join(ANSWERS))
    Path("guesses.txt").write_text("lurch\nzilch\nfjord\nnymph\n")
    Path("gone.txt").write_text("cloud\n")
    Path("past.txt").write_text("marsh\n")
    rows = [f"{word[::-1]},{word.replace('e', 'é')}" for word in ANSWERS]
    Path("my list.csv").write_text("\n".join(["word,answer", *rows]), "utf-8")


def status_after(page, reply):
    page.evaluate(
        """reply => document.querySelectorAll("#board button").forEach((tile, i) => {
            while (tile.dataset.colour !== reply[i]) tile.click();
        })""",
        reply,
    )
    page.press("#enter", "Enter")
    return page.inner_text("#status")


@pytest.fixture
def page_of(lexact, opened):
    def make(command):
        ran = lexact(*shlex.split(command), "--html", "made.html")
        assert ran.status == 0, ran.err
        return opened(Path("made.html").read_text("utf-8"))

    return make


@pytest.mark.parametrize(
    ("command", "secret", "guess"),
    [
        (f"solve {OWN} --exclude gone.txt --opener birch", "cloud", "cloud"),
        (f"solve {OWN} --exclude gone.txt --exclude past.txt --opener birch", "cloud", "cloud"),
        (f"solve {WIDE} --past gone.txt --past past.txt --opener birch", "zilch", "zilch"),
        (f"compare {WIDE} --policy entropy --opener birch", "zilch", "zilch"),
        (f"solve {WIDE} --opener birch --opener fjord", "zilch", "fjord"),
        (f"solve {WIDE} --mode hard --max-guesses none --opener birch", "zilch", "zilch"),
        (f"solve {WIDE} --opener birch --objective within:3,worst", "zilch", "zilch"),
        (
            "solve wordle --answers 'my list.csv' --column answer --ignore-accents "
            "--guesses guesses.txt --opener perch",
            "zilch",
            "zilch",
        ),
    ],
)
def test_the_command_plays_on(lexact, page_of, command, secret, guess):
    page, opener = page_of(command), command.split("--opener ")[1][:5]
    assert "which leaves 1 other word" in status_after(page, colours(opener, secret))
    program, *arguments = shlex.split(page.inner_text("#status code"))
    found = lexact(*arguments, "--json").json
    assert (program, found["candidates"], found["guess"]) == ("lexact", [secret], guess)
    assert found["objective"] == ("within:2,worst" if "within" in command else "total")


@pytest.mark.parametrize(
    ("game", "opener", "secret"), [("sanuli", "kissa", "koira"), ("wordle-nyt", "birch", "zilch")]
)
def test_the_command_reaches_the_words_that_a_game_falls_back_on(
    lexact, page_of, game, opener, secret
):
    Path("one.txt").write_text(opener)
    page = page_of(f"solve {game} --answers one.txt --opener {opener}")
    status = status_after(page, colours(opener, secret))
    found = lexact(*shlex.split(page.inner_text("#status code"))[1:], "--json").json
    assert secret in found["candidates"]
    assert f"which leaves {len(found['candidates'])} other word" in status


def test_a_page_from_python_plays_on_in_python(opened):
    game = wordle(ANSWERS, ["zilch", "fjord"])
    page = opened(solution_page(solve(game, opening=["birch", "fjord"])))
    status_after(page, "bgbgg")
    found = eval(page.inner_text("#status code"), {"hint": hint, "game": game})
    assert (found.guess, found.position.candidates) == ("fjord", ("zilch",))


@pytest.mark.parametrize(
    ("game", "reason"),
    [
        (OWN, "No word of this game's lists"),
        ("wordle --answers answers.txt --guesses -", "came from a pipe"),
    ],
)
def test_the_page_says_when_there_is_no_command(page_of, monkeypatch, game, reason):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(b"zilch\n")))
    page = page_of(f"solve {game} --opener birch")
    assert reason in status_after(page, "bgbgg")
    assert page.locator("#status code").count() == 0


@pytest.mark.parametrize("guess", ["abcd", "aabc", "abab", "aaab"])
def test_a_reply_is_impossible_if_no_letters_give_it(opened, guess):
    page = opened(solution_page(solve(wordle([guess]))))
    impossible = page.evaluate(
        """replies => replies.filter(reply => {
            document.querySelectorAll("#board button").forEach((tile, i) => {
                while (tile.dataset.colour !== reply[i]) tile.click();
            });
            document.getElementById("enter").click();
            return document.getElementById("status").textContent.includes("impossible");
        })""",
        replies := ["".join(reply) for reply in product("byg", repeat=4)][:-1],
    )
    possible = {colours(guess, "".join(secret)) for secret in product("abcdz", repeat=4)}
    assert set(impossible) == set(replies) - possible
