"""What `compare` returns, and how it reads."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Any

from lexact.support.display import Block, Table
from lexact.support.status import Status
from lexact.support.text import counted, printable

from ..result import Answer, Loss, Played, Result
from ..rules import claims
from ..rules.objective import WORST
from ..trees.strategy import Strategy

SHOWN_LOSSES = 3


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
    """

    name: str
    value: int | None = None
    mean: Fraction | None = None
    gap: int | None = None
    failures: int | None = None
    losses: tuple[Loss, ...] = field(default=(), repr=False)
    strategy: Strategy | None = field(default=None, repr=False)
    fault: str | None = None
    values: list[int] | None = field(default=None, repr=False, hash=False)
    gaps: list[int] | None = field(default=None, repr=False, hash=False)

    def to_dict(self) -> dict[str, Any]:
        """An entry of `policies` in `lexact compare --json`."""
        return {
            "name": self.name,
            "opener": claims.guess_json(self.opener),
            "value": self.value,
            "values": self.values,
            "mean": None if self.mean is None else float(self.mean),
            "gap": self.gap,
            "gaps": self.gaps,
            "worst_case": self.worst_case,
            "failures": self.failures,
            "distribution": self.distribution,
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
            **{key: optimal[key] for key in ("bound", "reason", "opener", "distribution")},
            "policies": [report.to_dict() for report in self.policies],
        }

    def blocks(self) -> list[Block]:
        objectives, optimal = self.question.objectives, self.optimal
        played = [report for report in self.policies if report.strategy]
        if optimal.strategy:
            gaps = None if self.optimum is None else [0] * len(objectives)
            best = PolicyReport("optimal" if gaps else "best found", mean=optimal.mean, failures=0)
            played.insert(
                0, replace(best, strategy=optimal.strategy, values=optimal.values, gaps=gaps)
            )
        worst = [] if WORST in objectives else ["Worst"]
        header = ["Policy", "Opener", *objectives.headings(), "Mean", "Gap", *worst, "Lost"]
        turns = max((report.worst_case or 0 for report in played), default=0)
        spreads = [
            [r.name, *(f"{count:,}" for count in r.distribution), *[""] * turns] for r in played
        ]
        losses = [[r.name, *self._cells(loss)] for r in played for loss in r.losses[:SHOWN_LOSSES]]
        return [
            Table(header, [*map(self._row, played)], left=2),
            Table(
                ["Solved by guess", *map(str, range(1, turns + 1))],
                [s[: turns + 1] for s in spreads],
            ),
            list(self._notes()),
            Table(("Biggest losses", "After", "Plays", "Best", "Left", "Loss"), losses, left=4),
        ]

    def amounts_text(self, numbers: list[int] | None) -> str:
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
            claims.shown(report.opener),
            *self.question.amounts(report.values or []),
        ]
        cells += [f"{float(report.mean or 0):.4f}", self.amounts_text(report.gaps)]
        if WORST not in self.question.objectives:
            cells.append(str(report.worst_case))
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
            elif report.failures:
                games = counted(report.failures, "game")
                yield f"{report.name} loses {games} to the cap; its figures play them out."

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
