"""Stopping, the memory budget and checkpoints."""

import errno
import gc
import json
import os
import random
import shutil
import signal
import subprocess
import sys
import time
import tracemalloc
import weakref
from contextlib import closing
from pathlib import Path

import pytest
from small_games import ANSWERS, random_case

from lexact import InputError
from lexact.optimal import Game, Interrupted, Position, mastermind, rank, solve, wordle
from lexact.optimal.rules.objective import Objective
from lexact.optimal.search import compiled
from lexact.optimal.search.compiled import CompiledEngine
from lexact.optimal.search.kernel import memo
from lexact.optimal.search.run import journal, tasks
from lexact.optimal.search.run.checkpoint import Checkpoint
from lexact.optimal.tables import legality as rules
from lexact.optimal.tables import symmetry, table
from lexact.optimal.tables.table import build_table, table_bytes
from lexact.support.deadline import Stopped
from lexact.support.progress import silent

SAMPLES = Path(__file__).parents[2] / "samples"
FAMILY = ["batch", "catch", "hatch", "latch", "match", "climb", "clamp", "hotel"]


@pytest.fixture(scope="module")
def game():
    return wordle(ANSWERS[::4])


def interrupt_after(reports):
    """A progress callback that presses Ctrl-C, at a point that does not depend on the clock."""
    left = iter(range(reports, -1, -1))

    def progress(report):
        if report.stage == "Searching openers" and not next(left):
            raise KeyboardInterrupt

    return progress


def forbid_searching(monkeypatch):
    for task in (tasks.GuessTask, tasks.PartTask, tasks.PrefilterTask):
        monkeypatch.setattr(task, "run", lambda *_: pytest.fail("this work was recorded"))


def assert_brackets(result, optimum):
    """The bound is true, and the value is what the strategy really reaches."""
    sign = -1 if result.objective.startswith("within") else 1
    assert sign * result.bound <= sign * optimum
    assert (result.value is None) == (result.strategy is None)
    if result.strategy:
        lengths, weights = result.strategy.lengths(), result.position.weights
        assert lengths.keys() == weights.keys()
        assert result.value == Objective.parse(result.objective).value(lengths, weights)
        assert sign * optimum <= sign * result.value


@pytest.mark.parametrize("objective", ["total", "within:3", "worst"])
@pytest.mark.parametrize("reports", [0, 1, 20, 32])  # The last is in the prefilter.
def test_a_stopped_search_brackets_the_optimum(game, objective, reports):
    with pytest.raises(Interrupted) as caught:
        solve(game, objective=objective, progress=interrupt_after(reports))
    result = caught.value.result
    assert result.status == ("optimal" if result.value == result.bound else "stopped")
    assert (result.strategy is not None) == (reports > 0 or objective == "worst")
    assert_brackets(result, solve(game, objective=objective).value)


@pytest.mark.parametrize("search", [solve, rank])
def test_a_kept_interrupt_keeps_no_tables(game, search, monkeypatch):
    arrays = []

    def watched(self, *arguments, start=compiled.CompiledSearcher.__init__):
        start(self, *arguments)
        arrays.extend(map(weakref.ref, (self.table.codes, self.memo.rings)))

    solve(game)  # Compiling makes cycles of its own.
    monkeypatch.setattr(compiled.CompiledSearcher, "__init__", watched)
    gc.disable()
    try:
        with pytest.raises(Interrupted) as caught:
            search(game, progress=interrupt_after(5))
        assert [array() is None for array in arrays] == [True, True]
    finally:
        gc.enable()
    assert caught.value.result.status == "stopped"


def test_tables_are_built_in_small_steps(monkeypatch):
    position, reports = Position.of(mastermind(3, 6)), []
    whole = CompiledEngine(position, 1, None, silent)
    for module in (table, symmetry):
        monkeypatch.setattr(module, "SLAB", 216 * 10)
    stepwise = CompiledEngine(position, 1, None, reports.append)
    assert (stepwise.table.codes == whole.table.codes).all()
    assert (stepwise.table.rows == whole.table.rows).all()
    assert len(stepwise.generators) == len(whole.generators) > 0
    for stage in ("Sorting guesses", "Arranging replies", "Checking symmetries"):
        assert sum(report.stage == stage for report in reports) > 15  # Each is a chance to stop.


@pytest.mark.slow
def test_time_limits_never_give_a_wrong_claim():
    game, rng = mastermind(4, 5), random.Random(0)
    optimum = solve(game).value
    for limit in [0, *(rng.uniform(0, 0.15) for _ in range(12))]:
        result = solve(game, time_limit=limit)
        assert_brackets(result, optimum)
        assert result.status == "stopped" or result.bound == result.value == optimum


def test_a_time_limit_of_zero(lexact):
    ran = lexact("solve", "mastermind", "--time-limit", 0, "--json")
    assert (ran.status, ran.json["status"], ran.json["value"]) == (3, "stopped", None)
    assert 0 < ran.json["bound"] <= 5625


@pytest.mark.slow
def test_a_time_limit_ends_compiled_code():
    result = solve(mastermind(5, 6), time_limit=10)
    assert result.status == "stopped"
    assert 6**5 < result.bound < result.value


def test_a_stopped_ranking_holds_only_exact_values(game):
    with pytest.raises(Interrupted) as caught:
        rank(game, top=50, progress=interrupt_after(5))
    found = dict(caught.value.result.ranking)
    assert 0 < len(found) < 50
    assert found == dict(rank(game, openers=found).ranking)


def test_a_full_memo_evicts_and_stays_exact():
    engine = CompiledEngine(Position.of(wordle(ANSWERS[::2])), 1, 4_100_000, silent)
    assert engine.table.codes.nbytes + engine.memo.rings.nbytes < 4_100_000
    cost = engine.cost(engine.goal(), (), 0)
    laps = engine.memo.heads[memo.WRITTEN] / engine.memo.rings.shape[1] - 2
    assert laps > 2
    assert cost == solve(wordle(ANSWERS[::2])).value


@pytest.mark.parametrize("mode", ["hard", "strict"])
def test_a_word_rule_is_built_in_small_steps(mode, monkeypatch):
    game, reports = wordle(ANSWERS[::4], ANSWERS, mode=mode), []
    indexed = build_table(Position.of(game), silent)
    monkeypatch.setattr(rules, "SLAB_REPLIES", 1 << 30)
    whole = rules.build_legality(game, indexed, 1 << 30, silent)
    monkeypatch.setattr(rules, "SLAB_REPLIES", 1 << 14)
    tracemalloc.start()
    try:
        stepwise = rules.build_legality(game, indexed, 1 << 30, reports.append)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert (stepwise.conditions == whole.conditions).all()
    assert peak < 1.5 * whole.conditions.nbytes
    assert len(reports) > 50  # Each is a chance to stop.


@pytest.mark.parametrize("options", [{"mode": "hard"}, {"legal": lambda *_: True}])
def test_a_rule_over_the_budget_is_refused(options):
    game = wordle(ANSWERS[:100], **options)
    with pytest.raises(InputError, match=r"rule needs a table of [1-9][0-9.]* KB.* 500 bytes left"):
        solve(game, memory=table_bytes(100, 100) + 500)


def test_opening_a_checkpoint_can_be_stopped(tmp_path):
    engine = CompiledEngine(Position.of(wordle(FAMILY)), 1, None, silent)
    engine.stop()
    with closing(Checkpoint(tmp_path, silent)) as checkpoint, pytest.raises(Stopped):
        checkpoint.open(engine, engine.goal(), {0: 0}, 1, True)


def test_a_finished_checkpoint_needs_no_search(game, tmp_path, monkeypatch):
    cases = [(*random_case(seed), tmp_path / str(seed)) for seed in range(30)]
    cases.append((game, "total", tmp_path / "prefilterd"))
    first = [solve(g, objective=o, checkpoint=folder, threads=1) for g, o, folder in cases]
    forbid_searching(monkeypatch)
    for (game, objective, folder), expected in zip(cases, first, strict=True):
        again = solve(game, objective=objective, checkpoint=folder, threads=1)
        assert (again.value, again.strategy) == (expected.value, expected.strategy)


def test_resuming_from_a_journal_cut_or_damaged_anywhere(game, tmp_path):
    expected = solve(game, checkpoint=tmp_path)
    path, rng = tmp_path / "lexact.journal", random.Random(0)
    whole = path.read_bytes()
    for _ in range(4):
        data = bytearray(whole[: rng.randrange(whole.index(b"\n") + 9, len(whole))])
        data[rng.randrange(whole.index(b"\n") + 1, len(data))] ^= 1
        path.write_bytes(data)
        assert solve(game, checkpoint=tmp_path).strategy == expected.strategy
        assert list(journal.records_in(path)).count(None) <= 3


def test_a_full_disk_loses_only_records(game, tmp_path, monkeypatch):
    class FillingDisk:
        room = 3000

        def __init__(self, file):
            self.file, self.fileno, self.close = file, file.fileno, file.close

        def write(self, data):
            if not self.room:
                raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
            written = self.file.write(data[: self.room])
            self.room -= written
            return written

    def start(self, path, start=journal.Journal.__init__):
        start(self, path)
        self._file = FillingDisk(self._file)

    reports = []
    with monkeypatch.context() as patch:
        patch.setattr(journal.Journal, "__init__", start)
        expected = solve(game, checkpoint=tmp_path, progress=reports.append)
    assert sum("No space left" in report.stage for report in reports) == 1
    assert solve(game, checkpoint=tmp_path, progress=reports.append).strategy == expected.strategy
    assert any("Resuming" in report.stage for report in reports)


def test_another_game_or_question_is_refused(tmp_path):
    game = wordle(FAMILY)
    solve(game, checkpoint=tmp_path)
    before = (tmp_path / "lexact.journal").read_bytes()
    for other in (wordle(FAMILY[1:]), wordle(FAMILY, mode="hard"), wordle(FAMILY, max_guesses=5)):
        with pytest.raises(InputError, match="another game"):
            solve(other, checkpoint=tmp_path)
    for call, options in (
        (solve, {"opener": "batch"}),
        (solve, {"objective": "worst"}),
        (rank, {}),
    ):
        with pytest.raises(InputError, match="another command"):
            call(game, checkpoint=tmp_path, **options)
    assert (tmp_path / "lexact.journal").read_bytes() == before


def test_an_edited_feedback_function_is_noticed(tmp_path):
    solve(Game(range(9), feedback=lambda g, s: g < s), checkpoint=tmp_path)
    with pytest.raises(InputError, match="another game"):
        solve(Game(range(9), feedback=lambda g, s: g < s - 1), checkpoint=tmp_path)


def test_a_checkpoint_in_use_is_refused(game, tmp_path):
    refused = []

    def second_run(report):
        if not refused:
            with pytest.raises(InputError, match="in use") as caught:
                solve(game, checkpoint=tmp_path)
            refused.append(caught.value)

    solve(game, opener=game.guesses[0], checkpoint=tmp_path, progress=second_run)
    assert refused


@pytest.mark.parametrize("version", [1, 2])
def test_every_checkpoint_version_opens(version, tmp_path, monkeypatch):
    shutil.copytree(SAMPLES / f"checkpoint-v{version}", tmp_path / "old")
    forbid_searching(monkeypatch)
    for _ in range(2):  # The second run reads the upgraded journal.
        result = solve(wordle(FAMILY, mode="hard"), checkpoint=tmp_path / "old", threads=1)
        assert (result.opener, result.value) == ("climb", 15)


def started_and_recording(folder, *arguments):
    command = [sys.executable, "-m", "lexact", *arguments, "--checkpoint", folder, "--json"]
    process = subprocess.Popen(command, stdout=subprocess.PIPE)
    path = folder / "lexact.journal"
    size = path.stat().st_size if path.exists() else 0
    while process.poll() is None and not (path.exists() and path.stat().st_size > size + 40_000):
        time.sleep(0.02)
    return process


@pytest.mark.slow
def test_kill_then_ctrl_c_then_finish(lexact, tmp_path):
    with started_and_recording(tmp_path, "solve", "sanuli", "--answers=finnish") as process:
        process.kill()
    assert process.returncode == -signal.SIGKILL
    with started_and_recording(tmp_path, "solve", "sanuli", "--answers=finnish") as process:
        process.send_signal(signal.SIGINT)
        stopped = json.load(process.stdout)
    assert (process.returncode, stopped["status"]) == (130, "stopped")
    assert stopped["bound"] < 13952 <= stopped["value"]
    proof = tmp_path / "proof"
    ran = lexact(
        "solve",
        "sanuli",
        "--answers=finnish",
        "--checkpoint",
        tmp_path,
        "--certificate",
        proof,
        "--json",
    )
    assert (ran.json["opener"], ran.json["value"]) == ("lasti", 13952)
    assert "Resuming" in ran.err
    assert lexact("verify", proof, "--json").json["value"] == 13952
