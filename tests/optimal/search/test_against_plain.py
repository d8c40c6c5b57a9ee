"""The compiled search against the plain recurrence, on seeded small games."""

import random
import string

import pytest
from small_games import ANSWERS, family_game, random_case, table_game

from lexact.optimal import Position, rank, solve, wordle
from lexact.optimal.rules.plain import plain_value
from lexact.optimal.search import compiled


@pytest.mark.parametrize("batch", range(12))
def test_every_mode_objective_cap_and_weighting(batch):
    for seed in range(batch * 50, batch * 50 + 50):
        game, objective = random_case(seed)
        expected = plain_value(game, objective=objective)
        one, two = (solve(game, objective=objective, threads=n) for n in (1, 2))
        assert one.status == ("infeasible" if expected is None else "optimal"), seed
        assert (one.value, one.bound) == (expected, expected), seed
        assert (two.value, two.strategy) == (one.value, one.strategy), seed
        if game.symmetries:
            bare, _ = random_case(seed, symmetries=())
            assert solve(bare, objective=objective).value == expected, seed


@pytest.mark.parametrize("batch", range(4))
def test_every_opener_and_the_top_of_the_ranking(batch):
    for seed in range(1000 + batch * 18, 1000 + batch * 18 + 18):
        game, objective = random_case(seed)
        expected = {g: plain_value(game, opener=g, objective=objective) for g in game.guesses}
        ranking = rank(game, objective=objective).ranking
        assert dict(ranking) == expected, seed
        values = [value for _, value in ranking if value is not None]
        assert values == sorted(values, reverse=objective.startswith("within")), seed
        assert rank(game, top=3, objective=objective).ranking == ranking[:3], seed
        opener = game.guesses[-1]
        assert solve(game, opener=opener, objective=objective).value == expected[opener], seed


def test_positions_after_a_move():
    for seed in range(2000, 2090):
        game, objective = random_case(seed)
        for after in Position.of(game).split(random.Random(seed).choice(game.guesses)).values():
            expected = plain_value(game, after.moves, objective=objective)
            assert solve(game, after.moves, objective=objective).value == expected, seed


@pytest.mark.parametrize("cap", [None, 4])
def test_sets_too_large_for_the_shortcuts(cap):
    for seed in range(8):
        game = table_game(random.Random(seed), secrets=13, max_guesses=cap)
        assert solve(game).value == plain_value(game), seed


def test_the_cases_reach_every_outcome():
    outcomes = {
        plain_value(family_game(random.Random(seed), mode=mode, max_guesses=3)) is None
        for seed in range(6)
        for mode in ("normal", "hard")
    }
    assert outcomes == {True, False}


@pytest.mark.parametrize("mode", ["normal", "hard"])
def test_renaming_letters_or_shuffling_keeps_the_value(mode):
    rng = random.Random(1)
    answers, guesses = rng.sample(ANSWERS, 300), rng.sample(ANSWERS, 300)
    expected = solve(wordle(answers, guesses, mode=mode)).value
    rename = str.maketrans(
        string.ascii_lowercase, "".join(rng.sample("абвгдежзиклмнопрстуфхцчшщэ", 26))
    )
    renamed = ([word.translate(rename) for word in words] for words in (answers, guesses))
    assert solve(wordle(*renamed, mode=mode)).value == expected
    game = wordle(answers, guesses, mode=mode)
    game.secrets, game.guesses = (
        tuple(rng.sample(w, len(w))) for w in (game.secrets, game.guesses)
    )
    assert solve(game).value == expected


@pytest.mark.parametrize("mode", ["hard", "strict"])
@pytest.mark.parametrize(
    "rules",
    [{}, {"max_guesses": 5}, {"identify": True}, {"weights": [1, 2, 7] * 128}],
)
def test_the_table_by_conditions_changes_no_value_and_no_strategy(monkeypatch, mode, rules):
    game = wordle(ANSWERS[::6][:384], ANSWERS[::3], mode=mode, **rules)

    def outcomes():
        result = solve(game)
        return result.value, result.strategy, rank(game, top=6).ranking

    expected, built, build = outcomes(), [], compiled.table_by_conditions
    monkeypatch.setattr(compiled, "SMALLEST_BY_CONDITIONS", 0)
    monkeypatch.setattr(compiled, "table_by_conditions", lambda *a: built.append(1) or build(*a))
    assert outcomes() == expected
    assert expected[0]
    assert built


def test_the_strategy_is_the_same_for_any_thread_count_and_memo_size():
    game = wordle(ANSWERS[::3])
    expected = solve(game, threads=1)
    for options in ({"threads": 2}, {"threads": 5}, {"threads": 2, "memory": "1900K"}):
        assert solve(game, **options).strategy == expected.strategy
