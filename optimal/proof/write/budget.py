"""Sharing a memory budget between the search and the prover that follows it."""

from lexact.support.errors import InputError

from ...rules.position import Position
from ...tables.budget import size_text
from ...tables.table import table_bytes, whole_megabytes
from ..check.scores import MOST_STATES, MOST_WORDS

# The checker's tables take five bytes a reply, and the prover's tables of scores at least one.
TABLE_BYTES_PER_REPLY, SCORE_BYTES_PER_REPLY = 5, 1
# A thread's table of scores has two slots of three numbers for each state, and the states' words.
FULL_SCORES, SMALLEST_SCORES = 48 * (MOST_STATES + 1) + 4 * MOST_WORDS, 1 << 20


def share_budget(position: Position, memory: int) -> tuple[int, int]:
    """The bytes for the search, and those for the prover's tables of scores."""
    game, guesses, secrets = position.game, len(position.guesses), len(position.candidates)
    search, scores = table_bytes(guesses, secrets), SCORE_BYTES_PER_REPLY * guesses * secrets
    fits = 2 * guesses**2 * (game.mode == "strict")
    needed = search + scores + TABLE_BYTES_PER_REPLY * guesses * secrets + fits
    if needed > memory:
        raise InputError(
            f"With a certificate, {guesses:,} guesses by {secrets:,} secrets need tables of "
            f"{size_text(needed)}, and the memory budget is {size_text(memory)}. "
            f"Raise --memory to {whole_megabytes(needed)} or more."
        )
    quarter = (memory - needed) // 4
    return search + 3 * quarter, scores + quarter


def sharers(threads: int, score_bytes: int | None) -> int:
    """The count of threads to give a `Scorer`, which divides four full tables between them."""
    if score_bytes is None:
        return threads
    each = max(score_bytes // threads, SMALLEST_SCORES)
    return max(threads, 4 << (FULL_SCORES // each).bit_length())
