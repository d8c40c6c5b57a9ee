"""What a solver offers. All that it lacks is refused here, before any search."""

from collections.abc import Mapping
from enum import StrEnum
from typing import NamedTuple

from lexact.support.errors import InputError


class Feature(StrEnum):
    """Something that a solver may lack, as a refusal names it."""

    MODES = "hard and strict mode"
    LEGALITY = "rules of legality"
    ENDINGS = "other endings"
    OBJECTIVES = "other objectives"
    CERTIFICATES = "certificates"
    PAGES = "pages"
    LINE_FORMATS = "trees in the formats selby and paths"
    CHECKPOINTS = "checkpoints"
    CLUSTERS = "clusters"
    PLAIN_ENGINE = "searches in plain Python"
    OWN_POLICIES = "other policies"
    BOARDS = "more boards"
    FIXED_GUESSES = "searches for fixed guesses"


class Offer(NamedTuple):
    """The solver for some `games`, and the features that it lacks, each with the reason."""

    games: str
    solver: str  # As `module:class`, since it lives in a higher layer and is slow to import.
    lacks: Mapping[Feature, str]
    seconds_per_move: float | None = None  # The time limit of advice, unless the player sets one.

    def require(self, feature: Feature) -> None:
        if feature in self.lacks:
            raise InputError(f"{self.games} cannot have {feature}: {self.lacks[feature]}.")


WITH_COSTS = Offer(
    "Games with costs",
    "lexact.optimal.costs.solver:CostSolver",
    lacks={
        Feature.BOARDS: "the search for several boards counts guesses",
        Feature.FIXED_GUESSES: "those count guesses. Leave out `cost`",
        Feature.CERTIFICATES: "their rules of proof count guesses",
        Feature.PAGES: "their charts and totals count guesses",
        Feature.CHECKPOINTS: "the search keeps its progress in memory. Set a time limit instead",
        Feature.CLUSTERS: "the search runs on one thread",
        Feature.PLAIN_ENGINE: "there is only the compiled engine",
    },
    seconds_per_move=2.5,
)
