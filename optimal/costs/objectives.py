"""A list of objectives as a series of searches. `worst` becomes a limit on every secret's cost."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from ..result import Loss
from ..rules.notation import Guess
from ..rules.objective import INFEASIBLE, TOTAL, WORST, Objectives
from ..rules.position import Position
from ..solver import replay_error
from ..trees.strategy import Strategy
from .engine import Engine, Goal
from .kernel.layout import NO_LIMIT


class Found(NamedTuple):
    """Some play has these `values`. It starts with `guess`, and goes on as `goal` leads it."""

    values: list[int]
    guess: Guess
    goal: Goal


class Optimiser:
    """The best play from the engine's start, after a `line` of fixed guesses."""

    def __init__(self, engine: Engine, objectives: Objectives) -> None:
        self.engine, self.objectives, self.first = engine, objectives, objectives[0]

    def best(self, line: Sequence[Guess], width: int = 0) -> Found | None:
        """None if no strategy of this width ends every game."""
        engine, objectives = self.engine, self.objectives
        goal = Goal(objectives.before_worst(), width=width)
        loss = engine.loss(goal, engine.start, line, INFEASIBLE)
        if loss == INFEASIBLE:
            return None
        if WORST in objectives:

            def is_enough(limit: int) -> bool:
                return engine.loss(goal._replace(limit=limit), engine.start, line, loss + 1) <= loss

            goal = Goal(Objectives(filter(WORST.__ne__, objectives)), _least(is_enough), width)
            loss = engine.loss(goal, engine.start, line, INFEASIBLE)
        values = engine.blend(objectives).values(loss, goal.limit, engine.unit)
        return Found(values, engine.best_guess, goal)

    def bound(self, line: Sequence[Guess], target: int) -> int | None:
        """A proven bound of `target` or more on the first objective's loss, or None if none is."""
        engine = self.engine
        if self.first == WORST:
            goal = Goal(Objectives(), target - 1)
            return target if not target or engine.loss(goal, engine.start, line, 1) else None
        loss = engine.loss(Goal(Objectives([self.first])), engine.start, line, target)
        return loss if loss >= target else None

    def loss_of(self, value: int) -> int:
        """A value of the first objective as the search counts it."""
        if self.first == WORST:
            return value
        scaled = value // self.engine.unit
        return scaled if self.first == TOTAL else self.engine.weight - scaled

    def value_of(self, loss: int) -> int:
        blend = self.engine.blend(Objectives([self.first]))
        return blend.values(loss, loss, self.engine.unit)[0]

    def strategy(self, line: Sequence[Guess], goal: Goal) -> Strategy:
        """The search's choices, played out under the plain rules."""
        engine = self.engine

        def choose(position: Position) -> Guess:
            if (turn := len(position.moves) - len(engine.start.moves)) < len(line):
                return line[turn]
            if engine.loss(goal, position, (), INFEASIBLE) == INFEASIBLE:
                raise replay_error(position.game)
            return engine.best_guess

        return Strategy.grown(engine.start, choose)

    def losses(self, strategy: Strategy, fixed: int, optimum: int) -> Iterator[Loss]:
        """The guesses of a strategy that lose something, after its first `fixed` ones."""
        engine, is_worst = self.engine, self.first == WORST
        goal = Goal(Objectives([] if is_worst else [self.first]), optimum if is_worst else NO_LIMIT)
        pending = [(engine.start, strategy)]
        while pending:
            position, node = pending.pop()
            pending += [(part, node[reply]) for reply, part in position.split(node.guess).items()]
            if len(position.moves) < fixed or engine.spent(position) > goal.limit:
                continue
            least = engine.loss(goal, position, (), INFEASIBLE)
            if least == INFEASIBLE:  # An earlier guess has lost the certain win already.
                continue
            best, own = engine.best_guess, engine.loss(goal, position, [node.guess], INFEASIBLE)
            if own > least:
                loss = None if own == INFEASIBLE else (own - least) * engine.unit
                yield Loss(position.moves, position.count, node.guess, best, loss)


def _least(is_enough: Callable[[int], bool]) -> int:
    """The least whole number that is enough, given that some number is."""
    too_few, enough = -1, 0
    while not is_enough(enough):
        too_few, enough = enough, 2 * enough + 1
    while enough - too_few > 1:
        middle = (too_few + enough) // 2
        too_few, enough = (too_few, middle) if is_enough(middle) else (middle, enough)
    return enough
