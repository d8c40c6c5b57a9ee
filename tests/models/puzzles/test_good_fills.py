"""The lowest score, similar entries and conflicts, against brute force and on real grids."""

import random
from itertools import permutations, product

import pytest
from small_models import ENGINES, random_words

from lexact import InputError
from lexact.models import Crossword, Interrupted, join_lists
from lexact.models.puzzles import attempts
from lexact.models.puzzles.grids import read_rows
from lexact.wordlists import load_words


def has_similar(words):
    endings = ("s", "es", "d", "ed", "ing")
    return any(a + end == b for a, b in permutations(words, 2) for end in endings)


def fills(entries, words):
    """Every way to fill these entries, letter by letter."""
    squares = sorted({square for entry in entries for square in entry.squares})
    for letters in product("ads", repeat=len(squares)):
        held = dict(zip(squares, letters, strict=True))
        row = ["".join(map(held.get, entry.squares)) for entry in entries]
        if len(words.keys() & row) == len(row) and not has_similar(row):
            yield row


@pytest.mark.parametrize("engine", ENGINES)
def test_the_lowest_score_is_the_highest_and_a_conflict_is_minimal(engine):
    statuses = []
    for seed in range(25):
        rng = random.Random(seed)
        words = random_words(rng, "ads", [2, 3], rng.randint(3, 16))
        scores = {word: rng.randint(0, 20) for word in words}
        grid = rng.choice([".../...", "..#/.../#..", ".../.#./..."])
        entries = read_rows(grid).entries
        best = max((min(map(scores.get, row)) for row in fills(entries, scores)), default=None)
        fill = Crossword(grid, scores).fill(engine=engine, seed=seed)
        statuses.append(fill.status)
        assert (fill.lowest, fill.status == "infeasible") == (best, best is None), seed
        if best is None:
            conflict = [entry for entry in entries if entry.name in fill.conflict]
            assert not any(fills(conflict, scores)), seed
            for left_out in conflict if conflict[1:] else ():
                assert any(fills([e for e in conflict if e != left_out], scores)), seed
    assert min(map(statuses.count, ("feasible", "infeasible"))) >= 5


def test_only_two_given_entries_may_be_similar():
    def status(grid, **options):
        return Crossword(grid, ["cat", "cats"], **options).fill().status

    assert [status(grid) for grid in ("...#....", "cat#....", "...#cats")] == ["infeasible"] * 3
    assert status("cat#cats") == status("...#....", allow_similar=True) == "feasible"


def test_an_attempt_that_is_given_up_proves_nothing(monkeypatch):
    from lexact.models.bitset import restarts

    monkeypatch.setattr(attempts, "FLOOR_EFFORT", 1)
    monkeypatch.setattr(restarts, "EFFORT", 1)
    scores = {word: 50 if "e" in word else 10 for word in load_words("english").select(3)}
    fill = Crossword(".../.../...", scores).fill()
    assert (fill.status, fill.lowest) == ("feasible", 10)


def test_ctrl_c_keeps_the_fill_so_far(monkeypatch):
    crossword = Crossword("a.", {"as": 10, "at": 20, "no": 30, "so": 40})
    attempt, calls = crossword.model._attempt, iter([True, True, False])

    def interrupted(*arguments):
        if not next(calls):
            raise KeyboardInterrupt
        return attempt(*arguments)

    monkeypatch.setattr(crossword.model, "_attempt", interrupted)
    with pytest.raises(Interrupted) as caught:
        crossword.fill()
    assert crossword.read(caught.value.result).grid in [("as",), ("at",)]


def test_an_added_rule_is_blamed():
    crossword = Crossword("..#..", ["as", "at", "to"])
    crossword.model.ban_letters("t", crossword.slots.values())
    fill = crossword.fill()
    assert (fill.conflict, "the added rules" in fill.reason) == (("1 Across", "2 Across"), True)


def test_joined_lists():
    joined = join_lists({"as": 60, "at": 40, "σος": 1}, ["at", "to"], {"σοσ": 2}, exclude=[["TO"]])
    assert joined.counts == {"as": 60, "at": 50, "σοσ": 2}
    assert join_lists(["as"], ["at"]).counts is None
    for excluded, message in [("no", "excludes nothing"), ("as", "Every word")]:
        with pytest.raises(InputError, match=message):
            join_lists(["as"], exclude=[[excluded]])


@pytest.mark.slow
def test_real_grids(data):
    words = load_words(data / "crosswords/spreadthewordlist.dict", scored=True)
    for name in ("av110622", "washpost"):
        crossword = Crossword(data / f"puzzle-files/{name}.theme", words)
        for fill in (crossword.fill(seed=seed) for seed in range(10)):
            assert (fill.lowest, has_similar(fill.entries.values())) == (50, False)
    corner = (data / "puzzle-files/corner.theme").read_text()
    conflict = Crossword(corner, words, min_score=50).fill().conflict
    blamed = [e for e in read_rows(corner).entries if e.name in conflict]
    assert 2 <= len(blamed) <= 8
    assert all(r >= 7 and c <= 5 for entry in blamed for r, c in entry.squares)
    assert Crossword(corner.replace("jumbo", "vixen"), words, min_score=50).fill().lowest == 50
