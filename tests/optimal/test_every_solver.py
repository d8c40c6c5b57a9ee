"""One suite for every solver. A new one adds a line to `KINDS`, with what it does not offer."""

import random
from collections.abc import Callable
from pkgutil import resolve_name
from typing import NamedTuple

import pytest
from small_games import table_game

from lexact import InputError
from lexact.optimal import (
    Game,
    Position,
    Strategy,
    best_opening,
    boards,
    compare,
    hint,
    mastermind,
    rank,
    review,
    solve,
)
from lexact.optimal.multiboard.plain import plain_total
from lexact.optimal.rules.offer import Feature
from lexact.optimal.rules.plain import plain_values
from lexact.report import solution_page
from lexact.support.deadline import Stopped


class Kind(NamedTuple):
    of: Callable  # From an ordinary game.
    total: Callable  # The plain definition, from a game and an opening.
    excluded: frozenset = frozenset()


def least_total(game, opening=()):
    return (plain_values(game, opening=opening) or [None])[0]


def with_costs(game):
    rules = {name: getattr(game, name) for name in ("feedback", "max_guesses", "mode", "legal")}
    weights = game.weights if game.weighted else None
    return Game(game.secrets, game.guesses, weights=weights, cost=price, **rules)


def price(guess, reply):
    return sum(f"{guess}{reply}".encode()) % 3


COUNTING_GUESSES = Feature.BOARDS, Feature.FIXED_GUESSES, Feature.CERTIFICATES, Feature.PAGES
RUNNING_ELSEWHERE = Feature.CHECKPOINTS, Feature.CLUSTERS, Feature.PLAIN_ENGINE
KINDS = {
    "one board": Kind(lambda game: game, least_total),
    "several boards": Kind(
        lambda game: boards(game, 2),
        plain_total,
        frozenset(Feature) - {Feature.BOARDS},
    ),
    "costs": Kind(with_costs, least_total, frozenset(COUNTING_GUESSES + RUNNING_ELSEWHERE)),
}
# A use of each feature, given a kind and a folder.
USES = {
    Feature.MODES: lambda of, _: solve(of(mastermind(2, 2, mode="strict"))),
    Feature.LEGALITY: lambda of, _: solve(of(mastermind(2, 2, legal=lambda *_: True))),
    Feature.ENDINGS: lambda of, _: solve(of(mastermind(2, 2)).with_rules(identify=True)),
    Feature.OBJECTIVES: lambda of, _: hint(of(mastermind(2, 2)), objective="worst"),
    Feature.CERTIFICATES: lambda of, at: solve(of(mastermind(2, 2)), certificate=at / "proof"),
    Feature.PAGES: lambda of, _: solution_page(solve(of(mastermind(2, 2)))),
    Feature.LINE_FORMATS: lambda of, at: solve(of(mastermind(2, 2))).strategy.save(
        at / "t", "selby"
    ),
    Feature.CHECKPOINTS: lambda of, at: rank(of(mastermind(2, 2)), checkpoint=at / "run"),
    Feature.PLAIN_ENGINE: lambda of, _: review(of(mastermind(2, 2)), *played(of), engine="plain"),
    Feature.FIXED_GUESSES: lambda of, _: best_opening(of(mastermind(2, 2)), 1),
    Feature.OWN_POLICIES: lambda of, _: compare(of(mastermind(2, 2)), lambda p: p.candidates[0]),
}


@pytest.fixture(params=KINDS)
def kind(request):
    return KINDS[request.param]


def played(of):
    """A secret of the smallest Mastermind, and a guess."""
    return next(iter(of(mastermind(2, 2)).secrets)), ["12"]


def small_game(kind, seed):
    rng = random.Random(seed)
    weights = [rng.randint(1, 4) for _ in range(5)] if seed % 2 else None
    return kind.of(table_game(rng, 5, weights=weights, max_guesses=rng.choice([None, 2, 3])))


def answers(game, **options):
    secret = next(iter(game.secrets))
    return [
        solve(game, **options),
        rank(game, top=2, **options),
        hint(game, **options),
        review(game, secret, game.guesses[-1:], **options),
        compare(game, ["entropy"], **options),
    ]


@pytest.mark.parametrize("seed", range(10))
def test_the_five_functions_agree_with_the_plain_definition(kind, seed):
    game = small_game(kind, seed)
    least, after = kind.total(game), {g: kind.total(game, opening=[g]) for g in game.guesses}
    solved, ranking, advice, reviewed, comparison = answers(game, time_limit=600)
    status = "infeasible" if least is None else "optimal"
    assert [a.status for a in (solved, ranking, advice, comparison)] == [status] * 4
    assert (solved.value, solved.bound, advice.value, advice.bound) == (least,) * 4
    assert (ranking.ranking[0].value, comparison.optimum) == (least, least)
    assert all(value == after[guess] for guess, value in ranking.ranking)
    [move] = reviewed.moves
    assert (move.proven, move.certain) == (True, least is not None)
    if least is not None:
        assert all(value == after[guess] for guess, value in advice.ranking)
        assert (move.best_value, move.value) == (least, after[move.guess])


def test_every_result_has_the_keys_that_it_has_on_one_board(kind):
    def keys(game):
        documents = [answer.to_dict() for answer in answers(game)]
        inner = documents[0]["statistics"], documents[3]["moves"][0], documents[4]["policies"][0]
        return [set(document) for document in (*documents, *inner)]

    assert keys(kind.of(mastermind(2, 3))) == keys(mastermind(2, 3))


def test_the_work_is_counted(kind):
    assert min(solve(kind.of(mastermind(3, 3))).statistics[:2]) > 0


def test_a_stopped_run_claims_nothing_false(kind):
    game = kind.of(mastermind(3, 4))
    least = solve(game).value
    solved, _, advice, reviewed, _ = stopped = answers(game, time_limit=0)
    assert {answer.status for answer in stopped} == {"stopped"}
    assert max(solved.bound, advice.bound) <= least <= (advice.value or least)
    assert (advice.guess in game.guesses, advice.proven) == (True, False)
    assert [move.proven for move in reviewed.moves] == [False]
    assert not any("proven optimal" in answer._repr_html_() for answer in stopped)


def test_a_stop_as_the_bound_meets_the_value_is_optimal_throughout(kind, monkeypatch):
    game = kind.of(mastermind(2, 3))
    solver = resolve_name(game.offer.solver)
    search = solver.search_strategy

    def stopped_at_the_end(self):
        search(self)
        raise Stopped

    monkeypatch.setattr(solver, "search_strategy", stopped_at_the_end)
    result = solve(game)
    assert (result.status, result.value) == ("optimal", kind.total(game))
    assert "proven optimal" in repr(result)


def test_the_caches_are_used_and_keep_games_apart(kind, tmp_path):
    for game in (mastermind(2, 3), kind.of(mastermind(2, 3)), kind.of(mastermind(2, 2))):
        first = hint(game, cache=tmp_path), compare(game, [], cache=tmp_path)
        again = hint(game, cache=tmp_path, time_limit=0), compare(game, [], cache=tmp_path)
        assert (again[0], again[1].cached) == (first[0], True)
        assert again[0].value == again[1].optimum == solve(game).value


def test_a_saved_strategy_opens_with_its_value(kind, tmp_path):
    result = solve(game := kind.of(mastermind(2, 3)))
    result.strategy.save(tmp_path / "tree.json")
    strategy = Strategy.load(tmp_path / "tree.json", game)
    assert strategy.values(result.question.objectives, Position.of(game).weights) == result.values


@pytest.mark.parametrize("feature", USES)
def test_a_feature_works_or_is_refused_with_its_reason(kind, feature, tmp_path):
    if feature in kind.excluded:
        with pytest.raises(InputError, match=f"cannot have {feature}: "):
            USES[feature](kind.of, tmp_path)
        assert not list(tmp_path.iterdir())
    else:
        outcome = USES[feature](kind.of, tmp_path)
        assert getattr(outcome, "status", "optimal") == "optimal"


def test_the_exclusions_are_what_the_solver_declares(kind):
    assert kind.of(Game([0, 1], feedback=max)).offer.lacks.keys() == kind.excluded
