"""A word list, and what was left out while reading it."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cached_property

from lexact.support.errors import InputError
from lexact.support.text import fingerprint
from lexact.wordlists.letters import letters


@dataclass(frozen=True)
class WordList:
    """Distinct normalised words in code-point order. `counts` is set if weights were asked for."""

    name: str
    words: tuple[str, ...]
    counts: Mapping[str, Decimal] | None = None
    notices: tuple[str, ...] = ()

    def __len__(self) -> int:
        return len(self.words)

    def __iter__(self) -> Iterator[str]:
        return iter(self.words)

    def __contains__(self, word: object) -> bool:
        return word in self._set

    @cached_property
    def _set(self) -> frozenset[str]:
        return frozenset(self.words)

    @cached_property
    def fingerprint(self) -> str:
        """A short digest of the words, whatever file they came from."""
        return fingerprint(self.words)

    @cached_property
    def lengths(self) -> dict[int, int]:
        """How many words there are of each length."""
        return dict(sorted(Counter(len(letters(word)) for word in self.words).items()))

    def select(self, length: int | None = None, alphabet: Collection[str] = ()) -> "WordList":
        """The words of one length, over one alphabet if that is given. None left is an error."""
        allowed = set(alphabet)
        words = tuple(
            word
            for word in self.words
            if length in (None, len(letters(word)))
            and (not allowed or allowed.issuperset(letters(word)))
        )
        if not words:
            held = ", ".join(f"{count:,} of {size}" for size, count in self.lengths.items())
            raise InputError(
                f"{self.name} has no usable words of {length} letters. It holds {held} letters: "
                "set --length, or choose another list."
            )
        counts = self.counts and {word: self.counts[word] for word in words}
        return replace(self, words=words, counts=counts)
