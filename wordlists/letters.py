"""What counts as a letter and as a word."""

import re
import unicodedata
from collections.abc import Sequence

# BOMs of joined files, soft hyphens, zero-width spaces, direction marks, padding and Ctrl-Z.
_INVISIBLE = "\ufeff\xad\u200b\u2060\u200e\u200f\0\x1a"
_JOINERS = "\u200c\u200d"  # Part of the spelling in Persian and in Indian scripts.
FINAL_FORMS = tuple(zip("ςךםןףץ", "σכמנפצ", strict=True))
# The accents of Latin, Greek and Cyrillic, and the vowel points of Hebrew and Arabic.
_ACCENTS = "[\u0300-\u036f\u0591-\u05bd\u05bf\u05c1\u05c2\u05c7\u064b-\u0652]"
_ACCENTS += "(?<![иуИУ]\u0306|[іІ]\u0308|[гкГК]\u0301|[nN]\u0303)"  # й ў ї ѓ ќ ñ are letters.


def composed(text: str) -> str:
    """NFC, without the characters that a reader cannot see."""
    for character in _INVISIBLE:
        text = text.replace(character, "")
    return unicodedata.normalize("NFC", text)


def has_turkish_i(text: str) -> bool:
    return "İ" in text or "ı" in text


def lower_case(text: str, turkish: bool) -> str:
    """Composed text in lower case. In Turkish, the capital of ı is I."""
    if turkish:
        text = text.replace("I", "ı")
    return unicodedata.normalize("NFC", text.replace("İ", "i").lower())


def normalise(text: str) -> str:
    """Lower case in NFC. Accents and ß stay, and İ or ı marks the text as Turkish.

    >>> normalise(" Große "), normalise("KIRMIZI İZ")
    ('große', 'kırmızı iz')
    """
    text = composed(text).strip()
    return lower_case(text, has_turkish_i(text))


def without_accents(text: str) -> str:
    """The text without the marks on its letters. Letters of their own, such as ø and й, stay.

    >>> without_accents("verão, cœur, façade")
    'verao, cœur, facade'
    """
    return unicodedata.normalize("NFC", re.sub(_ACCENTS, "", unicodedata.normalize("NFD", text)))


def plain_forms(text: str) -> str:
    """The text with each final form of Greek or Hebrew written as the letter that it is.

    >>> plain_forms("λογος")
    'λογοσ'
    """
    if not text.isascii():
        for final, plain in FINAL_FORMS:
            text = text.replace(final, plain)
    return text


def is_word(text: str) -> bool:
    """Whether `text` holds only letters, with any marks on them."""
    if text.isalpha() or text.isascii():
        return text.isalpha()
    return text[0].isalpha() and all(c.isalpha() or _is_mark(c) for c in text)


def _is_mark(character: str) -> bool:
    return character in _JOINERS or unicodedata.category(character).startswith("M")


def is_simple(text: str) -> bool:
    """A quick proof that each character is a letter by itself, as in Latin, Greek or Cyrillic."""
    if text.isascii() or len(text.encode("latin-1", "ignore")) == len(text):
        return True
    return not re.search("[^\0-\u02ff\u0370-\u0482\u048a-\u058f]", text)


def letters(word: str) -> Sequence[str]:
    """The letters of a word as they are written: a mark belongs to the letter before it."""
    if is_simple(word):
        return word
    import regex

    found: list[str] = regex.findall(r"\X", word)
    return word if len(found) == len(word) else found


def plain_letters(word: str) -> Sequence[str]:
    """The letters of a word as puzzles compare them: a final form equals its plain form."""
    return letters(plain_forms(word))
