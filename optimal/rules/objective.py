"""What a strategy is judged by, and what each turn costs for it.

Every objective becomes a *cost* to be minimised. Before each guess, every unsolved secret is
charged its weight times that turn's *rate*.
"""

import re
from collections.abc import Iterable, Mapping
from itertools import takewhile
from typing import Literal, NamedTuple, TypeVar

from lexact.support.errors import InputError

from .notation import Secret

Value = TypeVar("Value", int, float)

MAX_ROUNDS = 255
MAX_BUDGET = 10**12  # The most that R may be where it is a cost.
INFEASIBLE = 1 << 61  # Above every cost, and two of them still fit in 64 bits.
NO_CAP = 1 << 20


class Goal(NamedTuple):
    """What one search minimises: the cost at these `rates`, with every game ended within `cap`."""

    cap: int
    rates: tuple[int, ...]  # By the number of guesses already made. The last holds from there on.

    def rate(self, depth: int) -> int:
        return self.rates[min(depth, len(self.rates) - 1)]

    def after(self, depth: int) -> "Goal":
        """What is left of the goal after so many guesses."""
        cap = self.cap if self.cap == NO_CAP else self.cap - depth
        return Goal(cap, self.rates[depth:] or self.rates[-1:])


class Objective(NamedTuple):
    """`total` and `worst` are minimised. `within` maximises the weight solved in `rounds`.

    In a game with costs they all measure cost, and so does `rounds`.
    """

    kind: Literal["total", "worst", "within"]
    rounds: int = 0

    @classmethod
    def parse(cls, text: str, in_cost: bool = False) -> "Objective":
        least, most = (0, MAX_BUDGET) if in_cost else (1, MAX_ROUNDS)
        plain = str(text).strip().lower()
        if plain == "total":
            return cls("total")
        if plain == "worst":
            return cls("worst")
        match = re.fullmatch(r"within: *([0-9]{1,13})", plain)
        if match and least <= int(match[1]) <= most:
            return cls("within", int(match[1]))
        raise InputError(
            f"There is no objective {text}. "
            f"Choose total, worst, or within:R with R from {least} to {most:,}, "
            "or several with commas between."
        )

    def __str__(self) -> str:
        return f"within:{self.rounds}" if self.kind == "within" else self.kind

    @property
    def rates(self) -> tuple[int, ...]:
        """`total` charges every turn, and `within` the first late one. `worst` is a cap instead."""
        return {"total": (1,), "worst": (0,), "within": (*[0] * self.rounds, 1, 0)}[self.kind]

    def value(self, lengths: Mapping[Secret, int], weights: Mapping[Secret, int]) -> int:
        """The value of a strategy on which each secret takes `lengths[secret]`, guesses or cost."""
        if self.kind == "worst":
            return max(lengths.values())
        if self.kind == "within":
            return sum(weights[s] for s, length in lengths.items() if length <= self.rounds)
        return sum(weights[secret] * length for secret, length in lengths.items())


TOTAL, WORST = Objective("total"), Objective("worst")


class Objectives(tuple[Objective, ...]):
    """Objectives in order: each breaks the ties of those before it."""

    @classmethod
    def parse(cls, given: str | Iterable[str], in_cost: bool = False) -> "Objectives":
        """From text such as `total,worst`. A repeated objective breaks no tie, and is dropped."""
        texts = given if isinstance(given, list | tuple) and given else str(given).split(",")
        return cls(dict.fromkeys(Objective.parse(text, in_cost) for text in texts))

    def __str__(self) -> str:
        return ",".join(map(str, self))

    def values(self, lengths: Mapping[Secret, int], weights: Mapping[Secret, int]) -> list[int]:
        return [objective.value(lengths, weights) for objective in self]

    def losses(self, values: Iterable[Value]) -> list[Value]:
        """The values as a key that sorts the best first."""
        return [-v if o.kind == "within" else v for o, v in zip(self, values, strict=True)]

    def before_worst(self) -> "Objectives":
        return Objectives(takewhile(WORST.__ne__, self))

    def headings(self) -> list[str]:
        return [str(objective).capitalize() for objective in self]


ONLY_TOTAL = Objectives([TOTAL])


class Blend:
    """Objectives as one cost, in which each counts for more than all the later ones can add up to.

    `weight` is that of all the secrets, and no game takes over `longest`, guesses or cost.
    """

    def __init__(self, objectives: Objectives, weight: int, longest: int) -> None:
        self.objectives, self.weight = objectives, weight
        self.multipliers: dict[Objective, int] = {}
        self.span = 1  # Above every cost.
        for objective in reversed(objectives):
            if objective != WORST:
                self.multipliers[objective] = self.span
                self.span *= weight * (longest if objective == TOTAL else 1) + 1
        if self.span > INFEASIBLE:
            raise InputError(
                f"With these weights, {objectives} has too many digits for exact 64-bit sums. "
                "Round the weights, or give fewer objectives."
            )

    @property
    def rates(self) -> tuple[int, ...]:
        goals = [(Goal(NO_CAP, o.rates), factor) for o, factor in self.multipliers.items()]
        depths = range(max((len(goal.rates) for goal, _ in goals), default=1))
        return tuple(sum(goal.rate(d) * factor for goal, factor in goals) for d in depths)

    def values(self, cost: int, cap: int, unit: int) -> list[int]:
        """The values of a strategy of this cost that needs `cap` guesses, if weight 1 is `unit`."""
        values = []
        for objective in self.objectives:
            if objective == WORST:
                values.append(cap)
            else:
                own, cost = divmod(cost, self.multipliers[objective])
                values.append(unit * (own if objective == TOTAL else self.weight - own))
        return values
