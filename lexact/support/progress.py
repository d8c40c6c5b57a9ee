"""How library code reports progress without printing."""

from collections.abc import Callable
from typing import NamedTuple, TypeAlias


class Progress(NamedTuple):
    """`done` of `total` steps of a stage are finished. With no `total`, `stage` is a notice."""

    stage: str
    done: int = 0
    total: int | None = None
    detail: str = ""


Report: TypeAlias = Callable[[Progress], None]

COMPILING = Progress("Compiling for this processor. This happens once.")


def silent(progress: Progress) -> None:
    """The report that tells nobody."""
