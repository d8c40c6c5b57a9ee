import functools
import itertools
import random

import pytest
from small_boards import plain_walks, random_board

from lexact import InputError
from lexact.graphs import BOGGLE, Rules, cover_board, parse_board
from lexact.graphs.cpsat import cover_model
from lexact.graphs.limits import LIMITS
from lexact.support.cpsat import Solver
from lexact.support.deadline import Deadline
from lexact.support.status import Interrupted
from lexact.wordlists import load_words

STRINGS = ["".join(s) for n in (1, 2, 3, 4) for s in itertools.product("ab", repeat=n)]
LARGE = "/".join((row * 3)[:10] for row in ("pers", "latg", "sine", "ters") * 3)


@pytest.fixture(scope="module")
def english():
    return load_words("english")


def plain_fewest(board, walks):
    """The fewest of the walks that partition the tiles, by trying them all."""

    @functools.cache
    def fewest(left):
        fitting = (left - set(walk) for _, walk in walks if left >= set(walk))
        return 1 + min(map(fewest, fitting), default=float("inf")) if left else 0

    return fewest(frozenset(board))


@pytest.mark.parametrize(
    ("rounds", "effort"),
    [(80, 0), (80, cover_model.FIRST_EFFORT), pytest.param(2000, 1, marks=pytest.mark.slow)],
)
def test_against_trying_every_partition(rounds, effort, monkeypatch):
    monkeypatch.setattr(cover_model, "FIRST_EFFORT", effort)
    rng, sizes = random.Random(rounds + effort), []
    for _ in range(rounds):
        board = random_board(rng, ["a", "a", "b", "b", "ab"], most_nodes=8)
        words = rng.sample(STRINGS, 22)
        rules = Rules(min_length=rng.choice([1, 1, 2]), visits=rng.choice([1, 2, None]))
        walks = {
            (text, walk)
            for text, walk in plain_walks(board, 4, rules.visits)
            if text in words and len(text) >= rules.min_length
        }
        expected = plain_fewest(board, walks)
        some, best = (cover_board(board, words, rules, fewest=fewest) for fewest in (False, True))
        if expected == float("inf"):
            assert (some.status, best.status, best.found) == ("infeasible", "infeasible", ())
            assert set(best.unreached) == set(board).difference(*(walk for _, walk in walks))
        else:
            assert (some.status, best.status) == ("feasible", "optimal")
            assert len(best.found) == best.bound == expected
            for cover in (some, best):
                assert set(cover.found) <= walks
                assert sorted(n for _, walk in cover.found for n in set(walk)) == list(board)
        sizes.append(expected)
    assert {1, 2, 3, 4, float("inf")} <= set(sizes)


@pytest.mark.parametrize(
    ("text", "status", "words"),
    [
        ("str/eae/dlp", "optimal", 2),
        ("pers/latg/sine/ters", "optimal", 3),
        ("qzx/eae/dlp", "infeasible", 0),
    ],
)
def test_reference_values(english, text, status, words):
    cover = cover_board(parse_board(text, diagonals=True), english, BOGGLE, fewest=True)
    assert (cover.status, len(cover.found)) == (status, words)


def test_a_word_may_be_used_twice():
    assert cover_board(parse_board("cat/cat"), ["cat"]).words == ["cat", "cat"]


@pytest.mark.parametrize(
    ("rows", "word"),
    [
        (["a" * 7] * 7, "aaa"),  # 49 is no multiple of 3.
        (["-" + "a" * 9, *["a" * 10] * 8, "a" * 9 + "-"], "aa"),  # The mutilated chessboard.
    ],
)
def test_boards_that_only_counting_refutes(rows, word, monkeypatch):
    monkeypatch.setattr(cover_model, "FIRST_EFFORT", 0.01)
    cover = cover_board(parse_board("/".join(rows)), [word], Rules(), time_limit=60)
    assert cover.status == "infeasible"


def test_a_time_limit_is_not_a_proof(english):
    cover = cover_board(parse_board(LARGE, diagonals=True), english, time_limit=1e-6)
    assert (cover.status, cover.found, cover.unreached) == ("stopped", (), ())


def test_a_cover_outlives_a_stop_in_the_search_for_a_smaller_one(english, monkeypatch):
    board, solve = parse_board("pers/latg/sine/ters", diagonals=True), Solver.solve

    def timed_out(solver, model, deadline):
        return solve(solver, model, Deadline(0) if model.has_objective() else deadline)

    def interrupted(solver, model, deadline):
        if model.has_objective():
            raise KeyboardInterrupt
        return solve(solver, model, deadline)

    monkeypatch.setattr(Solver, "solve", timed_out)
    cover = cover_board(board, english, fewest=True)
    assert cover.status == "feasible"
    assert 1 <= cover.bound <= 3 <= len(cover.found)
    monkeypatch.setattr(Solver, "solve", interrupted)
    with pytest.raises(Interrupted) as caught:
        cover_board(board, english, fewest=True)
    assert caught.value.result == cover


def test_too_many_walks_are_refused(monkeypatch):
    monkeypatch.setitem(LIMITS, "walks to choose a cover from", 100)
    with pytest.raises(InputError, match="limit of 100 walks"):
        cover_board(parse_board("/".join(["a" * 6] * 6), diagonals=True), ["a" * 12])
