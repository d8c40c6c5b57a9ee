"""Games large enough for the vector filters and local tables, against the plain engine."""

import random

import pytest
from small_games import ANSWERS

from lexact.optimal import Game, rank, solve, wordle
from lexact.optimal.search import focus

ENDINGS = sorted({word[1:] for word in ANSWERS if word[2] in "ai" and word[4] in "ekt"})


def uneven_game(seed):
    rng = random.Random(seed)
    secrets = rng.randint(24, 40)
    rules = {
        "weights": rng.choice([None, [int(1000 ** rng.random()) - 1 for _ in range(secrets)]]),
        "max_guesses": rng.choice([None, 4, 5]),
    }
    if seed % 2:
        mode = rng.choice(["normal", "normal", "hard"])
        return wordle(rng.sample(ENDINGS, secrets), rng.sample(ENDINGS, 40), mode=mode, **rules)
    table = [[int(rng.random() ** 2 * 5) for _ in range(secrets)] for _ in range(70)]
    return Game(range(secrets), range(70), feedback=lambda g, s: table[g][s], **rules)


@pytest.mark.parametrize("seed", range(24))
def test_the_filters_change_no_value_and_no_strategy(seed):
    game, objective = uneven_game(seed), ("total", "total", "within:3")[seed % 3]
    # A poor opener leaves large parts, and only parts are searched with the filters.
    opener = rank(game, objective="within:1").ranking[-1].opener
    fast, plain = (
        solve(game, opener=opener, objective=objective, engine=engine)
        for engine in ("compiled", "plain")
    )
    assert (fast.value, fast.strategy) == (plain.value, plain.strategy)


@pytest.mark.parametrize(
    "rules", [{}, {"mode": "hard"}, {"identify": True}, {"weights": range(1, 581)}]
)
def test_local_tables_change_no_value_and_no_strategy(monkeypatch, rules):
    game, built, local_table = wordle((*ANSWERS[::4], "crane"), **rules), [], focus.local_table
    expected = solve(game, opener="crane")
    monkeypatch.setattr(focus, "SMALLEST_LOCAL", 12)
    monkeypatch.setattr(focus, "local_table", lambda *a: built.append(1) or local_table(*a))
    result = solve(game, opener="crane")
    assert (result.value, result.strategy) == (expected.value, expected.strategy)
    assert built
