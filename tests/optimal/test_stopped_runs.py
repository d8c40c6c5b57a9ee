"""Wherever a run is stopped, each claim that it makes agrees with the plain definition."""

import copy
import random
import threading

import pytest
from small_games import random_case, random_ending, table_game

from lexact import InputError
from lexact.optimal import best_opening, boards, compare, hint, rank, solve, static_guesses
from lexact.optimal.costs.engine import Engine
from lexact.optimal.multiboard.plain import plain_total
from lexact.optimal.rules.offer import WITH_COSTS
from lexact.optimal.rules.plain import plain_values
from lexact.support.deadline import Deadline, Stopped


class Fuse(Deadline):
    """It passes after so many looks at it, not counting those of the alarm."""

    def __init__(self, looks):
        super().__init__(600)
        self.looks = looks

    @property
    def passed(self):
        self.looks -= threading.current_thread().name != "lexact-alarm"
        return self.looks < 0


@pytest.fixture
def stops(monkeypatch):
    """The answers to a question at ever later stops, up to the first run that ends in time."""
    fuse, loss = Fuse(0), Engine.loss

    def checked_loss(*arguments):  # The search with costs is one task, so it has no other steps.
        if fuse.passed:
            raise Stopped
        return loss(*arguments)

    def answers(function, *arguments, **named):
        looks = 1
        while True:
            fuse.looks = looks
            yield function(*arguments, **named, threads=1, time_limit=fuse)
            if fuse.looks >= 0:
                return
            looks += 1 + looks // 4

    monkeypatch.setattr(Engine, "loss", checked_loss)
    return answers


def one_board(seed):
    rng = random.Random(-seed)
    game, objective = random_case(seed, **random_ending(rng))
    objective = rng.choice([objective, "worst", f"{objective},worst", "worst,total"])
    return game, {"objective": objective, "engine": "compiled"}


def with_costs(seed):
    game, asked = one_board(seed)
    game = copy.copy(game)
    game.cost, game.offer = lambda *move: sum(f"{move}".encode()) % 3, WITH_COSTS
    return game, asked


def several_boards(seed):
    rng = random.Random(seed)
    game = boards(table_game(rng, 5), 2, distinct=seed % 2 == 0)
    return game.with_rules(max_guesses=rng.choice([None, 3, 4])), {}


def check(stops, make, seed):
    (game, asked), rng = make(seed), random.Random(seed)
    if game.start().is_over:
        return
    opening = rng.choices(game.guesses, k=rng.choice([0, 0, 0, 1, 2]))
    try:
        game.start().legal_opening(opening)
    except InputError:
        opening = []

    def plain(*more):
        if game.board_count > 1:
            total = plain_total(game, opening=[*opening, *more])
            return None if total is None else [total]
        return plain_values(game, opening=[*opening, *more], objective=asked["objective"])

    best, after = plain(), {}
    asked |= {"opening": opening}

    def holds(answer, values):
        objectives = answer.question.objectives
        if answer.status != "stopped":
            assert (answer.status == "optimal", values) == (best is not None, best), seed
        elif best:
            assert not values or objectives.losses(values) >= objectives.losses(best), seed
            if answer.bound is not None:
                assert objectives.losses([answer.bound, *best[1:]]) <= objectives.losses(best), seed
        else:
            assert not values, seed

    for result in stops(solve, game, **asked):
        holds(result, result.values)
    for comparison in stops(compare, game, ["minimax"], **asked):
        holds(comparison.optimal, comparison.optimal.values)
    for advice in stops(hint, game, runners_up=seed % 3, **asked):
        holds(advice, advice.to_dict()["values"])
    for ranking in stops(rank, game, top=3, **asked):
        for guess, values in ranking.values.items():
            assert values == (after.get(guess) or after.setdefault(guess, plain(guess))), seed


@pytest.mark.parametrize("make", [one_board, with_costs, several_boards])
def test_solve_compare_hint_and_rank(stops, make):
    for seed in range(8):
        check(stops, make, seed)


@pytest.mark.parametrize("seed", [0, 1, 3, 4])
def test_fixed_guesses(stops, seed):
    game = one_board(seed)[0].with_rules(mode="normal")
    asked = [(best_opening, {"size": 2}, 1)]
    if game.legal is None:
        asked += [(static_guesses, {}, 1), (static_guesses, {"size": 2}, -1)]
    for function, size, sign in asked:
        *stopped, whole = stops(function, game, **size)
        for result in [] if whole.value is None else stopped:
            assert result.bound is None or sign * result.bound <= sign * whole.value
            assert result.value is None or sign * result.value >= sign * whole.value
            is_met = result.value is not None and result.value == result.bound
            assert result.status == ("optimal" if is_met else "stopped")
