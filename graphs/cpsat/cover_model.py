"""The CP-SAT model behind `cover_board`: exact cover, with a Boolean for each piece."""

import math
from collections import defaultdict
from collections.abc import Generator, Sequence
from contextlib import closing
from itertools import compress
from typing import NamedTuple

from ortools.sat.python import cp_model

from lexact.support.cpsat import Solver
from lexact.support.deadline import Deadline, Stopped
from lexact.support.status import Status

from ..board import Board, Node
from ..geometry import Point

# CP-SAT's deterministic seconds for a first try without the LP, which finds covers sooner.
FIRST_EFFORT = 3.0


class Piece(NamedTuple):
    """All that a cover asks of a walk, so that walks of one piece are interchangeable."""

    tiles: frozenset[Node]
    points: frozenset[Point]  # Where another word could cross it, and must not.


class CoverModel:
    """`chosen` is the best cover so far, and no cover has fewer than `bound` pieces."""

    def __init__(self, board: Board, pieces: Sequence[Piece]) -> None:
        tiles = len(board)
        self.status = Status.STOPPED
        self.chosen: list[Piece] = []
        self.bound = math.ceil(tiles / max(len(piece.tiles) for piece in pieces))
        self.model = cp_model.CpModel()
        self.used = {piece: self.model.new_bool_var("") for piece in pieces}
        self.size = cp_model.LinearExpr.sum(list(self.used.values()))
        at_node, at_point, of_size = defaultdict(list), defaultdict(list), defaultdict(list)
        for piece, used in self.used.items():
            of_size[len(piece.tiles)].append(used)
            for node in piece.tiles:
                at_node[node].append(used)
            for point in piece.points:
                at_point[point].append(used)
        for rivals in at_point.values():
            self.model.add_at_most_one(rivals)
        for node in board:  # In this order, so that every run gives the same cover.
            self.model.add_exactly_one(at_node[node])
        # Redundant, but it shows at once that words of 5 tiles cannot cover 18.
        counts = {size: self.model.new_int_var(0, tiles // size, "") for size in of_size}
        for size, count in counts.items():
            self.model.add(cp_model.LinearExpr.sum(of_size[size]) == count)
        self.model.add(sum(size * count for size, count in counts.items()) == tiles)

    def require_count(self, count: int) -> None:
        # Any count past the pieces is as impossible as the next, which CP-SAT's integers hold.
        self.model.add(self.size == min(count, len(self.used) + 1))

    def require_one_of(self, pieces: Sequence[Piece]) -> None:
        self.model.add_bool_or(self.used[piece] for piece in pieces)

    def find(self, deadline: Deadline) -> None:
        """Find any cover. The LP refutes boards that clauses cannot, such as a cut chessboard."""
        self._solve(deadline, lp=False)
        if self.status == Status.STOPPED and not deadline.passed:
            self._solve(deadline, lp=True)

    def minimise(self, deadline: Deadline) -> None:
        """Go on from the cover that was found to one with the fewest pieces."""
        self.model.minimize(self.size)
        chosen = set(self.chosen)
        for piece, used in self.used.items():
            self.model.add_hint(used, piece in chosen)
        self._solve(deadline, lp=True)
        if len(self.chosen) == self.bound:
            self.status = Status.OPTIMAL

    def covers(self, deadline: Deadline) -> Generator[list[Piece], None, None]:
        """Every cover, or after `minimise` every smallest one. Raises `Stopped` at the deadline."""
        if self.model.has_objective():
            self.model.clear_objective()  # type: ignore[no-untyped-call]
            self.model.clear_hints()  # type: ignore[no-untyped-call]
            self.require_count(len(self.chosen))
        # The pieces' Booleans are the model's first variables.
        solver = Solver(lambda at: list(compress(self.used, at.response_proto.solution)))
        solver.parameters.cp_model_presolve = False
        solver.parameters.linearization_level = 0  # The LP makes a long listing 20 times as slow.
        solver.parameters.enumerate_all_solutions = True
        with closing(solver.solutions(self.model, deadline)) as batches:
            for batch in batches:
                yield from batch
        if solver.status != Status.OPTIMAL:
            raise Stopped

    def _solve(self, deadline: Deadline, lp: bool) -> None:
        solver = Solver[None]()
        solver.parameters.cp_model_presolve = False  # It takes longer than the search.
        solver.parameters.linearization_level = 2 if lp else 0
        solver.parameters.max_deterministic_time = math.inf if lp else FIRST_EFFORT
        try:
            solver.solve(self.model, deadline)
        finally:  # Ctrl-C keeps what was found.
            if solver.status == Status.INFEASIBLE:
                self.status = Status.INFEASIBLE
            elif solver.status != Status.STOPPED:
                found = [piece for piece, used in self.used.items() if solver.cp_sat.value(used)]
                self.status, self.chosen = (
                    Status.FEASIBLE,
                    min(found, self.chosen or found, key=len),
                )
                # The objective counts Booleans, so its bound is a small whole number.
                self.bound = max(self.bound, round(solver.cp_sat.best_objective_bound))
