"""What every guess costs against every secret."""

from collections.abc import Iterator, Sequence

import numpy as np

from ..rules.game import Game
from ..rules.notation import Guess, Secret
from ..tables.layout import Array
from ..tables.replies import reply_rows


def price_row(game: Game, guess: Guess, secrets: Sequence[Secret], replies: Array) -> Array:
    """A price for each secret. Those with one number in `replies` are asked about only once."""
    _, witnesses, kinds = np.unique(replies, return_index=True, return_inverse=True)
    prices = [game.cost_of(guess, game.reply(guess, secrets[i])) for i in witnesses.tolist()]
    return np.array(prices, np.int32)[kinds]


def price_rows(game: Game) -> Iterator[Array]:
    """A row for each guess of the game."""
    for first, rows in reply_rows(game, game.guesses, game.secrets):
        for number, replies in enumerate(rows, first):
            yield price_row(game, game.guesses[number], game.secrets, replies)
