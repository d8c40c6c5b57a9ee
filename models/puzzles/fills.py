"""What filling a crossword returns."""

from dataclasses import dataclass, field
from typing import Any

from lexact.support.display import html_of
from lexact.support.errors import InputError
from lexact.support.files import PathLike
from lexact.support.status import Status

from ..results import plain_number, standing
from ..rules.base import Value
from .drawing import grid_html, plot_grid
from .files import write_file
from .grids import Grid, Square

WEAKEST = 5


@dataclass(frozen=True)
class Fill:
    """A filled grid or none, as rows of text. `status` to `reason` are as in `Result`.

    `lowest` is the least score of the entries that were not given, and `min_score` the least that
    was asked for. If there is no fill, `conflict` names entries that cannot be filled together.
    """

    status: Status
    grid: tuple[str, ...] | None
    entries: dict[str, str]  # The words by their names, such as "17 Across".
    score: Value | None
    bound: Value | None
    engine: str | None
    reason: str | None
    scores: dict[str, Value]
    lowest: Value | None
    min_score: Value | None
    conflict: tuple[str, ...]
    _layout: Grid = field(compare=False)  # Filled, if there is a fill.
    _ranked: tuple[str, ...] = field(compare=False)  # Its own entries with scores, weakest first.

    def save(self, path: PathLike) -> None:
        """Write `.puz`, `.ipuz` or Across Lite's `.txt`, with the clues of unchanged entries."""
        if not self.grid:
            raise InputError(f"There is no fill to write to {path}.")
        write_file(self._layout, path)

    def plot(self, path: PathLike) -> None:
        """Draw the grid as PNG or SVG, with any conflict marked. Needs the `plot` extra."""
        plot_grid(self._layout, self._marked(), path)

    def to_dict(self) -> dict[str, Any]:
        """The keys of `lexact fill --json`, all but `lists`."""
        return {
            "status": self.status.value,
            "grid": self.grid and list(self.grid),
            "entries": dict(self.entries),
            "score": plain_number(self.score),
            "bound": plain_number(self.bound),
            "engine": self.engine,
            "reason": self.reason,
            "scores": {name: plain_number(score) for name, score in self.scores.items()},
            "lowest": plain_number(self.lowest),
            "min_score": plain_number(self.min_score),
            "conflict": list(self.conflict) or None,
        }

    def _marked(self) -> set[Square]:
        entries = (entry for entry in self._layout.entries if entry.name in self.conflict)
        return {square for entry in entries for square in entry.squares}

    def _rows(self) -> list[str]:
        """For a terminal. A marked square is a capital, or `*` if it is open."""
        rows = self._layout.typed()
        for r, c in self._marked():
            rows[r][c] = rows[r][c].replace(".", "*").upper()
        return list(map(" ".join, rows))

    def _weakest(self) -> list[str]:
        weakest = (
            f"{self.entries[name]} {plain_number(self.scores[name])} ({name})"
            for name in self._ranked[:WEAKEST]
        )
        lines = [f"Lowest   {plain_number(self.lowest)}", f"Weakest  {', '.join(weakest)}"]
        return lines if self._ranked else []

    def __repr__(self) -> str:
        found = "/".join(self.grid) if self.grid else self.reason or "no fill"
        return f"<Fill, {standing(self.status, self.score, self.bound)}: {found}>"

    def _repr_html_(self) -> str:
        lines = [standing(self.status, self.score, self.bound), *filter(None, [self.reason])]
        drawing = grid_html(self._layout, self._marked())
        return f"<div>{html_of([*lines, *self._weakest()])}{drawing}</div>"
