"""The search with costs against the plain definition, and against outside values."""

import copy
import random
from itertools import count

import pytest
from small_games import random_question

from lexact import InputError
from lexact.optimal import Game, compare, hangman, hint, mastermind, rank, solve
from lexact.optimal.games.files import load_name
from lexact.optimal.rules.offer import WITH_COSTS
from lexact.optimal.rules.plain import plain_value, plain_values
from lexact.support.deadline import Stopped
from lexact.wordlists import load_words

PRICES = [(0, 1), (0, 0, 1, 3), (1, 2), (2, 3, 7), (0,)]


def with_cost(game, cost):
    game = copy.copy(game)
    game.cost, game.offer = cost, WITH_COSTS
    return game


def priced_question(seed):
    game, asked = random_question(seed)
    rng = random.Random(seed)
    prices = rng.choice(PRICES)
    table = {}

    def cost(*move):
        if move not in table:
            table[move] = random.Random(f"{seed}{move}").choice(prices)
        return table[move]

    objective = asked["objective"].replace(":3", f":{rng.choice([0, 0, 3, 6])}")
    return with_cost(game, cost), asked["opening"], objective


@pytest.mark.parametrize("seed", range(240))
def test_any_question_has_the_plain_values(seed):
    game, opening, objective = priced_question(seed)
    options = [{}, {"time_limit": 600}, {"memory": "24K"}][seed // 6 % 3]
    try:
        result = solve(game, opening=opening, objective=objective, **options)
    except InputError as error:
        if "An opening has to suit every reply" not in str(error):
            raise
        result, opening = solve(game, objective=objective, **options), []
    assert result.values == plain_values(game, opening=opening, objective=objective)
    assert result.bound == result.value


@pytest.mark.parametrize("seed", range(300, 360))
def test_a_ranking_after_a_move_has_the_plain_values(seed):
    game, _, objective = priced_question(seed)
    position = game.start()
    position = next(iter(position.split(game.guesses[-1]).values()), position)
    if position.is_over or not position.guesses:
        assert solve(game, position.moves).values == plain_values(game, position.moves)
        return
    after = {
        guess: plain_values(game, position.moves, opening=[guess], objective=objective)
        for guess in position.guesses
    }
    found = rank(game, position.moves, top=3, objective=objective)
    losses = found.question.objectives.losses
    best = sorted(filter(after.get, after), key=lambda guess: losses(after[guess]))[:3]
    assert [*found.values.items()] == [(guess, after[guess]) for guess in best]


@pytest.mark.parametrize("seed", range(400, 430))
def test_with_every_cost_one_the_values_are_the_ordinary_ones(seed):
    game, asked = random_question(seed)
    priced, objective = with_cost(game, lambda *_: 1), asked["objective"]
    assert solve(priced, objective=objective).values == solve(game, objective=objective).values


def test_mastermind_at_a_cost_of_one():
    assert solve(mastermind(3, 4, cost=lambda *_: 1)).value == 206


@pytest.mark.parametrize(("n", "worst", "total"), [(8, 12, 72), (20, 49, 643), (100, 400, 26190)])
def test_a_guess_that_costs_its_number(root, n, worst, total):
    game = load_name(root / "examples" / "costly_numbers.py", "numbers")(n)
    assert (solve(game, objective="worst").value, solve(game).value) == (worst, total)


def test_the_diagnosis(root):
    game = load_name(root / "examples" / "diagnosis.py", "game")
    assert solve(game).value == plain_value(game)


@pytest.mark.parametrize(
    ("length", "misses"), [(12, 1304), pytest.param(8, 17909, marks=pytest.mark.slow)]
)
def test_hangman(length, misses):
    assert solve(hangman(length=length)).value == misses


@pytest.mark.parametrize(
    "rule", [{"max_guesses": 1}, {"legal": lambda g, earlier, _: g == earlier}]
)
def test_a_free_guess_is_not_always_safe(rule):
    answers = {"free": lambda secret: secret == 0, "dear": lambda secret: secret}
    prices = {"free": 0, "dear": 5}
    rules = {"feedback": lambda g, s: answers[g](s), "cost": lambda g, _: prices[g]}
    assert solve(Game(range(3), prices, identify=True, **rules)).value == 10
    assert solve(Game(range(3), prices, identify=True, **rules, **rule)).value == 15


@pytest.mark.parametrize("objective", ["total", "worst"])
def test_a_memo_that_forgets_changes_no_value(objective):
    game = hangman(load_words("wordle-answers").words[::15])
    roomy, tight = (solve(game, objective=objective, memory=size) for size in (None, "100K"))
    assert tight.value == roomy.value
    assert tight.statistics.positions > roomy.statistics.positions


def test_the_secrets_that_one_guess_wins_against_may_cost_differently():
    game = Game([1, 2, 7], [0], feedback=max, wins=lambda *_: True, cost=lambda _, reply: reply)
    assert solve(game, objective="total,worst").values == [10, 7]


@pytest.mark.parametrize("objective", ["total", "worst", "within:2"])
def test_a_stop_at_any_step_leaves_a_strategy_and_a_true_bound(objective):
    game = hangman(load_words("wordle-answers").words[::25])
    least, sign = solve(game, objective=objective).value, -1 if "within" in objective else 1

    def stopping_at(step):
        steps = count()

        def report(progress):
            if progress.stage == "Raising the bound" and next(steps) == step:
                raise Stopped

        return {"objective": objective, "time_limit": 600, "progress": report}

    for step in range(5):
        for found in solve(game, **stopping_at(step)), hint(game, **stopping_at(step)):
            assert sign * found.bound <= sign * least <= sign * found.value
            assert (found.status == "stopped") == (found.bound != found.value)


@pytest.mark.parametrize("objective", ["total", "within:1"])
def test_the_losses_of_a_policy_add_up_to_its_gap(objective, monkeypatch):
    monkeypatch.setattr("lexact.optimal.comparison.trial.KEPT_LOSSES", 999)
    game = hangman(load_words("wordle-answers").words[::25])
    reports = compare(game, ["commonest-letter", "minimax"], objective=objective).policies
    assert [sum(loss.loss for loss in r.losses) for r in reports] == [r.gap for r in reports]
    assert any(report.gap for report in reports)
