"""Guessing games, solved exactly.

>>> from lexact.optimal import Game, solve
>>> game = Game(range(7), feedback=lambda guess, secret: guess < secret)
>>> solve(game).value
17
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from lexact.support.status import Interrupted, Status

from .games.words import sanuli, wordle, wordle_nyt
from .multiboard.game import boards, dordle, neluli, quordle
from .result import Ranking, Result
from .rules.colours import colours
from .rules.game import Game
from .rules.notation import Move
from .rules.position import Position
from .trees.strategy import Strategy

if TYPE_CHECKING:
    from .advice.hints import hint
    from .advice.reviews import review
    from .comparison.trial import compare
    from .fixed.asking import best_opening, static_guesses
    from .games.hangman import hangman
    from .games.pegs import bulls_and_cows, mastermind
    from .games.permutation import permutation
    from .proof.check.verify import verify
    from .solving import rank, solve
    from .tables.spelling import colour_table

__all__ = [
    "Game",
    "Interrupted",
    "Move",
    "Position",
    "Ranking",
    "Result",
    "Status",
    "Strategy",
    "best_opening",
    "boards",
    "bulls_and_cows",
    "colour_table",
    "colours",
    "compare",
    "dordle",
    "hangman",
    "hint",
    "mastermind",
    "neluli",
    "permutation",
    "quordle",
    "rank",
    "review",
    "sanuli",
    "solve",
    "static_guesses",
    "verify",
    "wordle",
    "wordle_nyt",
]

# These load on first use: they need Numba, which is slow to import, or the names above.
_LATE = {
    "bulls_and_cows": "games.pegs",
    "mastermind": "games.pegs",
    "colour_table": "tables.spelling",
    "compare": "comparison.trial",
    "hangman": "games.hangman",
    "hint": "advice.hints",
    "permutation": "games.permutation",
    "review": "advice.reviews",
    "verify": "proof.check.verify",
    "best_opening": "fixed.asking",
    "static_guesses": "fixed.asking",
    "rank": "solving",
    "solve": "solving",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        if name not in _LATE:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_LATE[name]}"), name)
