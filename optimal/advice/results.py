"""What `hint` and `review` return, and how it reads."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, NamedTuple

from lexact.support.display import Block, Table
from lexact.support.status import Status
from lexact.support.text import counted, printable

from ..result import GAME_OVER, Answer, Ranked, ranked
from ..rules import claims
from ..rules.notation import Guess, Reply, text_of
from ..rules.objective import Objective
from ..rules.position import Position
from .unlisted import clues, others

SHOWN_OTHERS = 8
HEADINGS = {"total": ["Total", "Mean"], "worst": ["Worst"], "within": ["Solved", "Chance"]}
UNITS = {"total": "expected guesses", "worst": "guesses at worst", "within": "the chance of a win"}
COST_UNITS = UNITS | {"total": "expected cost", "worst": "cost at worst"}


@dataclass(frozen=True, repr=False)
class Hint(Answer):
    """The `guess` to play, and in `values` it and the runners-up with their values, best first.

    If `status` is stopped, the value is that of the best play found, if any was, and none beats
    `bound`. If it is infeasible, no win is certain within the cap, and these are the best tries:
    `objective` is then `within:R` for the R guesses left, where the game offers that.

    `guess` is None if the game is over, or its rule leaves nothing legal. While guesses of an
    `opening` remain, the next of them is the only one, with their value.

    `unlisted` has the boards on which no listed word fits. The advice is for the others alone, and
    if there are none, `status` is infeasible and `guess` is None.
    """

    guess: Guess = None
    values: Mapping[Guess, list[int]] = field(default_factory=dict)
    bound: int | None = None
    unlisted: Mapping[int, Position] = field(default_factory=dict)

    @property
    def ranking(self) -> list[Ranked]:
        """The guesses with their values under the first objective, or None if one has none."""
        return ranked(self.values) or ([] if self.guess is None else [Ranked(self.guess, None)])

    @property
    def value(self) -> int | None:
        """The value of the further guesses from `guess` on, if that keeps a win certain."""
        return self.ranking[0].value if self.values and self.status != Status.INFEASIBLE else None

    @property
    def runners_up(self) -> list[Ranked]:
        return self.ranking[1:]

    @property
    def remaining(self) -> int:
        return self.position.count

    @property
    def proven(self) -> bool:
        """Whether no guess is better. That can be known without its value."""
        is_known = not self.opening and self.guess in self.position.known
        return self.status == Status.OPTIMAL or (self.status == Status.STOPPED and is_known)

    @property
    def merit(self) -> str:
        """Why a guess without a proven value was chosen."""
        if self.proven:
            return "it is a board's last candidate, so no guess is better"
        return "it looks best, but is not proven"

    @property
    def remarks(self) -> list[str]:
        """What else is proven."""
        return self.question.bound_lines(self.bound) if self.status == Status.STOPPED else []

    def verdict(self) -> list[str]:
        """What to play, and what is proven about it."""
        if self.position.is_over:
            return [GAME_OVER]
        lines, left = self._unlisted_lines(), self.position.guesses_left
        if not self.position.count:
            return lines
        if self.status == Status.INFEASIBLE:
            within = f"in {counted(left, 'guess', 'guesses')}" if left else "under these rules"
            lines.append("No guesses are left." if left == 0 else f"No win is certain {within}.")
        return [*lines, self._advice(), *self.remarks, *self._other_lines()]

    def _label(self, number: int) -> str:
        return f"Board {number}: " if self.position.game.board_count > 1 else ""

    def _unlisted_lines(self) -> list[str]:
        lines = [
            f"{self._label(n)}The answer is on none of our lists, unless a reply is a typo. "
            f"Known: {clues(board)}."
            for n, board in self.unlisted.items()
        ]
        if lines and self.position.count:
            lines.append("What follows is for the other boards alone.")
        return lines

    def _other_lines(self) -> list[str]:
        lines = []
        for number, board in self.position.boards.items():
            if (words := others(board)) is not None and (words or not board.off_list):
                fit = counted(len(words), "other ordinary word fits", "other ordinary words fit")
                few = " ".join(map(claims.shown, words)) if len(words) <= SHOWN_OTHERS else ""
                lines.append(
                    f"{self._label(number)}The game's answers are not published, and {fit}"
                    f"{few and ': '}{few}."
                )
        return lines

    def _advice(self) -> str:
        if self.guess is None:
            return "No guess is legal."
        if not self.values and self.opening:
            return f"Play {claims.shown(self.guess)}, as the opening says."
        if not self.values:
            return f"Try {claims.shown(self.guess)}: {self.merit}."
        guesses = ", ".join(map(claims.shown, self.opening or [self.guess]))
        claim = f"{guesses}: {self.question.text(self.values[self.guess])}"
        if self.status == Status.INFEASIBLE:
            return f"The best try is {claim}."
        if self.status == Status.OPTIMAL:
            return f"{claim}, proven optimal{' with this opening' if self.opening else ''}."
        if self.proven:
            return f"{claim}, the best so far. As a guess, {self.merit}."
        return f"{claim}, the best so far. It is not proven."

    def blocks(self) -> list[Block]:
        objectives, boards = self.question.objectives, self.position.boards.values()
        header = ["Guess", "Candidate", *(text for o in objectives for text in HEADINGS[o.kind])]
        rows = []
        for guess, values in self.values.items():
            row = [claims.shown(guess), "yes" if any(guess in b.weights for b in boards) else "no"]
            for objective, value in zip(objectives, values, strict=True):
                row += _cells(self.position, objective, value)
            rows.append(row)
        return [self.verdict(), Table(header, rows if self.runners_up else [], left=2)]

    def to_dict(self) -> dict[str, Any]:
        boards = [board for _, board in sorted({**self.position.boards, **self.unlisted}.items())]

        def each(values: list[Any]) -> Any:
            return values if self.question.game.board_count > 1 else values[0]

        return super().to_dict() | {
            "guess": claims.guess_json(self.guess),
            "value": self.value,
            "values": None if self.value is None else self.values[self.guess],
            "bound": self.bound,
            "proven": self.proven,
            "remaining": self.remaining,
            "ranking": [{"guess": text_of(guess), "value": value} for guess, value in self.ranking],
            "candidates": each([[*map(text_of, board.candidates)] for board in boards]),
            "others": each([None if w is None else len(w) for w in map(others, boards)]),
            "clues": each([*map(clues, boards)]),
        }

    def __repr__(self) -> str:
        left = counted(self.remaining, "candidate")
        return printable(f"<Hint for {left}. {' '.join(self.verdict())}>")


def _cells(position: Position, objective: Objective, value: int) -> list[str]:
    amount, share = claims.amount(position, objective, value), value / (position.weight or 1)
    if objective.kind == "worst":
        return [amount]
    return [amount, f"{share:.4f}" if objective.kind == "total" else f"{share:.1%}"]


class Reviewed(NamedTuple):
    """One move. It and the best move lead to `value` and `best_value` over `remaining` secrets.

    `loss` is their difference in expected guesses; under `worst` in guesses, and under `within` in
    the chance of a win. It and `value` are None if the move gives up a certain win. Where no win
    was `certain` any more, both are measured without the cap. If the loss was not `proven` in
    time, it is None too, and `best` is only the best guess found. If no listed word fitted, so
    that `remaining` is 0, the move is not judged.
    """

    guess: Guess
    reply: Reply
    best: Guess
    loss: Fraction | None
    value: int | None
    best_value: int | None
    remaining: int
    certain: bool
    proven: bool

    def to_dict(self) -> dict[str, Any]:
        texts = {key: claims.guess_json(getattr(self, key)) for key in ("guess", "reply", "best")}
        return self._asdict() | texts | {"loss": None if self.loss is None else float(self.loss)}

    def _cells(self) -> list[str]:
        if not self.remaining:
            loss = "-"
        elif not self.proven:
            loss = "not proven"
        elif self.loss is None:
            loss = "gives up a sure win" if self.certain else "-"
        else:
            loss = f"{float(self.loss):.4f}" if self.loss else "0"
        best = "-" if self.best is None else claims.shown(self.best)
        return [claims.shown(self.guess), text_of(self.reply), best, f"{self.remaining:,}", loss]


@dataclass(frozen=True)
class Review(Answer):
    """A game's moves. If `status` is stopped, some are not `proven`."""

    moves: list[Reviewed]
    measures: list[Objective] = field(repr=False)

    @property
    def start(self) -> Position:
        return self.position

    @property
    def objectives(self) -> list[str]:
        """For each move, the one objective that its values and its loss are in."""
        return [*map(str, self.measures)]

    def blocks(self) -> list[Block]:
        rows = [
            [f"{turn}{'' if move.certain else '*'}", *move._cells()]
            for turn, move in enumerate(self.moves, 1)
        ]
        names = COST_UNITS if self.question.game.has_costs else UNITS
        units = dict.fromkeys(names[objective.kind] for objective in self.measures)
        lines = [f"Loss is in {', then in '.join(units)}, with perfect play after either move."]
        if not all(move.certain for move in self.moves):
            lines.append("* No win was certain any more, so this is measured without the cap.")
        if not all(move.remaining for move in self.moves):
            lines.append(
                "With 0 candidates, the answer is on none of our lists: no move is judged."
            )
        if self.status == Status.STOPPED:
            lines.append("Where the loss is not proven, Best is the best guess found in the time.")
        return [Table(("#", "Guess", "Reply", "Best", "Candidates", "Loss"), rows, left=4), lines]

    def to_dict(self) -> dict[str, Any]:
        pairs = zip(self.moves, self.objectives, strict=True)
        return super().to_dict() | {"moves": [m.to_dict() | {"objective": o} for m, o in pairs]}
