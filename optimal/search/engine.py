"""A position, tabulated and ready to search."""

from collections.abc import Iterable, Sequence

import numpy as np

from lexact.support.progress import Report

from ..rules.notation import Guess
from ..rules.position import Position
from ..tables.budget import spare_bytes
from ..tables.groups import stabiliser
from ..tables.layout import Problem
from ..tables.legality import build_legality
from ..tables.symmetry import symmetries_of
from ..tables.table import build_table
from .searcher import Plan, Searcher

__all__ = ["Engine", "Plan"]


class Engine(Searcher):
    """A searcher that knows which guesses and secrets its numbers stand for."""

    def tabulate(
        self,
        position: Position,
        memory: int | None,
        report: Report,
        opening: Sequence[Guess],
        compiled: bool,
    ) -> Problem:
        """Number the position. The tables come out the same, `compiled` or not."""
        spare = spare_bytes(len(position.guesses), len(position.candidates), memory)
        self.position, self.indexed = position, build_table(position, report, compiled, spare)
        spare = max(spare - self.indexed.table.winners[:, 1:].nbytes, 0)
        legality = build_legality(position.game, self.indexed, spare, report)
        generators = symmetries_of(position, self.indexed, legality, report, compiled)
        fixed = tuple(self.numbers(opening))
        for guess in fixed:
            generators = stabiliser(generators, np.array([guess]))
        table, secrets = self.indexed.table, self.indexed.secrets
        words = tuple(map(str, secrets)) if all(isinstance(s, str) for s in secrets) else ()
        return Problem(table, legality, generators, position.guesses_left, fixed, words)

    def numbers(self, guesses: Iterable[Guess]) -> list[int]:
        number_of = {guess: number for number, guess in enumerate(self.indexed.guesses)}
        return [number_of[guess] for guess in guesses]
