"""How a game ends, in plain Python. The search reads the same from `tables/endings.py`."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from itertools import chain, repeat
from typing import TypeAlias

from lexact.support.errors import InputError

from .notation import Guess, Reply, Secret, text_of

Feedback: TypeAlias = Callable[[Guess, Secret], Reply]
WinRule: TypeAlias = Callable[[Guess, Secret], bool]
Labels: TypeAlias = Callable[[Secret], Hashable]
Parts: TypeAlias = dict[Reply, list[Secret]]


@dataclass(frozen=True)
class Ending:
    """The game is won by the guess that equals the secret."""

    name = "equality"

    def wins(self, guess: Guess, secret: Secret) -> bool:
        return bool(guess == secret)

    def is_over(self, candidates: Sequence[Secret]) -> bool:
        """Whether the game ends with these candidates left, though no guess has won."""
        return False

    def unwon(self, guess: Guess, candidates: Sequence[Secret], reply: Feedback) -> Parts:
        """The candidates that `guess` does not win against, by their replies."""
        parts: Parts = {}
        for secret in candidates:
            if not self.wins(guess, secret):
                parts.setdefault(reply(guess, secret), []).append(secret)
        return parts

    def partition(
        self, guess: Guess, candidates: Sequence[Secret], reply: Feedback
    ) -> tuple[list[Secret], Parts]:
        """The candidates against which `guess` ends the game, and the others by their replies."""
        parts = self.unwon(guess, candidates, reply)
        parts = {key: part for key, part in parts.items() if not self.is_over(part)}
        going_on = set(chain.from_iterable(parts.values()))
        return [secret for secret in candidates if secret not in going_on], parts

    def why_endless(
        self, guesses: Sequence[Guess], candidates: Sequence[Secret], reply: Feedback
    ) -> str | None:
        """Why no number of these guesses can end the game against every candidate, if none can."""
        playable = set(guesses)
        for secret in candidates:
            if not (secret in playable and self.wins(secret, secret)) and not any(
                map(self.wins, guesses, repeat(secret))
            ):
                return f"No legal guess wins against {text_of(secret)}."
        return None


@dataclass(frozen=True)
class Wins(Ending):
    """A guess wins against every secret that a function accepts."""

    name = "wins"
    accepts: WinRule

    def wins(self, guess: Guess, secret: Secret) -> bool:
        try:
            return bool(self.accepts(guess, secret))
        except Exception as error:
            subject = f"the guess {text_of(guess)} and the secret {text_of(secret)}"
            raise _fault("wins", subject, error) from error


@dataclass(frozen=True)
class Identify(Ending):
    """No guess wins. The game is over once all candidates have one label."""

    name = "identify"
    labels: Labels | None = None  # By default each is its own label.

    def label(self, secret: Secret) -> Hashable:
        try:
            label = secret if self.labels is None else self.labels(secret)
            hash(label)
        except Exception as error:
            raise _fault("identify", f"the secret {text_of(secret)}", error) from error
        return label

    def wins(self, guess: Guess, secret: Secret) -> bool:
        return False

    def is_over(self, candidates: Sequence[Secret]) -> bool:
        return len(set(map(self.label, candidates))) == 1

    def why_endless(
        self, guesses: Sequence[Guess], candidates: Sequence[Secret], reply: Feedback
    ) -> str | None:
        mixed = [] if self.is_over(candidates) else [candidates]
        for guess in guesses:
            mixed = [p for part in mixed for p in self.partition(guess, part, reply)[1].values()]
        if not mixed:
            return None
        one, other, *_ = {self.label(secret): secret for secret in mixed[0]}.values()
        return f"No legal guess tells {text_of(one)} from {text_of(other)}."


def ending_for(wins: WinRule | None, identify: bool | Labels) -> Ending:
    """The ending that a game's two arguments describe."""
    if wins is not None and not callable(wins):
        raise InputError("`wins` has to be a function of a guess and a secret.")
    if not (identify in (None, True, False) or callable(identify)):
        raise InputError("`identify` has to be True, or a function of a secret.")
    if wins is not None and identify:
        raise InputError("No guess wins a game of identification. Leave out `wins` or `identify`.")
    if identify:
        return Identify(identify if callable(identify) else None)
    return Ending() if wins is None else Wins(wins)


def _fault(function: str, subject: str, error: Exception) -> InputError:
    return InputError(
        f"For {subject}, the game's `{function}` function raised {type(error).__name__}: {error}."
    )
