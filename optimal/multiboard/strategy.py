"""A strategy for several boards: a table of decisions, since a tree would list every game."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import cast

from lexact.support.display import html_of
from lexact.support.errors import InputError

from ..rules.notation import Guess, Move, Reply, Secret, text_of
from ..rules.objective import Objectives
from ..rules.position import Position
from ..trees.strategy import Strategy
from .game import Boards
from .position import BoardsPosition
from .states import Sets, State
from .tuples import Tuples

Choose = Callable[[int, State], Guess]


@dataclass
class Decisions:
    """What to play after `turn` guesses in a state.

    The `opening` comes first. After it, a board's last candidate is played at once, which is never
    worse and needs no entry. If there are several, their order makes no game longer or shorter.
    """

    sets: Sets
    opening: Sequence[Guess] = ()
    table: dict[tuple[int, State], Guess] = field(default_factory=dict)

    def guess(self, turn: int, state: State, choose: Choose | None = None) -> Guess:
        """`choose` is asked for what the table lacks."""
        if turn < len(self.opening):
            return self.opening[turn]
        if state[0] < 0:
            return self.sets.members[state[0]][0]
        if choose and (turn, state) not in self.table:
            self.table[turn, state] = choose(turn, state)
        return self.table[turn, state]

    def tally(
        self,
        turn: int,
        state: State,
        choose: Choose | None = None,
        watch: Callable[[int, int, int], None] = lambda turn, done, states: None,
    ) -> tuple[Counter[int], Counter[int]]:
        """Play every tuple, and return their number and their weight by the guesses that they take.

        Games that reach one state go on together. `watch` may raise to end the play.
        """
        counts, weights, played = Counter[int](), Counter[int](), 0
        level = {state: (1, 1)}
        while level:
            following: dict[State, tuple[int, int]] = {}
            played += 1
            is_free = turn + played >= len(self.opening)
            for done, (state, (ways, weight)) in enumerate(level.items()):
                watch(played, done, len(level))
                guess = self.guess(turn + played - 1, state, choose)
                for child, (more_ways, solved) in self.sets.children(state, guess):
                    if not child or (child[-1] < 0 and is_free):  # Every secret is known.
                        length = played + len(set(child))
                        counts[length] += ways * more_ways
                        weights[length] += weight * solved * self.sets.weight(child)
                    else:
                        earlier = following.get(child, (0, 0))
                        following[child] = (
                            earlier[0] + ways * more_ways,
                            earlier[1] + weight * solved,
                        )
            level = following
        return counts, weights


class BoardsStrategy(Strategy):
    """The decisions from one position on. Its branches are made when they are asked for."""

    def __init__(self, position: BoardsPosition, decisions: Decisions, turn: int = 0) -> None:
        self.position, self.decisions, self.turn = position, decisions, turn

    @classmethod
    def completed(
        cls,
        position: BoardsPosition,
        decisions: Decisions,
        choose: Choose,
        watch: Callable[[int, int, int], None] = lambda turn, done, states: None,
    ) -> "BoardsStrategy":
        """Complete the decisions by playing every tuple under the game's plain rules."""
        strategy = cls(position, decisions)
        vars(strategy)["_tally"] = decisions.tally(0, decisions.sets.start, choose, watch)
        return strategy

    @property
    def game(self) -> Boards:
        return self.position.game

    @property
    def moves(self) -> tuple[Move, ...]:
        return self.position.moves

    @property
    def guess(self) -> Guess:
        if self.turn >= len(self.decisions.opening) and self.position.known:
            return self.position.known[0]
        return self.decisions.guess(self.turn, self.decisions.sets.state_of(self.position))

    @property
    def wins(self) -> bool:
        """Whether the guess may solve all the open boards."""
        return (self.guess,) * len(self.position.boards) in self.position.weights

    @cached_property
    def branches(self) -> Mapping[Reply, "BoardsStrategy"]:
        parts = self.position.split(self.guess)
        return {replies: self._at(cast(BoardsPosition, p)) for replies, p in parts.items()}

    def __getitem__(self, replies: Reply) -> "BoardsStrategy":
        after = self.position.after((self.guess, replies))
        if after.is_over or not all(map(self._covers, after.boards.values())):
            raise KeyError(replies)
        return self._at(after)

    def play(self, secret: Secret) -> list[Move]:
        """The moves against one secret for each open board, until all are solved."""
        found = self.game.find_secrets(secret, len(self.position.boards))
        if found not in self.position.weights:
            names = "/".join(map(text_of, found))
            raise InputError(f"{names} is not among the secrets that this strategy solves.")
        node, by_board = self, dict(zip(self.position.boards, found, strict=True))
        while not node.position.is_over:
            node = node._at(node.position.against(node.guess, by_board))
        return list(node.moves[len(self.moves) :])

    def lengths(self) -> Mapping[tuple[Secret, ...], int]:
        """How many guesses each tuple takes from here. Each is played when it is looked up."""
        boards = [board.weights for board in self.position.boards.values()]
        return Tuples(boards, self.game.distinct, lambda secrets: len(self.play(secrets)))

    def distribution(self) -> list[int]:
        """How many tuples are solved by guess 1, 2 and so on."""
        counts, _ = self._tally
        return [counts[length] for length in range(1, max(counts) + 1)]

    def values(self, objectives: Objectives, weights: Mapping[Secret, int]) -> list[int]:
        """The value under each objective. The tuples of one length count as one heavy secret."""
        _, by_length = self._tally
        return objectives.values({length: length for length in by_length}, by_length)

    def __str__(self) -> str:
        return repr(self)

    def _repr_html_(self) -> str:
        return html_of([repr(self)])

    def _text(self, format: str) -> str:
        from .files import text_of_strategy

        return text_of_strategy(self, format)

    @cached_property
    def _tally(self) -> tuple[Counter[int], Counter[int]]:
        return self.decisions.tally(self.turn, self.decisions.sets.state_of(self.position))

    def _at(self, position: BoardsPosition) -> "BoardsStrategy":
        return BoardsStrategy(position, self.decisions, self.turn + 1)

    def _covers(self, board: Position) -> bool:
        return board.candidates[0] in self.decisions.sets.secret_weights
