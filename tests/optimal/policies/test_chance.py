"""Policies that play at random, against a definition with no memo."""

import json
import random
from fractions import Fraction

import pytest
from small_games import MAKERS, random_case

from lexact import InputError
from lexact.optimal import Game, compare, hangman, mastermind, wordle
from lexact.optimal.policies import Chance, random_candidate
from lexact.optimal.policies.playout import play_out
from lexact.testing import assert_near_optimal


def expected(position, policy):
    """The total, and the secrets that may be lost to the cap."""
    answer, game = policy(position), position.game
    total, lost = Fraction(0), set(position.candidates if position.guesses_left == 0 else ())
    for guess, odds in answer.odds.items() if isinstance(answer, Chance) else [(answer, 1)]:
        for secret, weight in position.weights.items():
            total += odds * weight * game.cost_of(guess, game.reply(guess, secret))
        for part in position.split(guess).values():
            later, more = expected(part, policy)
            total, lost = total + odds * later, lost | more
    return total, lost


def any_candidate(position):
    return Chance(position.candidates)


def by_turn(position):
    return Chance(position.candidates[-2:] if len(position.moves) % 2 else position.candidates[:3])


def by_moves(position):
    rng = random.Random(str(position.moves))
    return Chance({guess: rng.choice([0.1, 1, 3]) for guess in position.candidates})


def by_json(position):
    return Chance(position.candidates[: 1 + sum(json.dumps(position.moves).encode()) % 3])


def late(position):
    """Only late positions read the moves, yet that tells the earlier ones apart."""
    if len(position.candidates) == 2 and position.moves:
        return position.candidates[position.game.guesses.index(position.moves[0].guess) % 2]
    return Chance(position.candidates)


@pytest.mark.parametrize(
    ("size", "exact"),
    [((2, 3), "67/3"), ((2, 4), "565/12"), ((3, 3), "700/9"), ((3, 4), "49234331/228480")],
)
def test_any_candidate_in_mastermind(size, exact):
    comparison = compare(mastermind(*size), ["random-candidate", any_candidate])
    for report in comparison.policies:
        assert (report.exact, report.value) == (exact, float(Fraction(exact)))
        assert report.gap == float(Fraction(exact) - comparison.optimum)


@pytest.mark.parametrize("seed", [s for s in range(24) if MAKERS[s % 6].__name__ != "ruled_game"])
def test_the_expectation_is_that_of_the_definition(seed):
    game, _ = random_case(seed)
    start = game.without(game.secrets[6:]).start() if len(game.secrets) > 6 else game.start()
    for policy in (random_candidate, any_candidate, by_turn, by_moves, late):
        assert play_out(start, policy)[:2] == expected(start, policy)


def test_a_policy_may_need_the_moves_as_a_tuple():
    start = mastermind(2, 4).start()
    assert play_out(start, by_json)[:2] == expected(start, by_json)


def test_an_opening_comes_first():
    start = mastermind(3, 3).start()
    plain = expected(start, lambda at: any_candidate(at) if len(at.moves) > 1 else "112")
    for policy in (random_candidate, any_candidate):
        assert play_out(start, policy, opening=["112", "112"])[:2] == plain


def test_a_class_sees_each_game_in_order():
    class Counting:
        def __init__(self):
            self.turns = 0

        def __call__(self, position):
            self.turns += 1
            return Chance(position.candidates[:3] if self.turns % 2 else position.candidates[-2:])

    start = mastermind(2, 4).start()
    assert play_out(start, Counting)[:2] == expected(start, by_turn)


def test_positions_that_repeat_are_valued_once(monkeypatch):
    monkeypatch.setattr("lexact.optimal.policies.playout.RECHECKS", 0)
    asked = []

    def noting(position):
        asked.append(position.candidates)
        return Chance([guess for guess in position.guesses if position.is_useful(guess)])

    play_out(Game(range(12), feedback=lambda guess, secret: guess < secret).start(), noting)
    assert len(asked[1:]) == len(set(asked)) == 12 * 13 // 2  # The first shows that it is random.


@pytest.mark.parametrize(("cap", "lost"), [(None, 0), (12, 4)])
def test_guesses_that_tell_nothing_may_repeat(cap, lost):
    blind = Game(range(4), feedback=lambda *_: 0, max_guesses=cap)
    [report] = compare(blind, lambda position: Chance(position.guesses)).policies
    assert (report.exact, report.failures) == ("16", lost)
    [stuck] = compare(blind, lambda position: Chance([0, 1])).policies
    assert "endless" in stuck.fault


def test_with_costs_the_expectation_is_in_cost():
    def any_useful(position):
        return Chance(filter(position.is_useful, position.guesses))

    game = hangman(["cat", "cot", "cut", "dog"])
    assert compare(game, any_useful).policies[0].exact == str(expected(game.start(), any_useful)[0])


@pytest.mark.parametrize(
    "guesses", [[], "ab", {"a": -1}, {"a": 0}, {"a": "1"}, {"a": float("inf")}]
)
def test_a_chance_that_makes_no_sense(guesses):
    with pytest.raises(InputError):
        Chance(guesses)


def test_faults():
    game = mastermind(2, 3)
    assert "illegal" in compare(game, lambda _: Chance(["11", "99"])).policies[0].fault
    for report in compare(game, [random_candidate, any_candidate], objective="worst").policies:
        assert "only an expected total" in report.fault


def test_the_assertion_holds_the_expectation():
    game = mastermind(2, 3)
    assert assert_near_optimal(game, "random-candidate", max_gap=1.4).exact == "67/3"
    with pytest.raises(AssertionError, match=r"gap of 1\.3333 "):
        assert_near_optimal(game, "random-candidate", max_gap=1.3)
    with pytest.raises(AssertionError, match="may lose"):
        assert_near_optimal(game.with_rules(max_guesses=3), "random-candidate", max_gap=9)


def test_the_time_limit_ends_what_is_out_of_reach():
    found = compare(wordle(wordle().secrets[::3]), "random-candidate", time_limit=1)
    assert (found.status, found.policies[0].value) == ("stopped", None)
    assert "exact expected total" in found.policies[0].fault


def test_the_command_and_its_page(lexact, tmp_path):
    game = "mastermind", "--pegs", 3, "--colours", 3, "--policy", "random-candidate"
    assert lexact("compare", *game, "--json").json["policies"][0]["exact"] == "700/9"
    assert "77.7778" in lexact("compare", *game, "--html", tmp_path / "page.html").out
    assert "77.7778" in (tmp_path / "page.html").read_text("utf-8")
