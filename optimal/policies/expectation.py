"""The exact expected total of a policy that plays at random."""

from collections.abc import Callable, Hashable
from fractions import Fraction
from typing import NamedTuple

from ..rules.notation import Guess, Secret, text_of
from ..rules.position import Position
from .chance import Chance
from .faults import MAX_REPEATS, MAX_TURNS, PolicyFault
from .watched import Reading

MOST_KEPT = 1_000_000  # Positions. Past that, the memo starts again.


class Expectation(NamedTuple):
    """From some position on: the expected `total`, and the secrets that the cap may cut off."""

    total: Fraction
    lost: frozenset[Secret]
    reading: Reading = Reading.NOTHING


class Expecter:
    """Follows every guess that has a chance. `ask` gives the policy's answer, and what it read.

    `shortcut` may know a position's value.
    """

    def __init__(
        self,
        ask: Callable[[Position], tuple[Guess | Chance, Reading]],
        fixed_turns: int,
        shortcut: Callable[[Position], Expectation | None],
    ) -> None:
        self._ask, self._fixed_turns, self._shortcut = ask, fixed_turns, shortcut
        self._known: dict[Hashable, Expectation] = {}

    def value(self, position: Position) -> Expectation:
        state = self._state(position)
        keys = {Reading.NOTHING: (state, None), Reading.TURN: (state, len(position.moves))}
        for key in keys.values():
            if key in self._known:
                return self._known[key]
        found = self._shortcut(position) or self._valued(position, state)
        if len(self._known) >= MOST_KEPT:
            self._known.clear()
        if found.reading in keys:
            self._known[keys[found.reading]] = found
        return found

    def _state(self, position: Position) -> Hashable:
        """All that the value depends on, if the policy does not read the moves."""
        game = position.game
        turn = min(len(position.moves), max(game.max_guesses or 1, self._fixed_turns))
        return position.candidates, position.guesses if game.restricts_guesses else None, turn

    def _valued(self, position: Position, state: Hashable) -> Expectation:
        if len(position.moves) >= MAX_TURNS:
            raise PolicyFault(position, f"it is endless: {MAX_TURNS} guesses bring no win.")
        answer, reading = self._ask(position)
        odds = answer.odds if isinstance(answer, Chance) else {answer: Fraction(1)}
        total, lost = Fraction(0), set(position.candidates if position.guesses_left == 0 else ())
        idle: list[tuple[Guess, Position]] = []  # Guesses that lead back to this state.

        def follow(guess: Guess, part: Position) -> None:
            nonlocal total, reading
            later = self.value(part)
            total, reading = total + odds[guess] * later.total, max(reading, later.reading)
            lost.update(later.lost)

        for guess, chance in odds.items():
            total += chance * _price(position, guess)
            for part in position.split(guess).values():
                if part.count == position.count and self._state(part) == state:
                    idle.append((guess, part))
                else:
                    follow(guess, part)

        staying = sum(odds[guess] for guess, _ in idle)
        if staying < 1 and reading == Reading.NOTHING:  # After an idle guess it does the same.
            return Expectation(total / (1 - staying), frozenset(lost))
        for guess, part in idle:
            if sum(move.guess == guess for move in part.moves[self._fixed_turns :]) > MAX_REPEATS:
                raise PolicyFault(position, f"it is endless: it may keep playing {text_of(guess)}.")
            follow(guess, part)
        return Expectation(total, frozenset(lost), reading)


def _price(position: Position, guess: Guess) -> int:
    """What a guess costs, summed over the candidates' weights."""
    game = position.game
    if not game.has_costs:
        return position.weight
    weights = position.weights.items()
    return sum(weight * game.cost_of(guess, game.reply(guess, s)) for s, weight in weights)
