"""Where several boards stand after some moves."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import product
from typing import cast

from lexact.support.errors import InputError
from lexact.support.text import counted

from ..rules.notation import (
    UNTOLD,
    Guess,
    Move,
    MoveLike,
    Replies,
    Reply,
    Secret,
    loosely,
    read_move,
    text_of,
)
from ..rules.position import Position
from .game import Boards
from .tuples import Tuples

WON = "won"  # Stands for the winning reply in games where other secrets give that too.


@dataclass(frozen=True)
class BoardsPosition(Position):
    """`candidates` are the tuples of the open boards' secrets. `boards` has each on its own."""

    game: Boards
    open_boards: tuple[tuple[int, Position], ...] = field(default=(), repr=False)

    @classmethod
    def on(
        cls, game: Boards, moves: tuple[Move, ...], boards: Mapping[int, Position]
    ) -> "BoardsPosition":
        tuples = cast(tuple[Secret, ...], Tuples([board.weights for board in boards.values()]))
        return cls(
            game, moves, tuples, any(b.off_list for b in boards.values()), (*boards.items(),)
        )

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Position) and (self.game, self.moves) == (other.game, other.moves)

    def __hash__(self) -> int:
        return hash((self.game, self.moves))

    @property
    def boards(self) -> dict[int, Position]:
        return dict(self.open_boards)

    @property
    def count(self) -> int:
        return math.prod(board.count for board in self.boards.values())

    @property
    def weight(self) -> int:
        return math.prod(board.weight for board in self.boards.values())

    @property
    def weight_scale(self) -> int:
        return int(self.game.single.weight_scale ** len(self.boards))

    @cached_property
    def weights(self) -> Mapping[Secret, int]:
        return Tuples([board.weights for board in self.boards.values()])

    @property
    def is_over(self) -> bool:
        """Whether every board is solved."""
        return not self.boards

    @property
    def known(self) -> list[Secret]:
        """The secrets of the boards that have one candidate left."""
        return [board.candidates[0] for board in self.boards.values() if board.count == 1]

    def is_useful(self, guess: Guess) -> bool:
        return any(board.is_useful(guess) for board in self.boards.values())

    def outcomes(self, guess: Guess) -> tuple[tuple[Secret, ...], dict[Reply, Position]]:
        each = [_outcomes(board, guess) for board in self.boards.values()]
        if (count := math.prod(map(len, each))) > 10**6:
            raise InputError(f"{text_of(guess)} has {count:,} replies, which are too many to list.")
        reached = [self._after(guess, outcomes) for outcomes in product(*each)]
        solved = tuple((guess,) * len(each) for position in reached if position.is_over)
        return solved, {p.moves[-1].reply: p for p in reached if not p.is_over}

    def after(self, move: MoveLike) -> "BoardsPosition":
        """The position after one more move, which has a reply for each open board."""
        given, typed = read_move(move)
        replies = typed.split("/") if isinstance(typed, str) else typed
        replies = replies if isinstance(replies, tuple | list) else [replies]
        name = Move(given, Replies(replies))
        if self.is_over:
            raise InputError(f"The game is over before {name}. Leave it out.")
        guess = self.legal_guess(given)
        if len(replies) != len(self.boards):
            raise InputError(
                f"The move {name} has {counted(len(replies), 'reply', 'replies')}, and "
                f"{counted(len(self.boards), 'board is', 'boards are')} open. "
                "Give one for each open board, in order, with / between."
            )
        outcomes = []
        for (number, board), reply in zip(self.open_boards, replies, strict=True):
            try:
                outcomes.append(_outcome(board, guess, reply))
            except InputError as error:
                raise InputError(f"Board {number}: {error}") from error
        return self._after(guess, outcomes)

    def against(self, guess: Guess, secrets: Mapping[int, Secret]) -> "BoardsPosition":
        """The position after a guess, given the secret of each board by its number."""
        reply = self.game.single.reply
        return self.after(
            (guess, [WON if secrets[n] == guess else reply(guess, secrets[n]) for n in self.boards])
        )

    def move_against(self, guess: Guess, secret: Secret) -> Move:
        return self.against(guess, dict(enumerate(secret, 1))).moves[-1]

    def is_reply(self, typed: Reply, move: Move) -> bool:
        return self.after((move.guess, typed)).moves[-1] == move

    def secret_behind(self, played: Sequence[Move]) -> Secret:
        """The guess that solved each board, or any candidate of one that is still open."""
        if any(reply is UNTOLD for _, reply in played):
            raise InputError(
                "Give each board's secret, as in --secret cigar/rebut, or every reply."
            )
        position, secrets = self, dict[int, Secret]()
        for move in played:
            secrets |= dict.fromkeys(position.boards, move.guess)
            position = position.after(move)
        secrets |= {number: board.candidates[0] for number, board in position.boards.items()}
        return Replies(secrets.values())

    def _after(
        self, guess: Guess, outcomes: Iterable[tuple[Reply, Position | None]]
    ) -> "BoardsPosition":
        replies, boards = zip(*outcomes, strict=True)
        still_open = {n: board for n, board in zip(self.boards, boards, strict=True) if board}
        return self.on(self.game, (*self.moves, Move(guess, Replies(replies))), still_open)


def _outcomes(board: Position, guess: Guess) -> list[tuple[Reply, Position | None]]:
    """Each reply of one board, with its position then, or None if it is solved."""
    solved, parts = board.outcomes(guess)
    winning = board.game.reply(guess, guess) if solved else None
    return [*parts.items(), *((WON if winning in parts else winning, None) for _ in solved)]


def _outcome(board: Position, guess: Guess, typed: Reply) -> tuple[Reply, Position | None]:
    game = board.game
    if guess not in board.weights and not game.has_unlisted_secrets:
        if loosely(text_of(typed)) == WON:
            raise InputError(f"{text_of(guess)} cannot win, as it is not a candidate.")
    else:
        winning, others = game.reply(guess, guess), board.split(guess)
        says_won = loosely(text_of(typed)) == WON or game.matching_replies(typed, [winning])
        if says_won and not game.matching_replies(typed, others):
            for move in board.moves:
                if game.reply(move.guess, guess) != move.reply:
                    raise InputError(f"{text_of(guess)} cannot be the secret after {move}.")
            return WON if winning in others else winning, None
    after = board.after((guess, typed))
    return after.moves[-1].reply, after
