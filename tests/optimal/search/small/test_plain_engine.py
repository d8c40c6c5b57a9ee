"""The plain engine against the compiled one, and the choice between them."""

import random
import subprocess
import sys

import numpy as np
import pytest
from small_games import ANSWERS, random_case, random_ending, random_question, table_game

from lexact import InputError
from lexact.optimal import (
    Game,
    Interrupted,
    Position,
    compare,
    mastermind,
    rank,
    solve,
    verify,
    wordle,
)
from lexact.optimal.search.run import runner
from lexact.optimal.tables import budget
from lexact.optimal.tables.table import build_table
from lexact.support.progress import silent

pytestmark = pytest.mark.by_size


def assert_engines_agree(search, game, **question):
    """On values, strategies, rankings and refusals."""
    outcomes = []
    for engine in ("plain", "compiled"):
        try:
            found = search(game, **question, engine=engine)
            outcomes.append((found, found.values))
        except InputError as error:
            outcomes.append(str(error))
    assert outcomes[0] == outcomes[1], (game, question)


def hot_or_cold(secrets):
    """A small game that is deep, and on which counting gives poor bounds."""
    return Game(range(secrets), feedback=lambda guess, secret: abs(guess - secret) < 3)


@pytest.mark.parametrize(
    "seeds", [range(100), pytest.param(range(100, 1500), marks=pytest.mark.slow)]
)
def test_every_ending_mode_cap_weighting_opening_and_objective(seeds):
    for seed in seeds:
        game, question = random_question(seed)
        assert_engines_agree(solve, game, **question)
        if seed % 3 == 0:
            assert_engines_agree(rank, game, **question, top=seed % 5 or None)


@pytest.mark.parametrize("seeds", [range(8), pytest.param(range(8, 120), marks=pytest.mark.slow)])
def test_sets_too_large_for_the_plain_definition(seeds):
    for seed in seeds:
        rng = random.Random(seed)
        weights = rng.choice([None, [rng.choice([0, 1, 3, 40]) for _ in range(29)] + [1]])
        words = [word for word in ANSWERS if word[1:3] in ("ou", "at", "ig")]
        rules = {"mode": rng.choice(["normal", "hard", "strict"]), "weights": weights}
        objective = rng.choice(["total", "worst,total", "within:3,total"])
        assert_engines_agree(solve, wordle(rng.sample(words, 30), **rules), objective=objective)
        assert_engines_agree(solve, table_game(rng, secrets=14, **random_ending(rng)))


def test_the_tables_are_the_same():
    wide = Game(range(300), [0, 7], feedback=lambda g, s: s // (g + 1), identify=True)
    for game in [wide, mastermind(3, 4), *(random_case(seed)[0] for seed in range(12))]:
        plain, compiled = (build_table(Position.of(game), silent, way) for way in (False, True))
        assert all(map(np.array_equal, plain.table, compiled.table))
        assert plain.estimates.tolist() == compiled.estimates.tolist()


def test_a_false_symmetry_is_refused():
    game = Game(range(4), feedback=lambda g, s: g < s, symmetries=[lambda n: (n + 1) % 4])
    with pytest.raises(InputError, match="does not fit the replies"):
        solve(game, engine="plain")


def test_policies_and_their_losses_are_the_same(monkeypatch):
    def reports(seed):
        found = compare(random_question(seed)[0]).policies
        return [(report.strategy, report.gap, report.losses, report.fault) for report in found]

    plain = list(map(reports, range(12)))
    assert any(losses for found in plain for _, _, losses, _ in found)
    monkeypatch.setattr(budget, "SMALL_SECRETS", 0)
    assert plain == list(map(reports, range(12)))


def test_a_memo_that_keeps_little_changes_nothing():
    game = mastermind(3, 4)
    assert solve(game, memory="40K") == solve(game)


def test_a_hard_game_is_handed_to_the_compiled_engine(monkeypatch):
    game, stages = hot_or_cold(16), []
    expected = solve(game), rank(game), compare(game).policies
    monkeypatch.setattr(runner, "PLAIN_STEPS", 2_000)
    assert (solve(game), rank(game), compare(game).policies) == expected
    for engine, tables in ("auto", 2), ("plain", 1), ("compiled", 1):
        stages.clear()
        solve(game, engine=engine, progress=lambda step: stages.append(step.stage))
        assert stages.count("Arranging replies") == tables


def test_a_time_limit_stops_it():
    result = solve(hot_or_cold(100), engine="plain", time_limit=0.3)
    assert result.status == "stopped"
    assert 100 <= result.bound <= (result.value or result.bound)


@pytest.mark.parametrize("objective", ["total", "worst,total"])
def test_ctrl_c_leaves_a_true_bound(objective):
    def press(step):
        if step.stage == "Searching openers" and step.done >= 2:
            raise KeyboardInterrupt

    game = hot_or_cold(16)
    with pytest.raises(Interrupted) as caught:
        solve(game, objective=objective, progress=press)
    stopped = caught.value.result
    assert stopped.bound <= solve(game, objective=objective).value <= stopped.value


def test_checkpoints_and_certificates_of_a_small_game(tmp_path):
    game = mastermind(2, 4)
    first, stages = solve(game, checkpoint=tmp_path), []
    resumed = solve(game, checkpoint=tmp_path, engine="compiled", progress=stages.append)
    assert resumed == first
    assert any(step.stage.startswith("Resuming") for step in stages)
    solve(game, certificate=tmp_path / "small.cert")
    assert verify(tmp_path / "small.cert").value == first.value


def test_choices_that_cannot_work_are_refused(tmp_path):
    for options, reason in [
        ({"engine": "fast"}, "no engine fast"),
        ({"engine": "plain", "certificate": tmp_path / "c.cert"}, "needs the compiled engine"),
        ({"engine": "plain", "scheduler": ""}, "needs the compiled engine"),
    ]:
        with pytest.raises(InputError, match=reason):
            solve(mastermind(2, 2), **options)


def test_small_games_never_import_numba(tmp_path):
    (tmp_path / "few.txt").write_text("\n".join(ANSWERS[:30]))
    script = """
import sys
from lexact.cli.app import run
from lexact.optimal import Game, compare, mastermind, review

game = Game(range(1, 101), feedback=lambda guess, secret: guess < secret)
assert compare(game, ["entropy"]).optimal.value == 580
assert review(mastermind(2, 3), "12", ["11", "12"])
for command in "solve", "rank", "hint", "compare":
    assert run([command, "wordle", "--answers", "few.txt", "--mode", "hard"]) == 0
assert "numba" not in sys.modules
"""
    ran = subprocess.run([sys.executable, "-c", script], cwd=tmp_path, capture_output=True)
    assert ran.returncode == 0, ran.stderr.decode()
