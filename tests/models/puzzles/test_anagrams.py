"""Anagrams against counts from other programs."""

import string
from collections import Counter

import pytest

from lexact.models import anagrams
from lexact.wordlists import load_words


@pytest.mark.parametrize(
    ("letters", "options", "count"),
    [
        ("dormitory", {"min_length": 2}, 88),
        ("Mama, mia!", {"min_length": 2}, 4),
        ("astronomer", {"min_length": 2}, 2_229),
        ("astronomer", {"min_length": 3, "max_words": 2}, 114),
    ],
)
def test_english_anagrams(letters, options, count):
    found = [solution.words for solution in anagrams(letters, **options).solutions()]
    assert len(set(found)) == len(found) == count


def test_a_and_i_are_the_only_words_of_one_letter():
    def found(letters, **options):
        words = ["a", "i", "x", "ax", "xi"]
        return sorted(" ".join(s) for s in anagrams(letters, words, **options).solutions())

    assert found("aaix") == ["a a xi", "a ax i"]
    assert found("aaix", min_length=1) == ["a a i x", "a a xi", "a ax i"]
    assert found("aaix", min_length=2) == []
    assert found("?_") == ["a a", "a i", "ax", "i i", "xi"]


def test_more_tiles_than_one_machine_word_counts():
    spans = [(0, 70), (0, 30), (30, 70), (0, 50), (50, 70), (10, 70)]
    words = ["".join(map(chr, range(0x4E00 + i, 0x4E00 + j))) for i, j in spans]
    letters = words[0] * 2
    for engine in ("bitset", "cp-sat"):
        found = [solution.words for solution in anagrams(letters, words).solutions(engine=engine)]
        assert len(found) == 6  # Two of the three ways to cover the letters once, or one twice.
        assert all(Counter("".join(row)) == Counter(letters) for row in found)


@pytest.mark.slow
def test_perfect_pangrams(data):
    words = load_words(data / "english/enable2k.txt")
    model = anagrams(string.ascii_lowercase, words, min_length=2)
    assert (model.count().count, model.solve().value) == (1_919, 6)
    assert anagrams(string.ascii_lowercase, words, min_length=3).count().count == 1_656
