"""How much input is read. Each limit is far above real use."""

from lexact.support.errors import InputError

MAX_BYTES = 256 << 20  # After decompression.
MAX_ENTRIES = 20_000_000
MAX_COLUMNS = 1_000
MAX_SHEET_CELLS = 5_000_000
MAX_NESTING = 32
MAX_WORD_LENGTH = 200


def check_limit(name: str, found: int, limit: int, unit: str) -> None:
    if found > limit:
        raise over_limit(name, limit, unit)


def check_size(name: str, size: int) -> None:
    check_limit(name, -(-size >> 20), MAX_BYTES >> 20, "MB, unpacked")


def over_limit(name: str, limit: int, unit: str) -> InputError:
    return InputError(
        f"{name} is over the limit of {limit:,} {unit}. Check that it is the right file, "
        "or cut it down."
    )
