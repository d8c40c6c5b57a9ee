"""The sieve against scores in NumPy, and the search with it against the plain engine."""

from functools import partial

import numpy as np
import pytest
from small_games import matrix_game

from lexact.optimal import Position, mastermind, solve
from lexact.optimal.rules.objective import INFEASIBLE
from lexact.optimal.search.compiled import CompiledEngine
from lexact.optimal.search.kernel import layout
from lexact.optimal.search.kernel.shortlist import list_scoring
from lexact.optimal.search.kernel.sieve import next_level, sift
from lexact.support.jit import uncached
from lexact.support.progress import silent


@uncached
def sift_each_level(search, secrets, found):
    """Fill `found` with a row for each level: the bound, the best score so far, and its guess."""
    list_scoring(search, 0, 2)
    part, end, levels = search.work.parts[0, 0], 0, 0
    part.blocks = part.score = 0
    for _ in range(2 * len(found)):  # The sieve grows by one block a call.
        further = next_level(search, 0, end)
        if further:
            end, found[levels, 0] = further, sift(search, 0, part, secrets, further)
            found[levels, 1], found[levels, 2], levels = part.score, part.splitter, levels + 1
    return levels


def random_game(rng, secrets, guesses, replies, **rules):
    spreads = rng.integers(2, replies + 1, (guesses, 1))
    raw = (rng.random((guesses, secrets)) ** rng.choice([1, 3]) * spreads).astype(int)
    return matrix_game(raw, **rules)


@pytest.mark.parametrize("replies", [5, 6, 7, 14, 15, 22, 23, 29])
def test_the_sieve_bounds_a_parts_best_score_ever_more_closely(monkeypatch, replies):
    monkeypatch.setattr(layout, "SIEVE_SHARE", 1)
    rng = np.random.default_rng(replies)
    engine = CompiledEngine(Position.of(random_game(rng, 400, 650, replies)), 1, None, silent)
    table, search = engine.table, engine.search_at(engine.goal(), (), 0)
    frame = search.work.frames[0]

    def scores(members):
        codes = np.sort(table.codes[:, members])
        return 1 + (np.diff(codes) != 0).sum(axis=1) + np.isin(table.secret_of, members)

    for size in (3, 8, 20, 50, 70):
        members = np.sort(rng.choice(400, 70, replace=False)).astype(np.uint16)
        part, found = members[:size], np.zeros((32, 3), np.int64)
        search.work.secrets[0, :70], frame["size"], frame["best"] = members, 70, INFEASIBLE
        frame["score"], expected = scores(members).max(), scores(part)
        bounds, best, splitters = found[: sift_each_level(search, part, found)].T
        assert bounds.tolist() == sorted(bounds, reverse=True)
        assert bounds[-1] >= expected.max()
        assert best.tolist() == expected[splitters].tolist()
        assert size < 50 or bounds[-1] == best[-1]


def small_narrow_game(seed):
    rng = np.random.default_rng(seed)
    weights = rng.integers(0, 4, 40).tolist() if seed % 3 == 1 else None
    if seed % 3 == 2:
        return mastermind(pegs=3, colours=4 + seed % 2, weights=weights)
    return random_game(rng, 40, 200, 4, weights=weights, max_guesses=(None, 7)[seed % 2])


def is_spared_scans(monkeypatch, game, **question):
    """Whether the sieve spares any scan. The result has to be the plain engine's."""
    monkeypatch.setattr(layout, "SIEVE_SHARE", 1)
    solved = partial(solve, game, opener=game.guesses[0], threads=1, **question)
    sifted, plain = solved(engine="compiled"), solved(engine="plain")
    assert (sifted.values, sifted.strategy) == (plain.values, plain.strategy)
    with monkeypatch.context() as patch:
        patch.setattr(layout, "SIEVE_DEPTHS", 0)
        return sifted.statistics.scans < solved(engine="compiled").statistics.scans


@pytest.mark.parametrize("seeds", [(0, 2, 6), (3, 5), (1, 4, 7)], ids=["free", "cap", "weights"])
def test_the_sieve_changes_no_value_and_no_strategy(monkeypatch, seeds):
    assert sum(is_spared_scans(monkeypatch, small_narrow_game(seed)) for seed in seeds) > 0


@pytest.mark.parametrize("objective", ["total", "within:3,total"])
def test_the_sieve_allows_for_a_guess_that_wins_against_several(monkeypatch, objective):
    games = [
        random_game(np.random.default_rng(seed), 48, 200, 4, wins=lambda g, s: g // 2 == s // 2)
        for seed in range(4)
    ]
    assert sum(is_spared_scans(monkeypatch, game, objective=objective) for game in games) > 1


def test_the_sieve_spares_most_scans(monkeypatch):
    game = mastermind(pegs=4, colours=7)
    sifted = solve(game, opener="1123", threads=1)
    monkeypatch.setattr(layout, "SIEVE_DEPTHS", 0)
    scanned = solve(game, opener="1123", threads=1)
    assert (sifted.value, sifted.strategy) == (scanned.value, scanned.strategy)
    assert 3 * sifted.statistics.scans < 2 * scanned.statistics.scans
