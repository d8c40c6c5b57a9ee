"""A user's `feedback_table` is checked whole, or the result says that it holds for the table."""

import functools
import time
from collections import Counter

import numpy as np
import pytest

from lexact import InputError
from lexact.optimal import (
    Game,
    Position,
    boards,
    colour_table,
    colours,
    compare,
    hint,
    mastermind,
    permutation,
    rank,
    review,
    solve,
    wordle,
)
from lexact.optimal.cache.key import game_key
from lexact.optimal.policies import most_parts
from lexact.optimal.rules import table_trust
from lexact.optimal.tables.replies import SAMPLE, reply_rows

FAMILY = ["batch", "catch", "hatch", "latch", "match", "patch", "watch"]


def below(guesses, secrets):
    return np.less.outer(guesses, secrets)


def numbers(count, wrong=lambda guess, secret: False, guesses=None, **rules):
    """The table is right but for the `wrong` cells."""

    def feedback(guess, secret):
        return (guess < secret) != wrong(guess, secret)

    return Game(range(count), guesses, feedback=feedback, feedback_table=below, **rules)


def tabulate(game):
    return list(reply_rows(game, game.guesses, game.secrets))


@pytest.fixture
def sampled(monkeypatch):
    monkeypatch.setattr(table_trust, "MOST_CHECKED_CELLS", 10)


@pytest.mark.parametrize(
    "use",
    [
        lambda game, folder: solve(game, engine="plain"),
        lambda game, folder: solve(game, engine="compiled"),
        lambda game, folder: solve(game, certificate=folder / "proof.cert"),
        lambda game, folder: solve(boards(game, 2)),
        lambda game, folder: rank(game),
        lambda game, folder: hint(game, cache=folder),
        lambda game, folder: compare(game, [], cache=folder),
        lambda game, folder: most_parts.rank(Position.of(game)),
    ],
)
def test_a_row_that_the_table_forgets_is_an_error(use, tmp_path):
    def feedback(guess, secret):
        return secret if guess == 100 else guess < secret

    with pytest.raises(InputError, match="disagree on whether the guess 100 "):
        use(Game(range(100), range(101), feedback=feedback, feedback_table=below), tmp_path)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("cell", [(1, 0), (150, 299), (298, 17)])
def test_one_wrong_cell_is_found(cell):
    with pytest.raises(InputError, match=f"the guess {cell[0]} "):
        tabulate(numbers(300, lambda *pair: pair == cell))


def test_strict_mode_checks_the_replies_between_guesses():
    game = numbers(5, lambda *pair: pair == (2, 7), range(9), mode="strict")
    with pytest.raises(InputError, match="the guess 2 "):
        solve(game)


@pytest.mark.parametrize(("rows", "columns"), [(40, 900), (900, 40), (333, 334)])
def test_a_sample_has_every_row_and_every_column(sampled, rows, columns):
    asked = set()
    tabulate(numbers(columns, lambda *pair: bool(asked.add(pair)), range(rows), identify=True))
    assert len(asked) < rows * columns
    for cells, count in zip(zip(*asked, strict=True), (rows, columns), strict=True):
        assert min(Counter(cells)[line] for line in range(count)) >= SAMPLE // 2


@pytest.mark.parametrize("wrong", [lambda g, s: g == 1234 and s % 2, lambda g, s: s == 1234])
def test_a_wrong_row_or_column_of_a_large_table_is_found(wrong):
    with pytest.raises(InputError, match="disagree"):
        tabulate(numbers(2100, wrong))


@pytest.mark.parametrize(
    "use",
    [
        solve,
        rank,
        hint,
        lambda game: review(game, 2, [1, 2]),
        lambda game: compare(game, ["most-parts"]),
        lambda game: solve(boards(game, 2)),
    ],
)
@pytest.mark.parametrize("most_cells", [24, 25])
def test_results_say_whether_they_hold_for_the_table(monkeypatch, use, most_cells):
    monkeypatch.setattr(table_trust, "MOST_CHECKED_CELLS", most_cells)
    result = use(numbers(5))
    assert result.to_dict()["table_sampled"] == (most_cells < 25)
    assert ("holds for feedback_table" in result._repr_html_()) == (most_cells < 25)


def test_the_command_says_so_too(sampled, lexact, tmp_path):
    (tmp_path / "game.py").write_text(
        "import numpy, operator, lexact.optimal as o\n"
        "game = o.Game(range(5), feedback=operator.lt, feedback_table=numpy.less.outer)"
    )
    assert "holds for feedback_table" in lexact("solve", tmp_path / "game.py").out


def test_strict_mode_and_a_slow_feedback_make_a_table_too_large():
    assert not table_trust.is_table_sampled(numbers(2000))
    assert not table_trust.is_table_sampled(numbers(5, guesses=range(2001)))
    assert table_trust.is_table_sampled(numbers(5, guesses=range(2001), mode="strict"))
    assert table_trust.is_table_sampled(numbers(300, lambda *_: bool(time.sleep(0.001))))


def test_the_key_of_a_sampled_game_follows_its_feedback(sampled):
    def differing_at(cell):
        return numbers(300, lambda *pair: pair == cell)

    assert game_key(differing_at((5, 7))) == game_key(differing_at((5, 7)))
    assert game_key(differing_at((5, 7))) != game_key(differing_at((5, 8)))


def test_an_edit_to_a_sampled_games_file_is_not_served_from_the_cache(sampled, lexact, tmp_path):
    source = (
        "import numpy, lexact.optimal as o\n"
        "def feedback(guess, secret): return guess < secret + STEP\n"
        "game = o.Game(range(5), feedback=feedback, feedback_table=numpy.less.outer)\n"
    )
    for step, files in [("0", 1), ("0", 1), ("-0.5", 2)]:
        (tmp_path / "game.py").write_text(f"{source}STEP = {step}")
        assert lexact("hint", tmp_path / "game.py").status == 0
        assert len(list(tmp_path.glob("cache/openings/*"))) == files


def test_built_in_tables_are_not_checked(sampled, monkeypatch):
    own = Game(FAMILY, feedback=colours, feedback_table=colour_table)
    games = [wordle(FAMILY), mastermind(3, 3), permutation(4), own]
    games.append(wordle(["ọ̀rọ̀", "ilé", "omi"]))  # Some letters take two code points.
    monkeypatch.setattr(Game, "reply", pytest.fail)
    for game in games:
        assert tabulate(game)
        assert not table_trust.is_table_sampled(game)


def test_a_built_in_table_is_checked_in_any_other_use():
    @functools.wraps(colours)
    def no_greens(guess, secret):
        return colours(guess, secret).replace("g", "b")

    places, pegs = permutation(3), mastermind(2, 2)
    long_orders = [(0, *range(1, 9)), (9, *range(1, 9))]
    for secrets, feedback, table in [
        (FAMILY, no_greens, colour_table),
        (["12", "21", "11", "13"], pegs.feedback, colour_table),
        (["ab", "abcd", "abc"], colours, colour_table),
        (["äö", "öä", "ää"], pegs.feedback, pegs.feedback_table),
        (long_orders, places.feedback, places.feedback_table),
    ]:
        with pytest.raises(InputError, match="feedback"):
            game_key(Game(secrets, feedback=feedback, feedback_table=table))
