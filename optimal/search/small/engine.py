"""The plain search behind the interface that the driver uses."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from lexact.support.progress import Report

from ...rules.notation import Guess
from ...rules.objective import INFEASIBLE, Goal
from ...rules.position import Position
from ...tables.budget import spare_bytes
from ..engine import Engine
from ..searcher import Path, too_deep
from .bitsets import Bitsets
from .node import Node, Search

NODE_BYTES = 400  # And 8 for each of its secrets.
MOST_NODES = 1 << 20


class Outgrown(Exception):
    """The plain search has used up its steps, so this game is worth compiling for."""


class PlainEngine(Engine):
    """For one thread at a time. It raises `Outgrown` after `most_steps`."""

    def __init__(
        self,
        position: Position,
        memory: int | None,
        report: Report,
        opening: Sequence[Guess],
        most_steps: float,
    ) -> None:
        super().__init__(self.tabulate(position, memory, report, opening, compiled=False))
        guesses, secrets = self.table.codes.shape
        nodes = spare_bytes(guesses, secrets, memory) // (NODE_BYTES + 8 * secrets)
        self._search = Search(Bitsets(self.problem), min(nodes, MOST_NODES), _ignore)
        self.steps_left = most_steps

    def line_cost(self, goal: Goal, path: Path, secret: int, line: Path, cutoff: int) -> int:
        with self._searching() as search:
            return search.cost_of_guesses(self._node_at(goal, path, secret), line, cutoff)

    def quick_bound(self, goal: Goal, path: Path, secret: int) -> int:
        return self._search.cost_of_position(self._node_at(goal, path, secret), 0)

    def choose(self, goal: Goal, path: Path, secret: int, greedy: bool) -> int:
        with self._searching() as search:
            node = self._node_at(goal, path, secret)
            if not greedy:
                return search.first_optimal_guess(node)
            search.scan(node)
            return node.splitter if node.bound < INFEASIBLE else -1

    def counts(self) -> list[int]:
        return [self._search.positions, self._search.scans, self._search.memo_hits]

    def _node_at(self, goal: Goal, path: Path, secret: int) -> Node:
        game = self._search.game
        members, legal = game.all_secrets, game.all_guesses
        for guess in path:
            part, allowed = next(r for r in game.replies[guess] if r[0] >> secret & 1)
            members, legal = members & part, legal & allowed
        return self._search.node(goal.after(len(path)), members, legal, game.top_score)

    @contextmanager
    def _searching(self) -> Iterator[Search]:
        """Only here can work be stopped, so that the quick bounds still answer after a stop."""
        self.check_running()
        self._search.spend = self._spend
        try:
            yield self._search
        except RecursionError:
            raise too_deep() from None
        finally:
            self._search.spend = _ignore

    def _spend(self, steps: int) -> None:
        self.check_running()
        self.steps_left -= steps
        if self.steps_left < 0:
            raise Outgrown


def _ignore(steps: int) -> None:
    """Work that is neither counted nor stopped."""
