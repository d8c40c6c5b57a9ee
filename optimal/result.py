"""What a solver returns, and how it reads."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Any, NamedTuple, Self

from lexact.support.display import Block, Table, html_of
from lexact.support.errors import InputError
from lexact.support.status import Status
from lexact.support.text import printable

from .rules import claims
from .rules.notation import Guess, Move, Secret, text_of
from .rules.objective import ONLY_TOTAL, TOTAL
from .rules.position import Position
from .rules.question import Question
from .trees.strategy import Strategy

SHOWN_OPENERS = 5
MOST_BANDS = 12
GAME_OVER = "The game is over: no more guesses are needed."


class Statistics(NamedTuple):
    """The work behind a result. It varies with the engine, the threads and the memory."""

    positions: int  # Those whose guesses had to be tried, counted again on each visit.
    scans: int  # Of all the guesses, for one position's best score.
    memo_hits: int
    seconds: float  # On the clock, from when the tables were built.


@dataclass(frozen=True)
class Answer:
    """What every result has: the question, and whether it was settled."""

    question: Question
    status: Status

    @property
    def position(self) -> Position:
        return self.question.position

    @property
    def objective(self) -> str:
        return str(self.question.objectives)

    @property
    def opening(self) -> tuple[Guess, ...]:
        """The guesses that were fixed."""
        return self.question.opening

    def blocks(self) -> list[Block]:
        """The result in sentences and tables, for a terminal and for a notebook."""
        raise NotImplementedError

    def to_dict(self) -> dict[str, Any]:
        """What its command prints with `--json`."""
        return {"status": self.status.value, **self.question.to_dict()}

    def _repr_html_(self) -> str:
        return html_of(*self.blocks(), claims.setting_lines(self.position))


class Played:
    """The figures of a `strategy`, for results that may have none."""

    strategy: Strategy | None

    @property
    def opener(self) -> Guess:
        """The first guess, or None if there is no strategy."""
        return self.strategy.guess if self.strategy else None

    @property
    def distribution(self) -> list[int]:
        """How many secrets are solved by guess 1, 2 and so on."""
        return self.strategy.distribution() if self.strategy else []

    @property
    def worst_case(self) -> int | None:
        """The most guesses that a secret takes or, with costs, the most that one costs."""
        return self.strategy.worst_case() if self.strategy else None

    @property
    def cost_distribution(self) -> list[list[int]] | None:
        """With costs, each cost and the number of secrets that have it."""
        return self.strategy.cost_distribution() if self.strategy else None


def spreads(strategies: Sequence[Strategy]) -> tuple[list[str], list[list[int]]]:
    """Numbers of guesses or bands of cost, and how many secrets each strategy has in each."""
    worst = max((strategy.worst_case() for strategy in strategies), default=0)
    if not (strategies and strategies[0].game.has_costs):
        return [*map(str, range(1, worst + 1))], [s.distribution() for s in strategies]
    costs = [strategy.costs().values() for strategy in strategies]
    step = 1 if len(set().union(*costs)) <= MOST_BANDS else worst // MOST_BANDS + 1
    counts = [Counter(cost - cost % step for cost in own) for own in costs]
    lows = sorted(set().union(*counts))
    labels = [f"{low:,}-{low + step - 1:,}" if step > 1 else f"{low:,}" for low in lows]
    return labels, [[own[low] for low in lows] for own in counts]


def spread_of(strategy: Strategy) -> tuple[list[int], str, list[str]]:
    """The same for one strategy: the counts, what they go by, and their labels."""
    labels, [counts] = spreads([strategy])
    return counts, "Cost" if strategy.game.has_costs else "Guesses", labels


def mean_of(strategy: Strategy, position: Position) -> Fraction | None:
    [total] = strategy.values(ONLY_TOTAL, position.weights)
    return Fraction(total, position.weight) if position.weight else None


@dataclass(frozen=True, repr=False)
class Result(Answer, Played):
    """`value` is that of `strategy`, and no strategy beats `bound`. They are equal when optimal.

    With weights, both count in units of `1 / game.weight_scale`. With several objectives they are
    those of the first, and `values` has the strategy's value for each. `reason` says why the game
    is infeasible, where that is more than its cap. `statistics` has the search's `positions`,
    `scans`, `memo_hits` and `seconds`.
    """

    strategy: Strategy | None = None
    bound: int | None = None
    reason: str | None = None
    statistics: Statistics | None = field(default=None, compare=False)
    favourite: Guess = field(default=None, compare=False)

    @property
    def opener(self) -> Guess:
        """The first guess. Without a strategy it is the one that looks best, or None."""
        return self.strategy.guess if self.strategy else self.favourite

    @property
    def lengths(self) -> Mapping[Secret, int]:
        """How many guesses each secret takes. It is empty if there is no strategy."""
        if self.position.is_over:
            return dict.fromkeys(self.position.candidates, 0)
        return self.strategy.lengths() if self.strategy else {}

    @property
    def costs(self) -> Mapping[Secret, int]:
        """What each secret costs. In a game without costs, that is its guesses."""
        return self.strategy.costs() if self.strategy else self.lengths

    @property
    def values(self) -> list[int] | None:
        objectives, weights = self.question.objectives, self.position.weights
        if self.position.is_over:
            return objectives.values(self.lengths, weights)
        return self.strategy.values(objectives, weights) if self.strategy else None

    @property
    def value(self) -> int | None:
        return values[0] if (values := self.values) else None

    @property
    def mean(self) -> Fraction | None:
        """The expected number of guesses, or the expected cost, whatever the objective."""
        if self.position.is_over and self.position.weight:
            return Fraction(0)
        return mean_of(self.strategy, self.position) if self.strategy else None

    def settled(self) -> Self:
        """Optimal if the value has met the bound, which holds for the first objective alone."""
        return replace(self, status=Status.OPTIMAL) if self.values == [self.bound] else self

    def verdict(self) -> list[str]:
        """What was found, and what was proven."""
        question, values = self.question, self.values
        if self.reason:
            return [f"Proven infeasible. {self.reason}"]
        if self.status == Status.INFEASIBLE:
            cap = "within the cap" if question.game.max_guesses else "under these rules"
            return [f"Proven infeasible: no strategy{question.scope} solves every secret {cap}."]
        if self.position.is_over:
            return [GAME_OVER]
        line = "Stopped before any strategy was found."
        if values:
            guesses = ", ".join(map(claims.shown, self.opening or [self.opener]))
            line = f"{guesses}: {question.text(values)}, "
            if self.status == Status.OPTIMAL:
                return [f"{line}proven optimal{question.scope}."]
            line += "stopped before a proof."
        elif self.opener is not None and not self.opening:
            line += f" {claims.shown(self.opener)} looks best."
        return [line, *question.bound_lines(self.bound)]

    def blocks(self) -> list[Block]:
        counts, heading, labels = spread_of(self.strategy) if self.strategy else ([], "", [])
        rows = [(label, f"{count:,}") for label, count in zip(labels, counts, strict=True)]
        return [self.verdict(), Table((heading, "Secrets"), rows, left=0)]

    def to_dict(self) -> dict[str, Any]:
        return super().to_dict() | {
            "value": self.value,
            "values": self.values,
            "bound": self.bound,
            "reason": self.reason,
            "opener": claims.guess_json(self.opener),
            "distribution": self.distribution,
            "cost_distribution": self.cost_distribution,
            "worst_case": self.worst_case,
            "mean": None if self.mean is None else float(self.mean),
            "statistics": self.statistics and self.statistics._asdict(),
        }

    def __repr__(self) -> str:
        return printable(f"<Result of {self.question.game.name}. {' '.join(self.verdict())}>")


class Ranked(NamedTuple):
    """An opener and its optimal value, which is None if it is infeasible."""

    opener: Guess
    value: int | None


def ranked(values: Mapping[Guess, Sequence[int]]) -> list[Ranked]:
    return [Ranked(guess, own[0]) for guess, own in values.items()]


@dataclass(frozen=True, repr=False)
class Ranking(Answer):
    """Openers, best first. If stopped, their values are exact but better openers may be missing.

    They follow the fixed `opening`. `values` has each feasible one's value under every objective.
    """

    ranking: list[Ranked]
    values: Mapping[Guess, list[int]]

    def blocks(self) -> list[Block]:
        objectives, weight = self.question.objectives, self.position.weight
        fixed = ", ".join(map(claims.shown, self.opening))
        header = ["#", f"After {fixed}" if fixed else "Opener", *objectives.headings()]
        if with_mean := objectives[0] == TOTAL and weight > 0:
            header.append("Mean")
        rows, places = [], dict[str, int]()  # Ties share a place.
        for place, (opener, value) in enumerate(self.ranking, 1):
            cells = ["infeasible", *[""] * (len(header) - 3)]
            if value is not None:
                cells = self.question.amounts(self.values[opener])
                cells += [f"{value / weight:.4f}"] if with_mean else []
            shared = places.setdefault(" ".join(cells), place)
            rows.append([str(shared), claims.shown(opener), *cells])
        caveat = "Stopped: these values are exact, but better openers may be missing."
        return [Table(header, rows, left=2), [caveat] if self.status == Status.STOPPED else []]

    def to_dict(self) -> dict[str, Any]:
        rows = [
            {"opener": claims.guess_json(guess), "value": value, "values": self.values.get(guess)}
            for guess, value in self.ranking
        ]
        return super().to_dict() | {"by": "value", "ranking": rows}

    def __repr__(self) -> str:
        listed = ", ".join(
            f"{claims.shown(guess)} {'-' if value is None else self.question.amounts([value])[0]}"
            for guess, value in self.ranking[:SHOWN_OPENERS]
        )
        if (hidden := len(self.ranking) - SHOWN_OPENERS) > 0:
            listed += f" and {hidden:,} more"
        head = f"Ranking of {self.question.game.name} by {self.objective}, {self.status}"
        return printable(f"<{head}: {listed or 'none'}>")


class Loss(NamedTuple):
    """After `moves`, the policy's `guess` costs `loss` more than `best`, if play then is perfect.

    `loss` is None if the guess gives up a win that was certain within the cap. Under the
    objective `worst`, the optimum stands in for the cap.
    """

    moves: tuple[Move, ...]
    candidates: int
    guess: Guess
    best: Guess
    loss: int | None

    def worst_first(self) -> tuple[bool, int, list[str]]:
        """A key to sort by."""
        return self.loss is not None, -(self.loss or 0), [text_of(m.reply) for m in self.moves]

    def to_dict(self) -> dict[str, Any]:
        guess, best = map(claims.guess_json, (self.guess, self.best))
        return self._asdict() | {"moves": [*map(str, self.moves)], "guess": guess, "best": best}


class CertificateError(InputError):
    """The search finished with `result`, but its certificate could not be written."""

    def __init__(self, message: str, result: Result) -> None:
        super().__init__(message)
        self.result = result
