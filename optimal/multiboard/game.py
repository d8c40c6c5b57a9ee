"""A game played on several boards, and the three that have names."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Self, cast

from lexact.support.errors import InputError
from lexact.support.text import counted
from lexact.wordlists import WordSource

from ..games.words import WordGameMaker, sanuli, wordle
from ..rules.game import Game, Listing, check_game
from ..rules.notation import Guess, Replies, Reply, Secret
from ..rules.offer import Feature, Offer
from ..rules.weights import Weights
from .tuples import Tuples

if TYPE_CHECKING:
    from .position import BoardsPosition

MAX_BOARDS = 64

SOLVER = "lexact.optimal.multiboard.solver:BoardsSolver"
CONTRADICTION = "the boards' replies contradict each other, so no guess could obey all"
LACKS = {
    Feature.MODES: CONTRADICTION,
    Feature.LEGALITY: CONTRADICTION,
    Feature.ENDINGS: "a board is solved by the guess that equals its secret",
    Feature.OBJECTIVES: "the search minimises the total",
    Feature.CERTIFICATES: "their rules of proof are for one set of candidates",
    Feature.PAGES: "a page holds every game, and those multiply with each board",
    Feature.LINE_FORMATS: "they have a line for each game, and those multiply. Use json",
    Feature.CHECKPOINTS: "the search keeps its progress in memory. Give it a time limit instead",
    Feature.CLUSTERS: "the search runs on threads that share one memo",
    Feature.PLAIN_ENGINE: "there is only the compiled engine",
    Feature.FIXED_GUESSES: "they are found for one board. Ask about the game on one",
    Feature.OWN_POLICIES: "only the greedy ones can be played without listing the games",
}


class Boards(Game):
    """Each guess is played on `board_count` boards of the game `single`, until all are solved.

    A secret is a tuple with one secret for each board, and a reply likewise. If they are
    `distinct`, no two boards have the same secret.
    """

    offer = Offer("Several boards", SOLVER, LACKS, seconds_per_move=4.0)

    def __init__(
        self, single: Game, count: int, name: str | None = None, distinct: bool = False
    ) -> None:
        single.offer.require(Feature.BOARDS)
        if distinct:
            _check_distinct(single, count)
        self.distinct = distinct
        self.single, self.board_count = single.with_rules(max_guesses=None), count
        for shared in ("has_colours", "has_unlisted_secrets", "weights_rounded", "notices"):
            setattr(self, shared, getattr(single, shared))
        super().__init__(
            (),
            single.guesses,
            feedback=self.reply,
            max_guesses=single.max_guesses and single.max_guesses + count - 1,
            mode=single.mode,
            legal=single.legal,
            name=name or f"{single.name} on {counted(count, 'board')}",
            wins=single.wins,
            identify=single.identify,
        )

    def __repr__(self) -> str:
        sizes = f"{len(self.single.secrets)} secrets a board, {len(self.guesses)} guesses"
        return f"<Game {self.name}: {sizes}>"

    def start(self) -> "BoardsPosition":
        from .position import BoardsPosition

        numbers = range(1, self.board_count + 1)
        return BoardsPosition.on(self, (), dict.fromkeys(numbers, self.single.start()))

    def without(self, secrets: Iterable[Secret] = (), *, guesses: Iterable[Guess] = ()) -> Self:
        """The same game with fewer secrets on every board, and fewer guesses."""
        return self.on(self.single.without(secrets, guesses=guesses))

    def on(self, single: Game) -> Self:
        """The same boards and cap with another game on each."""
        game = type(self)(single, self.board_count, self.name, self.distinct)
        return game.with_rules(max_guesses=self.max_guesses)

    def reply(self, guess: Guess, secret: Secret) -> Reply:
        return Replies(self.single.reply(guess, own) for own in secret)

    def find_guess(self, given: Guess) -> Guess:
        return self.single.find_guess(given)

    def find_secret(self, given: Secret) -> Secret:
        """One secret for each board, from a sequence or from text such as `cigar/rebut`."""
        return self.find_secrets(given, self.board_count)

    def find_secrets(self, given: Secret, count: int) -> tuple[Secret, ...]:
        """The same for `count` boards."""
        each = given if isinstance(given, tuple | list) else [given]
        if isinstance(given, str):
            each = given.split("/") if "/" in given else re.findall(r"[^\s,]+", given)
        if len(each) != count:
            raise InputError(
                f"Give one secret for each of the {counted(count, 'board')}, with / between, "
                f"not {len(each)}."
            )
        secrets = Replies(map(self.single.find_secret, each))
        if self.distinct and len(set(secrets)) < count:
            raise InputError(f"The secrets of {self.name} all differ, and {secrets} do not.")
        return secrets

    def listings(self) -> tuple[Listing, Listing]:
        return self.single.listings()

    def _set_secrets(self, secrets: Iterable[Secret], weights: Weights | None) -> None:
        """They follow from those of one board, and are never listed."""
        self.weights = Tuples([self.single.weights] * self.board_count, self.distinct)
        self.secrets = cast(tuple[Secret, ...], self.weights)
        self.weighted = self.single.weighted
        self.weight_scale = self.single.weight_scale**self.board_count

    def _with_secrets(self, guesses: Sequence[Guess]) -> Sequence[Guess]:
        return guesses


def _check_distinct(single: Game, count: int) -> None:
    if single.weighted:
        raise InputError(
            "Secrets that all differ cannot have weights, as --weighted and --past give. "
            f"For secrets that may be equal, play {single.name} with --boards {count} alone."
        )
    if len(single.secrets) < count:
        raise InputError(
            f"{counted(len(single.secrets), 'secret')} cannot all differ on {count} boards. "
            "Give more secrets, or fewer boards."
        )


def boards(game: Game, n: int, *, distinct: bool = False) -> Game:
    """The game in which each guess is played on `n` boards, until all of them are solved.

    The boards draw their secrets independently, so two may be equal, unless they are `distinct`.
    The cap is the game's plus `n - 1`, and `with_rules(max_guesses=...)` sets another. One board
    is the game itself.

    >>> from lexact.optimal import mastermind, solve
    >>> solve(boards(mastermind(2, 2), 2)).value
    42
    """
    check_game(game)
    if isinstance(n, bool) or not (isinstance(n, int) and 1 <= n <= MAX_BOARDS):
        raise InputError(f"Cannot play on {n!r} boards. Give 1 to {MAX_BOARDS}.")
    if game.board_count > 1:
        raise InputError(f"{game.name} has its boards already. Start from the game of one board.")
    return game if n == 1 else Boards(game, n, distinct=distinct)


@dataclass(frozen=True)
class BoardsMaker:
    """A named word game on several boards. Call it to get the game."""

    name: str
    single: WordGameMaker
    count: int
    distinct: bool = False

    @property
    def answers(self) -> str:
        return self.single.answers

    @property
    def guesses(self) -> str:
        return self.single.guesses

    def __call__(
        self, answers: WordSource | None = None, guesses: WordSource | None = None, **rules: Any
    ) -> Game:
        """It takes the arguments of `wordle`, and `distinct`. `max_guesses` caps the whole game."""
        cap = {"max_guesses": rules.pop("max_guesses")} if "max_guesses" in rules else {}
        name, distinct = rules.pop("name", self.name), rules.pop("distinct", self.distinct)
        single = self.single(answers, guesses, **rules)
        return Boards(single, self.count, name, distinct).with_rules(**cap)


dordle = BoardsMaker("dordle", wordle, 2)
quordle = BoardsMaker("quordle", wordle, 4, distinct=True)
neluli = BoardsMaker("neluli", sanuli, 4)
