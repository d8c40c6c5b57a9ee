"""The strategies and bounds that are found beside a proof."""

import math
from dataclasses import replace

import pytest
from small_games import ANSWERS, random_question

from lexact.optimal import Interrupted, Position, mastermind, permutation, solve, wordle
from lexact.optimal.result import Result, Status
from lexact.optimal.rules.objective import INFEASIBLE
from lexact.optimal.rules.plain import plain_values
from lexact.optimal.rules.question import Question
from lexact.optimal.search.root import anytime, objectives
from lexact.optimal.search.root.improver import Improver
from lexact.optimal.search.root.openers import OpenerSearch
from lexact.optimal.search.run.background import Background
from lexact.optimal.search.run.runner import Runner
from lexact.optimal.search.run.tasks import Finding
from lexact.optimal.solver import solver_for


def improvements(game, rounds):
    """The improver's cost after each round, and its last strategy, replayed under the rules."""
    position, costs = Position.of(game), []
    with Runner(position, {"threads": 1}) as runner:
        engine = runner.engine
        twins = dict(engine.distinct_openers(range(len(engine.indexed.guesses))))
        improver = Improver(runner, engine.goal(), sorted({*twins.values()}))
        for _, (tasks, take) in zip(range(rounds), improver.rounds(), strict=False):
            waiting = list(tasks)
            for task in waiting:
                waiting += take(task, task.run(engine))
            costs.append(improver.cost)
        if improver.cost >= INFEASIBLE:
            return costs, None
        question, indexed = Question(position), engine.indexed
        start = replace(position, candidates=tuple(indexed.secrets))
        strategy = solver_for(question, {}).replay(
            start, [indexed.guesses[n] for n in improver.plan]
        )
        result = Result(question, Status.STOPPED, strategy)
        assert result.value == improver.cost * engine.indexed.unit
        return costs, result


@pytest.mark.parametrize("batch", range(2))
def test_a_heuristic_strategy_replays_at_its_cost(batch):
    optimal = feasible = 0
    for seed in range(batch * 100, batch * 100 + 100):
        game, _ = random_question(seed)
        optimum = plain_values(game)
        if Position.of(game).is_over or (optimum is None and solve(game).reason):
            continue
        _, result = improvements(game, 40)
        if result:
            assert result.value >= optimum[0], seed
            optimal += result.value == optimum[0]
        feasible += optimum is not None
    assert optimal > 0.9 * feasible > 40


@pytest.mark.parametrize(
    ("game", "optimum"), [(mastermind(4, 6), 5625), (wordle(), 7920)], ids=["pegs", "words"]
)
def test_strategies_improve_to_near_the_optimum(game, optimum):
    costs, result = improvements(game, 30)
    assert costs == sorted(costs, reverse=True)
    assert optimum <= result.value < 1.005 * optimum


def test_a_little_effort_matches_cyclic_shift():
    """Estimates alone give 20,174. Cyclic shift's guesses have the most parts."""
    with Runner(Position.of(permutation(7)), {"threads": 1}) as runner:
        engine, goal = runner.engine, runner.engine.goal()
        charge, parts = engine.frontier(goal, [0])
        costs = [engine.good_strategy(goal, [0], part, 1)[0] for part in parts]
    assert charge + sum(costs) == 20160


def test_a_failed_part_ends_its_opener_and_the_next_is_tried(monkeypatch):
    monkeypatch.setattr("lexact.optimal.search.run.background.LEAST_SECONDS", 0)
    with Runner(Position.of(wordle(ANSWERS[::8])), {"threads": 1}) as runner:
        improver = Improver(runner, runner.engine.goal(), range(20))
        work, tasks = Background(improver.rounds(), lambda _: math.inf), []
        for _ in range(11):
            failing, overdue = work.draw(2), work.draw(2)
            work.finish(failing, [Finding(INFEASIBLE, [])])
            work.finish(overdue, [])
            tasks.append(failing)
    assert len({task.path for task in tasks}) == 11
    assert improver.plan == []


def test_an_idle_thread_does_not_cut_a_repair_short(monkeypatch):
    def hurried(*_):
        engine.hurry()
        left.append(engine._signals.seconds_left())
        return INFEASIBLE

    with Runner(Position.of(wordle(ANSWERS[::8], max_guesses=2)), {"threads": 1}) as runner:
        engine, left = runner.engine, []
        monkeypatch.setattr(engine, "cost", hurried)
        with engine.slice(7200):
            engine.good_strategy(engine.goal(), [0], max(engine.parts(0), key=len), 12)
            hurried()
    assert [seconds > 0 for seconds in left] == [True, False]


@pytest.fixture
def eager(monkeypatch):
    """Background work takes its greatest share from the start."""
    monkeypatch.setattr("lexact.optimal.search.run.background.LEAST_SECONDS", 0)
    monkeypatch.setattr(anytime, "LONG_RUN", 1e-9)
    monkeypatch.setattr(objectives, "SHOW_SECONDS", 0)


def test_a_time_limit_takes_nothing_from_the_proof_until_half_of_it_is_gone():
    def shares(limit, seconds):
        with Runner(Position.of(mastermind(3, 3)), {"time_limit": limit}) as runner:
            goal = runner.engine.goal()
            search = OpenerSearch(runner, goal, {0: 0}, 1, True)
            anytime.start_background(search, Improver(runner, goal, [0]), has_strategy=True)
            return [work._share(seconds) for work in runner.background]

    assert shares(200, 90) == shares(None, 90)
    assert sum(shares(None, 200)) < sum(shares(200, 200)) == pytest.approx(0.5, abs=0.05)


def test_background_work_changes_no_proven_result(request):
    questions = [
        (game, {"objective": q["objective"]}) for game, q in map(random_question, range(80))
    ]
    expected = [solve(game, **question) for game, question in questions]
    request.getfixturevalue("eager")
    for (game, question), whole in zip(questions, expected, strict=True):
        result = solve(game, **question)
        assert (result.values, result.strategy) == (whole.values, whole.strategy)


@pytest.mark.usefixtures("eager")
def test_progress_shows_a_true_bracket():
    game, shown = wordle(ANSWERS[::2]), []

    def progress(report):
        figures = dict(part.split() for part in report.detail.split("; ")[-1].split(", ") if part)
        if figures.keys() == {"value", "bound"}:
            shown.append([int(figures[key].replace(",", "")) for key in ("bound", "value")])

    optimum = solve(game, progress=progress).value
    bounds, values = map(list, zip(*shown, strict=True))
    assert bounds == sorted(bounds)
    assert values == sorted(values, reverse=True)
    assert bounds[0] < bounds[-1] <= optimum <= values[-1]


def test_the_bound_of_a_single_opener_rises_to_its_cost():
    with Runner(Position.of(mastermind(4, 5)), {"threads": 1}) as runner:
        engine, goal = runner.engine, runner.engine.goal()
        search = OpenerSearch(runner, goal, {0: 0}, 1, False)
        bounds = [search.bound()]
        for [task], take in anytime._raising(search):
            take(task, task.run(engine))
            bounds.append(search.bound())
        assert bounds == sorted(bounds)
        assert bounds[0] < bounds[1] < bounds[-1] == engine.guess_cost(goal, (), 0, 0)


@pytest.mark.usefixtures("eager")
def test_a_stopped_run_has_the_best_strategy_that_was_shown():
    def progress(report):
        if "value" in report.detail:
            shown.append(int(report.detail.split("value ")[1].split(", ")[0].replace(",", "")))
            raise KeyboardInterrupt

    shown = []
    with pytest.raises(Interrupted) as caught:
        solve(mastermind(4, 7), progress=progress)
    result = caught.value.result
    assert result.status == "stopped"
    assert result.bound <= 11228 <= result.value <= shown[0]


@pytest.mark.parametrize("engine", ["plain", "compiled"])
def test_statistics_grow_with_the_game(engine):
    small, large = (solve(mastermind(3, colours), engine=engine) for colours in (3, 5))
    assert 0 < small.statistics.positions < large.statistics.positions
    assert 0 < small.statistics.scans < large.statistics.scans
    assert large.statistics.memo_hits > 0
    assert large.to_dict()["statistics"].keys() == {"positions", "scans", "memo_hits", "seconds"}
