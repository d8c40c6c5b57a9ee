"""What counts as a letter and as a word."""

import unicodedata
from collections.abc import Sequence


def normalise(text: str) -> str:
    """Lower case in NFC. Accents and ß stay."""
    return unicodedata.normalize("NFC", text.strip().lower())


def letters(word: str) -> Sequence[str]:
    """The letters of a word as a reader sees them: a mark belongs to the letter before it."""
    if word.isascii():
        return word
    import regex

    found: list[str] = regex.findall(r"\X", word)
    return word if len(found) == len(word) else found
