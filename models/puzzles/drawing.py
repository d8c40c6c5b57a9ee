"""A grid with its numbers, for a notebook or as a picture. Some squares may be marked."""

import warnings
from collections.abc import Collection
from importlib import import_module
from pathlib import Path

from lexact.support.display import as_html
from lexact.support.errors import InputError, needs_extra
from lexact.support.files import PathLike, replacing
from lexact.support.text import printable
from lexact.wordlists import letters

from .files import check_target
from .grids import BLOCK, OPEN, Grid, Square

MARKED = "#ffc9b8"
INCHES = 0.45  # The side of a square.


def grid_html(grid: Grid, marked: Collection[Square]) -> str:
    def cell(square: Square) -> str:
        (r, c), text = square, _text(grid, square)
        right, below = (1 + 3 * ((square, to) in grid.bars) for to in ((r, c + 1), (r + 1, c)))
        ring = ",transparent 66%,gray 67%,transparent 72%"
        style = (
            "position:relative;width:34px;height:34px;padding:0;text-align:center;color:black;"
            f"border:solid black;border-width:1px {right}px {below}px 1px;text-transform:uppercase;"
            f"font-size:{18 * _shrink(text):.0f}px;background:{_colour(grid, square, marked)}"
            + (f" radial-gradient(circle{ring})" if square in grid.circles else "")
        )
        corner = '<span style="position:absolute;top:1px;left:2px;font-size:9px;line-height:1">'
        number = f"{corner}{grid.numbers[square]}</span>" if square in grid.numbers else ""
        return f'<td style="{style}">{as_html(text)}{number}</td>'

    rows = "".join(f"<tr>{''.join(map(cell, line))}</tr>" for line in grid.squares)
    return f'<table style="border-collapse:collapse">{rows}</table>'


def check_plot(grid: Grid, path: PathLike) -> str:
    """The format of the picture. Anything that would stop it being drawn is an error."""
    kind = Path(path).suffix.lower().removeprefix(".")
    if kind not in ("png", "svg"):
        raise InputError(f"Cannot tell how to draw {path}. End its name in .png or .svg.")
    with needs_extra("plot", "A picture"):
        import_module("matplotlib")
    check_target(grid, path)
    return kind


def plot_grid(grid: Grid, marked: Collection[Square], path: PathLike) -> None:
    kind = check_plot(grid, path)
    from matplotlib import rc_context
    from matplotlib.figure import Figure
    from matplotlib.patches import Circle, Rectangle

    grid, width, height = grid.in_capitals(), len(grid.rows[0]), len(grid.rows)
    figure = Figure((width * INCHES, height * INCHES), dpi=min(150, 8000 / max(width, height)))
    axes = figure.add_axes((0, 0, 1, 1), xlim=(0, width), ylim=(height, 0), xticks=[], yticks=[])
    for r, c in (square for line in grid.squares for square in line):
        text, colour = _text(grid, (r, c)), _colour(grid, (r, c), marked)
        axes.add_artist(Rectangle((c, r), 1, 1, facecolor=colour, edgecolor="black", linewidth=0.8))
        if (r, c) in grid.circles:
            axes.add_artist(Circle((c + 0.5, r + 0.5), 0.48, fill=False, edgecolor="grey"))
        if (r, c) in grid.numbers:
            axes.text(c + 0.06, r + 0.06, str(grid.numbers[r, c]), size=6.5, va="top")
        size = 16 * _shrink(text)
        axes.text(c + 0.5, r + 0.62, text, size=size, ha="center", va="center", parse_math=False)
    for (top, left), (r, c) in sorted(grid.bars):
        axes.plot([c, left + 1], [r, top + 1], color="black", linewidth=3.5)
    axes.set_title(printable(" ".join(grid.about.get("title", "").split())[:80]), parse_math=False)
    # SVG keeps letters as text, and the same grid always gives the same file.
    settings = rc_context({"svg.fonttype": "none", "svg.hashsalt": "lexact"})
    with settings, replacing(path) as file, warnings.catch_warnings():
        if kind == "svg":  # Its viewer chooses the font.
            warnings.filterwarnings("ignore", "Glyph .* missing")
        figure.savefig(file, format=kind, metadata={"Date": None}, bbox_inches="tight")


def _text(grid: Grid, square: Square) -> str:
    return "" if grid[square] in (BLOCK, OPEN) else grid[square]


def _colour(grid: Grid, square: Square, marked: Collection[Square]) -> str:
    return "black" if grid[square] == BLOCK else MARKED if square in marked else "white"


def _shrink(text: str) -> float:
    """The size of a rebus, against that of a letter."""
    return min(1, 2 / max(len(letters(text)), 1))
