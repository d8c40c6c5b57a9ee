"""What a solver is asked."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from . import claims
from .game import Game
from .notation import Guess, MoveLike
from .objective import ONLY_TOTAL, TOTAL, Objectives
from .offer import Feature
from .position import Position


@dataclass(frozen=True)
class Question:
    """The best play from a `position` under some `objectives`, if the `opening` comes next."""

    position: Position
    objectives: Objectives = ONLY_TOTAL
    opening: tuple[Guess, ...] = ()

    def __post_init__(self) -> None:
        if self.objectives != ONLY_TOTAL:
            self.game.offer.require(Feature.OBJECTIVES)

    @classmethod
    def of(
        cls, game: Game, moves: Iterable[MoveLike], objective: str, opening: Iterable[Guess]
    ) -> "Question":
        """From a user's arguments."""
        position = Position.of(game, moves)
        objectives = Objectives.parse(objective, game.has_costs)
        return cls(position, objectives, position.legal_opening(opening))

    @classmethod
    def resumed(cls, position: Position, objective: str, opening: Iterable[Guess]) -> "Question":
        """For a player, whose moves may have played the start of the opening."""
        given = opening.split() if isinstance(opening, str) else opening
        fixed = list(map(position.game.find_guess, given))
        for move in position.moves:
            if fixed[:1] == [move.guess]:
                del fixed[0]
        objectives = Objectives.parse(objective, position.game.has_costs)
        return cls(position, objectives, position.legal_opening(fixed))

    @property
    def game(self) -> Game:
        return self.position.game

    def at(self, later: Position) -> "Question":
        """Some moves later. Leaving the opening ends it, and `within:R` counts the moves off."""
        objectives, opening = self.objectives, self.opening
        least = 0 if self.game.has_costs else 1  # A smaller R can no longer be met.
        for guess, reply in later.moves[len(self.position.moves) :]:
            opening = opening[1:] if opening[:1] == (guess,) else ()
            cost = self.game.cost_of(guess, reply)
            left = [
                o._replace(rounds=o.rounds - cost) if o.kind == "within" else o
                for o in objectives
                if o.kind != "within" or o.rounds - cost >= least
            ]
            objectives = Objectives(left or [TOTAL])
        return Question(later, objectives, opening)

    def uncapped(self) -> "Question":
        game = self.game.with_rules(max_guesses=None)
        return replace(self, position=replace(self.position, game=game))

    @property
    def scope(self) -> str:
        """What limits a claim, such as ` with this opener`."""
        return ["", " with this opener", " with this opening"][min(len(self.opening), 2)]

    def amounts(self, numbers: Sequence[float]) -> list[str]:
        """Values or gaps under the first objectives, in the units of the weights."""
        pairs = zip(self.objectives, numbers, strict=False)
        return [claims.amount(self.position, objective, number) for objective, number in pairs]

    def text(self, values: Sequence[float]) -> str:
        """Values under the first objectives, such as `7,920 guesses (3.4212 a game)`."""
        return claims.values_text(self.position, self.objectives, values)

    def bound_lines(self, bound: int | None) -> list[str]:
        if bound is None:
            return []
        return [f"Proven bound: no strategy{self.scope} beats {self.text([bound])}."]

    def to_dict(self) -> dict[str, Any]:
        return {
            "objective": str(self.objectives),
            "opening": [*map(claims.guess_json, self.opening)],
            **claims.setting_json(self.position),
        }
