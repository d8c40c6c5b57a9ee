"""The greedy policies on several boards.

They score the boards' replies together. The boards are independent, so entropies add up, and the
other scores multiply. Where the secrets differ, boards with the same candidates count as one.
"""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Sequence

import numpy as np

from ..rules.notation import Guess
from ..rules.position import Position
from ..tables.layout import Array
from .distinct import penalties_of_draws
from .measures import Measure
from .splits import ROUNDING, Splits
from .ties import in_tie_order


def best_guess(measure: Measure, position: Position, among: Iterable[Guess] | None) -> Guess:
    """A board's last candidate if there is one, and otherwise the guess with the best score."""
    if among is not None:
        return next((guess for guess, _ in ranking(measure, position, among)), None)
    if position.is_over:
        return None
    if position.known:
        return position.known[0]
    return best_on(measure, [*position.boards.values()], position.game.distinct)


def best_on(measure: Measure, boards: Sequence[Position], distinct: bool) -> Guess:
    """Ties go to a candidate, and then to the first guess in code-point order."""
    game = boards[0].game
    candidates = in_tie_order(game, {secret for board in boards for secret in board.candidates})
    if all(all(board.weights.values()) for board in boards):
        for guess in candidates:  # Nothing scores better than telling every tuple apart.
            if all(_tells_apart(guess, board) for board in boards):
                return guess
    guesses, penalties, _ = _penalties(measure, boards, distinct)
    least = penalties.min()
    places = np.flatnonzero(penalties <= least + abs(least) * ROUNDING).tolist()
    close = list(map(guesses, places))
    return min(set(close) & set(candidates), key=candidates.index, default=close[0])


def ranking(
    measure: Measure, position: Position, among: Iterable[Guess] | None
) -> list[tuple[Guess, float]]:
    """The guesses with their scores, the best first. Scores within rounding error are equal."""
    if position.is_over:
        return []
    boards = [*position.boards.values()]
    guesses, penalties, bits = _penalties(measure, boards, position.game.distinct)
    chosen = set(position.guesses if among is None else map(position.game.find_guess, among))
    rows, level = [], -math.inf
    for place in np.argsort(penalties).tolist():
        if (penalty := penalties.item(place)) - level > abs(penalty) * ROUNDING:
            level = penalty
        if (guess := guesses(place)) in chosen:
            rows.append((level, not any(guess in board.weights for board in boards), place))

    def score(penalty: float) -> float:
        if measure == Measure.ENTROPY:
            return max(bits - penalty, 0.0)
        return penalty if measure == Measure.EXPECTED_SIZE else round(abs(penalty))

    return [(guesses(place), score(penalty)) for penalty, _, place in sorted(rows)]


def _tells_apart(guess: Guess, board: Position) -> bool:
    replies = set()
    for secret in board.candidates:
        if secret != guess:
            if (reply := board.game.reply(guess, secret)) in replies:
                return False
            replies.add(reply)
    return True


def _penalties(
    measure: Measure, boards: Sequence[Position], distinct: bool
) -> tuple[Callable[[int], Guess], Array, float]:
    """The guess at each place of the order of ties, its penalty, and the boards' log weight."""
    each, bits = [], 0.0
    copies = Counter(board.candidates for board in boards)
    for board in {b.candidates: b for b in boards}.values() if distinct else boards:
        splits = Splits(board, measure, None)
        order, own = splits.tables.legal(board), np.empty(len(splits.numbers))
        if distinct and (draws := copies[board.candidates]) > 1:
            own[splits.numbers] = penalties_of_draws(
                measure, splits._masses(np.arange(len(own))), draws
            )
            bits += math.log2(math.perm(board.count, draws))
        else:
            is_mean = measure in (Measure.ENTROPY, Measure.EXPECTED_SIZE)
            own[splits.numbers] = abs(splits.penalties) / (splits.weight or 1 if is_mean else 1)
            bits += math.log2(splits.weight or 1)
        each.append(own[order])
    joint = np.sum(each, axis=0) if measure == Measure.ENTROPY else np.prod(each, axis=0)
    guesses = splits.tables.guesses
    return lambda place: guesses[order[place]], -joint if measure == Measure.PARTS else joint, bits
