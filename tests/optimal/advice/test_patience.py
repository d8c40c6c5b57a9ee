"""A player who sets no time limit never waits for a long proof."""

import math
from types import SimpleNamespace

import pytest
from small_games import ANSWERS

from lexact.optimal import Game, hint, mastermind, review, solve, wordle
from lexact.optimal.search.root import anytime
from lexact.optimal.search.root.openers import OpenerSearch
from lexact.optimal.search.run.options import Patience
from lexact.support.deadline import Stopped


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(Game, "offer", Game.offer._replace(seconds_per_move=0))


def test_patience_starts_with_the_search_and_outlasts_a_busy_machine(monkeypatch):
    clock = SimpleNamespace(wall=0, cpu=0)
    clock.monotonic, clock.process_time = lambda: clock.wall, lambda: clock.cpu
    monkeypatch.setattr("lexact.support.deadline.time", clock)
    monkeypatch.setattr("lexact.optimal.search.run.options.time", clock)
    patience = Patience(3)
    clock.wall = clock.cpu = 60
    assert (patience.seconds_left, patience.passed) == (3, False)
    patience.start()
    clock.wall, clock.cpu = 90, 62
    patience.start()
    assert (patience.seconds_left, patience.passed) == (1, False)
    clock.cpu = 63
    assert patience.passed


@pytest.mark.usefixtures("impatient")
def test_the_proof_comes_on_request_and_is_then_used(tmp_path):
    game, notices = mastermind(3, 4), []
    first = hint(game, cache=tmp_path, progress=notices.append)
    assert (first.status, first.proven, first.guess in game.guesses) == ("stopped", False, True)
    assert "--time-limit inf" in notices[-1].stage
    proven = hint(game, cache=tmp_path, runners_up=0, time_limit=math.inf)
    assert (proven.status, proven.value) == ("optimal", 206)
    assert hint(game, cache=tmp_path, runners_up=0) == hint(game, cache=tmp_path) == proven


@pytest.mark.usefixtures("impatient")
def test_a_review_may_wait_for_its_proofs():
    played = mastermind(3, 4), "344", ["112", "123", "344"]
    assert review(*played).status == "stopped"
    assert review(*played, time_limit=math.inf).status == "optimal"


@pytest.mark.by_size
@pytest.mark.usefixtures("impatient")
def test_the_plain_engine_and_a_checkpoint_take_their_time(tmp_path):
    assert hint(mastermind(3, 4)).value == 206
    assert hint(mastermind(3, 4), engine="compiled", checkpoint=tmp_path).value == 206


@pytest.mark.parametrize(
    ("mode", "objective", "opening"),
    [("normal", "total", []), ("hard", "total", []), ("normal", "worst", ANSWERS[:2])],
)
def test_before_any_opener_is_solved_the_heuristic_gives_one(monkeypatch, mode, objective, opening):
    def only_background(search):
        [_, work] = search.runner.background
        for _ in range(1000):
            if task := work.draw(math.inf):
                work.finish(task, task._replace(seconds=math.inf).run(search.engine))
        raise Stopped

    game = wordle(ANSWERS[::16], ANSWERS[::16] + ANSWERS[1:2], mode=mode)
    asked = {"objective": objective, "opening": opening}
    with monkeypatch.context() as patch:
        patch.setattr(anytime, "FIRST_STRATEGY_SECONDS", 1e-9)
        patch.setattr(OpenerSearch, "run", only_background)
        found = hint(game, time_limit=600, **asked)
    assert found.bound <= solve(game, **asked).value
    assert solve(game, objective=objective, opening=opening or [found.guess]).value <= found.value
    assert found.proven == (found.value == found.bound)
