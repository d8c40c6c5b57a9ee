"""The time limit, on a clock that the tests move."""

from types import SimpleNamespace

import pytest

from lexact import InputError
from lexact.support import deadline as module
from lexact.support.deadline import Deadline, Stopped
from lexact.support.progress import COMPILING, Progress, silent

STEP = Progress("Tabulating", 1, 2)


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(now=0, monotonic=lambda: clock.now)
    monkeypatch.setattr(module, "time", clock)
    return clock


def test_a_step_after_the_deadline_stops_the_work(clock):
    deadline = Deadline(5)
    with Deadline.of(deadline).watching(silent) as report:
        clock.now = 4
        report(STEP)
        assert (deadline.seconds_left, deadline.passed) == (1, False)
        clock.now = 5
        with pytest.raises(Stopped):
            report(STEP)


def test_compiling_uses_none_of_the_time(clock):
    deadline, reports = Deadline(5), []
    with deadline.watching(reports.append) as report:
        clock.now = 1
        report(COMPILING)
        clock.now = 60
        report(STEP)
    assert (deadline.seconds_left, reports) == (4, [COMPILING, STEP])


@pytest.mark.parametrize("limit", [-1, float("nan"), "5"])
def test_what_is_no_time_limit(limit):
    with pytest.raises(InputError, match="not a time limit"):
        Deadline(limit)


def test_the_clock_runs_again_at_the_step_after_compiling(clock):
    deadline, reports = Deadline(5), []
    with deadline.watching(reports.append) as report:
        for _ in range(2):
            report(COMPILING)
            clock.now += 60
            report(STEP)
            clock.now += 2
        assert (deadline.seconds_left, reports) == (1, [COMPILING, STEP, STEP])
