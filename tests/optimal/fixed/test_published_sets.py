"""Each set of `results/fixed-guesses.md` has the value that the page gives it."""

import re
from pathlib import Path

import pytest

from lexact.cli.options.game import GameOptions
from lexact.optimal import solve

PAGE = Path(__file__).parents[3] / "results/fixed-guesses.md"
ROW = re.compile(r"^\| `((?:static|opening) .*)` \| (.*?) \| ([\d,]+) \|", re.MULTILINE)
ROWS = ROW.findall(PAGE.read_text("utf-8"))


def test_the_page_has_rows_of_both_commands():
    assert {arguments.split()[0] for arguments, _, _ in ROWS} == {"static", "opening"}


@pytest.mark.parametrize(("arguments", "shown", "value"), ROWS, ids=[row[0] for row in ROWS])
def test_a_row(arguments, shown, value, request):
    command, name, *flags = arguments.split()
    options = dict(zip((flag.removeprefix("--") for flag in flags[::2]), flags[1::2], strict=True))
    size, value = options.pop("size", None), int(value.replace(",", ""))
    if options.get("answers") == "kotus":
        kotus = request.getfixturevalue("data") / "finnish/nykysuomensanalista2024.csv"
        options["answers"] = str(kotus)
    game = GameOptions(game=name, **options).build()
    guesses = [*map(game.find_guess, shown.split())]
    assert len(set(guesses)) == int(size or value)
    if command == "opening":  # `solve` replays its strategy under the plain rules.
        assert solve(game, opening=guesses).value == value
    else:
        classes = {tuple(game.reply(guess, secret) for guess in guesses) for secret in game.secrets}
        assert len(classes) == (value if size else len(game.secrets))
