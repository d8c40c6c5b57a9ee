"""Guessing games, solved exactly.

>>> from lexact.optimal import Game, solve
>>> game = Game(range(7), feedback=lambda guess, secret: guess < secret)
>>> solve(game).value
17
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from lexact.optimal.game import Game, Move
from lexact.optimal.games.words import colours, sanuli, wordle, wordle_nyt
from lexact.optimal.position import Position
from lexact.optimal.result import Interrupted, Ranking, Result, Status
from lexact.optimal.strategy import Strategy

if TYPE_CHECKING:
    from lexact.optimal.games.pegs import bulls_and_cows, mastermind
    from lexact.optimal.games.permutation import permutation
    from lexact.optimal.games.word_arrays import colour_table
    from lexact.optimal.policies.advice import hint, review
    from lexact.optimal.policies.comparison import compare
    from lexact.optimal.proof.verify import verify
    from lexact.optimal.solver import rank, solve

__all__ = [
    "Game",
    "Interrupted",
    "Move",
    "Position",
    "Ranking",
    "Result",
    "Status",
    "Strategy",
    "bulls_and_cows",
    "colour_table",
    "colours",
    "compare",
    "hint",
    "mastermind",
    "permutation",
    "rank",
    "review",
    "sanuli",
    "solve",
    "verify",
    "wordle",
    "wordle_nyt",
]

# These load on first use: they need Numba, which is slow to import, or the names above.
_LATE = {
    "bulls_and_cows": "games.pegs",
    "mastermind": "games.pegs",
    "colour_table": "games.word_arrays",
    "compare": "policies.comparison",
    "hint": "policies.advice",
    "permutation": "games.permutation",
    "review": "policies.advice",
    "verify": "proof.verify",
    "rank": "solver",
    "solve": "solver",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        if name not in _LATE:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_LATE[name]}"), name)
