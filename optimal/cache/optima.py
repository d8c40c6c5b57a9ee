"""The proven optimum of a game, kept on disk with its strategy."""

from contextlib import suppress
from pathlib import Path
from typing import Any

from lexact.support.errors import InputError
from lexact.support.files import PathLike
from lexact.support.status import Status

from ..result import Result
from ..solver import Solver
from .entry import Entry, digest_of
from .key import game_key

FORMAT, VERSION = "lexact-optimum", 1


class StoredOptimum(Entry):
    """The file for a solver's question, which is about the start of a game."""

    def __init__(self, cache: PathLike, solver: Solver) -> None:
        game, question, self._solver = solver.question.game, solver.question, solver
        opening = [*map(game.guesses.index, question.opening)]
        key = digest_of([game_key(game, solver.deadline.check), str(question.objectives), opening])
        super().__init__(Path(cache) / "optima", FORMAT, VERSION, key)

    def load(self) -> Result | None:
        """The stored result, if its strategy is legal in this game and has the stored values."""
        return self.read(self._replayed)

    def save(self, result: Result) -> None:
        """Keep a result, if it is proven."""
        if result.status != Status.STOPPED:
            with suppress(InputError):  # Guesses that print alike have no file.
                plan = self._solver.pack(result.strategy) if result.strategy else []
                self.write({"values": result.values, "plan": plan})

    def _replayed(self, fields: dict[str, Any]) -> Result | None:
        values, plan, question = fields["values"], fields["plan"], self._solver.question
        if values is None:
            return None if plan else Result(question, Status.INFEASIBLE)
        result = Result(question, Status.OPTIMAL, self._solver.unpack(plan), values[0])
        return result if result.values == values else None
