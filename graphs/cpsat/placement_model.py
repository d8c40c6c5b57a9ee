"""The CP-SAT model behind `place_words`."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import TypeAlias

from ortools.sat.python import cp_model

from lexact.support.cpsat import Solver
from lexact.wordlists import plain_letters

from ..board import BLANK, Board, Node, neighbours
from ..geometry import Step, crossings
from ..rules import Rules

# Whether a word's walk enters a node at the word's letter number i, for each possible (i, node).
Arrivals: TypeAlias = dict[tuple[int, Node], cp_model.IntVar]


class PlacementModel:
    """A letter for each blank, and a walk for each word."""

    def __init__(
        self, board: Board, tiles: Mapping[Node, str], words: Sequence[str], rules: Rules
    ) -> None:
        visits = rules.visits
        self.model = cp_model.CpModel()
        self.solver = Solver[None]()
        self.solver.parameters.linearization_level = 0  # The model is nearly all clauses.
        self.tiles = {node: tuple(plain_letters(tile)) for node, tile in tiles.items()}
        self.after = {node: neighbours(board, node) for node in tiles}
        spellings = [tuple(plain_letters(word)) for word in words]
        alphabet = sorted(set().union(*spellings))
        self.holds = {
            node: {letter: self.model.new_bool_var("") for letter in alphabet}
            for node, tile in tiles.items()
            if tile == BLANK
        }
        for choices in self.holds.values():
            self.model.add_at_most_one(choices.values())
        self.open: dict[
            Step, cp_model.IntVar
        ] = {}  # Of steps that cross, one is open to all words.
        for steps in () if rules.crossing else crossings(board).values():
            self.open |= {step: self.model.new_bool_var("") for step in steps}
            self.model.add_exactly_one(self.open[step] for step in steps)
        self.repeated = {letter: self.model.new_bool_var("") for letter in alphabet}
        self._count_copies(_fewest_copies(spellings, visits))
        for word in spellings:
            arrivals = self._arrivals(word)
            self._follow_edges(word, arrivals)
            if visits is not None:
                self._limit_visits(arrivals, min(visits, len(word)))
            # Lay the words down one by one, from their first letters.
            in_order = [arrivals[step] for step in sorted(arrivals, key=lambda step: step[0])]
            self.model.add_decision_strategy(
                in_order, cp_model.CHOOSE_FIRST, cp_model.SELECT_MAX_VALUE
            )

    def filling(self) -> dict[Node, str]:
        """The letters that the solution puts on blanks."""
        return {
            node: letter
            for node, choices in self.holds.items()
            for letter, chosen in choices.items()
            if self.solver.cp_sat.value(chosen)
        }

    def closed_steps(self) -> set[Step]:
        """The steps that the solution's walks leave alone, so that none of them cross."""
        return {
            step for step, is_open in self.open.items() if not self.solver.cp_sat.value(is_open)
        }

    def _arrivals(self, word: tuple[str, ...]) -> Arrivals:
        """Each letter of the word lies on exactly one tile, which shows it."""
        arrivals: Arrivals = {}
        choices: list[list[cp_model.IntVar]] = [[] for _ in word]
        for node, tile in self.tiles.items():
            for i, letter in enumerate(word):
                if node in self.holds or word[i : i + len(tile)] == tile:
                    arrival = arrivals[i, node] = self.model.new_bool_var("")
                    for choice in choices[i : i + len(tile)]:
                        choice.append(arrival)
                    if node in self.holds:
                        held = self.holds[node][letter]
                        self.model.add_implication(arrival, held)
                        # Redundant, but prunes the most: every word uses a letter's only copy.
                        self.model.add_bool_or([~held, self.repeated[letter], arrival])
        for choice in choices:
            self.model.add_exactly_one(choice)
        return arrivals

    def _follow_edges(self, word: tuple[str, ...], arrivals: Arrivals) -> None:
        """A walk goes on to a neighbour. The clauses for the step before are redundant."""
        sources = defaultdict(list)
        for (i, node), arrival in arrivals.items():
            end = i + len(self.tiles[node])
            if end < len(word):
                onward = [(end, other) for other in self.after[node] if (end, other) in arrivals]
                self.model.add_bool_or([~arrival, *(arrivals[step] for step in onward)])
                for step in onward:
                    sources[step].append(arrival)
                    if (is_open := self.open.get(frozenset((node, step[1])))) is not None:
                        self.model.add_bool_or([~arrival, ~arrivals[step], is_open])
        for (i, node), arrival in arrivals.items():
            if i:
                self.model.add_bool_or([~arrival, *sources[i, node]])

    def _limit_visits(self, arrivals: Arrivals, visits: int) -> None:
        at_node = defaultdict(list)
        for (_, node), arrival in arrivals.items():
            at_node[node].append(arrival)
        for entered in at_node.values():
            self.model.add(sum(entered) <= visits)

    def _count_copies(self, needed: Counter[str]) -> None:
        """The board has each letter often enough, and only the spare blanks can add copies."""
        fixed = Counter(letter for tile in self.tiles.values() for letter in tile)
        least = needed | fixed
        spare = len(self.holds) - (needed - fixed).total()
        for letter, repeated in self.repeated.items():
            copies = fixed[letter] + sum(choices[letter] for choices in self.holds.values())
            self.model.add(copies >= least[letter])
            self.model.add(copies <= least[letter] + spare)
            self.model.add(copies >= 2).only_enforce_if(repeated)
            self.model.add(copies <= 1).only_enforce_if(~repeated)
        self.model.add(sum(self.repeated[c] for c in needed if least[c] == 1) <= spare)


def _fewest_copies(words: list[tuple[str, ...]], visits: int | None) -> Counter[str]:
    """The copies of each letter that the words need. A doubled letter needs two tiles."""
    needed: Counter[str] = Counter()
    for word in words:
        for letter, count in Counter(word).items():
            doubled = (letter, letter) in pairwise(word)
            needed[letter] = max(needed[letter], 1 + doubled, -(-count // (visits or count)))
    return needed
