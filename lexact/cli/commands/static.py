"""`lexact static`."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Annotated

from ... import InputError
from ..options.game import GameOptions, Moves, Opening, RunFlags
from ..options.groups import JsonFlag, option
from ..output.answers import ask, show
from ..output.terminal import Exit

if TYPE_CHECKING:
    from lexact.optimal import Position


@dataclass(frozen=True)
class FixedOptions(GameOptions):
    """GAME, where --size counts the fixed guesses, so that --length has to size a permutation."""

    length: Annotated[int | None, option("N", "Letters in a word; entries in a permutation.")] = (
        None
    )
    size: Annotated[int | None, option("K", "How many guesses are fixed, with any --opener.")] = (
        None
    )

    def position(self, moves: list[str] | None) -> "Position":
        if self.game.lower() != "permutation":
            return GameOptions.position(replace(self, size=None), moves)
        if self.size is not None and self.length is None:
            raise InputError(
                "Here --size counts the fixed guesses. Give the permutation's entries as --length."
            )
        return GameOptions.position(replace(self, size=self.length, length=None), moves)


def static(
    *,
    setup: FixedOptions,
    moves: Moves = None,
    opening: Opening = None,
    run: RunFlags,
    as_json: JsonFlag = False,
) -> Exit:
    """Find the fewest fixed guesses that tell all secrets apart, or the best K."""
    from ... import optimal

    position = setup.position(moves)
    asked = {"size": setup.size, "opening": opening or ()}
    result, status = ask(run, optimal.static_guesses, position.game, position.moves, **asked)
    show(result, as_json)
    return status
