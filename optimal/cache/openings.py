"""The best openers of a game, kept on disk."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from lexact.support.files import PathLike

from ..rules.game import Game
from ..rules.notation import Guess, text_of
from .entry import Entry
from .key import game_key

FORMAT, VERSION = "lexact-opening", 1


class StoredOpening(Entry):
    """One game's file, which is named after everything that its content depends on."""

    def __init__(self, cache: PathLike, game: Game, check_time: Callable[[], None]) -> None:
        super().__init__(Path(cache) / "openings", FORMAT, VERSION, game_key(game, check_time))
        self.game = game

    def load(self, top: int, least: int) -> dict[Guess, list[int]] | None:
        """Up to `top` of the best feasible openers, or None if `least` were never looked for."""

        def parse(fields: dict[str, Any]) -> dict[Guess, list[int]] | None:
            ranking = {self.game.find_guess(g): [total] for g, total in fields["ranking"][:top]}
            return ranking if fields["top"] >= least else None

        return self.read(parse)

    def save(self, top: int, ranking: dict[Guess, list[int]]) -> None:
        """Keep a proven ranking."""
        self.write({"top": top, "ranking": [[text_of(g), total] for g, [total] in ranking.items()]})
