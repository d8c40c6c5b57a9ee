"""The places of a model: slots hold words, and cells hold their letters."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple


@dataclass(frozen=True, eq=False)
class Slot:
    """The place of one word. `slot[i]` is the cell of its letter `i`, counted from 0."""

    number: int
    length: int

    def __len__(self) -> int:
        return self.length

    def __getitem__(self, position: int) -> "Cell":
        if not -self.length <= position < self.length:
            raise IndexError(f"{self} has no letter {position}")
        return Cell(self, position % self.length)

    def __iter__(self) -> Iterator["Cell"]:
        return (Cell(self, position) for position in range(self.length))


class Cell(NamedTuple):
    """The place of one letter."""

    slot: Slot
    position: int
