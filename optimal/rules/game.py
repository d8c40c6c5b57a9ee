"""A guessing game: its secrets, its guesses and its rules."""

import copy
import reprlib
import warnings
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import product
from typing import TYPE_CHECKING, Any, NamedTuple, Self

from lexact.support.errors import InputError
from lexact.support.text import fingerprint

from .colours import colours, read_colours, reuses_hints
from .ending import Ending, Labels, WinRule, ending_for
from .notation import Guess, Move, Names, Reply, Secret, dashed, loosely, text_of
from .offer import WITH_COSTS, Feature, Offer
from .weights import Notice, Weights, paired, rounded, rounding_notice, whole_weights

if TYPE_CHECKING:
    from .position import Position

MODES = ("normal", "hard", "strict")
UNNAMED = "custom game"
SAMPLE = 12
MAX_COST = 2**31 - 1
_UNCHANGED: Any = object()


class Listing(NamedTuple):
    """One of the lists that a result holds for."""

    role: str
    name: str
    size: int
    fingerprint: str


class Game:
    """A game that is won when the guess equals the secret, unless it is given another ending.

    >>> game = Game(range(1, 8), feedback=lambda guess, secret: guess < secret)
    >>> game.reply(3, 5)
    True

    Args:
        secrets: Any hashable values.
        guesses: What may be played besides the secrets. With `wins` or `identify`, exactly what
            may be played. By default, the secrets.
        feedback: `feedback(guess, secret)` is the reply, any hashable value.
        weights: How likely each secret is: a mapping or a pandas Series, or one number for
            each secret in order.
        max_guesses: Every secret has to be solved within this many guesses.
        mode: `normal`, `strict`, or `hard` where the replies are Wordle's colours.
        legal: `legal(guess, earlier_guess, reply)` tells whether a move leaves `guess` legal.
            A guess has to be legal after each earlier move.
        feedback_table: A faster form of `feedback`. It takes a list of guesses and a list of
            secrets, and returns an integer array with a row for each guess, in which equal
            numbers mean equal replies.
        symmetries: Functions that map the game onto itself. Each takes any guess or secret.
        name: What results call the game.
        wins: `wins(guess, secret)` tells whether a guess wins.
        identify: If True, no guess wins, and the game ends when one candidate is left. If it is
            a function of a secret, the game ends when all candidates have one value of it.
        cost: `cost(guess, reply)` is what a move costs in place of 1: a whole number from 0 up.
            The objectives then measure cost. `max_guesses` still counts guesses.
    """

    board_count = 1
    distinct = False  # Whether the secrets of several boards all differ.
    offer = Offer(
        "One board", "lexact.optimal.oneboard.solver:OneBoardSolver", {}, seconds_per_move=2.5
    )
    has_unlisted_secrets = False  # Whether any guess may turn out to be the secret.
    weights_rounded = False  # Whether the given weights were too precise for exact sums.
    notices: tuple[str, ...] = ()  # What the game does not use of what it was given.

    def __init__(
        self,
        secrets: Iterable[Secret],
        guesses: Iterable[Guess] | None = None,
        *,
        feedback: Callable[[Guess, Secret], Reply],
        weights: Weights | None = None,
        max_guesses: int | None = None,
        mode: str = "normal",
        legal: Callable[[Guess, Guess, Reply], bool] | None = None,
        feedback_table: Callable[[Sequence[Guess], Sequence[Secret]], Any] | None = None,
        symmetries: Iterable[Callable[[Guess], Guess]] = (),
        name: str = UNNAMED,
        wins: WinRule | None = None,
        identify: bool | Labels = False,
        cost: Callable[[Guess, Reply], int] | None = None,
    ) -> None:
        self.cost = cost
        if cost is not None:
            if not callable(cost):
                raise InputError("`cost` has to be a function of a guess and its reply.")
            self.offer = WITH_COSTS
        self._set_secrets(secrets, weights)
        if not callable(feedback):
            raise InputError("`feedback` has to be a function of a guess and a secret.")
        self._given_guesses = None if guesses is None else _in_order(guesses, "guess")
        self._set_ending(wins, identify)
        self.feedback = feedback
        self.feedback_table = feedback_table
        self.legal = legal
        self.symmetries = tuple(symmetries)
        self.name = name
        self._set_rules(mode, max_guesses)

    def __repr__(self) -> str:
        return f"<Game {self.name}: {len(self.secrets)} secrets, {len(self.guesses)} guesses>"

    def with_rules(
        self,
        *,
        mode: str = _UNCHANGED,
        max_guesses: int | None = _UNCHANGED,
        identify: bool | Labels = _UNCHANGED,
    ) -> Self:
        """The same game in another mode, with another cap, or as one of identification."""
        game = copy.copy(self)
        if identify is not _UNCHANGED:
            game._set_ending(self.wins, identify)
        game._set_rules(
            self.mode if mode is _UNCHANGED else mode,
            self.max_guesses if max_guesses is _UNCHANGED else max_guesses,
        )
        return game

    def without(self, secrets: Iterable[Secret] = (), *, guesses: Iterable[Guess] = ()) -> Self:
        """The same game with fewer `secrets`, which may still be guessed, and fewer `guesses`.

        A guess that is dropped is no secret any more either, where secrets have to be guessed.

        >>> Game(range(7), feedback=lambda guess, secret: guess < secret).without([0], guesses=[6])
        <Game custom game: 5 secrets, 6 guesses>
        """
        unplayable = set(guesses)
        are_guessed = self.is_won_by_equality or self.has_unlisted_secrets
        dropped = {*secrets, *(unplayable if are_guessed else ())}
        game = copy.copy(self)
        for name in vars(self):
            if isinstance(getattr(type(self), name, None), cached_property):
                delattr(game, name)
        game.weights = {s: weight for s, weight in self.weights.items() if s not in dropped}
        if not game.weights:
            raise InputError(f"That would leave {self.name} with no secrets. Keep at least one.")
        game.secrets = tuple(game.weights)
        game.guesses = tuple(guess for guess in self.guesses if guess not in unplayable)
        game._given_guesses = list(game.guesses)
        game.symmetries = ()  # They map the whole lists onto themselves, not what is left.
        return game

    def start(self) -> "Position":
        from .position import Position

        return Position(self, (), self.secrets)

    def reply(self, guess: Guess, secret: Secret) -> Reply:
        """`feedback`, with its faults turned into errors that name the guess and the secret."""
        try:
            reply = self.feedback(guess, secret)
        except Exception as error:
            fault = f"raised {type(error).__name__}: {error}"
            raise _feedback_error(guess, secret, fault) from error
        try:
            hash(reply)
        except TypeError:
            fault = f"returned an unhashable {type(reply).__name__}; return a tuple or a string"
            raise _feedback_error(guess, secret, fault) from None
        return reply

    def cost_of(self, guess: Guess, reply: Reply) -> int:
        """What a move costs, with the faults of `cost` turned into errors that name the move."""
        if self.cost is None:
            return 1
        subject = "the game's `cost` function"
        try:
            cost = self.cost(guess, reply)
        except Exception as error:
            fault = f"raised {type(error).__name__}: {error}"
            raise InputError(f"For the move {Move(guess, reply)}, {subject} {fault}.") from error
        with suppress(TypeError, ValueError, ArithmeticError):
            if 0 <= cost <= MAX_COST and cost == int(cost):
                return int(cost)
        raise InputError(
            f"For the move {Move(guess, reply)}, {subject} returned {reprlib.repr(cost)}. Return a "
            f"whole number from 0 to {MAX_COST:,}, in a smaller unit if need be, such as cents."
        )

    def allows(self, guess: Guess, move: Move) -> bool:
        """Whether `guess` is still legal after `move`."""
        if self.mode == "hard" and not reuses_hints(
            text_of(guess), text_of(move.guess), move.reply
        ):
            return False
        if self.mode == "strict" and self.reply(move.guess, guess) != move.reply:
            return False
        try:
            return self.legal is None or bool(self.legal(guess, move.guess, move.reply))
        except Exception as error:
            raise InputError(
                f"For the guess {text_of(guess)} after {move}, the game's `legal` function "
                f"raised {type(error).__name__}: {error}."
            ) from error

    @property
    def restricts_guesses(self) -> bool:
        """Whether a move can make a guess illegal."""
        return self.mode != "normal" or self.legal is not None

    @property
    def has_costs(self) -> bool:
        return self.cost is not None

    @property
    def can_maximise_wins(self) -> bool:
        """Whether `within:R` is offered, and means the games that are won in R guesses."""
        return Feature.OBJECTIVES not in self.offer.lacks and not self.has_costs

    @property
    def is_won_by_equality(self) -> bool:
        return self.ending == Ending()

    @cached_property
    def has_colours(self) -> bool:
        """Whether the replies are Wordle's colours for the guesses' texts, judging by a sample."""
        guesses, secrets = (v[:: len(v) // SAMPLE + 1] for v in (self.guesses, self.secrets))
        with suppress(ValueError):  # Texts of different lengths, or a fault in `feedback`.
            return all(
                self.reply(guess, secret) == colours(text_of(guess), text_of(secret))
                for guess, secret in product(guesses, secrets)
            )
        return False

    @property
    def modes(self) -> tuple[str, ...]:
        """The modes that the game can be played in."""
        return MODES if self.has_colours else ("normal", "strict")

    @property
    def has_spelling_rule(self) -> bool:
        """Whether a guess's letters alone decide if it is legal, so that no function is asked."""
        return self.mode == "hard" and self.legal is None

    def read_reply(self, typed: Reply) -> str:
        """A typed reply in the form in which it is compared with the game's own."""
        text = text_of(typed)
        return (self.has_colours and read_colours(text)) or loosely(text)

    def own_reply(self, earlier: Sequence[Move], guess: Guess, typed: Reply) -> Reply:
        """What a typed reply says of its own guess, in a game where it may repeat earlier ones."""
        return typed

    def matching_replies(self, typed: Reply, replies: Iterable[Reply]) -> list[Reply]:
        """The one reply that a value or a typed text stands for, or none. Exact ones go first."""
        replies, text = list(replies), text_of(typed)
        if found := [reply for reply in replies if reply == typed] or Names(replies).matching(text):
            if len(found) > 1:
                raise InputError(f"The reply {text} could mean {' or '.join(map(repr, found))}.")
            return found
        tiles = read_colours(text)
        return [tiles] if tiles and tiles in replies else []

    def find_guess(self, given: Guess) -> Guess:
        """The guess that a value or a typed text stands for."""
        return self._guess_names.find(given, f"an allowed guess in {self.name}", "guesses")

    def find_secret(self, given: Secret) -> Secret:
        """The same for a secret. It may be a guess that is not on the list of secrets."""
        if self.is_won_by_equality:
            return self.find_guess(given)
        return self._secret_names.find(given, f"a secret of {self.name}", "secrets")

    def listings(self) -> tuple[Listing, Listing]:
        """The secrets and the guesses, by name, size and fingerprint."""
        secrets, guesses = (
            Listing(role, self.name, len(values), fingerprint(map(text_of, values)))
            for role, values in (("secrets", self.secrets), ("guesses", self.guesses))
        )
        return secrets, guesses

    @cached_property
    def _guess_names(self) -> Names:
        return Names(self.guesses)

    @cached_property
    def _secret_names(self) -> Names:
        return Names(dict.fromkeys([*self.secrets, *self.guesses]))

    def _set_secrets(self, secrets: Iterable[Secret], weights: Weights | None) -> None:
        listed = _in_order(secrets, "secret")
        if not listed:
            raise InputError("The game has no secrets. Give it at least one.")
        self.secrets: tuple[Secret, ...] = tuple(dict.fromkeys(listed))
        self.weighted = weights is not None
        self.weights: Mapping[Secret, int] = dict.fromkeys(listed, 1)
        self.weight_scale = 1
        if weights is not None:
            pairs = paired(secrets if isinstance(secrets, set | frozenset) else listed, weights)
            self.weights, self.weight_scale = whole = whole_weights(listed, pairs)
            if coarser := rounded(*whole):
                self.weights, self.weight_scale = coarser
                self.weights_rounded = True
                self.notices += (rounding_notice(self.weight_scale),)
                warnings.warn(self.notices[-1], Notice, stacklevel=3)

    def _set_ending(self, wins: WinRule | None, identify: bool | Labels) -> None:
        self.wins, self.identify, self.ending = wins, identify, ending_for(wins, identify)
        if not self.is_won_by_equality:
            self.offer.require(Feature.ENDINGS)
        given: Sequence[Guess] = (
            self.secrets if self._given_guesses is None else self._given_guesses
        )
        if self.is_won_by_equality:
            given = self._with_secrets(given)
        if not given:
            raise InputError("The game has no guesses. Give it at least one.")
        self.guesses: tuple[Guess, ...] = tuple(dict.fromkeys(given))
        vars(self).pop("_guess_names", None)

    def _with_secrets(self, guesses: Sequence[Guess]) -> Sequence[Guess]:
        return [*guesses, *self.secrets]

    def _set_rules(self, mode: str, max_guesses: int | None) -> None:
        if mode not in ("normal", "strict") and mode not in self.modes:
            why = (
                "Hard mode is for word games and others with Wordle's colours"
                if mode in MODES
                else f"There is no mode {mode}"
            )
            raise InputError(f"{why}. Choose {', '.join(self.modes[:-1])} or {self.modes[-1]}.")
        if mode != "normal":
            self.offer.require(Feature.MODES)
        if self.legal is not None:
            self.offer.require(Feature.LEGALITY)
        if max_guesses is not None and (not isinstance(max_guesses, int) or max_guesses < 1):
            raise InputError(f"A cap of {max_guesses} guesses makes no sense. Give 1 or more.")
        self.mode, self.max_guesses = mode, max_guesses


def check_game(game: object) -> None:
    """Refuse a game's name, or the function that makes it, in the place of a game."""
    if not isinstance(game, Game):
        given = "A function that makes games" if callable(game) else reprlib.repr(game)
        raise InputError(f"{given} is not a game. Give one, such as wordle() or Game(...).")


def refuse_table(values: object) -> None:
    """Iterating over a DataFrame gives the names of its columns."""
    if hasattr(values, "columns"):
        raise InputError(
            "A table is no list of secrets or guesses. Give one column, such as table['word'], "
            "or its rows, as table.itertuples(index=False)."
        )


def _in_order(values: Iterable[Hashable], noun: str) -> list[Hashable]:
    """A set is sorted, because its order changes from run to run and ties follow the order."""
    refuse_table(values)
    listed = list(values)
    if isinstance(values, set | frozenset):  # Stored checkpoints rest on the order by `dashed`.
        listed.sort(key=lambda value: (dashed(value), text_of(value)))
    for value in listed:
        try:
            hash(value)
        except TypeError:
            raise InputError(f"The {noun} {value!r} is not hashable. Use a tuple.") from None
    return listed


def _feedback_error(guess: Guess, secret: Secret, fault: str) -> InputError:
    return InputError(
        f"For the guess {text_of(guess)} and the secret {text_of(secret)}, "
        f"the feedback function {fault}."
    )
