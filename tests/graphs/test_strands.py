"""The ban on crossing, counts, spangrams and listing, against brute force."""

import itertools
import random

import networkx as nx
import pytest
from small_boards import plain_walks

from lexact import InputError
from lexact.graphs import (
    STRANDS,
    Rules,
    cover_board,
    find_words,
    lattice,
    load_board,
    parse_board,
    place_words,
    trace,
)
from lexact.graphs.limits import LIMITS
from lexact.support.cpsat import Solver
from lexact.support.deadline import Deadline
from lexact.support.status import Interrupted
from lexact.wordlists import load_words

SHAPES = [(2, 2), (2, 3), (3, 2), (2, 4), (3, 3), (2, 2, 2)]


def plain_cross(*walks):
    """Whether two steps with four different ends are diagonals of one box."""
    steps = [step for walk in walks for step in itertools.pairwise(walk)]
    return any(
        len({*one, *other}) == 4
        and list(map(set, zip(*one, strict=True))) == list(map(set, zip(*other, strict=True)))
        for one, other in itertools.combinations(steps, 2)
    )


def plain_spans(board, walk):
    return any(
        all(any(cell[axis] == end(c[axis] for c in board) for cell in walk) for end in (min, max))
        for axis in range(len(walk[0]))
    )


def plain_covers(left, walks):
    if not left:
        yield []
    for word, walk in walks if left else ():
        if min(left) in walk and left.issuperset(walk):
            yield from ([(word, walk), *rest] for rest in plain_covers(left - set(walk), walks))


def random_lattice(rng, tiles, shapes=SHAPES):
    cells = list(itertools.product(*map(range, rng.choice(shapes))))
    kept = rng.sample(cells, len(cells) - rng.choice([0, 0, 1]))
    return lattice({cell: rng.choice(tiles) for cell in kept}, diagonals=True)


def test_finding_and_tracing():
    rng, banned = random.Random(1), 0
    for _ in range(40):
        board = random_lattice(rng, [*"aabcde", "ab"], SHAPES[:-1])
        rules = Rules(visits=rng.choice([1, 1, 2, None]), crossing=False)
        every = list(plain_walks(board, 5, rules.visits))
        words = {word for word, _ in rng.choices(every, k=25)}
        walks = {(word, walk) for word, walk in every if word in words and not plain_cross(walk)}
        assert sorted(find_words(board, words, rules, all_walks=True)) == sorted(walks)
        found = dict(find_words(board, words, rules))
        assert found.items() <= walks
        assert found.keys() == dict(walks).keys()
        for word in words:
            reason = None if word in found else "its walk would cross itself"
            assert trace(board, word, rules) == (word, found.get(word), reason)
        banned += len(words) - len(found)
    assert banned > 20


@pytest.mark.parametrize("rounds", [70, pytest.param(200, marks=pytest.mark.slow)])
def test_covers(rounds):
    rng, mattered = random.Random(rounds), set()
    for _ in range(rounds):
        board = random_lattice(rng, "abcdef")
        rules = Rules(visits=rng.choice([1, 1, 2]), crossing=rng.random() < 0.2)
        every = list(plain_walks(board, 4, rules.visits))
        words = {word for word, _ in rng.choices(every, [4 ** -len(w) for w, _ in every], k=16)}
        walks = [(word, walk) for word, walk in every if word in words]
        asked = rng.choice([{}, {"fewest": True}, {"count": rng.randint(2, 5)}])
        asked["spangram"] = rng.random() < 0.5

        covers = [tuple(sorted(cover)) for cover in plain_covers(set(board), walks)]
        tests = {
            "crossing": lambda laid, free=rules.crossing: free or not plain_cross(*laid),
            "count": lambda laid, asked=asked: len(laid) == asked.get("count", len(laid)),
            "spangram": lambda laid, board=board, asked=asked: (
                not asked["spangram"] or any(plain_spans(board, walk) for walk in laid)
            ),
        }
        for name, passes in tests.items():
            kept = [cover for cover in covers if passes([walk for _, walk in cover])]
            if len(sets_of(kept)) < len(sets_of(covers)):
                mattered.add(name)
            covers = kept
        if "fewest" in asked:
            least = min(map(len, covers), default=0)
            covers = [cover for cover in covers if len(cover) == least]

        status = "infeasible" if not covers else "optimal" if "fewest" in asked else "feasible"
        one = cover_board(board, words, rules, **asked)
        listed = cover_board(board, words, rules, **asked, all_sets=True)
        assert (one.status, listed.status) == (status, status)
        assert [tuple(word for word, _ in found) for found in listed.solutions] == sets_of(covers)
        given = [one.found, listed.found, *listed.solutions] if covers else []
        assert {tuple(sorted(found)) for found in given} <= set(covers)
        if asked["spangram"]:
            assert one.spangrams == tuple(w for w, walk in one.found if plain_spans(board, walk))
        mattered.add(status)
    assert mattered == {"crossing", "count", "spangram", "infeasible", "optimal", "feasible"}


def sets_of(covers):
    return sorted({tuple(word for word, _ in cover) for cover in covers})


def test_placing():
    rng, banned = random.Random(2), 0
    for _ in range(100):
        board = random_lattice(rng, "abcdef", [(2, 2), (2, 3)])
        rules = Rules(visits=rng.choice([1, 2]), crossing=False)
        words = sorted({word for word, _ in rng.sample(list(plain_walks(board, 4, 1)), 3)})
        blank, filled, possible = rng.choice(list(board)), board.copy(), False
        board.nodes[blank]["letter"] = "."
        for filled.nodes[blank]["letter"] in "abcdef":
            every = list(plain_walks(filled, 4, rules.visits))
            ways = ([walk for text, walk in every if text == word] for word in words)
            possible = possible or not all(plain_cross(*w) for w in itertools.product(*ways))
        placement = place_words(board, words, rules)
        assert placement.status == ("placed" if possible else "infeasible")
        if possible:
            assert placement.walks.items() <= set(plain_walks(placement.board, 4, rules.visits))
            assert not plain_cross(*placement.walks.values())
            assert placement.board.edges == board.edges
        banned += not possible
    assert 5 < banned < 95


def test_two_words_do_not_cross():
    board = parse_board("ac/db", diagonals=True)
    assert cover_board(board, ["ab", "cd"], Rules()).status == "feasible"
    assert cover_board(board, ["ab", "cd"], Rules(crossing=False)).status == "infeasible"


def test_a_board_of_one_letter_does_not_blow_up():
    board = parse_board("/".join(["a" * 6] * 8), diagonals=True)
    found = find_words(board, ["a" * length for length in range(40, 51)], STRANDS)
    assert [len(word) for word, _ in found] == list(range(40, 49))


def test_steps_between_distant_cells_are_refused():
    board = parse_board("abc/def")
    board.add_edge((1, 1), (2, 3))
    with pytest.raises(InputError, match="are joined, but apart"):
        trace(nx.DiGraph(board), "af", STRANDS)


def test_a_listing_that_is_cut_short_says_so(monkeypatch):
    task = (parse_board("/".join(["a" * 8] * 8), diagonals=True), ["aaaa"], STRANDS)
    solutions = Solver.solutions

    def hurried(solver, model, deadline):
        listing = solver.parameters.enumerate_all_solutions
        return solutions(solver, model, Deadline(0.3) if listing else deadline)

    def interrupt(progress):
        if progress.stage == "Listing the sets":
            raise KeyboardInterrupt

    with pytest.raises(Interrupted) as caught:
        cover_board(*task, all_sets=True, progress=interrupt)
    assert len(caught.value.result.solutions) == 1
    monkeypatch.setattr(Solver, "solutions", hurried)
    for cover in (caught.value.result, cover_board(*task, all_sets=True)):
        assert (cover.status, cover.to_dict()["complete"]) == ("stopped", False)
        assert cover.words == ["aaaa"] * 16


def test_too_many_sets_are_refused(monkeypatch):
    monkeypatch.setitem(LIMITS, "sets of words to list", 1)
    with pytest.raises(InputError, match="limit of 1 sets"):
        cover_board(parse_board("ea/ts"), ["east", "teas"], STRANDS, all_sets=True)


def test_reference_values(data):
    words = load_words(data / "english/enable2k.txt")
    boards = [load_board(path, diagonals=True) for path in sorted(data.glob("strands/*.json"))]
    covers = [cover_board(board, words, STRANDS, fewest=True) for board in boards]
    assert [(c.status, len(c.found)) for c in covers] == [("optimal", n) for n in (9, 9, 8, 8, 7)]
    cover = cover_board(boards[-1], words, STRANDS, count=7, spangram=True, all_sets=True)
    assert (cover.status, len(cover.solutions)) == ("feasible", 2)
    assert " ".join(cover.words) == "boss chief director head leadership manager supervisor"
    assert "leadership" in cover.spangrams
