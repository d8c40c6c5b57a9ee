"""Where several boards stand after some moves."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import product
from typing import cast

from lexact.support.errors import InputError
from lexact.support.text import counted

from ..rules.colours import read_colours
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
        weights = [board.weights for board in boards.values()]
        tuples = cast(tuple[Secret, ...], Tuples(weights, game.distinct))
        off_list = any(board.off_list for board in boards.values())
        return cls(game, moves, tuples, off_list, open_boards=(*boards.items(),))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Position) and (self.game, self.moves) == (other.game, other.moves)

    def __hash__(self) -> int:
        return hash((self.game, self.moves))

    @property
    def boards(self) -> dict[int, Position]:
        return dict(self.open_boards)

    def with_boards(self, boards: Mapping[int, Position]) -> "BoardsPosition":
        return self.on(self.game, self.moves, boards)

    @property
    def count(self) -> int:
        return cast(Tuples, self.candidates).count

    @property
    def weight(self) -> int:
        if self.game.distinct:  # There are no weights then.
            return self.count
        return math.prod(board.weight for board in self.boards.values())

    @property
    def weight_scale(self) -> int:
        return int(self.game.single.weight_scale ** len(self.boards))

    @cached_property
    def weights(self) -> Mapping[Secret, int]:
        return cast(Tuples, self.candidates)

    @cached_property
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
        reached = [p for p in reached if p.count and not self._is_solved_twice(p)]
        solved = tuple((guess,) * len(each) for position in reached if position.is_over)
        return solved, {p.moves[-1].reply: p for p in reached if not p.is_over}

    def after(self, move: MoveLike) -> "BoardsPosition":
        """The position after one more move, which has a reply for each open board."""
        given, typed = read_move(move)
        replies = self.each_reply(typed) if isinstance(typed, str) else typed
        replies = replies if isinstance(replies, tuple | list) else [replies]
        name = Move(given, Replies(replies))
        if self.is_over:
            raise InputError(f"The game is over before {name}. Leave it out.")
        guess = self.legal_guess(given)
        if len(replies) != len(self.boards):
            raise InputError(
                f"The move {name} has {counted(len(replies), 'reply', 'replies')}, and "
                f"{counted(len(self.boards), 'board is', 'boards are')} open. "
                "Give one for each open board, in order, with / or a space between."
            )
        outcomes = []
        for (number, board), reply in zip(self.open_boards, replies, strict=True):
            try:
                outcomes.append(_outcome(board, guess, reply))
            except InputError as error:
                raise InputError(f"Board {number}: {error}") from error
        after = self._after(guess, outcomes)
        if self._is_solved_twice(after):
            raise InputError(f"The move {name} solves two boards, but their secrets differ.")
        return after._with_enough_candidates() if self.game.distinct else after

    def each_reply(self, typed: str) -> list[str]:
        """The open boards' replies. Shared results give a solved board a black row."""
        parts = typed.split("/") if "/" in typed else typed.split()
        if len(parts) == self.game.board_count:
            rows = dict(enumerate(parts, 1))
            padding = [read_colours(row) or "" for n, row in rows.items() if n not in self.boards]
            if all(self.game.has_colours and set(row) == {"b"} for row in padding):
                return [rows[number] for number in self.boards]
        return parts if "/" in typed or len(parts) == len(self.boards) else [typed]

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
        hidden = dict[int, Secret]()
        for number, board in position.boards.items():
            unused = (s for s in board.candidates if s not in hidden.values())
            hidden[number] = next(unused, board.example)
        return Replies((secrets | hidden).values())

    def _is_solved_twice(self, after: Position) -> bool:
        return self.game.distinct and len(self.boards) - len(after.boards) > 1

    def _with_enough_candidates(self) -> "BoardsPosition":
        """Where boards share fewer candidates than they need, an answer is off the list."""
        copies, boards = Counter(board.moves for board in self.boards.values()), self.boards
        seen = Counter[tuple[Move, ...]]()
        for number, board in self.open_boards:
            if copies[board.moves] > board.count:
                *_, board = board.readings()
            seen[board.moves] += 1
            if seen[board.moves] > board.count:
                if not board.open_ended:
                    raise InputError(
                        f"The move {self.moves[-1]} is impossible: the secrets differ, and "
                        f"{copies[board.moves]} boards have the same "
                        f"{counted(board.count, 'candidate')}."
                    )
                board = replace(board, candidates=())
            boards[number] = board
        return self.with_boards(boards)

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
