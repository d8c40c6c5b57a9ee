"""The recurrence for several boards in plain Python: the definition, and the tests' oracle.

It lists the tuples of secrets and has no shortcuts, so it suits a few hundred of them.
"""

from collections.abc import Iterable
from functools import cache
from itertools import product
from math import inf
from typing import TypeAlias

from ..rules.notation import Guess, MoveLike, Reply, Secret
from ..rules.position import Position
from .game import Boards

# A tuple of secrets, and which of its boards are still open.
Case: TypeAlias = tuple[tuple[Secret, ...], tuple[int, ...]]


def plain_total(
    game: Boards, moves: Iterable[MoveLike] = (), *, opening: Iterable[Guess] = ()
) -> int | None:
    """The least total, or None if no strategy solves every tuple within the cap."""
    start, reply = Position.of(game, moves), cache(game.single.reply)
    cap = inf if start.guesses_left is None else start.guesses_left
    fixed = [*map(start.legal_guess, opening)]

    def parts(guess: Guess, cases: frozenset[Case]) -> list[frozenset[Case]]:
        """The cases that go on after a guess, by all that the player then sees."""
        seen: dict[Reply, set[Case]] = {}
        for secrets, boards in cases:
            if still_open := tuple(board for board in boards if secrets[board] != guess):
                replies = tuple(reply(guess, secrets[board]) for board in still_open)
                seen.setdefault((still_open, replies), set()).add((secrets, still_open))
        return [*map(frozenset, seen.values())]

    @cache
    def best(cases: frozenset[Case], turn: int) -> float:
        if turn > cap:
            return inf
        if turn <= len(fixed):
            choices = [parts(fixed[turn - 1], cases)]
        else:  # A guess that neither solves a board nor tells cases apart only uses up a turn.
            choices = [p for guess in game.guesses if (p := parts(guess, cases)) != [cases]]
        later = min(sum(best(part, turn + 1) for part in choice) for choice in choices)
        return later + sum(start.weights[secrets] for secrets, _ in cases)

    if start.is_over:
        return 0
    boards = tuple(range(len(start.boards)))
    tuples = product(*(board.candidates for board in start.boards.values()))
    drawn = (secrets for secrets in tuples if not game.distinct or len(set(secrets)) == len(boards))
    total = best(frozenset((secrets, boards) for secrets in drawn), 1)
    return None if total == inf else int(total)
