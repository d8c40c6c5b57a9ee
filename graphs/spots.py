"""A board as the searches see it: numbered spots of one character each."""

from collections.abc import Mapping
from typing import TypeAlias

from lexact.graphs.board import BLANK, Board, Node, Walk, neighbours, one_sigma

# The spots at which one character of a word may lie.
Stage: TypeAlias = set[int]


class Spots:
    """A tile of several letters is a chain of spots, entered at its first and left at its last.

    A walk passes each spot of a tile equally often, so a limit on visits holds for spots too.
    """

    def __init__(self, board: Board, tiles: Mapping[Node, str]) -> None:
        self.nodes: list[Node] = []
        self.characters: list[str] = []
        first: dict[Node, int] = {}
        for node, tile in tiles.items():
            if tile != BLANK:
                first[node] = len(self.nodes)
                self.nodes += [node] * len(tile)
                self.characters += one_sigma(tile)
        last = {node: spot + len(tiles[node]) - 1 for node, spot in first.items()}
        self.firsts, self.lasts = set(first.values()), set(last.values())
        self.after = [[spot + 1] for spot in range(len(self.nodes))]
        for node, spot in last.items():
            self.after[spot] = [first[n] for n in neighbours(board, node) if n in first]
        self.before: list[Stage] = [set() for _ in self.nodes]
        for spot, following in enumerate(self.after):
            for other in following:
                self.before[other].add(spot)

    def next_stages(self, stage: Stage | None) -> dict[str, Stage]:
        """For each character, the spots that bear it one step on. None is the start of a word."""
        reached = self.firsts if stage is None else set().union(*(self.after[s] for s in stage))
        stages: dict[str, Stage] = {}
        for spot in reached:
            stages.setdefault(self.characters[spot], set()).add(spot)
        if "σ" in stages:
            stages["ς"] = stages["σ"]
        return stages

    def stages(self, word: str) -> list[Stage]:
        """Where each character can be reached if visits are free, up to the first that cannot."""
        stages: list[Stage] = []
        for character in word:
            stage = self.next_stages(stages[-1] if stages else None).get(character)
            if not stage:
                break
            stages.append(stage)
        return stages

    def walk(self, route: list[int]) -> Walk:
        """The nodes along a route of spots."""
        return tuple(self.nodes[spot] for spot in route if spot in self.firsts)
