"""Figures that other people and other programs have found."""

import pytest

from lexact.optimal import mastermind, rank, sanuli, solve, wordle, wordle_nyt

slow = pytest.mark.slow


def published(path):
    return {word: int(total) for word, total in map(str.split, path.read_text().splitlines())}


@pytest.mark.parametrize(
    ("rules", "value"),
    [
        ({}, 7920),
        ({"max_guesses": 5}, 7920),
        ({"mode": "hard"}, 8122),
        ({"mode": "hard", "max_guesses": 5}, None),
        ({"mode": "hard", "max_guesses": 7}, 8116),
        ({"mode": "strict"}, 8125),
    ],
)
def test_wordle_from_salet(rules, value):
    assert solve(wordle(**rules), opener="salet").value == value


def test_wordle_after_a_move():
    assert solve(wordle(), ["salet:bbbbb"]).value == 609


@slow
@pytest.mark.parametrize(
    ("maker", "rules", "opener", "value"),
    [
        (wordle, {"max_guesses": 5}, "salet", 7920),
        (wordle, {"mode": "hard"}, "salet", 8122),
        (wordle, {"mode": "hard", "max_guesses": 5}, "palet", 8206),
        (wordle_nyt, {"answers": "nyt-answers"}, "tarse", 7883),
        (wordle_nyt, {"answers": "nyt-answers", "mode": "hard"}, "salet", 8097),
    ],
)
def test_whole_wordle_proofs(maker, rules, opener, value):
    result = solve(maker(**rules))
    assert (result.status, result.opener, result.value) == ("optimal", opener, value)


@slow
@pytest.mark.parametrize(("mode", "file"), [("normal", "top105-normal"), ("hard", "top101-hard")])
def test_selbys_rankings(data, mode, file):
    expected = published(data / "wordle" / f"{file}.txt")
    assert dict(rank(wordle(mode=mode), top=len(expected)).ranking) == expected


@slow
@pytest.mark.parametrize(
    ("file", "words", "value", "from_kasti"),
    [
        (None, 3931, 13952, 14007),
        ("nykysuomensanalista2024.csv", 3361, 11762, 11782),
        ("sanuli-2022.txt", 3327, 11627, 11663),
    ],
)
def test_sanuli(request, file, words, value, from_kasti):
    game = sanuli(request.getfixturevalue("data") / "finnish" / file if file else "finnish")
    result = solve(game)
    assert (len(game.secrets), result.opener, result.value) == (words, "lasti", value)
    assert solve(game, opener="kasti").value == from_kasti


@pytest.mark.parametrize(
    ("pegs", "colours", "rules", "value"),
    [
        (3, 3, {}, 73),
        (3, 4, {}, 206),
        (3, 5, {}, 451),
        (3, 6, {}, 854),
        (4, 6, {}, 5625),
        (4, 6, {"max_guesses": 5}, 5626),
        (4, 6, {"mode": "strict"}, 5660),
        pytest.param(4, 7, {}, 11228, marks=slow),
    ],
)
def test_mastermind(pegs, colours, rules, value):
    assert solve(mastermind(pegs, colours, **rules)).value == value
