"""A word list as numbers: words by their place in the list, letters by theirs in the alphabet."""

from bisect import bisect_left
from collections.abc import Iterable
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from lexact.wordlists import WordList, letters

Array: TypeAlias = NDArray[Any]

UNKNOWN = -1  # The number of a word or letter that the list lacks. Nothing ever equals it.


class Lexicon:
    """The words of a list, spelt out in one array."""

    def __init__(self, words: WordList) -> None:
        self.name, self.words = words.name, words.words
        text = "\n".join(self.words) + "\n"
        encoded = _encode_ascii(text) if text.isascii() else _encode(text)
        self.alphabet, self._letters, ends = encoded
        self._starts = np.concatenate(([0], ends[:-1] + 1))
        self.lengths: Array = ends - self._starts
        self._codes = {letter: code for code, letter in enumerate(self.alphabet)}

    def codes(self, letters: Iterable[str]) -> list[int]:
        return [self._codes.get(letter, UNKNOWN) for letter in letters]

    def number(self, word: str) -> int:
        index = bisect_left(self.words, word)
        return index if self.words[index : index + 1] == (word,) else UNKNOWN

    def numbers(self, words: Iterable[str]) -> list[int]:
        return [self.number(word) for word in words]

    def letter(self, words: Array, position: int) -> Array:
        """The letter at one position of each word."""
        return self._letters[position:].take(self._starts.take(words))

    def spell(self, words: Array, length: int) -> Array:
        """Row `i` holds letter `i` of each word."""
        starts = self._starts.take(words)
        return np.array([self._letters[position:].take(starts) for position in range(length)])


def _encode_ascii(text: str) -> tuple[tuple[str, ...], Array, Array]:
    """What `_encode` returns, with no step in Python for each letter."""
    alphabet = "".join(c for c in map(chr, range(128)) if c != "\n" and c in text)
    data = text.encode()
    codes = data.translate(bytes.maketrans(alphabet.encode(), bytes(range(len(alphabet)))))
    ends = np.flatnonzero(np.frombuffer(data, np.uint8) == ord("\n"))
    return tuple(alphabet), np.frombuffer(codes, np.int8), ends


def _encode(text: str) -> tuple[tuple[str, ...], Array, Array]:
    """The alphabet, all letters with a gap after each word, and the places of the gaps."""
    spelt = letters(text)
    alphabet = tuple(sorted(set(spelt) - {"\n"}))
    code = {letter: code for code, letter in enumerate(alphabet)} | {"\n": UNKNOWN}
    codes = np.fromiter(map(code.__getitem__, spelt), np.int32, len(spelt))
    return alphabet, codes, np.flatnonzero(codes == UNKNOWN)
