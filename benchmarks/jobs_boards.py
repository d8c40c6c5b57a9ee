"""Several boards: hints in seeded games, and a whole strategy for Dordle."""

import random
import statistics
from collections.abc import Iterator

from harness import Row, expect, long_job, measure

GAMES, PATIENCE = 50, 30
PUBLISHED_MEAN = 4.795  # Of cunananm2000/WordleBot, on 10,000 sampled pairs.


def positions(game, guesses: int) -> Iterator:
    """Seeded games after so many guesses of the policy `entropy`, unless they have ended."""
    from lexact.optimal import Position
    from lexact.optimal.policies.greedy import entropy

    start = Position.of(game)
    opener = entropy(start)
    for seed in range(GAMES):
        secrets = random.Random(seed).choices(game.single.secrets, k=game.board_count)
        position = start.against(opener, dict(enumerate(secrets, 1)))
        for _ in range(guesses - 1):
            position = position.against(entropy(position), dict(enumerate(secrets, 1)))
        yield position


def hints(game, guesses: int) -> Row:
    """The median hint on one thread. One that is not proven counts with all of its time."""
    from lexact.optimal import boards, hint, mastermind

    hint(boards(mastermind(2, 2), 2))  # Compiles.
    rows, proven = [], 0
    for position in positions(game, guesses):
        row, advice = measure(
            f"`hint {game.name}` after guess {guesses}, the median of {GAMES} games",
            lambda p=position: hint(game, p.moves, runners_up=0, threads=1, time_limit=PATIENCE),
            target=("cpu", 3),
        )
        rows.append(row)
        proven += advice.status != "stopped"
    median = statistics.median_high(row.cpu for row in rows)
    row = next(row for row in rows if row.cpu == median)
    return row._replace(note=f"{proven} of {GAMES} proven within {PATIENCE} s")


@long_job
def dordle_hints() -> Iterator[Row]:
    from lexact.optimal import dordle

    yield hints(dordle(), 1)


@long_job
def four_board_hints() -> Iterator[Row]:
    from lexact.optimal import neluli, quordle

    yield hints(quordle(), 3)
    yield hints(neluli("finnish"), 3)


@long_job
def whole_dordle() -> Iterator[Row]:
    from lexact.optimal import dordle, solve

    row, result = measure(
        "A strategy for all of Dordle, in 5 minutes",
        lambda: solve(dordle(), threads=1, time_limit=300),
        target=("cpu", 1800),
    )
    pairs = result.position.count
    expect((sum(result.distribution), result.mean < PUBLISHED_MEAN), (5_359_225, True))
    mean, bound = result.value / pairs, result.bound / pairs
    yield row._replace(
        note=f"{result.opener} {mean:.4f}, bound {bound:.4f}, gap {mean - bound:.4f}"
    )
