"""Replies, options and trees as people type and save them."""

from pathlib import Path

import pytest
import typer

from lexact.cli.dispatch import COMMANDS, typer_app
from lexact.optimal.rules.colours import read_colours

FIVE = ("wordle", "--answers", "five.txt")
PATHS = ["birch", "birch,perch", "birch,cloud", "birch,perch,torch"]
REPLIED = [
    "birch\t22222\t",
    "birch\t00222\tperch\t22222\t",
    "birch\t00010\tcloud\t22222\t",
    "birch\t00222\tperch\t00222\ttorch\t22222\t",
]


@pytest.fixture(autouse=True)
def _lists(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("five.txt").write_text("birch\nperch\ntorch\ncloud\n")
    Path("gone.txt").write_text("torch\n")


@pytest.mark.parametrize(
    "reply",
    [
        "⬛⬛🟪🟩⬛",
        "⚪⚪🟡🟢⚪",
        "⚫⚫🔵🟠⚫",
        ":white_circle::white_circle::large_yellow_circle::large_green_circle::white_circle:",
    ],
)
def test_nerdles_tiles_and_circles(reply):
    assert read_colours(reply) == "bbygb"


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        ("....n", "n (. is already grey)"),
        ("b…w", ". (b is already grey) and w (b is already grey)"),
        ("🟩🟧⬛⬛⬛", "🟧 (🟩 is already green)"),
    ],
)
def test_a_colour_has_one_mark_in_a_reply(lexact, reply, cause):
    ran = lexact("hint", *FIVE, "--guesses", "wordle-guesses", f"brawn:{reply}")
    assert (ran.status, cause in ran.err) == (2, True)


@pytest.mark.by_size
@pytest.mark.parametrize(
    ("game", "plain", "spellings"),
    [
        ("mastermind", "11", ["1-1", "1B1W", "1W1B"]),
        ("mastermind", "12", ["1-2", "1b 2w", "2W1B"]),
        ("mastermind", "20", ["2B", "0W2B"]),
        ("bulls-and-cows", "12", ["1B2C", "2C1B", "1A2B"]),
    ],
)
def test_peg_counts(lexact, game, plain, spellings):
    def candidates(reply):
        ran = lexact("hint", game, "--pegs", 3, "--colours", 4, f"123:{reply}", "--json")
        return ran.json["candidates"]

    assert list(map(candidates, spellings)) == [candidates(plain)] * len(spellings)


@pytest.mark.parametrize("reply", ["2B", "1B1B", "1X1Y"])
def test_peg_counts_without_one_reading_are_refused(lexact, reply):
    ran = lexact("hint", "bulls-and-cows", "--pegs", 3, f"123:{reply}")
    assert (ran.status, f"{reply} is not a reply" in ran.err) == (2, True)


@pytest.mark.parametrize("name", COMMANDS)
def test_no_option_that_is_given_twice_drops_a_value(lexact, name):
    command = typer.main.get_command(typer_app([name])).commands[name]
    for option in command.params:
        if option.param_type_name == "option" and not (option.multiple or option.is_flag):
            ran = lexact(name, option.opts[0], 1, f"{option.opts[0]}=2")
            assert (ran.status, "is given more than once" in ran.err) == (2, True), option.opts


def test_a_flag_may_be_repeated_but_not_contradicted(lexact):
    assert lexact("words", "five.txt", "--json", "--json").status == 0
    assert "more than once" in lexact("grid", "ab/cd", "--diagonals", "--no-diagonals").err


@pytest.mark.by_size
def test_the_lines_of_excluded_answers_are_passed_over(lexact):
    Path("tree.csv").write_text("\n".join(PATHS))
    game = (*FIVE, "--exclude", "gone.txt", "--json")
    assert lexact("compare", *game, "--policy", "tree.csv").json["policies"][0]["value"] == 5
    assert lexact("score", *game, "tree.csv").json["value"] == 5


@pytest.mark.parametrize(
    "lines",
    [
        REPLIED,
        ["guess1\treply1\tguess2\treply2", *REPLIED],
        [line.replace("\t22222", "") for line in REPLIED],
        [f"{line[-5:]},{line}" for line in PATHS],
        ["answer,path", *(f"{line},{line[-5:]}" for line in PATHS)],
        ["opener,then,last", *PATHS],
    ],
)
def test_a_table_with_more_than_guesses_is_not_called_invalid(lexact, lines):
    Path("tree.tsv").write_text("\n".join(lines))
    ran = lexact("score", *FIVE, "tree.tsv")
    assert (ran.status, "unknown format" in ran.err) == (2, True)
