"""Users' own games: their files, their faults, their weights and their symmetries."""

from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest

from lexact import InputError
from lexact.optimal import Game, Position, bulls_and_cows, colours, mastermind, solve
from lexact.optimal.games.files import load_game, load_name
from lexact.optimal.rules.plain import plain_value
from lexact.optimal.search.compiled import CompiledEngine
from lexact.optimal.tables import groups
from lexact.support.progress import silent


def higher(guess, secret):
    return secret > guess


def test_mini_nerdle(lexact, root):
    result = lexact("solve", root / "examples" / "mini_nerdle.py", "--json").json
    assert (result["secrets"], result["value"], result["status"]) == (206, 544, "optimal")


def test_prime_wordle(root):
    prime_wordle = load_name(root / "examples" / "prime_wordle.py", "prime_wordle")
    assert len(prime_wordle(5).secrets) == 8363
    assert solve(prime_wordle(2)).value == plain_value(prime_wordle(2))


def test_counts_only(root):
    game = load_game(root / "examples" / "counts_only.py")
    assert solve(game).value > solve(Game(game.secrets, feedback=colours)).value
    few = Game(game.secrets[::10], feedback=game.feedback)
    assert solve(few).value == plain_value(few)


def test_a_file_takes_moves_modes_and_caps(lexact, tmp_path):
    file = tmp_path / "number.py"
    file.write_text(
        "from lexact.optimal import Game\nprint('hello')\n"
        "game = Game(range(1, 16), feedback=lambda g, s: 'up' if s > g else 'down')\n"
    )
    assert lexact("solve", file, "8:UP", "--mode", "strict", "--json").json["value"] == 17
    assert lexact("solve", file, "--max-guesses", 3, "--json").json["status"] == "infeasible"
    assert lexact("rank", file, "--top", 1, "--json").json["ranking"][0]["opener"] == "8"


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("x = 1", "defines no `game`"),
        ("game = 3", "is of type int"),
        ("\n1 / 0", "line 2: ZeroDivisionError"),
        ("\ndef (", "line 2: SyntaxError"),
        ("game = Game([], feedback=max)", "no secrets"),
        ("game = Game([[1]], feedback=max)", "not hashable"),
        ("game = Game([1, 2], feedback=lambda g, s: 1 / (s - 2))", "guess 1 and the secret 2"),
        ("game = Game([1, 2], feedback=lambda g, s: [g])", "secret 1, the feedback function ret"),
        ("game = Game([1, 2], feedback=max, legal=lambda g: True)", "`legal` function raised"),
        ("game = Game([1, 2], feedback=max, feedback_table=lambda g, s: [1])", "shape"),
        (
            "game = Game([1, 2], feedback=max, feedback_table=lambda g, s: [[0]*2]*2)",
            "disagree",
        ),
        ("game = Game([1, 2], feedback=max, symmetries=[lambda g: 3])", "not a guess"),
        ("game = Game([1, 2], feedback=max, symmetries=[lambda g: 1])", "as it does 1"),
        ("game = Game([1], [2], feedback=max, symmetries=[lambda g: 3 - g])", "only one of them"),
        ("game = Game(range(4), feedback=max, symmetries=[lambda g: 3 - g])", "does not fit"),
    ],
)
def test_faults_in_a_file(lexact, tmp_path, source, cause):
    (tmp_path / "game.py").write_text(
        f"from lexact.optimal import Game; {source}".replace("; def", "\ndef")
    )
    ran = lexact("solve", tmp_path / "game.py")
    assert (ran.status, ran.out) == (2, "")
    assert cause in ran.err


def test_plain_feedback_reports_progress():
    reports = []
    solve(Game(range(300), feedback=lambda g, s: (g * s) % 97), progress=reports.append, opener=1)
    done = [report.done for report in reports if report.stage == "Tabulating replies"]
    assert len(done) > 1
    assert done[-1] == 300


def test_secrets_that_no_reply_tells_apart_are_guessed_in_turn():
    assert solve(Game(range(30), feedback=lambda g, s: "no")).value == sum(range(31))


def test_a_game_past_the_depth_limit_is_refused():
    with pytest.raises(InputError, match="256 guesses"):
        solve(Game(range(300), feedback=lambda g, s: "no"))


def test_any_reply_numbers_will_do():
    def table(guesses, secrets):
        return np.greater.outer(secrets, guesses).T * -(2**60)

    assert solve(Game(range(7), feedback=higher, feedback_table=table)).value == 17


def test_more_than_256_replies():
    """A guess numbers 300 replies, and only sets within one reply are left to search."""
    secrets = [(group, member) for group in range(300) for member in range(3)]
    game = Game(secrets, feedback=lambda g, s: (s[0], g[0] == s[0] and s[1] > g[1]))
    # The opener's own group takes 1 + 2 + 2 guesses, and each of the others 2 + 3 + 3.
    assert solve(game).value == 5 + 299 * 8


@pytest.mark.parametrize(
    ("weights", "scale", "value"),
    [
        ([0.1, 0.2, 0.7], 10, 14),
        ([Decimal("0.25"), 1, Decimal("1e1")], 100, 1275),
        ([Fraction(1, 3)] * 3, 3, 5),
        ({0: 10**15, 1: 0, 2: 1}, 1, 10**15 + 2),
        ([10**30] * 3, 1, 5 * 10**30),
        (np.array([1, 1, 4]), 1, 9),
    ],
)
def test_weights_are_exact(weights, scale, value):
    game = Game(range(3), feedback=higher, weights=weights)
    assert (game.weight_scale, solve(game).value) == (scale, value)


def test_weights_that_are_too_precise_are_rounded_with_a_notice():
    with pytest.warns(UserWarning, match="rounded to 15 decimals"):
        game = Game(range(3), feedback=higher, weights=[1, 1e-30, 0])
    assert list(game.weights.values()) == [10**15, 1, 0]
    assert solve(game).to_dict()["weights_rounded"] is True


def test_a_zero_weight_still_counts_against_the_cap():
    game = Game(range(3), feedback=higher, weights=[1, 0, 0], max_guesses=2)
    assert (solve(game).value, solve(game.with_rules(max_guesses=3)).value) == (2, 1)


@pytest.mark.parametrize(
    ("weights", "cause"),
    [
        ([1, -1], "weight of 1 is -1"),
        ([1, "2"], "weight of 1"),
        ([1, float("nan")], "weight of 1"),
        ([1, Decimal("1e999999999")], "weight of 1"),
        ({0: 1}, "1 has no weight"),
        ([1], "1 weights for 2 secrets"),
        ([0, 0], "Every weight is zero"),
        ([1, 10**30], "too many digits"),
    ],
)
def test_bad_weights(weights, cause):
    with pytest.raises(InputError, match=cause):
        solve(Game(range(2), feedback=higher, weights=weights))


@pytest.mark.parametrize("maker", [mastermind, bulls_and_cows])
@pytest.mark.parametrize("mode", ["normal", "strict"])
def test_symmetry_changes_no_value(maker, mode):
    game, bare = maker(3, 5, mode=mode), maker(3, 5, mode=mode, symmetries=())
    for moves in ([], ["123:1,1"], ["123:0,2", "214:0,2"]):
        assert solve(game, moves).value == solve(bare, moves).value


def test_symmetry_leaves_one_opener_of_each_kind():
    engine = CompiledEngine(Position.of(mastermind()), 1, None, silent)
    firsts = {engine.indexed.guesses[first] for _, first in engine.distinct_openers(range(1296))}
    assert firsts == {"1111", "1112", "1122", "1123", "1234"}
    fixing = groups.stabiliser(engine.generators, np.array([engine.indexed.guesses.index("1123")]))
    # Swap the two 1s, swap 2 with 3 along with their places, and permute 4, 5 and 6.
    assert len(groups.elements(fixing, 1296, 10**6)) == 2 * 2 * 6 - 1


@pytest.mark.parametrize("most", [10, 100, 144])  # The whole group has 144 elements.
def test_an_openers_symmetries_are_picked_from_a_small_group_or_else_generated(most):
    engine = CompiledEngine(Position.of(mastermind(3, 4)), 1, None, silent)
    fixing = groups.elements_fixing(engine.generators, 64, most)
    for opener, count in ("111", 35), ("112", 3), ("123", 5):
        number = engine.indexed.guesses.index(opener)
        listed = fixing(number)
        assert len(np.unique(listed, axis=0)) == len(listed) == min(count, most - 1)
        assert (listed[:, number] == number).all()
