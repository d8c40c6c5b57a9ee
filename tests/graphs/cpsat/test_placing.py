import _thread
import itertools
import random
import threading

import networkx as nx
import pytest
from small_boards import plain_walks, random_board

from lexact import InputError
from lexact.graphs import BOGGLE, Rules, find_words, parse_board, place_words
from lexact.wordlists import load_words

BLANK_RODS = ".../.../... .../.../..."


def spells(board, words, visits):
    return set(words) <= {text for text, _ in plain_walks(board, max(map(len, words)), visits)}


def fillings(board, blanks):
    for choice in itertools.product("abc", repeat=len(blanks)):
        filled = board.copy()
        nx.set_node_attributes(filled, dict(zip(blanks, choice, strict=True)), "letter")
        yield filled


@pytest.mark.parametrize("rounds", [200, pytest.param(3000, marks=pytest.mark.slow)])
def test_against_trying_every_filling(rounds):
    rng, statuses = random.Random(rounds), []
    for _ in range(rounds):
        board = random_board(rng, [".", ".", ".", ".", "a", "b", "ab", "aa"], most_nodes=5)
        words = [
            "".join(rng.choices("aabc", k=rng.randint(1, 4))) for _ in range(rng.randint(1, 3))
        ]
        visits, before = rng.choice([1, 2, None]), dict(board.nodes(data="letter"))
        blanks = [node for node, tile in before.items() if tile == "."]
        possible = any(spells(filled, words, visits) for filled in fillings(board, blanks))
        placement = place_words(board, words, Rules(visits=visits))
        assert placement.status == ("placed" if possible else "infeasible")
        assert dict(board.nodes(data="letter")) == before
        if possible:
            after = dict(placement.board.nodes(data="letter"))
            assert all(after[n] in "abc" if n in blanks else after[n] == before[n] for n in board)
            nx.set_node_attributes(placement.board, dict.fromkeys(placement.free, "z"), "letter")
            assert set(placement.walks) == set(words)
            assert set(placement.walks.items()) <= set(plain_walks(placement.board, 4, visits))
        statuses.append(placement.status)
    assert min(statuses.count("placed"), statuses.count("infeasible")) > rounds / 5


def test_the_rod_puzzle_is_rebuilt_from_its_words():
    words = [word for word, _ in find_words(parse_board("ari/wep/iva nts/ola/cod"))]
    placement = place_words(parse_board("a../.../... .../.l./..d"), words)
    assert [word for word, _ in find_words(placement.board, words)] == words


def test_too_many_letters_are_refused_by_counting():
    board = parse_board("..../..../..../....", diagonals=True)
    assert place_words(board, ["abcde", "fghij", "klmno", "pq"], BOGGLE).status == "infeasible"


def test_other_alphabets():
    placement = place_words(parse_board("./."), ["ΩΣ", "σω"])
    assert set(placement.walks) == {"ως", "σω"}
    assert place_words(parse_board("./."), ["מן", "נם"]).status == "placed"
    assert place_words(parse_board("./."), ["q\u0301a"]).status == "placed"


@pytest.fixture
def hard_task():
    return parse_board("/".join(["." * 8] * 8)), load_words("wordle-answers").words[::90]


def test_a_time_limit_is_not_a_proof(hard_task):
    assert place_words(*hard_task, time_limit=0.01).status == "stopped"


def test_ctrl_c_stops_the_solver(hard_task, monkeypatch):
    """Like Ctrl-C on Windows, `interrupt_main` does not wake a thread that waits for a lock."""
    from ortools.sat.python import cp_model

    solve, stop, stopped = cp_model.CpSolver.solve, cp_model.CpSolver.stop_search, []

    def interrupted(solver, *task):
        threading.Timer(0.2, _thread.interrupt_main).start()
        return solve(solver, *task)

    monkeypatch.setattr(cp_model.CpSolver, "solve", interrupted)
    monkeypatch.setattr(cp_model.CpSolver, "stop_search", lambda s: stopped.append(stop(s)))
    with pytest.raises(KeyboardInterrupt):
        place_words(*hard_task, time_limit=10)
    assert stopped


def test_a_task_past_the_limit():
    with pytest.raises(InputError, match="limit of 500,000"):
        place_words(parse_board(BLANK_RODS), load_words("english"))
