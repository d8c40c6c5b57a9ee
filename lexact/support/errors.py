"""The one exception that bad input raises."""

from collections.abc import Iterator
from contextlib import contextmanager


class InputError(ValueError):
    """Input that cannot be used. The message names the cause and the remedy."""


@contextmanager
def needs_extra(extra: str, feature: str) -> Iterator[None]:
    """Turn a failed import inside the block into advice on what to install."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise InputError(
            f"{feature} needs the `{extra}` extra. "
            f"In Lexact's folder, run: pip install '.[{extra}]'"
        ) from error
