"""Sharing the memory budget between the tables and the memo."""

import re

from lexact.support.errors import InputError
from lexact.support.machine import free_address_space, usable_memory

from ..rules.limits import check_secrets
from ..rules.position import Position
from .table import table_bytes

UNITS = "bkmgt"
MEMO_BYTES_PER_REPLY = 256
SMALLEST_MEMO, LARGEST_MEMO = 1 << 16, 1 << 32
SMALL_CELLS, SMALL_SECRETS = 1 << 16, 256


def is_small(position: Position) -> bool:
    """Whether the position's game is too small to be worth compiling for."""
    game = position.game
    secrets = max(len(game.secrets), len(position.candidates))
    return secrets <= SMALL_SECRETS and secrets * len(game.guesses) <= SMALL_CELLS


def parse_size(size: int | str) -> int:
    """Bytes, from a number or from text such as `512M` or `1.5 GB`, in powers of 1,024."""
    match = re.fullmatch(
        r"([0-9]{1,15}(?:\.[0-9]+)?) *([kmgt]?)(?:i?b)?", str(size).strip().lower()
    )
    if not match or not float(match[1]):
        raise InputError(f"{size} is not an amount of memory. Write it like 512M or 4G.")
    return int(float(match[1]) * 1024 ** UNITS.index(match[2] or "b"))


def size_text(size: int) -> str:
    """Such as `86.3 MB`."""
    power = min(max(size.bit_length() - 1, 0) // 10, len(UNITS) - 1)
    return f"{size / 1024**power:,.1f} {UNITS[power].upper()}B" if power else f"{size} bytes"


def spare_bytes(guesses: int, secrets: int, memory: int | None) -> int:
    """What the reply table leaves of the budget, which is half the usable memory by default."""
    check_secrets(secrets)
    usable = usable_memory()
    budget = usable // 2 if memory is None else min(memory, usable)
    needed = table_bytes(guesses, secrets)
    if needed > budget:
        raise InputError(
            f"{guesses:,} guesses by {secrets:,} secrets need a table of {size_text(needed)}, and "
            f"the memory budget is {size_text(budget)}. Raise --memory, or use smaller lists."
        )
    # The memo reserves its addresses at once, and threads and workspaces need some too.
    return min(budget - needed, free_address_space() // 2)


def memo_bytes(replies: int, spare: int, memory: int | None) -> int:
    """All that is spare of a budget that the user set, and otherwise what suits the game."""
    usual = min(max(replies * MEMO_BYTES_PER_REPLY, SMALLEST_MEMO), LARGEST_MEMO)
    return min(usual, spare) if memory is None else spare
