"""Coloured replies as people type and share them."""

import re

_SPELLINGS = {
    "b": ("b", "0", ".", "-", "_", "x", "⬛", "⬜", ":black_large_square:", ":white_large_square:"),
    "y": ("y", "1", "🟨", "🟦", ":large_yellow_square:", ":large_blue_square:"),
    "g": ("g", "2", "🟩", "🟧", ":large_green_square:", ":large_orange_square:"),
}
_COLOUR_OF = {tile: colour for colour, tiles in _SPELLINGS.items() for tile in tiles}


def read_colours(text: str) -> str | None:
    """A typed reply as `b`, `y` and `g`, or None if it is not one."""
    tiles = re.findall(r":\w+:|[^\s\ufe0e\ufe0f]", text.lower())
    if not tiles or not all(tile in _COLOUR_OF for tile in tiles):
        return None
    return "".join(_COLOUR_OF[tile] for tile in tiles)
