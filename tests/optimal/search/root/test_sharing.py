"""Work that is split below the opener gives the same result as work that is not."""

import random
import time
from collections import Counter
from contextlib import nullcontext

import pytest
from small_games import ANSWERS, random_case, random_question

from lexact import InputError
from lexact.optimal import Position, mastermind, rank, solve, wordle
from lexact.optimal.rules.objective import INFEASIBLE
from lexact.optimal.rules.plain import plain_values
from lexact.optimal.search import signals
from lexact.optimal.search.compiled import CompiledSearcher
from lexact.optimal.search.root.sharing import Sharing
from lexact.optimal.search.run import journal, tasks
from lexact.optimal.search.run.runner import Runner
from lexact.optimal.search.searcher import Overdue


@pytest.fixture
def splits(monkeypatch):
    """Counts how often a position and a guess were split."""
    counts = Counter()
    for name in ("_by_guesses", "_by_parts"):

        def counted(self, task, name=name, split=getattr(Sharing, name)):  # noqa: B008
            counts[name] += 1
            return split(self, task)

        monkeypatch.setattr(Sharing, name, counted)
    return counts


def overdue_by_chance(patch, seed, chance=0.5):
    rng = random.Random(seed)

    def sliced(self, seconds):
        if rng.random() < chance:
            raise Overdue
        return nullcontext()

    patch.setattr(CompiledSearcher, "slice", sliced)


@pytest.mark.parametrize("batch", range(3))
def test_split_searches_agree_with_the_plain_definition(batch, monkeypatch, splits):
    for seed in range(batch * 50, batch * 50 + 50):
        game, question = random_question(seed)
        try:
            Position.of(game).legal_opening(question["opening"])
        except InputError:
            continue
        whole = solve(game, **question)
        with monkeypatch.context() as patch:
            overdue_by_chance(patch, seed)
            split = solve(game, **question, threads=1 + seed % 2)
        assert split.values == plain_values(game, **question), seed
        assert (split.status, split.strategy) == (whole.status, whole.strategy), seed
    assert min(splits["_by_guesses"], splits["_by_parts"]) > 20


def test_split_rankings_agree(monkeypatch):
    for seed in range(30):
        game, objective = random_case(seed)
        whole = rank(game, objective=objective, top=4)
        with monkeypatch.context() as patch:
            overdue_by_chance(patch, seed)
            assert rank(game, objective=objective, top=4).ranking == whole.ranking, seed


@pytest.mark.parametrize("game", [mastermind(4, 5), wordle(ANSWERS[::3], mode="hard")], ids=repr)
def test_searches_that_are_cut_off_midway_leave_nothing_wrong(game, monkeypatch):
    whole = solve(game)
    monkeypatch.setattr(Runner, "slice", lambda _: 0.0005)
    monkeypatch.setattr(signals, "TICK", 0.0005)
    assert solve(game, threads=2).strategy == whole.strategy


def test_an_idle_thread_ends_a_slice(monkeypatch):
    game, stalls, was_hurried = mastermind(3, 4), [True], []

    def cost(self, goal, path, *arguments, search=CompiledSearcher.cost, **named):
        if path and len(self.members(path, arguments[0])) == 27 and stalls and stalls.pop():
            waits = (time.sleep(0.01) or self._signals.own()[0] for _ in range(1000))
            was_hurried.append(any(waits))
        return search(self, goal, path, *arguments, **named)

    whole = solve(game, opener="111")
    monkeypatch.setattr(CompiledSearcher, "cost", cost)
    assert solve(game, opener="111", threads=2).strategy == whole.strategy
    assert was_hurried == [True]


def test_a_split_search_resumes_below_the_opener(tmp_path, monkeypatch):
    game, path = mastermind(3, 4), tmp_path / "lexact.journal"
    overdue_by_chance(monkeypatch, 0)
    expected = solve(game, checkpoint=tmp_path, threads=1)
    lines = path.read_bytes().splitlines(keepends=True)
    assert max(len(record["line"]) for record in list(journal.records_in(path))[1:]) >= 2
    for kept in range(1, len(lines), len(lines) // 6):
        path.write_bytes(b"".join(lines[:kept]))
        assert solve(game, checkpoint=tmp_path, threads=1).strategy == expected.strategy
    assert expected.value == 206


def test_a_split_guess_that_breaks_the_cap_has_only_its_largest_part_searched(monkeypatch):
    sizes = []

    def run(self, engine, run=tasks.PartTask.run):
        sizes.append(len(engine.members(self.path, self.secret)))
        return run(self, engine)

    monkeypatch.setattr(tasks.PartTask, "run", run)
    with Runner(Position.of(mastermind(4, 6)), {"threads": 1}) as runner:
        goal, guesses = runner.engine.goal((0,), 5), tuple(runner.engine.numbers(["1111"]))
        task = tasks.GuessTask(goal, (), 0, guesses, (INFEASIBLE,), False)
        assert Sharing(runner)._by_parts(task).cost == INFEASIBLE
    assert sizes == [625]


def test_a_task_keeps_the_guesses_that_it_finished(monkeypatch):
    def line_cost(self, *arguments, search=CompiledSearcher.line_cost):
        if arguments[3] == (2,):
            raise Overdue
        return search(self, *arguments)

    monkeypatch.setattr(CompiledSearcher, "line_cost", line_cost)
    with Runner(Position.of(mastermind(2, 3)), {}) as runner:
        task = tasks.GuessTask(runner.engine.goal(), (), 0, (0, 1, 2, 3), (99,) * 4, False)
        assert len(task.run(runner.engine)) == 2
