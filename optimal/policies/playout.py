"""Playing a policy against every secret, without trusting it to be legal or to end."""

import ctypes
import math
import threading
import time
from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from fractions import Fraction
from typing import Any

from lexact.support.deadline import Deadline, Stopped
from lexact.support.errors import InputError

from ..rules.notation import Guess, text_of
from ..rules.position import Position
from ..trees.strategy import Strategy
from .chance import Chance, random_candidate
from .expectation import Expectation, Expecter
from .faults import MAX_REPEATS, MAX_TURNS, PolicyFault
from .names import Policy, is_built_in
from .outside import NoGuess, Program, Written
from .watched import Reading, Watch

POLL = 0.05  # Seconds between looks at the clock.
RECHECKS = 64  # Of the first position. A later one gets its share, by its candidates.
RECHECK_SECONDS = 0.1  # What rechecks may take at each turn of the game,
RECHECK_SHARE = 0.1  # and this much of the policy's own time at that turn.
SLOW = "If it is only slow, raise --patience."
UNFLUSHED = "A program has to flush its output after each line."


class OutOfReach(Stopped):
    """The time ran out while a random policy was being valued."""


class _PlaysAtRandom(Exception):
    """No single tree describes the policy."""


def play_out(
    start: Position,
    policy: Policy,
    patience: float = math.inf,
    watch: Callable[[int], None] = lambda solved: None,
    opening: Sequence[Guess] = (),
) -> Strategy | Expectation:
    """The policy's whole tree after the `opening`, past the cap if it needs that.

    One that returns a `Chance` has an expectation instead. It may think for `patience` seconds on a
    move. `watch` hears now and then how many secrets are solved, and may raise to end the play.
    """
    player = _Player(start, policy, patience, opening)
    advice = f"{UNFLUSHED} {SLOW}" if isinstance(policy, Program) else SLOW
    with ExitStack() as held:
        if isinstance(policy, Program):
            try:
                held.enter_context(policy)
            except NoGuess as error:
                raise PolicyFault(start, str(error)) from None
        player.start()
        held.callback(player.abandon)
        while not player.done.wait(POLL):
            try:
                watch(player.solved)
            except Stopped:
                raise (OutOfReach if player.is_random else Stopped) from None
            position, deadline = player.thinking
            if deadline.passed:
                raise PolicyFault(position, f"it gave no guess in {patience:g} s. {advice}")
        if isinstance(player.outcome, BaseException):
            raise player.outcome
        return player.outcome


class _Player(threading.Thread):
    """A thread of its own, so that a policy that never returns can be left behind."""

    outcome: Strategy | Expectation | BaseException

    def __init__(
        self, start: Position, policy: Policy, patience: float, opening: Sequence[Guess]
    ) -> None:
        super().__init__(name="lexact-policy", daemon=True)
        self.root, self.policy, self.patience = start, policy, patience
        self.opening = opening
        self.keeps_state = isinstance(policy, type) or callable(getattr(policy, "reset", None))
        self._bot = policy  # For a class, the instance that plays the game in hand.
        self._game: list[tuple[Position, Guess]] = []  # What it has played in that game.
        self._is_trusted = is_built_in(policy) or isinstance(policy, Written)
        # By turn, so that a slow opener does not use up the time for checking later guesses.
        self._spare_seconds: dict[int, float] = defaultdict(lambda: RECHECK_SECONDS)
        self.solved, self.is_random = 0, False
        self._watch: Watch | None = None
        self.thinking = (start, Deadline(None))  # The position in hand, and when it is due.
        self.done = threading.Event()
        self._is_abandoned = False

    def run(self) -> None:
        try:
            self.outcome = self._tree() or self._expectation()
        except BaseException as error:
            self.outcome = error
        self.done.set()

    def abandon(self) -> None:
        """End the thread at its next move, or else at its next line: it may be in `while True`."""
        self._is_abandoned = True
        if not self.done.wait(POLL):
            thread, exception = ctypes.c_ulong(self.ident or 0), ctypes.py_object(SystemExit)
            ctypes.pythonapi.PyThreadState_SetAsyncExc(thread, exception)
            self.done.wait(POLL)

    def _tree(self) -> Strategy | None:
        with suppress(_PlaysAtRandom):
            return Strategy.grown(self.root, self._choose)
        return None

    def _expectation(self) -> Expectation:
        from .any_candidate import AnyCandidate  # NumPy is slow to import.

        self.solved, self.is_random, game = 0, True, self.root.game
        is_tabled = self.policy is random_candidate and AnyCandidate.suits(game)
        tabled = AnyCandidate(game) if is_tabled else None

        def shortcut(position: Position) -> Expectation | None:
            is_free = len(position.moves) >= len(self.opening)
            return tabled.value(position) if tabled and is_free else None

        def ask(position: Position) -> tuple[Guess | Chance, Reading]:
            if self.keeps_state:
                return self._answer(position), Reading.MOVES
            self._watch = watch = Watch()
            return self._answer(position), watch.reading

        return Expecter(ask, len(self.opening), shortcut).value(self.root)

    def _answer(self, position: Position) -> Guess | Chance:
        turn, began = len(position.moves), time.perf_counter()
        if self.keeps_state:
            self._rewind(position)
        guess = self._ask(position)
        self._game[turn:] = [(position, guess)]
        if turn >= len(self.opening) and not self._is_trusted:
            self._spare_seconds[turn] += RECHECK_SHARE * (time.perf_counter() - began)
            self._recheck(position, guess)
        return guess

    def _choose(self, position: Position) -> Guess:
        turn, guess = len(position.moves), self._answer(position)
        if isinstance(guess, Chance):
            raise _PlaysAtRandom
        if sum(move.guess == guess for move in position.moves[len(self.opening) :]) >= MAX_REPEATS:
            raise PolicyFault(position, f"it is endless: it keeps playing {text_of(guess)}.")
        if turn >= MAX_TURNS:
            raise PolicyFault(position, f"it is endless: {MAX_TURNS} guesses bring no win.")
        self.solved += self._count_solved(position, guess)
        return guess

    def _recheck(self, position: Position, guess: Guess) -> None:
        """Ask again while there is time to spare: one tree says nothing exact of random play."""
        turn = len(position.moves)
        for _ in range(math.ceil(RECHECKS * len(position.candidates) / len(self.root.candidates))):
            if self._spare_seconds[turn] <= 0:
                return
            began = time.perf_counter()
            if self.keeps_state:
                self._rewind(position)
            self._expect(position, guess)
            self._spare_seconds[turn] -= time.perf_counter() - began

    def _expect(self, position: Position, played: Guess) -> None:
        if (guess := self._ask(position)) != played:
            raise PolicyFault(
                position,
                f"it played {text_of(played)} in one game and {text_of(guess)} in another. "
                "To play at random, return policies.Chance(guesses) and roll no dice: that has an "
                "exact expected total.",
            )

    def _count_solved(self, position: Position, guess: Guess) -> int:
        game = position.game
        if game.identify:
            return len(position.outcomes(guess)[0])
        return sum(game.ending.wins(guess, secret) for secret in position.candidates)

    def _rewind(self, position: Position) -> None:
        """Start a new game and replay it up to `position`, unless the one in hand leads there."""
        if position.moves and len(position.moves) == len(self._game):
            return
        if isinstance(self.policy, type):
            self._bot = self._call(self.root, self.policy)
        else:
            self._call(self.root, self.policy.reset)  # type: ignore[attr-defined]
        for earlier, played in self._game[: len(position.moves)]:
            self._expect(earlier, played)

    def _ask(self, position: Position) -> Guess:
        if (turn := len(position.moves)) < len(self.opening):
            if self.keeps_state:  # It is overruled, but must not miss a move.
                self._call(position, self._bot, position)
            return self.opening[turn]
        answer = self._watched_call(position)
        if not isinstance(answer, Chance):
            return self._legal(position, answer)
        odds: dict[Guess, Fraction] = defaultdict(Fraction)
        for given, chance in answer.odds.items():
            odds[self._legal(position, given)] += chance
        return answer if odds == answer.odds else Chance(odds)

    def _watched_call(self, position: Position) -> Any:
        if self._watch:
            with suppress(PolicyFault):  # It may need the moves to be a real tuple.
                return self._call(position, self._bot, self._watch.show(position))
            self._watch.reading = Reading.MOVES
        return self._call(position, self._bot, position)

    def _legal(self, position: Position, answer: Any) -> Guess:
        try:
            return position.legal_guess(answer)
        except (InputError, TypeError) as error:
            fault = "it gave no guess." if answer is None else f"its guess is illegal: {error}"
            raise PolicyFault(position, fault) from None

    def _call(self, position: Position, function: Callable[..., Any], *arguments: Position) -> Any:
        """Run the policy's own code, against the clock."""
        if self._is_abandoned:
            raise SystemExit
        self.thinking = (position, Deadline(self.patience))
        try:
            return function(*arguments)
        except NoGuess as error:
            raise PolicyFault(position, str(error)) from None
        except (Exception, SystemExit) as error:
            raise PolicyFault(position, f"it raised {type(error).__name__}: {error}") from error
        finally:
            self.thinking = (position, Deadline(None))
