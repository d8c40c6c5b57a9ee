"""The batch scan against sets of replies, and the search with and without the prefilter."""

import random

import numpy as np
import pytest
from small_games import ANSWERS, matrix_game, table_game

from lexact.optimal import Position, rank, solve, wordle
from lexact.optimal.search.compiled import CompiledEngine
from lexact.optimal.search.kernel import prefilter, regions
from lexact.optimal.search.kernel.batch_scan import SETS, allow, batch_scan, new_batch
from lexact.optimal.search.kernel.partitions import partitions_of
from lexact.optimal.search.root import openers
from lexact.optimal.tables.layout import CONDITIONS
from lexact.support.jit import uncached
from lexact.support.progress import silent
from lexact.support.references import by_reference


@uncached
def scan_with(search, partitions, batch, allowed):
    for index in range(len(allowed)):
        allow(batch, index, allowed[index])
    batch_scan(search, partitions, batch, len(allowed))


@pytest.mark.parametrize(("replies", "count"), [(1, 3), (3, 70), (60, SETS), (5000, 130)])
@pytest.mark.parametrize("restricted", [False, True])
@pytest.mark.parametrize(("share", "slack"), [(1, 999), (0.85, 999), (1, 0)])
def test_the_batch_scan_finds_each_sets_first_best_guess(replies, count, restricted, share, slack):
    rng = np.random.default_rng(replies)
    raw = (rng.random((192, 400)) ** 2 * rng.integers(1, replies + 1, (192, 1))).astype(int)
    raw = np.vstack([raw, raw[:, ::-1], raw[:64] // 2])
    game = matrix_game(raw)
    engine = CompiledEngine(Position.of(game), 1, None, silent)
    search = engine.search_at(engine.goal(), (), 0)
    legal = rng.random((count, 448)) < (0.3 if restricted else 1)
    if restricted:
        search = search._replace(legality=search.legality._replace(kind=CONDITIONS))
    sets = [np.sort(rng.choice(400, rng.choice([1, 9, 40, 330]), replace=False)) for _ in legal]
    region = np.flatnonzero(rng.random(400) < share)
    partitions = partitions_of(engine.table, region, search.signal, slack)
    batch = new_batch(engine.table, np.concatenate(sets).astype(np.uint16))
    sizes = [len(members) for members in sets]
    batch.sets["size"][:count], batch.sets["start"][:count] = sizes, np.cumsum(sizes) - sizes
    outsiders = np.array([len(np.setdiff1d(members, region)) for members in sets])
    batch.sets["allowance"][:count] = outsiders + (outsiders > 0)
    allowed = np.packbits(legal, axis=1, bitorder="little").view(np.int64)
    scan_with(search, partitions, by_reference(batch), allowed)

    guesses = np.array(engine.indexed.guesses)
    for members, lawful, found in zip(sets, legal, batch.sets, strict=False):
        wins = members == guesses[:, None]
        ordered = np.sort(np.where(wins, -1, raw[np.ix_(guesses, members)]))
        scores = (1 + (np.diff(ordered) != 0).sum(axis=1) + wins.any(axis=1)) * lawful
        first = partitions.order[scores[partitions.order].argmax()]
        assert (found["score"], found["splitter"]) == (scores.max(), first)


def large_parts_case(seed):
    rng = random.Random(seed)
    rules = {"max_guesses": rng.choice([None, 5, 6])}
    if seed % 4 == 3:
        banned = {(rng.randrange(45), rng.randrange(45), rng.randrange(4)) for _ in range(40)}
        game = table_game(rng, 40, legal=lambda *move: move not in banned, max_guesses=None)
        return game, "total"
    if rng.random() < 0.3:
        rules["weights"] = [1] + [rng.choice([0, 1, 2]) for _ in range(69)]
    words = sorted({word[:3] for word in ANSWERS})  # Short words leave large parts.
    extra = rng.sample(words, rng.choice([0, 60]))
    mode = ("normal", "hard", "strict")[seed % 4]
    game = wordle(rng.sample(words, 70), extra or None, mode=mode, **rules)
    return game, rng.choice(["total", "total", "within:2", "within:3"])


@pytest.mark.parametrize("fewest_words", [10_000, 1], ids=["whole", "by letter"])
def test_the_prefilter_changes_no_value_and_no_strategy(monkeypatch, fewest_words):
    cases = [large_parts_case(seed) for seed in range(24)]

    def outcomes():
        for game, objective in cases:
            result = solve(game, objective=objective)
            yield result.value, result.strategy, rank(game, top=4, objective=objective).ranking

    expected, scans, scan_parts = list(outcomes()), [], prefilter._scan_parts

    def recording(search, partitions, batch, *rest):
        done = scan_parts(search, partitions, batch, *rest)
        scans.append(batch.sets["score"].any())
        return done

    monkeypatch.setattr(prefilter, "_scan_parts", recording)
    monkeypatch.setattr(openers, "FAVOURITES", 0)
    monkeypatch.setattr(openers, "SMALLEST_PREFILTER", 20)
    monkeypatch.setattr(regions, "FEWEST_WORDS", fewest_words)
    assert list(outcomes()) == expected
    assert sum(scans) > len(cases)


@pytest.mark.parametrize("seed", range(8))
def test_no_bound_of_the_prefilter_is_above_the_cost(seed):
    game, _ = large_parts_case(seed)
    filtering, exact = (CompiledEngine(Position.of(game), 1, None, silent) for _ in range(2))
    goal, openers = exact.goal(), range(len(game.guesses))
    costs = [exact.guess_cost(goal, (), 0, opener) for opener in openers]
    bounds = filtering.opener_bounds(goal, openers, costs)
    assert all(0 < bound <= cost for bound, cost in zip(bounds, costs, strict=True))


def regions_used(monkeypatch, game, threshold):
    """How many regions bounding some openers takes. The bounds have to be those without any."""
    bounds = []
    for secrets in (10_000, 1):
        monkeypatch.setattr(regions, threshold, secrets)
        engine = CompiledEngine(Position.of(game), 1, None, silent)
        bounds.append(engine.opener_bounds(engine.goal(), range(0, 1200, 4), [10**6] * 300))
    assert bounds[0] == bounds[1]
    return sum(built is not None for built in engine.regions()._built)


def test_regions_change_no_bound(monkeypatch):
    """Secrets come in kinds, and only a guess of the same kind tells them apart at all well."""
    rng, kinds = np.random.default_rng(0), np.arange(1200) % 6
    fine, coarse = rng.integers(6, 3000, (1200, 1200)), kinds + 6 * rng.integers(0, 2, (1200, 1200))
    stray = rng.random((1200, 1200)) < 0.1
    raw = np.where((kinds == kinds[:, None]) | (kinds == 5), fine, np.where(stray, 0, coarse))
    monkeypatch.setattr(prefilter, "WIDE_BREAK_EVEN", 0)
    assert regions_used(monkeypatch, matrix_game(raw), "SMALLEST_DIVIDED") > 3


@pytest.mark.parametrize("mode", ["normal", "hard", "strict"])
def test_regions_by_letter_change_no_bound(monkeypatch, mode):
    game = wordle(ANSWERS[::3], ANSWERS[::2], mode=mode)
    monkeypatch.setattr(prefilter, "BREAK_EVEN", 0)
    assert regions_used(monkeypatch, game, "FEWEST_WORDS") > 8
