"""Each weight reaches the secret that it was meant for, or the call is refused."""

import pandas as pd
import pytest

from lexact import InputError
from lexact.optimal import Game, colours, solve, wordle
from lexact.wordlists import load_words

COUNTS = {"batch": 1, "catch": 1, "hatch": 1, "climb": 97}
WORDS, IN_ORDER = list(COUNTS), list(COUNTS.values())
TABLE = pd.DataFrame({"word": ["x", *WORDS], "count": [5, *IN_ORDER]})[1:]
SERIES = pd.Series(dict(reversed(COUNTS.items())))


@pytest.mark.parametrize(
    "make",
    [
        lambda: Game(WORDS, feedback=colours, weights=SERIES),
        lambda: Game(WORDS, feedback=colours, weights=pd.Series(IN_ORDER)),
        lambda: Game(TABLE["word"], feedback=colours, weights=TABLE["count"]),
        lambda: Game(set(WORDS), feedback=colours, weights=SERIES),
        lambda: wordle(WORDS, weights=IN_ORDER),
        lambda: wordle(WORDS, weights=SERIES),
        lambda: wordle(iter(WORDS), weights=iter(IN_ORDER)),
        lambda: wordle(TABLE["word"], weights=TABLE["count"]),
        lambda: wordle(["CLIMB", "ox", *WORDS], weights=[90, 4, 1, 1, 1, 7]),
        lambda: wordle(WORDS, weights={word.upper(): n for word, n in COUNTS.items()}),
        lambda: wordle(load_words(WORDS), weights=[1, 1, 97, 1]),
        lambda: wordle(COUNTS, weighted=True),
        lambda: wordle(COUNTS),
        lambda: wordle(load_words(COUNTS, weighted=True)),
        lambda: wordle(dict.fromkeys(WORDS, 5), weights=IN_ORDER),
    ],
)
def test_weights_follow_their_words(make):
    game = make()
    assert game.weights == COUNTS
    result = solve(game)
    assert (result.opener, result.value) == ("climb", 103)


def test_numbers_as_labels():
    def weights(secrets, given):
        return Game(secrets, feedback=max, weights=given).weights

    assert weights([1, 2, 3], pd.Series([7, 8, 9])) == {1: 7, 2: 8, 3: 9}
    assert weights([1, 2, 3], pd.Series({3: 7, 2: 8, 1: 9})) == {1: 9, 2: 8, 3: 7}
    with pytest.raises(InputError, match="row numbers"):
        weights([2, 0, 1], pd.Series([7, 8, 9]))


def test_weights_with_no_order_to_follow_are_refused(tmp_path):
    file = tmp_path / "words.txt"
    file.write_text("\n".join(WORDS))
    for make, cause in [
        (lambda: Game(WORDS[2:], feedback=colours, weights={1, 97}), "no order"),
        (lambda: Game(set(WORDS), feedback=colours, weights=IN_ORDER), "no order"),
        (lambda: Game(frozenset(WORDS), feedback=colours, weights=pd.Series(IN_ORDER)), "no order"),
        (lambda: wordle(set(WORDS), weights=IN_ORDER), "no order"),
        (lambda: wordle(file, weights=IN_ORDER), "sorts the words"),
        (lambda: wordle(file, weights=pd.Series(IN_ORDER)), "sorts the words"),
        (lambda: wordle(WORDS, weights=SERIES[1:]), "climb has no weight"),
        (lambda: wordle(COUNTS, weighted=True, weights=IN_ORDER), "not both"),
    ]:
        with pytest.raises(InputError, match=cause):
            make()


def test_a_table_is_not_taken_for_the_names_of_its_columns():
    table = pd.DataFrame({"words": WORDS, "count": IN_ORDER})
    for make in (
        lambda: Game(table, feedback=colours),
        lambda: Game(WORDS, table, feedback=colours),
        lambda: wordle(table),
        lambda: wordle(WORDS, table),
    ):
        with pytest.raises(InputError, match="Give one column"):
            make()


def test_counts_can_be_left_unused():
    assert wordle(COUNTS, weighted=False).weights == dict.fromkeys(WORDS, 1)
