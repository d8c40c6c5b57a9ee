"""What `static_guesses` and `best_opening` return, and how it reads."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from lexact.support.display import Block, Table
from lexact.support.status import Status
from lexact.support.text import counted, printable

from ..result import Answer, Result
from ..rules import claims
from ..rules.notation import Guess
from ..rules.objective import TOTAL


def _listed(guesses: tuple[Guess, ...]) -> str:
    return ", ".join(map(claims.shown, guesses))


def _scope(fixed: tuple[Guess, ...]) -> str:
    return f" starting with {_listed(fixed)}" if fixed else ""


@dataclass(frozen=True, repr=False)
class StaticSet(Answer):
    """`opening` has the guesses, and no set beats `bound`. It equals `value` when optimal.

    Without a `size`, `value` is the number of guesses. With one it is the number of classes, or
    the sum of their heaviest secrets in units of `1 / game.weight_scale`. If no set will do,
    `reason` names two secrets that no guess tells apart.
    """

    size: int | None = None
    guesses: tuple[Guess, ...] = ()
    value: int | None = None
    bound: int | None = None
    reason: str | None = None

    @property
    def opening(self) -> tuple[Guess, ...]:
        """The guesses, the given ones first."""
        return self.guesses

    @property
    def objective(self) -> str:
        return "fewest" if self.size is None else "classes"

    def verdict(self) -> list[str]:
        """What was found, and what was proven."""
        if self.reason:
            return [f"Proven infeasible. {self.reason}"]
        scope, line = _scope(self.question.opening), "Stopped before any set was found."
        if self.value is not None:
            line = f"{_listed(self.guesses) or 'Nothing to tell apart'}: {self._text(self.value)}, "
            if self.status == Status.OPTIMAL:
                return [f"{line}proven {'fewest' if self.size is None else 'most'}{scope}."]
            line += "stopped before a proof."
        if self.bound is None:
            return [line]
        return [line, f"Proven bound: no set{scope} beats {self._text(self.bound)}."]

    def _text(self, value: int) -> str:
        position = self.position
        if self.size is None:
            return counted(value, "guess", "guesses")
        if not position.game.weighted:
            return f"{counted(value, 'class', 'classes')} of {counted(position.count, 'secret')}"
        won, whole = (claims.amount(position, TOTAL, v) for v in (value, position.weight))
        return f"{won} of {whole} weight in the heaviest of each class"

    def blocks(self) -> list[Block]:
        return [self.verdict()]

    def to_dict(self) -> dict[str, Any]:
        return super().to_dict() | {
            "objective": self.objective,
            "opening": [*map(claims.guess_json, self.guesses)],
            "fixed": [*map(claims.guess_json, self.question.opening)],
            "size": self.size,
            "value": self.value,
            "bound": self.bound,
            "reason": self.reason,
        }

    def __repr__(self) -> str:
        return printable(f"<StaticSet of {self.question.game.name}. {' '.join(self.verdict())}>")


class RankedOpening(NamedTuple):
    """An opening, and the total of optimal play after it."""

    opening: tuple[Guess, ...]
    value: int


@dataclass(frozen=True, repr=False)
class BestOpening(Result):
    """A `Result` whose `bound` holds for every opening of its `size` that starts with `fixed`.

    `ranking` is None unless `top` was given. It has each set of guesses once, in its best order.
    """

    size: int = 0
    fixed: tuple[Guess, ...] = ()
    ranking: list[RankedOpening] | None = None

    def verdict(self) -> list[str]:
        kind = f"opening of {counted(self.size, 'guess', 'guesses')}{_scope(self.fixed)}"
        if self.reason:
            return super().verdict()
        if self.status == Status.INFEASIBLE:
            return [f"Proven infeasible: no legal {kind} lets every secret be solved."]
        line = "Stopped before any opening was found."
        if values := self.values:
            line = f"{_listed(self.opening)}: {self.question.text(values)}, "
            if self.status == Status.OPTIMAL:
                return [f"{line}proven the best {kind}."]
            line += "stopped before a proof."
        if self.bound is None:
            return [line]
        return [line, f"Proven bound: no {kind} beats {self.question.text([self.bound])}."]

    def blocks(self) -> list[Block]:
        if not self.ranking:
            return super().blocks()
        rows, places = [], dict[int, int]()  # Ties share a place.
        for place, (opening, value) in enumerate(self.ranking, 1):
            shared = places.setdefault(value, place)
            rows.append([str(shared), _listed(opening), *self.question.amounts([value])])
        caveat = "Stopped: these values are exact, but better openings may be missing."
        table = Table(("#", "Opening", "Total"), rows, left=2)
        return [self.verdict(), table, [caveat] if self.status == Status.STOPPED else []]

    def to_dict(self) -> dict[str, Any]:
        keys = {"size": self.size, "fixed": [*map(claims.guess_json, self.fixed)]}
        if self.ranking is not None:
            keys["ranking"] = [
                {"opening": [*map(claims.guess_json, opening)], "value": value}
                for opening, value in self.ranking
            ]
        return super().to_dict() | keys
