"""Wordle's colours: the reply, hard mode, and the ways in which people type and share tiles."""

import re
from collections import Counter

from lexact.wordlists import plain_letters

# In high contrast, orange stands for green and blue for yellow. Nerdle's yellow is purple.
_TILES = {"b": "b0.-_xwn⬛⬜◼◻⚫⚪", "y": "y1🟨🟦🟪🟡🔵🟣", "g": "g2🟩🟧🟢🟠"}
_COLOUR_NAMES = {"b": "grey", "y": "yellow", "g": "green"}
_CHAT_COLOURS = {"b": "black white", "y": "yellow blue purple", "g": "green orange"}
_COLOURS_OF = {tile: colour for colour, tiles in _TILES.items() for tile in tiles} | {
    code.format(name, shape): colour
    for colour, names in _CHAT_COLOURS.items()
    for name in names.split()
    for shape in ("square", "circle")
    for code in ("large_{}_{}", "{}_large_{}", "{}_{}")
}


def colours(guess: str, secret: str) -> str:
    """Wordle's reply: `g` in place, `y` elsewhere, `b` absent.

    Greens use up the secret's letters first, and then yellows do from the left. A final form,
    such as Greek ς, is the same letter as its plain form.

    >>> colours("error", "elder")
    'gbbbg'
    """
    pairs = list(zip(plain_letters(guess), plain_letters(secret), strict=True))
    spare = [hidden for played, hidden in pairs if played != hidden]
    reply = ""
    for played, hidden in pairs:
        if played == hidden:
            reply += "g"
        elif played in spare:
            spare.remove(played)
            reply += "y"
        else:
            reply += "b"
    return reply


def reuses_hints(guess: str, earlier: str, reply: str) -> bool:
    """Hard mode: greens stay in place, and revealed letters return as often as they showed."""
    tiles, played = list(zip(plain_letters(earlier), reply, strict=True)), plain_letters(guess)
    if any(colour == "g" and played[i] != letter for i, (letter, colour) in enumerate(tiles)):
        return False
    revealed = Counter(letter for letter, colour in tiles if colour != "b")
    return all(played.count(letter) >= times for letter, times in revealed.items())


def read_colours(text: str) -> str | None:
    """A typed reply as `b`, `y` and `g`, or None if it is not one.

    >>> read_colours("..YG."), read_colours("⬛⬛🟦🟧⬛"), read_colours("crane")
    ('bbygb', 'bbygb', None)
    """
    return None if unknown_tiles(text) else "".join(_COLOURS_OF[t] for t in _tiles(text)) or None


def unknown_tiles(text: str) -> list[str]:
    """What stands for no colour. So does a second mark for one: in `....n`, n is a letter."""
    tiles = list(dict.fromkeys(_tiles(text)))
    if unknown := [tile for tile in tiles if tile not in _COLOURS_OF]:
        return unknown
    marks = {colour: [tile for tile in tiles if _COLOURS_OF[tile] == colour] for colour in _TILES}
    if not any(len(tile) == 1 and tile.isascii() for tile in marks["b"]):
        del marks["b"]  # A black tile and a white one can only be grey.
    return [f"{t} ({m[0]} is already {_COLOUR_NAMES[c]})" for c, m in marks.items() for t in m[1:]]


def _tiles(text: str) -> list[str]:
    text = text.lower().replace("…", "...")  # What a phone makes of three dots.
    # In `salet:large_green_square:...`, the colon that ends the guess also opens a chat code.
    found = re.findall(r"(?:^|:)(\w+):|([^\s,\ufe0e\ufe0f\ufeff\u200b])", text)
    return [code or tile for code, tile in found]
