"""What `compare` returns, and how it reads."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Any

from lexact.support.display import Block, Table
from lexact.support.status import Status
from lexact.support.text import counted, printable

from ..result import Answer, Loss, Played, Result, spreads
from ..rules import claims
from ..rules.objective import WORST
from ..trees.strategy import Strategy

SHOWN_LOSSES = 3
FROM_OPTIMAL = ("bound", "reason", "opener", "distribution", "cost_distribution")


@dataclass(frozen=True)
class PolicyReport(Played):
    """One policy, played against every secret. Games go on past the cap, and every guess counts.

    Attributes:
        value: Under the first objective, in the units of `Result.value`. None after a `fault`.
        gap: How much worse `value` is than the optimum. None if either is unknown, or if only
            breaking the cap lets the policy match or beat the optimum.
        values, gaps: The same for each objective. A later gap may be negative.
        failures: How many secrets it does not solve within the cap. None after a `fault`.
        losses: Where it loses most, the worst first.
        fault: Why it could not be played out: it was illegal, endless, raised, or was stopped.
        exact: For a policy that plays at random, its expected total as a fraction in text. `value`
            and `gap` are then floats, `failures` counts the secrets that it may fail to solve, and
            there is no `strategy`.
    """

    name: str
    value: float | None = None
    mean: Fraction | None = None
    gap: float | None = None
    failures: int | None = None
    losses: tuple[Loss, ...] = field(default=(), repr=False)
    strategy: Strategy | None = field(default=None, repr=False)
    fault: str | None = None
    values: Sequence[float] | None = field(default=None, repr=False, hash=False)
    gaps: Sequence[float] | None = field(default=None, repr=False, hash=False)
    exact: str | None = None

    def to_dict(self) -> dict[str, Any]:
        """An entry of `policies` in `lexact compare --json`."""
        return {
            "name": self.name,
            "opener": claims.guess_json(self.opener),
            "value": self.value,
            "values": self.values,
            "exact": self.exact,
            "mean": None if self.mean is None else float(self.mean),
            "gap": self.gap,
            "gaps": self.gaps,
            "worst_case": self.worst_case,
            "failures": self.failures,
            "distribution": self.distribution,
            "cost_distribution": self.cost_distribution,
            "losses": [loss.to_dict() for loss in self.losses],
            "fault": self.fault,
        }


@dataclass(frozen=True, repr=False)
class Comparison(Answer):
    """Policies, in the order given, beside the `optimal` result. `status` covers all the work.

    `cached` tells whether the optimum was proven by an earlier run.
    """

    optimal: Result
    policies: list[PolicyReport]
    cached: bool = field(default=False, compare=False)

    @property
    def optimum(self) -> int | None:
        """The best value of the first objective, if it was proven."""
        return self.optimal.value if self.optimal.status == Status.OPTIMAL else None

    def to_dict(self) -> dict[str, Any]:
        optimal = self.optimal.to_dict()
        return super().to_dict() | {
            "optimum": self.optimum,
            "values": None if self.optimum is None else optimal["values"],
            "cached": self.cached,
            **{key: optimal[key] for key in FROM_OPTIMAL},
            "policies": [report.to_dict() for report in self.policies],
        }

    def blocks(self) -> list[Block]:
        objectives, optimal = self.question.objectives, self.optimal
        played = [report for report in self.policies if report.values]
        if optimal.strategy:
            gaps = None if self.optimum is None else [0] * len(objectives)
            best = PolicyReport("optimal" if gaps else "best found", mean=optimal.mean, failures=0)
            played.insert(
                0, replace(best, strategy=optimal.strategy, values=optimal.values, gaps=gaps)
            )
        worst = [] if WORST in objectives else ["Worst"]
        header = ["Policy", "Opener", *objectives.headings(), "Mean", "Gap", *worst, "Lost"]
        trees = [(report.name, report.strategy) for report in played if report.strategy]
        labels, counts = spreads([strategy for _, strategy in trees])
        rows = [
            [name, *(f"{count:,}" for count in own), *[""] * (len(labels) - len(own))]
            for (name, _), own in zip(trees, counts, strict=True)
        ]
        solved = "Solved at cost" if self.question.game.has_costs else "Solved by guess"
        losses = [[r.name, *self._cells(loss)] for r in played for loss in r.losses[:SHOWN_LOSSES]]
        return [
            Table(header, [*map(self._row, played)], left=2),
            Table([solved, *labels], rows),
            list(self._notes()),
            Table(("Biggest losses", "After", "Plays", "Best", "Left", "Loss"), losses, left=4),
        ]

    def amounts_text(self, numbers: Sequence[float] | None) -> str:
        """A value or a gap for each objective."""
        return " / ".join(self.question.amounts(numbers)) if numbers else "-"

    def loss_text(self, loss: Loss) -> str:
        after, guess, best, left, cost = self._cells(loss)
        where = f"After {after}" if loss.moves else "At the start"
        outcome = cost if loss.loss is None else f"loses {cost}"
        return f"{where}, with {left} left, {guess} in place of {best} {outcome}."

    def _row(self, report: PolicyReport) -> list[str]:
        cells = [
            report.name,
            "-" if report.exact else claims.shown(report.opener),
            *self.question.amounts(report.values or []),
        ]
        cells += [f"{float(report.mean or 0):.4f}", self.amounts_text(report.gaps)]
        if WORST not in self.question.objectives:
            cells.append("-" if report.exact else f"{report.worst_case:,}")
        return [*cells, f"{report.failures:,}"]

    def _cells(self, loss: Loss) -> list[str]:
        cost = "gives up a sure win" if loss.loss is None else self.amounts_text([loss.loss])
        if loss.loss is None and self.question.objectives[0] == WORST:
            cost += f" within {self.optimum}"
        after = " ".join(map(str, loss.moves)) or "(start)"
        return [after, *map(claims.shown, (loss.guess, loss.best)), f"{loss.candidates:,}", cost]

    def _notes(self) -> Iterator[str]:
        optimal = self.optimal
        if self.opening:
            yield f"The opening {', '.join(map(claims.shown, self.opening))} is fixed for all."
        if self.cached:
            yield "The optimum is from the cache: an earlier run proved it."
        if optimal.reason:
            yield f"Proven infeasible. {optimal.reason}"
            return
        if optimal.status == Status.INFEASIBLE:
            yield "Proven infeasible: no strategy solves every secret, so there are no gaps."
        elif optimal.status == Status.STOPPED:
            yield "Stopped before the optimum was proven, so there are no gaps."
            if optimal.bound is not None:
                bound = self.question.text([optimal.bound])
                yield f"Proven bound: no strategy within the rules beats {bound}."
        elif self.status == Status.STOPPED:
            yield "Stopped before finding where the policies lose."
        for report in self.policies:
            if report.fault:
                yield f"{report.name} has no result. {report.fault}"
            elif report.exact:
                yield f"{report.name} plays at random, so its figures are exact expectations."
            if report.failures:
                loses = "may lose" if report.exact else "loses"
                games = counted(report.failures, "game")
                yield f"{report.name} {loses} {games} to the cap; its figures play them out."

    def __repr__(self) -> str:
        head = (
            f"optimum {self.question.text([self.optimum])}"
            if self.optimum is not None
            else self.status
        )
        parts = [head, *(f"{report.name} {self._gap_text(report)}" for report in self.policies)]
        return printable(f"<Comparison of {self.question.game.name}: {'; '.join(parts)}>")

    def _gap_text(self, report: PolicyReport) -> str:
        if report.fault:
            return "no result"
        lost = f", {counted(report.failures, 'game')} lost" if report.failures else ""
        if report.gaps is None:
            return f"value {self.amounts_text(report.values)}{lost}"
        return f"gap {self.amounts_text(report.gaps)}{lost}"
