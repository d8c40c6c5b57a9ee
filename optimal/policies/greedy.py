"""The policies that look one guess ahead."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from ..rules.notation import Guess
from ..rules.position import Position
from .measures import Measure
from .ties import in_tie_order

if TYPE_CHECKING:
    from .splits import Splits


@dataclass(frozen=True)
class Greedy:
    """A policy that plays the legal guess with the best score. A win is a part of its own.

    Ties go to a guess that can win, and then to the first guess in code-point order.
    """

    name: str
    unit: str = field(repr=False)  # What its scores are.
    measure: Measure = field(repr=False)

    def __call__(self, position: Position, among: Iterable[Guess] | None = None) -> Guess:
        """The best legal guess, of all or `among` some. It is None if none of them is legal."""
        if position.game.board_count > 1:
            from . import joint

            return joint.best_guess(self.measure, position, among)
        if among is None and len(position.candidates) <= 2 and position.game.is_won_by_equality:
            # A candidate tells two apart, which no guess can better.
            for guess in filter(position.allows, in_tie_order(position.game, position.candidates)):
                return guess
        splits = self._splits(position, among)
        return splits.best() if len(splits.numbers) else None

    def rank(
        self, position: Position, among: Iterable[Guess] | None = None
    ) -> list[tuple[Guess, float]]:
        """The legal guesses, all or `among` some, with their scores, the best first."""
        if position.game.board_count > 1:
            from . import joint

            return joint.ranking(self.measure, position, among)
        return self._splits(position, among).ranking()

    def _splits(self, position: Position, among: Iterable[Guess] | None) -> "Splits":
        from .splits import Splits  # NumPy is slow to import.

        guesses = None if among is None else map(position.game.find_guess, among)
        return Splits(position, self.measure, guesses)


entropy = Greedy("entropy", "bits", Measure.ENTROPY)
minimax = Greedy("minimax", "largest part", Measure.LARGEST_SIZE)
expected_remaining = Greedy("expected-remaining", "expected remaining", Measure.EXPECTED_SIZE)
most_parts = Greedy("most-parts", "parts", Measure.PARTS)

GREEDY = {policy.name: policy for policy in (entropy, minimax, expected_remaining, most_parts)}
