"""Across Lite's two formats, `.puz` and text, through puzpy."""

import re
from dataclasses import replace

import puz

from .grids import ABOUT, BLOCK, OPEN, Entry, Grid, stored_rows

NO_CLUE = "(no clue)"  # In text, an empty line would give each later clue to the wrong entry.


def read_puz(data: bytes) -> tuple[Grid, bool]:
    """The grid, and whether its solution is locked. A locked one has no letters."""
    try:
        puzzle = puz.load(data)
    except puz.PuzzleFormatError as error:
        raise ValueError(error.message.partition(". ")[0].lower()) from error
    return _grid(puzzle), puzzle.is_solution_locked()


def read_text(text: str) -> Grid:
    text = re.sub(r"(?i)<across puzzle.*>", "<ACROSS PUZZLE>", text, count=1)
    sections = puz.text_file_as_dict(text)
    for needed in ("SIZE", "GRID"):
        if not sections.get(needed):
            raise ValueError(f"it has no <{needed}>")
    grid = _grid(puz.load_text(text))
    for direction in ("Across", "Down"):
        clues = sum(map(bool, sections.get(direction.upper(), "").splitlines()))
        entries = sum(entry.direction == direction for entry in grid.entries)
        if clues not in (0, entries):
            raise ValueError(f"it has {clues} clues for {entries} {direction} entries")
    return grid


def write_puz(grid: Grid) -> bytes:
    texts = [*grid.about.values(), *grid.clues.values(), *map("".join, grid.in_capitals().rows)]
    is_latin = max("".join(texts)) <= "\xff"  # Only version 2 holds more, and fewer tools read it.
    puzzle = _puzzle(grid, "1.3" if is_latin else "2.0", "\xff" if is_latin else "\x7f")
    return bytes(puzzle.tobytes())


def write_text(grid: Grid) -> bytes:
    puzzle = _puzzle(grid, "2.0", "\uffff")
    puzzle.clues = [" ".join(clue.split()) or NO_CLUE for clue in puzzle.clues]
    return f"{puz.to_text_format(puzzle).rstrip()}\n".encode()


def _in_clue_order(grid: Grid) -> list[Entry]:
    return sorted(grid.entries)  # By number, and Across before Down.


def _grid(puzzle: puz.Puzzle) -> Grid:
    width, rebus = puzzle.width, puzzle.rebus()
    if len(puzzle.solution) != width * puzzle.height:
        raise ValueError(f"its grid is not {width}x{puzzle.height}")
    has_letters = puzzle.solution_state == puz.SolutionState.Unlocked
    texts = [
        BLOCK if puz.is_blacksquare(c) else (rebus.get_rebus_solution(i) or c) * has_letters
        for i, c in enumerate(puzzle.solution)
    ]
    circled = puzzle.markup().get_markup_squares(puz.GridMarkup.Circled)
    grid = Grid(
        stored_rows([texts[start : start + width] for start in range(0, len(texts), width)]),
        circles=frozenset(divmod(place, width) for place in circled),
        about={key: text for key in ABOUT if (text := getattr(puzzle, key))},
    )
    if len(puzzle.clues) not in (0, len(grid.entries)):
        raise ValueError(f"it has {len(puzzle.clues)} clues for {len(grid.entries)} entries")
    clues = zip(_in_clue_order(grid), puzzle.clues, strict=False)
    return replace(grid, clues={entry: clue for entry, clue in clues if clue not in ("", NO_CLUE)})


def _puzzle(grid: Grid, version: str, last_letter: str) -> puz.Puzzle:
    """A letter after `last_letter` does not fit into a square, and is written as a rebus."""
    puzzle = puz.Puzzle(version)
    puzzle.height, puzzle.width = len(grid.rows), len(grid.rows[0])
    marks = {BLOCK: puz.BLACKSQUARE, OPEN: puz.BLANKSQUARE}
    for place, text in enumerate(text for row in grid.in_capitals().rows for text in row):
        letter = marks.get(text, text[0] if text[0].isalpha() and text[0] <= last_letter else "X")
        if text not in (letter, *marks):
            puzzle.rebus().add_rebus_squares(place, text)
        puzzle.solution += letter
        puzzle.fill += puz.BLACKSQUARE if text == BLOCK else puz.BLANKSQUARE
    circled = [r * puzzle.width + c for r, c in grid.circles]
    puzzle.markup().set_markup_squares(circled, puz.GridMarkup.Circled)
    puzzle.clues = [grid.clues.get(entry, "") for entry in _in_clue_order(grid)]
    for key, text in grid.about.items():
        setattr(puzzle, key, text)
    return puzzle
