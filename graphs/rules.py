"""Which walks and words count, and what they score."""

from dataclasses import dataclass

from lexact.support.errors import InputError
from lexact.wordlists import letters


@dataclass(frozen=True, kw_only=True)
class Rules:
    """A range of lengths in letters, and a limit on visits to a tile. None means no limit.

    `points[n - 1]` is the score of a word of n letters; the last entry serves all longer words.
    Without `crossing`, no two diagonal steps cross: in a word, or between the words of a cover
    or a placement. The nodes must then be the cells of a lattice.

    >>> BOGGLE.score("quest"), BOGGLE.score("at"), Rules(min_length=2).score("at")
    (2, 0, 1)
    """

    min_length: int = 1
    max_length: int | None = None
    visits: int | None = 1
    points: tuple[int, ...] = (1,)
    crossing: bool = True

    def __post_init__(self) -> None:
        if self.min_length < 1:
            raise InputError(f"A word has at least 1 letter, not {self.min_length}.")
        if self.max_length is not None and self.max_length < self.min_length:
            raise InputError(
                f"No length runs from {self.min_length} to {self.max_length}. "
                "Put the shorter one first."
            )
        if self.visits is not None and self.visits < 1:
            raise InputError(f"A walk needs at least 1 visit to a tile, not {self.visits}.")
        if not self.points:
            raise InputError("The rules need at least one entry in `points`.")

    def fits(self, length: int) -> bool:
        """Whether words of this many letters count."""
        return self.min_length <= length <= (self.max_length or length)

    def score(self, word: str) -> int:
        """What a word earns if it is found."""
        length = len(letters(word))
        return self.points[min(length, len(self.points)) - 1] if self.fits(length) else 0


RODS = Rules(min_length=5, max_length=5, visits=2)
BOGGLE = Rules(min_length=3, visits=1, points=(0, 0, 1, 1, 2, 3, 5, 11))
STRANDS = Rules(min_length=4, visits=1, crossing=False)
