"""Where a strategy loses against perfect play.

A guess's loss is its cost, if play after it is perfect, less the cost of its position. So the
losses of all a strategy's guesses add up to its gap. The cost is that of the first objective. The
worst case does not add up, so there the optimum is taken as the cap, and only breaking it loses.
"""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from lexact.support.progress import Progress

from ..result import Loss, Result
from ..rules.notation import Guess
from ..rules.objective import INFEASIBLE, WORST, Goal
from ..rules.position import Position
from ..search.engine import Engine
from ..search.run.options import RunOptions
from ..search.run.runner import Runner, with_runner
from ..tables.layout import MAX_DEPTH
from ..trees.strategy import Strategy


class _Choice(NamedTuple):
    """A node of one of the strategies."""

    owner: int
    node: Strategy
    candidates: tuple[Guess, ...]


class _Judgement(NamedTuple):
    """The task of finding one choice's loss. `known` is its position's cost and best guess."""

    choice: _Choice
    goal: Goal
    path: tuple[int, ...]
    members: list[int]
    guess: int
    known: tuple[int, Guess] | None

    def owned_loss(self, engine: Engine) -> tuple[int, Loss | None]:
        return self.choice.owner, self._loss(engine)

    def _loss(self, engine: Engine) -> Loss | None:
        goal, path, secret = self.goal, self.path, self.members[0]
        least = self.known[0] if self.known else engine.cost(goal, path, secret)
        if least >= INFEASIBLE:  # An earlier guess has lost the certain win already.
            return None
        cost = engine.guess_cost(goal, path, secret, self.guess)
        if cost == least:
            return None
        if self.known:
            best = self.known[1]
        else:
            best = engine.indexed.guesses[engine.plan(goal, path, self.members)[0]]
        loss = None if cost >= INFEASIBLE else (cost - least) * engine.indexed.unit
        return Loss(self.choice.node.moves, len(self.members), self.choice.node.guess, best, loss)


def find_losses(
    optimal: Result, strategies: Sequence[Strategy | None], options: RunOptions
) -> list[list[Loss]]:
    """Each strategy's losing guesses, the worst first. `optimal` has to be proven."""
    start = optimal.position
    losses: list[list[Loss]] = [[] for _ in strategies]
    roots = [_Choice(i, root, start.candidates) for i, root in enumerate(strategies) if root]
    pending = [roots] if roots else []
    while pending:
        choices = pending.pop()
        position = Position(start.game, choices[0].node.moves, choices[0].candidates)
        judged, later = with_runner(partial(_judge, choices, optimal), position, options)
        for owner, loss in judged:
            losses[owner].append(loss)
        pending += [[choice] for choice in later]
    return [sorted(found, key=Loss.worst_first) for found in losses]


def _judge(
    roots: list[_Choice], optimal: Result, runner: Runner
) -> tuple[list[tuple[int, Loss]], list[_Choice]]:
    """The losses from `roots` down with their owners, and the choices that are left for later."""
    judged, later = [], list[_Choice]()
    tasks = list(_judgements(runner.engine, roots, optimal, later))
    outcomes = runner.each(partial(task.owned_loss, runner.engine) for task in tasks)
    for done, (owner, loss) in enumerate(outcomes, 1):
        if loss:
            judged.append((owner, loss))
        runner.report(Progress("Finding losses", done, len(tasks)))
    return judged, later


def _judgements(
    engine: Engine, roots: list[_Choice], optimal: Result, later: list[_Choice]
) -> Iterator[_Judgement]:
    """A task for each choice from `roots` down. Those beyond this engine's reach go to `later`."""
    indexed, played = engine.indexed, len(engine.position.moves)
    objective, value = optimal.question.objectives[0], optimal.value or 0
    cap = value - played if objective == WORST else engine.position.guesses_left
    goal = engine.goal(objective.rates[played:] or objective.rates[-1:], cap)
    unsolved = sum(optimal.position.weights.values()) - value
    least = {"total": value, "within": unsolved, "worst": 0}[objective.kind] // indexed.unit
    guess_number = {guess: number for number, guess in enumerate(indexed.guesses)}
    secret_number = {secret: number for number, secret in enumerate(indexed.secrets)}
    pending: list[tuple[_Choice, tuple[int, ...]]] = [(root, ()) for root in reversed(roots)]
    while pending:
        choice, path = pending.pop()
        node, size = choice.node, len(choice.candidates)
        if len(path) == cap or (node.wins and size == 1):
            continue
        # The engine's workspace is only deep enough for paths on which every guess rules out a
        # secret. A policy may waste guesses, and then its position needs an engine of its own.
        if len(path) + size > len(indexed.secrets) or len(path) > MAX_DEPTH // 2:
            later.append(choice)
            continue
        if len(node.moves) >= len(optimal.opening):  # A fixed guess is no choice.
            known = None if node.moves else (least, optimal.opener)
            members = sorted(secret_number[secret] for secret in choice.candidates)
            yield _Judgement(choice, goal, path, members, guess_number[node.guess], known)
        for branch in node.branches.values():
            below = _Choice(choice.owner, branch, tuple(branch.lengths()))
            pending.append((below, (*path, guess_number[node.guess])))
