"""The recurrence in plain Python: the definition of "optimal", and the oracle of the tests.

It has no bounds and no shortcuts, so it suits games of a few dozen secrets.
"""

from collections.abc import Iterable
from functools import cache, reduce
from itertools import product
from math import inf
from operator import le
from typing import TypeAlias

from .game import Game
from .notation import Guess, Move, MoveLike, Secret
from .objective import WORST, Objectives
from .position import Position

# What strategies can lose under each objective. One that another matches or beats in all is left
# out. With one objective that leaves the least loss, or nothing if every strategy breaks the cap.
Front: TypeAlias = list[tuple[int, ...]]


def plain_values(
    game: Game,
    moves: Iterable[MoveLike] = (),
    *,
    opening: Iterable[Guess] = (),
    objective: str = "total",
) -> list[int] | None:
    """The optimal value of each objective in turn, or None if no strategy ends every game."""
    start, objectives = Position.of(game, moves), Objectives.parse(objective, game.has_costs)
    cap = inf if start.guesses_left is None else start.guesses_left
    fixed = [*map(start.legal_guess, opening)]

    def ended(secret: Secret, spent: int) -> Front:
        """What is lost if the game against `secret` ends after so many guesses, or at that cost."""
        return [tuple(objectives.losses(objectives.values({secret: spent}, start.weights)))]

    def both(one: Front, other: Front) -> Front:
        return _front(
            tuple(
                max(a, b) if o == WORST else a + b
                for o, a, b in zip(objectives, *pair, strict=True)
            )
            for pair in product(one, other)
        )

    def after(
        guess: Guess, secrets: frozenset[Secret], legal: frozenset[Guess], turn: int, spent: int
    ) -> Front:
        solved, parts = game.ending.partition(guess, [*secrets], game.reply)
        fronts = [ended(s, spent + game.cost_of(guess, game.reply(guess, s))) for s in solved]
        for reply, part in parts.items():
            still_legal = frozenset(g for g in legal if game.allows(g, Move(guess, reply)))
            cost = game.cost_of(guess, reply)
            fronts.append(best(frozenset(part), still_legal, turn + 1, spent + cost))
        return reduce(both, fronts)

    @cache
    def best(secrets: frozenset[Secret], legal: frozenset[Guess], turn: int, spent: int) -> Front:
        if turn > cap:
            return []
        if turn <= len(fixed):
            guesses: Iterable[Guess] = legal & {fixed[turn - 1]}
        else:  # A guess that can neither end the game nor tell secrets apart gains nothing.
            guesses = filter(Position(game, (), (*secrets,)).is_useful, legal)
        return _front(
            loss for guess in guesses for loss in after(guess, secrets, legal, turn, spent)
        )

    if start.is_over:
        return objectives.values(dict.fromkeys(start.candidates, 0), start.weights)
    front = best(frozenset(start.candidates), frozenset(start.guesses), 1, 0)
    return objectives.losses(front[0]) if front else None


def plain_value(
    game: Game, moves: Iterable[MoveLike] = (), *, opener: Guess = None, objective: str = "total"
) -> int | None:
    """The same for one objective, and at most one fixed guess."""
    opening = [] if opener is None else [opener]
    values = plain_values(game, moves, opening=opening, objective=objective)
    return None if values is None else values[0]


def _front(losses: Iterable[tuple[int, ...]]) -> Front:
    kept: Front = []
    for loss in sorted(set(losses)):
        if not any(all(map(le, other, loss)) for other in kept):
            kept.append(loss)
    return kept
