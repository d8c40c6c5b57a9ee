"""The time limit, the memory budget and the limit on secrets hold for any game."""

import re
import tracemalloc
from types import SimpleNamespace

import numpy as np
import pytest

from lexact import InputError
from lexact.optimal import Game, Position, boards, mastermind, rank, solve, verify
from lexact.optimal.multiboard import engine as boards_engine
from lexact.optimal.multiboard import states
from lexact.optimal.proof.write import prover
from lexact.optimal.proof.write.budget import FULL_SCORES
from lexact.optimal.tables.table import build_table, table_bytes
from lexact.support import deadline
from lexact.support.progress import silent

SIZE = 60
FUNCTIONS = {
    "feedback": lambda guess, secret: guess < secret,
    "wins": lambda guess, secret: guess == secret + SIZE,
    "identify": lambda secret: secret // 2,
    "legal": lambda guess, earlier, reply: guess != earlier,
    "symmetries": lambda value: value,
}


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(now=0, monotonic=lambda: clock.now)
    monkeypatch.setattr(deadline, "time", clock)
    return clock


def slow_game(clock, name):
    """Each call of one function takes a second."""

    def slow(*arguments):
        clock.now += 1
        return FUNCTIONS[name](*arguments)

    rules = {"feedback": FUNCTIONS["feedback"], name: [slow] if name == "symmetries" else slow}
    return Game(range(SIZE), range(2 * SIZE), **rules)


def advised_budget(error):
    return re.search(r"Raise --memory to (\d+M)", str(error.value))[1]


@pytest.mark.parametrize("name", FUNCTIONS)
@pytest.mark.parametrize("search", [solve, rank])
@pytest.mark.parametrize("engine", ["plain", "compiled"])
def test_no_function_is_asked_after_the_time_limit(clock, name, search, engine):
    game = slow_game(clock, name)
    assert search(game, time_limit=100, engine=engine, threads=1).status == "stopped"
    assert clock.now == 100


@pytest.mark.parametrize("search", [solve, rank])
def test_nor_on_several_boards(clock, search):
    game = boards(slow_game(clock, "feedback"), 2)
    limit = clock.now + 100
    assert search(game, time_limit=100, threads=1).status == "stopped"
    assert clock.now == limit


@pytest.mark.parametrize("name", FUNCTIONS)
def test_a_time_limit_that_is_not_reached_changes_nothing(name):
    rules = {name: [FUNCTIONS[name]] if name == "symmetries" else FUNCTIONS[name]}
    game = Game(range(8), range(2 * SIZE), **{"feedback": FUNCTIONS["feedback"], **rules})
    result = solve(game, time_limit=3600)
    assert (result, result.status) == (solve(game), "optimal")
    assert result.strategy.game is game


@pytest.mark.parametrize("search", [solve, rank])
@pytest.mark.parametrize(
    ("secrets", "message"), [(65_536, "over the limit of 65,535"), (5000, "need a table of")]
)
def test_a_game_that_is_too_large_is_refused_unasked(search, secrets, message):
    def never(*_):
        pytest.fail("The game was asked.")

    with pytest.raises(InputError, match=message):
        search(Game(range(secrets), feedback=never, wins=never), memory="10M")


def dense_game(size, wins=lambda guess, secret: guess >= secret):
    def zeros(guesses, secrets):
        return np.zeros((len(guesses), len(secrets)), np.uint8)

    return Game(range(size), feedback=lambda *_: 0, feedback_table=zeros, wins=wins)


def test_too_many_winners_are_refused_with_a_budget_that_will_do():
    with pytest.raises(InputError, match="win against one secret") as error:
        solve(dense_game(300), memory=table_bytes(300, 300) + 100_000)
    assert solve(dense_game(300), memory=advised_budget(error), threads=1).value == 300


def test_wins_are_not_all_listed_at_once(monkeypatch):
    monkeypatch.setattr("lexact.optimal.tables.table.CACHED_CELLS", 1 << 12)
    build_table(Position.of(dense_game(3)), silent)
    tracemalloc.start()
    try:
        table = build_table(Position.of(dense_game(500)), silent).table
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < 2 * (table_bytes(500, 500) + table.winners.nbytes)


def test_a_certificate_is_within_the_budget_or_refused_before_the_search(tmp_path, monkeypatch):
    game, file, reports, counts = mastermind(3, 8), tmp_path / "proof", [], []
    with pytest.raises(InputError, match="With a certificate") as error:
        solve(game, memory="1M", certificate=file, progress=reports.append)
    assert not reports

    scorer = prover.Scorer
    monkeypatch.setattr(prover, "Scorer", lambda t, count: counts.append(count) or scorer(t, count))
    result = solve(game, memory=advised_budget(error), certificate=file, threads=1)
    assert result == solve(game, threads=1)
    assert verify(file, game=game).valid
    assert FULL_SCORES // (counts[0] // 4) < 1 << 20


def test_a_strategy_for_several_boards_is_not_played_out_past_the_budget(monkeypatch):
    game, reports = boards(mastermind(2, 3), 2), []
    held = iter(range(0, 1 << 60, 1 << 40))
    monkeypatch.setattr(boards_engine, "resident_memory", lambda: next(held))
    with pytest.raises(InputError, match="does not fit the memory budget"):
        solve(game, memory="1M", progress=reports.append, threads=1)
    assert any("Raise --memory" in report.stage for report in reports)


def test_the_children_of_one_state_are_watched(monkeypatch):
    monkeypatch.setattr(states, "MANY_CHILDREN", 10)
    sets, looks = states.Sets(Position.of(boards(mastermind(2, 3), 4))), []
    sets.watch = lambda: looks.append(1)
    sets.children(sets.start, "12")
    assert looks


def test_a_guess_that_wins_against_all_is_tried_before_one_that_halves_them():
    indexed = build_table(Position.of(dense_game(50)), silent, compiled=False)
    estimate_of = dict(zip(indexed.guesses, indexed.estimates, strict=True))
    assert estimate_of[49] < estimate_of[24]
