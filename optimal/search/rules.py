"""Turning a game's rule about legal guesses into conditions that the search can AND together."""

import numpy as np

from lexact.optimal.game import Game, Move
from lexact.optimal.games.word_arrays import spelling_facts
from lexact.optimal.games.words import WordGame
from lexact.optimal.replies import reply_rows
from lexact.optimal.search.layout import CONDITIONS, FREE, MEMBERS, Array, Rule
from lexact.optimal.search.table import Indexed
from lexact.optimal.search.vectors import WIDTH
from lexact.support.errors import InputError
from lexact.support.progress import Progress, Report


def build_rule(game: Game, indexed: Indexed, budget: int, report: Report) -> Rule:
    """The game's rule, in at most `budget` bytes."""
    guesses = len(indexed.guesses)
    everyone = _bitsets(np.ones((1, guesses), bool))
    # Where the guesses are the secrets, strict mode allows just the candidates.
    only_members = game.mode == "strict" and guesses == len(indexed.secrets)
    if game.legal is None and (game.mode == "normal" or only_members):
        kind = MEMBERS if only_members else FREE
        return Rule(kind, True, np.zeros(1, np.int64), np.zeros((1, 1), np.int32), everyone)

    parts = indexed.scores - (indexed.table.secret_of >= 0)
    first_move = np.concatenate([[0], np.cumsum(parts)])
    witnesses = np.empty(first_move[-1], np.int32)  # For each move, a secret that gives its reply.
    as_guesses = indexed.table.guess_of
    for first, codes in zip(first_move.tolist(), indexed.table.codes, strict=False):
        witnesses[first:][codes] = as_guesses
    if game.legal is None and isinstance(game, WordGame):
        conditions, meets = _spelling_conditions(game, indexed, parts, witnesses)
        keeps_candidates = True
    else:
        size = len(witnesses) * everyone.nbytes
        if size > budget:
            raise InputError(
                f"This game's rule needs a table of {size / 2**30:.2f} GB, which is over the "
                "memory budget. Raise --memory, or use fewer guesses."
            )
        masks, keeps_candidates = _masks_by_move(game, indexed, first_move, witnesses, report)
        meets, numbers = np.unique(masks, axis=0, return_inverse=True)
        conditions = numbers.reshape(-1, 1) + 1
        conditions[(masks == everyone).all(axis=1)] = 0
    conditions = np.ascontiguousarray(conditions, np.int32)
    return Rule(CONDITIONS, keeps_candidates, first_move, conditions, np.vstack([everyone, meets]))


def legal_after(rule: Rule, guess: int, guesses: int) -> Array:
    """`[reply code, guess]`: which guesses each reply to `guess` leaves legal."""
    conditions = rule.conditions[rule.first_move[guess] : rule.first_move[guess + 1]]
    masks = np.bitwise_and.reduce(rule.meets[conditions], axis=1)
    return np.unpackbits(masks.view(np.uint8), axis=1, count=guesses, bitorder="little")


def _bitsets(flags: Array) -> Array:
    padded = np.pad(flags, ((0, 0), (0, -flags.shape[1] % WIDTH)))
    return np.ascontiguousarray(np.packbits(padded, axis=1, bitorder="little")).view(np.int64)


def _spelling_conditions(
    game: Game, indexed: Indexed, parts: Array, witnesses: Array
) -> tuple[Array, Array]:
    """Hard mode demands the facts that a reply confirms. Strict mode also bans those it denies."""
    asks, holds = spelling_facts(indexed.guesses)
    asked = np.repeat(asks.astype(np.int32), parts, axis=0)
    denied = asked + 1 + len(holds) if game.mode == "strict" else 0
    conditions = np.where(holds[asked, witnesses[:, None]], asked + 1, denied)
    conditions.sort(axis=1)
    return conditions, _bitsets(np.vstack([holds, ~holds]))


def _masks_by_move(
    game: Game, indexed: Indexed, first_move: Array, witnesses: Array, report: Report
) -> tuple[Array, bool]:
    """The guesses that each move leaves legal, and whether its candidates always are."""
    table, guesses, lenient = indexed.table, indexed.guesses, game.with_rules(mode="normal")
    # Strict mode is read off a table of replies, and anything else is asked guess by guess.
    asked = game if game.mode == "hard" else lenient
    against_guesses = (row for _, rows in reply_rows(game, guesses, guesses) for row in rows)
    masks, keeps_candidates = [], True
    for number, guess in enumerate(guesses):
        secrets = witnesses[first_move[number] : first_move[number + 1]]
        legal = np.ones((len(secrets), len(guesses)), bool)
        if game.mode == "strict":
            replies = next(against_guesses)
            legal &= replies == replies[secrets, None]
        if asked.restricts_guesses:
            for row, secret in zip(legal, secrets.tolist(), strict=True):
                if secret != number:  # Nothing follows the winning reply.
                    move = Move(guess, game.reply(guess, guesses[secret]))
                    row &= [asked.allows(other, move) for other in guesses]
        keeps_candidates &= bool(legal[table.codes[number], table.guess_of].all())
        masks.append(_bitsets(legal))
        report(Progress("Tabulating legal guesses", number + 1, len(guesses)))
    return np.vstack(masks), keeps_candidates
