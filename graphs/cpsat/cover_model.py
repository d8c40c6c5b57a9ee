"""The CP-SAT model behind `cover_board`: exact cover, with a Boolean for each set of tiles."""

import math
from collections import defaultdict
from collections.abc import Sequence

from ortools.sat.python import cp_model

from lexact.support.cpsat import Solver
from lexact.support.deadline import Deadline
from lexact.support.status import Status

from ..board import Board, Node

# CP-SAT's deterministic seconds for a first try without the LP, which finds covers sooner.
FIRST_EFFORT = 3.0


class CoverModel:
    """`chosen` is the best cover so far, and no cover has fewer than `bound` sets."""

    def __init__(self, board: Board, sets: Sequence[frozenset[Node]]) -> None:
        tiles = len(board)
        self.status = Status.STOPPED
        self.chosen: list[frozenset[Node]] = []
        self.bound = math.ceil(tiles / max(map(len, sets)))
        self.model = cp_model.CpModel()
        self.used = {nodes: self.model.new_bool_var("") for nodes in sets}
        at_node, of_size = defaultdict(list), defaultdict(list)
        for nodes, used in self.used.items():
            of_size[len(nodes)].append(used)
            for node in nodes:
                at_node[node].append(used)
        for node in board:  # In this order, so that every run gives the same cover.
            self.model.add_exactly_one(at_node[node])
        # Redundant, but it shows at once that words of 5 tiles cannot cover 18.
        counts = {size: self.model.new_int_var(0, tiles // size, "") for size in of_size}
        for size, count in counts.items():
            self.model.add(cp_model.LinearExpr.sum(of_size[size]) == count)
        self.model.add(sum(size * count for size, count in counts.items()) == tiles)

    def find(self, deadline: Deadline) -> None:
        """Find any cover. The LP refutes boards that clauses cannot, such as a cut chessboard."""
        self._solve(deadline, lp=False)
        if self.status == Status.STOPPED and not deadline.passed:
            self._solve(deadline, lp=True)

    def minimise(self, deadline: Deadline) -> None:
        """Go on from the cover that was found to one with the fewest sets."""
        self.model.minimize(cp_model.LinearExpr.sum(list(self.used.values())))
        chosen = set(self.chosen)
        for nodes, used in self.used.items():
            self.model.add_hint(used, nodes in chosen)
        self._solve(deadline, lp=True)
        if len(self.chosen) == self.bound:
            self.status = Status.OPTIMAL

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
                found = [nodes for nodes, used in self.used.items() if solver.cp_sat.value(used)]
                self.status, self.chosen = (
                    Status.FEASIBLE,
                    min(found, self.chosen or found, key=len),
                )
                # The objective counts Booleans, so its bound is a small whole number.
                self.bound = max(self.bound, round(solver.cp_sat.best_objective_bound))
