"""What a game with costs says, and what it refuses."""

import io
from fractions import Fraction

import pytest

from lexact import InputError
from lexact.optimal import Game, Position, compare, hangman, hint, mastermind, review, solve, verify
from lexact.optimal.rules.question import Question

WORDS = ["cat", "cot", "cut", "dog"]


@pytest.fixture
def game(tmp_path):
    (tmp_path / "words.txt").write_text("\n".join(WORDS))
    return "hangman", "--answers", tmp_path / "words.txt"


@pytest.mark.parametrize("cost", [-1, 0.5, "1", None, float("nan"), float("inf"), 2**31])
def test_a_bad_cost_names_its_move(cost):
    game = Game(range(3), feedback=max, cost=lambda *move: cost if move == (1, 2) else 2.0)
    with pytest.raises(InputError, match=r"move 1:2, .* returned .* whole number"):
        solve(game)


def test_a_cost_has_to_be_a_function_that_answers():
    with pytest.raises(InputError, match="has to be a function"):
        Game(range(3), feedback=max, cost={0: 1})
    with pytest.raises(InputError, match=r"For the move .* raised KeyError"):
        solve(Game(range(3), feedback=max, cost=lambda guess, _: {}[guess]))


def test_only_a_cost_can_be_within_zero():
    assert solve(hangman(WORDS), objective="within:0").value == 1
    with pytest.raises(InputError, match="R from 1"):
        solve(mastermind(2, 2), objective="within:0")


def test_within_counts_the_cost_off():
    start = Question.of(game := hangman(WORDS), (), "within:1", ())
    lines = ["t:__t", "t:__t a:__t", "z:___ a:___"]
    later = [str(start.at(Position.of(game, moves)).objectives) for moves in lines]
    assert later == ["within:1", "within:0", "total"]


@pytest.mark.parametrize("board", ["_e__e", "_E..E", "_ e _ _ e", "te__e", "TE--E"])
def test_the_board_is_typed_as_it_stands(board):
    game = hangman(["tease", "tense", "those", "geese"])
    assert Position.of(game, ["t:t____", ("e", board)]).candidates == ("tease", "tense")


@pytest.mark.parametrize(
    ("move", "message"),
    [("a:ca_", "no earlier move"), ("a:_a", "2 places"), ("z:z__", "impossible")],
)
def test_a_wrong_board_is_refused(move, message):
    with pytest.raises(InputError, match=message):
        Position.of(hangman(WORDS), [move])


def test_hangman_in_another_alphabet_with_weights():
    game = hangman({"да": 5, "до": 1, "он": 1})
    assert (game.guesses, solve(game).value) == (tuple("адно"), 2)


def test_a_hint_lists_no_free_guess_that_tells_nothing():
    found = hint(hangman(WORDS), ["t:__t"], runners_up=2)
    assert found.ranking == [("a", 3), ("o", 3), ("u", 3)]


def test_the_best_try_under_a_hopeless_cap_is_the_cheapest():
    found = hint(hangman(WORDS, max_guesses=1))
    assert (found.status, found.objective, found.ranking[0].value) == ("infeasible", "total", 4)


def test_a_review_is_in_cost():
    found = review(hangman(WORDS), None, ["z:___", "t:__t", "a:__t", "o:_ot"])
    assert [move.loss for move in found.moves] == [Fraction(1), 0, 0, 0]
    assert "expected cost" in found._repr_html_()


def test_the_caches_tell_costs_apart(tmp_path):
    for price in (None, 1, 2, 3):
        game = mastermind(2, 2, cost=price and (lambda *_, price=price: price))
        found = hint(game, cache=tmp_path), compare(game, [], cache=tmp_path)
        assert (found[0].value, found[1].optimum) == (8 * (price or 1),) * 2
        assert not found[1].cached


def test_the_commands_speak_of_cost(lexact, game, tmp_path):
    tree = tmp_path / "tree.json"
    solved = lexact("solve", *game, "--tree", tree).out
    assert "a total cost of 4 (1.0000 a game), proven optimal" in solved
    assert "Cost  Secrets" in solved
    scored = lexact("score", *game, tree, "--objective", "worst,within:0")
    assert "a cost of at most 2, then 1 of 4 secrets solved within a cost of 0" in scored.out
    document = lexact("score", *game, tree, "--json").json
    assert (document["worst_case"], document["cost_distribution"]) == (2, [[0, 1], [1, 2], [2, 1]])
    compared = lexact("compare", *game).out
    assert "commonest-letter" in compared
    assert "Solved at cost" in compared
    assert "within" not in lexact("solve", *game, "--max-guesses", 1).out.partition("cap.")[2]


def test_hangman_takes_the_options_that_suit_it(lexact, game, tmp_path):
    (tmp_path / "used.txt").write_text("DOG")
    assert lexact("solve", *game, "--exclude", tmp_path / "used.txt", "--json").json["value"] == 3
    for option in ("--past", "--guesses"):
        assert "does not apply" in lexact("solve", *game, option, tmp_path / "used.txt").err


def test_playing_by_the_board(lexact, game, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO("t __t\n__t\n_ot\n"))
    assert "Identified in 3 guesses, at a cost of 1." in lexact("play", *game).out


@pytest.mark.parametrize(
    "option",
    [("--boards", 2), ("--html", "page"), ("--certificate", "proof"), ("--mode", "strict")],
)
def test_what_counts_guesses_is_refused(lexact, game, option, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    ran = lexact("solve", *game, *option)
    assert (ran.status, ran.out, "cannot have" in ran.err) == (2, "", True)


def test_a_certificate_in_guesses_says_nothing_of_costs(tmp_path):
    solve(mastermind(2, 2), certificate=tmp_path / "proof")
    with pytest.raises(InputError, match="cannot have certificates"):
        verify(tmp_path / "proof", mastermind(2, 2, cost=lambda *_: 2))
