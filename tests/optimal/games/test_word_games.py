import random
from itertools import product

import pytest

from lexact import InputError
from lexact.optimal import Move, Position, dordle, hangman, sanuli, solve, wordle, wordle_nyt
from lexact.optimal.rules.colours import colours
from lexact.optimal.rules.plain import plain_value
from lexact.optimal.tables.spelling import colour_table


@pytest.mark.parametrize(
    ("guess", "secret", "reply"),
    [("error", "elder", "gbbbg"), ("sease", "essay", "yyyyb"), ("uutuus", "tuttuu", "yggbgb")],
)
def test_repeated_letters(guess, secret, reply):
    assert colours(guess, secret) == reply


@pytest.mark.parametrize("length", range(2, 13))
def test_the_table_matches_the_plain_replies(length):
    rng = random.Random(length)
    words = ["".join(rng.choices(["a", "ö", "ж", "q\u0303"], k=length)) for _ in range(30)]
    table = colour_table(words, words)
    for (i, guess), (j, secret) in product(enumerate(words), repeat=2):
        digits = colours(guess, secret)[::-1].translate(str.maketrans("byg", "012"))
        assert table[i, j] == int(digits, 3)


@pytest.mark.parametrize(
    ("move", "guess", "hard", "strict"),
    [
        (Move("tarse", "bgbby"), "pagle", True, False),
        (Move("alley", "byybb"), "slows", False, False),
        (Move("alley", "byybb"), "skill", True, True),
        (Move("tarse", "bgbby"), "tarse", True, False),
    ],
)
def test_legal_guesses(move, guess, hard, strict):
    assert wordle(mode="hard").allows(guess, move) == hard
    assert wordle(mode="strict").allows(guess, move) == strict


@pytest.mark.parametrize("mode", ["normal", "hard", "strict"])
def test_four_equal_letters(mode):
    answers = ["assess", "uutuus", "assets", "passes", "sasses", "tuttuu", "usussu"]
    game = wordle(answers, ["ssssss", "asuste"], mode=mode)
    assert solve(game).value == plain_value(game)


def test_the_lists_and_their_defaults():
    assert (len(wordle().secrets), len(wordle().guesses)) == (2315, 12972)
    assert [len(sanuli(length=n).secrets) for n in (None, 6)] == [2681, 3566]
    assert [len(sanuli("finnish", length=n).guesses) for n in (None, 6)] == [3931, 5368]
    assert len(wordle_nyt(["crane"]).guesses) == len(wordle_nyt().guesses) == 14855
    assert wordle(["cat", "dog"]).guesses == ("cat", "dog")
    assert wordle(["cat"], ["dog", "horse"]).guesses == ("cat", "dog")
    assert wordle(["cat", "horse"]).secrets == ("horse",)
    assert sanuli(["kissa", "šakki"]).secrets == ("kissa",)


@pytest.mark.parametrize("length", [1, 13])
def test_lengths_out_of_range(length):
    with pytest.raises(InputError, match="2 to 12"):
        wordle(["a" * length])


def test_an_impossible_move_suggests_the_nearest_reply():
    with pytest.raises(InputError, match=r"rigor:ygggg is impossible.* rigor:bgggg"):
        Position.of(wordle(), ["rigor:ygggg"])


def test_moves_that_fit_only_guesses_go_on_with_those():
    position = Position.of(wordle(), ["salet:gbbbb", "zoppo:bbbbb"])
    assert not position.off_list
    position = Position.of(wordle(), ["cares:bgggg"])
    assert position.off_list
    assert {"bares", "dares", "fares"} < set(position.candidates)


@pytest.mark.parametrize("maker", [wordle, hangman, dordle])
def test_without_reads_words_as_a_list_does(maker):
    game = maker(["birch", "perch", "torch"])
    assert game.without(["BIRCH"]).start().boards[1].candidates == ("perch", "torch")
    assert game.guesses[0] not in game.without(guesses=[game.guesses[0].upper()]).guesses
    with pytest.raises(InputError, match="birch is no list"):
        game.without("birch")
