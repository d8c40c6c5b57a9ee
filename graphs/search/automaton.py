"""A board as a nondeterministic finite automaton, with a state for each character on it."""

from collections.abc import Mapping
from typing import TypeAlias

from lexact.wordlists.letters import FINAL_FORMS, plain_forms

from ..board import BLANK, Board, Node, Walk, neighbours
from ..geometry import crossings
from ..rules import Rules

# The states in which the automaton can be after reading a prefix.
Frontier: TypeAlias = set[int]
Frontiers: TypeAlias = list[Frontier]  # One for each character of a prefix.


class Automaton:
    """A tile of several letters is a chain of states, entered at its first and left at its last.

    A walk passes each state of a tile equally often, so a limit on visits holds for states too.
    """

    def __init__(self, board: Board, tiles: Mapping[Node, str], rules: Rules) -> None:
        if not rules.crossing:
            crossings(board)  # Refuses a board on which the rule means nothing.
        self.nodes: list[Node] = []
        self.characters: list[str] = []
        first: dict[Node, int] = {}
        for node, tile in tiles.items():
            if tile != BLANK:
                first[node] = len(self.nodes)
                self.nodes += [node] * len(tile)
                self.characters += plain_forms(tile)
        last = {node: state + len(tiles[node]) - 1 for node, state in first.items()}
        self.firsts, self.lasts = set(first.values()), set(last.values())
        self.after = [[state + 1] for state in range(len(self.nodes))]
        for node, state in last.items():
            self.after[state] = [first[n] for n in neighbours(board, node) if n in first]
        self.before: list[set[int]] = [set() for _ in self.nodes]
        for state, following in enumerate(self.after):
            for other in following:
                self.before[other].add(state)

    def successors(self, prefix: Frontiers) -> dict[str, Frontier]:
        """For each character that can follow the prefix, the frontier after it."""
        reached = set().union(*(self.after[s] for s in prefix[-1])) if prefix else self.firsts
        frontiers: dict[str, Frontier] = {}
        for state in reached:
            frontiers.setdefault(self.characters[state], set()).add(state)
        for final, plain in FINAL_FORMS:  # A tile matches both forms of its letter.
            if plain in frontiers:
                frontiers[final] = frontiers[plain]
        return frontiers

    def frontiers(self, word: str) -> Frontiers:
        """The frontier after each character, up to the first empty one. Visits are not limited."""
        frontiers: Frontiers = []
        for character in word:
            frontier = self.successors(frontiers).get(character)
            if not frontier:
                break
            frontiers.append(frontier)
        return frontiers

    def walk(self, run: list[int]) -> Walk:
        """The nodes along a run, which is a sequence of states."""
        return tuple(self.nodes[state] for state in run if state in self.firsts)
