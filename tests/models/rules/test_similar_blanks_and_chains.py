"""Similar words, blank tiles and chains: both engines against brute force."""

import random
import runpy
import sys
from collections import Counter
from itertools import combinations_with_replacement, pairwise, permutations, product

import pytest
from small_models import ENGINES, listed, random_words

from lexact.models import WordModel

ENDINGS = ("s", "es", "d", "ed", "ing")


def check(model, expected, seed, score=None):
    """`expected` has a word or "" for each slot."""
    for engine in ENGINES:
        assert listed(model, engine)[0] == sorted(tuple(filter(None, r)) for r in expected), seed
        if score:
            result = model.solve(engine=engine)
            assert result.value == result.bound == max(map(score, expected), default=None), seed


def test_dissimilar_words():
    ruled_out = 0
    for seed in range(25):
        rng = random.Random(seed)
        stems = random_words(rng, "aes", [1, 2], 3)
        words = sorted({stem + end for stem in stems for end in ("", "", "a", "ang", *ENDINGS)})
        lengths = [len(rng.choice(words)) for _ in range(3)]
        model = WordModel(words)
        slots = list(map(model.slot, lengths))
        model.same_letter(slots[0][0], slots[1][0])
        chosen = rng.sample(range(3), rng.randint(2, 3))
        model.dissimilar_words([slots[i] for i in chosen])
        rows = product(*([w for w in words if len(w) == n] for n in lengths))
        rows = [row for row in rows if row[0][0] == row[1][0]]
        expected = [
            row
            for row in rows
            if all(row[i] + end != row[j] for i, j in permutations(chosen, 2) for end in ENDINGS)
        ]
        ruled_out += len(expected) < len(rows)
        weights = {word: rng.randint(0, 9) for word in words}
        model.maximise_weight(slots, weights)
        check(model, expected, seed, lambda row, weights=weights: sum(map(weights.get, row)))
        assert sorted(s.words for s in model.solutions(seed=seed)) == expected, seed
    assert ruled_out > 10


def test_blank_tiles():
    solved = 0
    for seed in range(40):
        rng = random.Random(seed)
        words, exactly = random_words(rng, "abcd", [1, 2, 3], 4), rng.random() < 0.6
        tiles, blanks = rng.choices("abc", k=rng.randint(0, 4)), rng.randint(1, 3)
        model = WordModel(words)
        slots = model.slots(3, optional=True)
        model.interchangeable(slots)
        model.use_tiles([*tiles, *rng.choices("?_", k=blanks)], slots, exactly=exactly)
        model.minimise_words(slots)
        expected = [
            row
            for row in combinations_with_replacement([*words, ""], 3)
            if (Counter("".join(row)) - Counter(tiles)).total() <= blanks
            and (not exactly or len("".join(row)) == len(tiles) + blanks)
        ]
        solved += bool(expected)
        check(model, expected, seed)
        fewest = min((sum(map(bool, row)) for row in expected), default=None)
        assert model.solve(engine="bitset").value == fewest, seed
        model.cp.new_constant(0)  # Now each slot has its own variables.
        assert model.count().count == len(expected), seed
    assert solved > 25


def test_chains():
    solved = 0
    for seed in range(40):
        rng = random.Random(seed)
        words, needed = random_words(rng, "abc", [1, 2, 3], 3), rng.randint(0, 3)
        model = WordModel(words)
        slots = [model.slot() for _ in range(needed)] + model.slots(4 - needed, optional=True)
        links = [(rng.choice([-1, -1, 1]), rng.choice([0, 0, -2])) for _ in slots[1:]]
        for (before, after), (i, j) in zip(pairwise(slots), links, strict=True):
            model.same_letter(before[i], after[j])
        if distinct := rng.random() < 0.7:
            model.distinct_words(slots)
        fixed, word = rng.randrange(8), rng.choice(words)
        if fixed < 4:
            model.fix(slots[fixed], word)
        rows = [
            row + ("",) * (4 - size)
            for size in range(needed, 5)
            for row in (permutations(words, size) if distinct else product(words, repeat=size))
            if all(
                len(a) > i and len(b) >= -j and a[i] == b[j]
                for (a, b), (i, j) in zip(pairwise(row), links, strict=False)
            )
        ]
        expected = [row for row in rows if fixed >= 4 or row[fixed] == word]
        solved += bool(expected)
        weights = dict.fromkeys(words, 1) if seed % 2 else {w: rng.randint(-5, 5) for w in words}
        model.maximise_words(slots) if seed % 2 else model.maximise_weight(slots, weights)
        check(model, expected, seed, lambda row, by=weights: sum(by.get(w, 0) for w in row))
    assert solved > 20


def test_the_longest_chains(root, data, monkeypatch, capsys):
    monkeypatch.setattr(sys, "argv", ["", str(data / "english/chain-70.txt")])
    runpy.run_path(root / "examples/longest_chain.py")
    *chains, summary = capsys.readouterr().out.splitlines()
    assert (summary, len(set(chains))) == ("1,248 chains of 23 words, optimal.", 1_248)


@pytest.mark.parametrize("engine", ENGINES)
def test_the_most_words_of_a_bag(engine):
    model = WordModel(["a", "at", "cat", "t"])
    slots = model.slots(4, optional=True)
    model.interchangeable(slots)
    model.use_tiles("catat", slots)
    model.maximise_words(slots)
    assert model.solve(engine=engine).solution.words == ("a", "cat", "t")
