"""What a stopped comparison calls the best found."""

from dataclasses import replace

import pytest

from lexact.optimal import Status, boards, compare, mastermind, solve, wordle
from lexact.optimal.solver import Solver
from lexact.report import comparison_page

GAME = mastermind(3, 4)  # The optimum is 206, and minimax takes 216.


def stopped(monkeypatch, found, policies, objective="total", **changes):
    """A comparison whose search stops with the strategy of `found`."""
    result = replace(found, status=Status.STOPPED, **changes)
    with monkeypatch.context() as patch:
        patch.setattr(Solver, "solve", lambda solver: replace(result, question=solver.question))
        return compare(found.position.game, policies, objective=objective)


@pytest.mark.parametrize("changes", [{}, {"strategy": None}])
def test_a_better_policy_is_the_best_found(monkeypatch, changes):
    poor = solve(GAME, opening=["111", "222"])
    result = stopped(monkeypatch, poor, ["minimax"], bound=150, **changes)
    [report], document = result.policies, result.to_dict()
    assert (result.optimal.value, result.optimum, report.gap) == (216, None, None)
    assert result.blocks()[0].rows[0][:3] == ["best found", report.opener, "216"]
    assert (document["opener"], document["distribution"]) == (report.opener, report.distribution)
    assert f"{report.opener}</bdi>: 216 guesses" in comparison_page(result)


def test_a_worse_policy_is_not(monkeypatch):
    assert stopped(monkeypatch, solve(GAME), ["minimax"], bound=150).optimal.value == 206


def test_more_is_better_within_a_round(monkeypatch):
    poor = solve(GAME, opening=["111", "222"], objective="within:3")
    result = stopped(monkeypatch, poor, ["minimax"], "within:3", bound=64)
    assert result.optimal.value == result.policies[0].value > poor.value


def test_a_policy_that_breaks_the_cap_is_not(monkeypatch):
    result = stopped(monkeypatch, solve(mastermind(3, 4, max_guesses=2)), ["minimax"])
    assert (result.policies[0].value, result.optimal.strategy) == (216, None)


@pytest.mark.parametrize(("objective", "optimum"), [("total", 206), ("total,worst", None)])
def test_a_policy_that_meets_the_bound_is_optimal(monkeypatch, objective, optimum):
    best = solve(GAME)
    result = stopped(monkeypatch, best, [best.strategy], objective, strategy=None)
    assert (result.optimum, result.policies[0].gap) == (optimum, optimum and 0)


def test_several_boards(monkeypatch):
    game = boards(wordle(["bills", "fills", "hills", "shelf", "flesh"]), 2)
    result = stopped(monkeypatch, solve(game), ["entropy"], strategy=None, bound=1)
    assert (result.status, result.optimal.value) == ("stopped", result.policies[0].value)
    assert result.to_dict()["distribution"] == result.policies[0].distribution
