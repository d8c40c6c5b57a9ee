"""The compiled search, asked about positions and guesses."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from lexact.support.deadline import Stopped
from lexact.support.errors import InputError
from lexact.support.jit import announcing_compilation, compile_for
from lexact.support.progress import Progress, Report
from lexact.support.references import by_reference

from ..rules.notation import Guess
from ..rules.objective import TOTAL, Blend, Objectives
from ..rules.position import Position
from ..rules.question import Question
from ..tables.budget import is_small, size_text, spare_bytes
from ..tables.layout import CONDITIONS, EQUALITY, IDENTIFY, MEMBERS, Array, Legality
from ..tables.legality import build_legality
from ..tables.table import ReplyTable, build_table
from .kernel import layout
from .kernel.layout import ANY_GUESS, BUDGET, LANES, NO_LIMIT, Rules, new_search
from .kernel.node import least_loss
from .prices import price_row

MAX_LEVELS = 256
CELL_BYTES = 6  # A reply and a price, by secret.
MEMO_BYTES_PER_PAIR = 4096  # Of secrets.
SMALLEST_MEMO, LARGEST_MEMO = 1 << 20, 1 << 30


class Goal(NamedTuple):
    """What one search minimises: a blend of `sums`, where no secret may cost over `limit`."""

    sums: Objectives  # Any but `worst`.
    limit: int = NO_LIMIT
    width: int = 0  # Above 0, it finds only some good strategy.


class Engine:
    """The tables and the memo for one question. Budgets and limits count from its position."""

    def __init__(self, question: Question, memory: int | None, report: Report) -> None:
        self.start = start = question.position
        cells = (len(start.guesses) + LANES) * start.count
        spare = spare_bytes(len(start.guesses), start.count, memory) - CELL_BYTES * cells
        if spare < 0:
            raise InputError(
                f"The table of costs is {size_text(-spare)} over the memory budget. "
                "Raise --memory, or use smaller lists."
            )
        with announcing_compilation(report):
            indexed = build_table(start, report, not is_small(start), spare)
            legality = build_legality(start.game, indexed, spare, report)
            rules = _rules(start, indexed, legality, report)
            # A useful guess is never played twice, and it rules out a candidate.
            moves = min(start.count, len(start.guesses)) + len(question.opening) + 1
            spare -= legality.conditions.nbytes + legality.meets.nbytes
            usual = min(max(MEMO_BYTES_PER_PAIR * start.count**2, SMALLEST_MEMO), LARGEST_MEMO)
            size = min(usual, spare) if memory is None else spare
            search = new_search(rules, min(moves, MAX_LEVELS) + 1, int(indexed.parts.max()), size)
            budgets = np.zeros(len(question.objectives), BUDGET)
            self._search = by_reference(search._replace(budgets=budgets))
            compile_for(least_loss, self._search, 0, 0)
        self.unit, self.weight = indexed.unit, int(rules.weights.sum())
        self.dearest = moves * int(rules.price_rows.max())  # No secret can cost more.
        self._guesses = indexed.guesses
        self._guess_number = {guess: number for number, guess in enumerate(indexed.guesses)}
        self._secret_number = {secret: number for number, secret in enumerate(indexed.secrets)}
        self._tags: dict[tuple[Objectives, int], int] = {}
        self._goal: Goal | None = None

    def stop(self) -> None:
        self._search.signal[0] = self._search.signal[0] or layout.STOPPED

    def resume(self) -> None:
        self._search.signal[0] = layout.RUNNING

    def counts(self) -> tuple[int, int, int]:
        positions, scans, memo_hits = self._search.counts.tolist()
        return positions, scans, memo_hits

    def loss(self, goal: Goal, position: Position, line: Sequence[Guess], cutoff: int) -> int:
        """The least loss if `line` is played next. From `cutoff` up, it is only a lower bound."""
        self._aim(goal)
        self._place(goal, position, line)
        loss = least_loss(self._search, 0, cutoff)
        if self._search.signal[0] == layout.TOO_DEEP:
            raise InputError(
                f"The search has met a line of play that is over the limit of {MAX_LEVELS} guesses."
                " Set a cap with --max-guesses."
            )
        if self._search.signal[0] != layout.RUNNING:
            raise Stopped
        return loss

    @property
    def best_guess(self) -> Guess:
        """The guess that attains the last `loss`, if that was below its cutoff."""
        return self._guesses[self._search.frames[0]["best_guess"]]

    def spent(self, position: Position) -> int:
        moves = position.moves[len(self.start.moves) :]
        return sum(position.game.cost_of(*move) for move in moves)

    def blend(self, objectives: Objectives) -> Blend:
        return Blend(objectives, self.weight, self.dearest)

    def _aim(self, goal: Goal) -> None:
        if goal != self._goal:
            factors = self.blend(goal.sums).multipliers
            budgets = [(o.rounds, factor) for o, factor in factors.items() if o != TOTAL]
            tag = self._tags.setdefault((goal.sums, goal.width), len(self._tags))
            last = max((most for most, _ in budgets), default=-1)
            self._search.budgets[: len(budgets)] = budgets
            self._search.goal[0] = factors.get(TOTAL, 0), len(budgets), last, goal.width, tag
            self._goal = goal

    def _place(self, goal: Goal, position: Position, line: Sequence[Guess]) -> None:
        search, spent = self._search, self.spent(position)
        members = sorted(map(self._secret_number.__getitem__, position.candidates))
        search.members[0, : len(members)] = members
        search.legal[0] = self._legal(position, members)
        search.frames["fixed"] = ANY_GUESS
        for frame, guess in zip(search.frames, line, strict=False):
            frame["fixed"] = self._guess_number[guess]
        root, enough = search.frames[0], len(members) + len(line)
        root["start"], root["size"] = 0, len(members)
        root["left"] = (
            enough if position.guesses_left is None else min(position.guesses_left, enough)
        )
        root["spent"] = min(spent, search.goal[0]["last_budget"] + 1)
        root["room"] = NO_LIMIT if goal.limit == NO_LIMIT else goal.limit - spent

    def _legal(self, position: Position, members: list[int]) -> Array:
        rules = self._search.rules
        legality = rules.legality
        legal: Array = legality.meets[0].copy()
        if legality.kind == MEMBERS:
            flags = np.zeros(64 * len(legal), bool)
            flags[rules.guess_of[members]] = True
            return np.packbits(flags, bitorder="little").view(np.int64)
        if legality.kind == CONDITIONS:
            for move in position.moves[len(self.start.moves) :]:
                guess = self._guess_number[move.guess]
                row = legality.first_move[guess] + rules.codes[guess, members[0]]
                legal &= np.bitwise_and.reduce(legality.meets[legality.conditions[row]])
        return legal


def _rules(start: Position, indexed: ReplyTable, legality: Legality, report: Report) -> Rules:
    table, (guesses, secrets) = indexed.table, indexed.table.codes.shape
    padding = -guesses % LANES
    prices, own = np.zeros((secrets, guesses + padding), np.int32), -1 - np.arange(secrets)
    for number, guess in enumerate(indexed.guesses):
        # The secrets that a guess wins against share a code, but maybe not a reply.
        replies = np.where(table.codes[number] == table.win_code[number], own, table.codes[number])
        prices[:, number] = price_row(start.game, guess, indexed.secrets, replies)
        report(Progress("Tabulating costs", number + 1, guesses))
    labels = table.classes if len(table.classes) else np.arange(secrets, dtype=np.int32)
    return Rules(
        codes=table.codes,
        code_rows=np.ascontiguousarray(np.pad(table.codes.T, ((0, 0), (0, padding)))),
        price_rows=prices,
        win_code=table.win_code,
        labels=labels if table.ending == IDENTIFY else labels[:0],
        weights=table.weights,
        guess_of=table.guess_of,
        least_price=int(prices[:, :guesses].min()),
        branching=max(table.branching, 1) if table.ending == EQUALITY else 0,
        legality=legality,
    )
