"""A position, tabulated and ready to search."""

from lexact.optimal.position import Position
from lexact.optimal.search.budget import spare_bytes
from lexact.optimal.search.layout import Problem
from lexact.optimal.search.rules import build_rule
from lexact.optimal.search.searcher import Plan, Searcher, Stopped
from lexact.optimal.search.symmetry import symmetries_of
from lexact.optimal.search.table import build_table
from lexact.support.jit import announcing_compilation
from lexact.support.progress import Report

__all__ = ["Engine", "Plan", "Stopped"]


class Engine(Searcher):
    """A searcher that knows which guesses and secrets its numbers stand for."""

    def __init__(self, position: Position, threads: int, memory: int | None, report: Report):
        spare = spare_bytes(len(position.guesses), len(position.candidates), memory)
        self.position = position
        with announcing_compilation(report):
            self.indexed = build_table(position, report)
            rule = build_rule(position.game, self.indexed, spare, report)
            generators = symmetries_of(position, self.indexed, rule, report)
            problem = Problem(self.indexed.table, rule, generators, position.guesses_left)
            super().__init__(problem, threads, memory)
