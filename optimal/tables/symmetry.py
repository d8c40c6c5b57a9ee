"""A game's declared symmetries, checked against its table and cut down to a position."""

from collections.abc import Callable, Iterator

import numpy as np

from lexact.support.errors import InputError
from lexact.support.progress import Progress, Report

from ..rules.game import Game
from ..rules.notation import Guess, text_of
from ..rules.position import Position
from .groups import stabiliser
from .layout import CONDITIONS, Array, Legality, Table
from .legality import legal_after
from .table import SLAB, ReplyTable, loops_for

MAX_GUESSES = 1 << 16  # Symmetries are stored in 16 bits.


def symmetries_of(
    position: Position, indexed: ReplyTable, legality: Legality, report: Report, compiled: bool
) -> list[Array]:
    """Generators, on the table's `values`, of the symmetries that fix the position.

    One that changes the replies is an error. One that only changes the weights, the ending or
    the legal guesses is left out, since options may change those.
    """
    game, table = position.game, indexed.table
    if not game.symmetries or position.off_list:
        return []
    number_of = {v: i for i, v in enumerate(dict.fromkeys([*game.guesses, *game.secrets]))}
    if len(number_of) > MAX_GUESSES:
        return []
    generators = [_as_array(game, i, f, number_of) for i, f in enumerate(game.symmetries, 1)]
    reached = Position.of(game)
    for move in position.moves:
        reached = reached.after(move)
        for fixed in ([move.guess], reached.candidates):
            generators = stabiliser(generators, np.array([number_of[guess] for guess in fixed]))

    in_game = np.array([number_of[guess] for guess in indexed.values])
    in_table, guesses = np.full(len(number_of), -1), len(indexed.guesses)
    in_table[in_game] = np.arange(len(in_game))
    kept = []
    for number, generator in enumerate(generators, 1):
        image = in_table[generator[in_game]]
        if (image < 0).any() or (image[:guesses] >= guesses).any():
            continue
        twins = table.secret_of[image[table.guess_of]]
        if not _keeps_ending(table, image, twins):
            continue
        is_kept = bool((table.weights[twins] == table.weights).all())
        for slab in _slabs(table, legality):
            name = "A symmetry" if position.moves else f"Symmetry {number}"
            if (guess := loops_for(compiled).first_mismatch(table.codes, slab, image, twins)) >= 0:
                raise _misfit(name, indexed.guesses[guess], indexed.guesses[image[guess]])
            is_kept = is_kept and _keeps_rule(table, legality, slab, image, twins)
            done = (number - 1) * guesses + slab.stop
            report(Progress("Checking symmetries", done, len(generators) * guesses))
        if is_kept:
            kept.append(image.astype(np.uint16))
    return kept


def _as_array(
    game: Game, number: int, symmetry: Callable[[Guess], Guess], number_of: dict[Guess, int]
) -> Array:
    images: dict[int, Guess] = {}
    for guess in number_of:
        try:
            image = symmetry(guess)
            index = number_of.get(image)
        except Exception as error:
            raise InputError(
                f"Symmetry {number} failed on {text_of(guess)}: {type(error).__name__}: {error}."
            ) from error
        fault = None
        if index is None:
            fault = (
                "which is not a guess"
                if game.is_won_by_equality
                else "which the game does not have"
            )
        elif index in images:
            fault = f"as it does {text_of(images[index])}"
        elif (guess in game.weights) != (image in game.weights):
            fault = "but only one of them is a secret"
        else:
            images[index] = guess
        if fault:
            raise InputError(
                f"Symmetry {number} maps {text_of(guess)} to {image!r}, {fault}. Mend or remove it."
            )
    return np.array(list(images), np.uint16)


def _slabs(table: Table, legality: Legality) -> Iterator[range]:
    """The guesses, in as many at a time as can be checked between two chances to stop."""
    guesses, secrets = table.codes.shape
    cells = secrets + (table.branching * guesses if legality.kind == CONDITIONS else 0)
    step = max(SLAB // cells, 1)
    return (range(start, min(start + step, guesses)) for start in range(0, guesses, step))


def _misfit(name: str, guess: Guess, image: Guess) -> InputError:
    return InputError(
        f"{name} does not fit the replies: {text_of(guess)} and its image {text_of(image)} "
        "split the secrets differently. Mend or remove it."
    )


def _keeps_ending(table: Table, image: Array, twins: Array) -> bool:
    """Whether it maps winning guesses to winning guesses, and each class into one class."""
    mapped = (image[column] for column in table.winners.T)
    wins = all((table.codes[column, twins] == table.win_code[column]).all() for column in mapped)
    classes = table.classes[twins] if len(table.classes) else table.classes
    return wins and bool((classes[table.classes] == classes).all())


def _keeps_rule(table: Table, legality: Legality, slab: range, image: Array, twins: Array) -> bool:
    if legality.kind != CONDITIONS:
        return True
    image = image[: len(table.codes)]
    for guess in slab:
        own = legal_after(legality, guess, len(image))
        renamed = np.empty(len(own), np.int64)
        renamed[table.codes[guess]] = table.codes[image[guess], twins]
        if (legal_after(legality, image[guess], len(image))[renamed][:, image] != own).any():
            return False
    return True
