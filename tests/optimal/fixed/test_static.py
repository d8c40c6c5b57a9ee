import random
import runpy
from itertools import combinations, product

import networkx as nx
import numpy as np
import pytest
from ortools.sat.python import cp_model
from small_games import coin_game, matrix_game, random_case, random_ending

from lexact import InputError
from lexact.optimal import Game, Interrupted, Position, boards, mastermind, static_guesses, wordle
from lexact.optimal.fixed import fewest, most
from lexact.optimal.fixed.splits import Splits
from lexact.optimal.tables.table import build_table
from lexact.support.progress import silent


@pytest.fixture(params=["with local search", "by the walk alone"])
def _finders(request, monkeypatch):
    """On small games the first sets are optimal, which would hide a walk that prunes too much."""
    if request.param == "by the walk alone":
        greedy = fewest.FewestSearch._greedy

        def poor_start(search, threads):
            greedy(search, threads)
            search.best = search.best and search.best + search.best[:1] * 3

        def last_guesses(search, threads):
            line = dict.fromkeys([*search.fixed, *reversed(range(search.splits.guesses))])
            search._offer(tuple(line)[: search.size])

        monkeypatch.setattr(fewest.FewestSearch, "_greedy", poor_start)
        monkeypatch.setattr(fewest, "LOCAL_SHARE", 0)
        monkeypatch.setattr(most, "local_share", lambda free: 0)
        monkeypatch.setattr(most.MostSearch, "_greedy", last_guesses)


def seen(game, guess, secret):
    return game.reply(guess, secret), game.ending.wins(guess, secret)


def covers(position):
    """For each pair that has to be told apart, the guesses that do."""
    game = position.game
    label = game.identify if callable(game.identify) else lambda secret: secret
    return [
        {guess for guess in game.guesses if seen(game, guess, a) != seen(game, guess, b)}
        for a, b in combinations(position.candidates, 2)
        if label(a) != label(b)
    ]


def value_of(position, guesses):
    heaviest = {}
    for secret, weight in position.weights.items():
        key = tuple(seen(position.game, guess, secret) for guess in guesses)
        heaviest[key] = max(heaviest.get(key, 0), weight)
    return sum(heaviest.values())


def case(seed):
    rng = random.Random(-seed)
    if seed % 13 == 0:
        game = coin_game(rng, identify=rng.choice([True, lambda s: s[0]]))
    else:
        game = random_case(seed, **random_ending(rng))[0]
        game.legal = None
    position = Position.of(game.with_rules(mode="normal"))
    if rng.random() < 0.3 and (parts := position.split(rng.choice(game.guesses))):
        position = max(parts.values(), key=lambda part: part.count)
    fixed = rng.sample(game.guesses, min(rng.choice([0, 0, 0, 1, 2]), len(game.guesses)))
    return position, tuple(fixed), rng


@pytest.mark.usefixtures("_finders")
def test_the_fewest_match_brute_force():
    values = set()
    for seed in range(200):
        position, fixed, _ = case(seed)
        game, needs = position.game, covers(position)
        result = static_guesses(game, position.moves, opening=fixed, threads=1 + seed % 2)
        values.add(result.value)
        if not all(needs):
            assert (result.status, result.value, result.opening) == ("infeasible", None, ()), seed
            continue
        needs = [need for need in needs if need.isdisjoint(fixed)]
        sets = (
            s for size in range(len(game.guesses) + 1) for s in combinations(game.guesses, size)
        )
        least = len(fixed) + len(next(s for s in sets if all(n.intersection(s) for n in needs)))
        assert (result.status, result.value, result.bound) == ("optimal", least, least), seed
        assert result.opening[: len(fixed)] == fixed
        assert len(set(result.opening)) == least
        assert all(need.intersection(result.opening) for need in needs)
    assert values >= {None, 0, 1, 2, 3, 4}


@pytest.mark.usefixtures("_finders")
def test_the_most_classes_match_brute_force():
    for seed in range(200):
        position, fixed, rng = case(seed)
        free = [guess for guess in position.guesses if guess not in fixed]
        more = min(rng.randint(0 if fixed else 1, 3), len(free))
        best = max(value_of(position, fixed + s) for s in combinations(free, more))
        asked = {"size": len(fixed) + more, "opening": fixed, "threads": 1 + seed % 2}
        result = static_guesses(position.game, position.moves, **asked)
        assert (result.status, result.value, result.bound) == ("optimal", best, best), seed
        assert result.opening[: len(fixed)] == fixed
        assert len(set(result.opening)) == asked["size"]
        assert value_of(position, result.opening) == best


@pytest.mark.usefixtures("_finders")
@pytest.mark.parametrize("seed", range(6))
def test_the_fewest_match_a_direct_model_of_the_cover(seed, monkeypatch):
    if seed % 2:  # Most pairs then have to be found on the way, and not all are kept.
        monkeypatch.setattr("lexact.optimal.fixed.hard_pairs.HARD_PAIRS", 10)
        monkeypatch.setattr(fewest, "MOST_PAIRS", 30)
    replies = np.random.default_rng(seed).choice(
        4, (70 if seed < 2 else 24, 16), p=[0.7, *[0.1] * 3]
    )
    game, model = matrix_game(replies, identify=True), cp_model.CpModel()
    chosen = [model.new_bool_var("") for _ in game.guesses]
    for need in covers(Position.of(game)):
        model.add_bool_or(chosen[guess] for guess in need)
    model.minimize(sum(chosen))
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    assert solver.solve(model) == cp_model.OPTIMAL
    assert static_guesses(game, threads=2).value == solver.objective_value


@pytest.mark.usefixtures("_finders")
@pytest.mark.parametrize(
    ("pegs", "colours", "least", "classes"), [(2, 3, 2, 9), (2, 4, 3, 13), (3, 3, 3, 25)]
)
def test_mastermind(pegs, colours, least, classes):
    assert static_guesses(mastermind(pegs, colours)).value == least
    assert static_guesses(mastermind(pegs, colours), size=2).value == classes


@pytest.mark.usefixtures("_finders")
@pytest.mark.parametrize(("dimensions", "least"), list(enumerate([1, 2, 3, 4, 4, 5], 1)))
def test_hypercubes(dimensions, least):
    game = Game(
        product((0, 1), repeat=dimensions),
        feedback=lambda a, b: sum(x != y for x, y in zip(a, b, strict=True)),
        symmetries=[
            lambda v: (1 - v[0], *v[1:]),
            lambda v: v[1:] + v[:1],
            lambda v: v[1::-1] + v[2:],
        ],
    )
    assert static_guesses(game).value == least


@pytest.mark.parametrize("replies", [32, 65, 248, 249, 400])
@pytest.mark.parametrize("weights", [None, range(1, 501)])
def test_all_guesses_are_valued_as_each_is_alone(replies, weights, monkeypatch):
    monkeypatch.setattr("lexact.optimal.tables.replies.needs_checking", lambda game: False)
    rng = np.random.default_rng(replies)
    kinds = rng.integers(1, 2 * replies, (1100, 1)).clip(max=replies)
    game = matrix_game(rng.permuted(np.arange(500) % kinds, axis=1), identify=True, weights=weights)
    splits = Splits(build_table(Position.of(game), silent).table)
    for line, start in ((), 0), ((1095,), 0), ((1090, 1000), 70):
        values = splits.values_with(line, start)
        for guess in range(start, 1100, 73):
            keys = map(tuple, splits.codes[[*line, guess]].T.tolist())
            heaviest = dict(reversed([*zip(keys, splits.weights.tolist(), strict=True)]))
            assert values[guess] == splits.value((*line, guess)) == sum(heaviest.values())


def test_the_example_finds_a_metric_dimension(root):
    metric_basis = runpy.run_path(str(root / "examples/metric_dimension.py"))["metric_basis"]
    graphs = nx.path_graph(9), nx.cycle_graph(9), nx.petersen_graph(), nx.complete_graph(7)
    assert [len(metric_basis(graph)) for graph in graphs] == [1, 2, 3, 6]
    assert len(metric_basis(nx.empty_graph(4))) == 3


def test_twins_are_named():
    game = Game("abc", "x", feedback=lambda guess, secret: secret == "b", identify=True)
    assert static_guesses(game).reason == "No guess tells a from c."


def test_a_table_that_differs_from_the_rules_gives_no_result():
    game = Game(range(4), feedback=lambda guess, secret: secret * is_sharp, identify=True)
    is_sharp = True

    def blunt(progress):
        nonlocal is_sharp
        is_sharp = is_sharp and progress.stage != "Arranging replies"

    with pytest.raises(InputError, match="does not replay"):
        static_guesses(game, progress=blunt)


def test_a_stopped_run_has_a_set_and_a_bound():
    def interrupt(progress):
        if progress.stage.startswith("Trying"):
            raise KeyboardInterrupt

    game = mastermind(4, 5)
    with pytest.raises(Interrupted) as stop:
        static_guesses(game, progress=interrupt)
    result = stop.value.result
    assert (result.status, result.value) == ("stopped", len(result.opening))
    assert 3 <= result.bound < result.value
    assert value_of(Position.of(game), result.opening) == 625
    late = static_guesses(game, size=3, time_limit=0)
    assert (late.status, late.value, late.opening) == ("stopped", None, ())


@pytest.mark.parametrize(
    ("game", "asked", "cause"),
    [
        (mastermind(2, 2, mode="strict"), {}, "normal mode"),
        (boards(mastermind(2, 2), 2), {}, "one board"),
        (mastermind(2, 2, cost=lambda guess, reply: 2), {}, "costs"),
        (mastermind(2, 2), {"size": 0}, "1 or more"),
        (mastermind(2, 2), {"size": 5}, "out of 4"),
        (mastermind(2, 2), {"size": 1, "opening": ["11", "12"]}, "more than the size"),
        (mastermind(2, 2), {"opening": ["11", "11"]}, "differ"),
        (mastermind(2, 2), {"checkpoint": "folder"}, "no checkpoint"),
        (mastermind(2, 2), {"engine": "plain"}, "compiled"),
    ],
)
def test_refusals(game, asked, cause):
    with pytest.raises(InputError, match=cause):
        static_guesses(game, **asked)


@pytest.mark.slow
@pytest.mark.parametrize("make", [wordle, mastermind])
def test_six_guesses_are_the_fewest(make):
    result = static_guesses(make())
    assert (result.status, result.value) == ("optimal", 6)
