"""Games large enough for the vector filters and local tables, against the plain engine."""

import random

import numpy as np
import pytest
from small_games import ANSWERS, matrix_game

from lexact.optimal import Game, Position, rank, solve, wordle
from lexact.optimal.rules.objective import INFEASIBLE
from lexact.optimal.search import compiled
from lexact.optimal.search.compiled import CompiledEngine
from lexact.optimal.search.kernel.layout import GUESS_MASK
from lexact.optimal.search.kernel.shortlist import list_scoring
from lexact.optimal.search.kernel.uneven import BY_SIZE, BY_WEIGHT, strike_overfull, uneven_rule
from lexact.support.jit import uncached
from lexact.support.progress import silent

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


@uncached
def list_by_rule(search):
    list_scoring(search, 0, 2)
    return uneven_rule(search, 0)


def refuted_by_rule(game):
    """The rule at the start of a game, and how many guesses it keeps off the list."""
    exact, engine = (CompiledEngine(Position.of(game), 1, None, silent) for _ in range(2))
    goal, scores = engine.goal(), engine.indexed.scores
    costs = np.array([exact.guess_cost(goal, (), 0, guess) for guess in range(len(scores))])
    search = engine.search_at(goal, (), 0)
    frame, best = search.work.frames[0], min(costs.min() + 1, INFEASIBLE)
    frame["score"], frame["best"], frame["floor"] = scores.max(), best, INFEASIBLE
    rule = list_by_rule(search)
    listed = search.work.spare[: frame["guess_count"]] & GUESS_MASK
    refuted = np.setdiff1d(np.flatnonzero(scores >= 2), listed)
    least = max(best, frame["floor"])
    assert (costs[refuted] >= least).all()
    return rule, len(refuted)


def test_each_filter_refutes_guesses_and_only_those_that_cannot_be_best():
    games = [uneven_game(seed) for seed in range(24)]
    games += [game.with_rules(max_guesses=3) for game in games]
    rules = {rule for rule, refuted in map(refuted_by_rule, games) if refuted}
    assert rules == {BY_WEIGHT, BY_SIZE}


@uncached
def strike_at_start(search, alive):
    return strike_overfull(search, 0, alive)


@pytest.mark.parametrize(("replies", "secrets"), [(6, 30), (6, 70), (12, 60), (22, 100), (29, 300)])
def test_overfull_guesses_are_those_with_a_part_that_two_guesses_cannot_solve(replies, secrets):
    rng = np.random.default_rng(secrets)
    raw = rng.random((500, secrets)) ** (1 + rng.random((500, 1)) * 2) * replies
    engine = CompiledEngine(Position.of(matrix_game(raw.astype(int))), 1, None, silent)
    alive, table = engine.legality.meets[0].copy(), engine.table
    any_alive = strike_at_start(engine.search_at(engine.goal(cap=3), (), 0), alive)
    is_alive = np.unpackbits(alive.view(np.uint8), count=500, bitorder="little") > 0
    largest = np.array([np.bincount(codes).max() for codes in table.codes])
    # A member that tells a part apart scores one more than its size.
    is_overfull = largest + 1 > table.block_scores[0]
    assert any_alive == is_alive.any()
    assert is_overfull[~is_alive].all()
    assert (~is_alive).sum() > 0.9 * is_overfull.sum() > 0


@pytest.mark.parametrize(
    "rules", [{}, {"mode": "hard"}, {"identify": True}, {"weights": range(1, 581)}]
)
def test_local_tables_change_no_value_and_no_strategy(monkeypatch, rules):
    game, built, local_table = wordle((*ANSWERS[::4], "crane"), **rules), [], compiled.local_table
    expected = solve(game, opener="crane")
    monkeypatch.setattr(compiled, "SMALLEST_LOCAL", 12)
    monkeypatch.setattr(compiled, "local_table", lambda *a: built.append(1) or local_table(*a))
    result = solve(game, opener="crane")
    assert (result.value, result.strategy) == (expected.value, expected.strategy)
    assert built
