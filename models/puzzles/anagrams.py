"""Anagrams of several words."""

from lexact.support.errors import InputError
from lexact.support.text import counted
from lexact.wordlists import WordSource, load_words, plain_letters

from ..arguments import BLANK_TILES
from ..model import MAX_SLOTS, WordModel

ONE_LETTER_WORDS = ("a", "i")  # Lists often have the whole alphabet, which would swamp the rest.


def anagrams(
    letters: str,
    words: WordSource = "english",
    *,
    min_length: int | None = None,
    max_words: int | None = None,
) -> WordModel:
    """Multisets of words that use every letter exactly once. `solve` finds one of the fewest words.

    In `letters`, `?` or `_` is a blank, which stands for any letter. Spaces and other punctuation
    are ignored. Without `min_length`, the only words of one letter are a and i.

    >>> sorted(s.words for s in anagrams("Mama!", ["am", "ma", "mama"]).solutions())
    [('am', 'am'), ('am', 'ma'), ('ma', 'ma'), ('mama',)]
    """
    words = load_words(words)
    typed = plain_letters(words.normalise(letters))
    if digit := next((c for c in typed if c.isdigit()), None):
        raise InputError(f"The letters hold the digit {digit}. Spell it out, or leave it out.")
    tiles = [c for c in typed if c[0].isalpha() or c in BLANK_TILES]
    if not 1 <= len(tiles) <= MAX_SLOTS:
        raise InputError(f"An anagram takes 1 to {MAX_SLOTS} letters, not {len(tiles):,}.")
    if any(number is not None and number < 1 for number in (min_length, max_words)):
        raise InputError("The least length and the most words have to be 1 or more.")
    singles = [] if min_length else [word for word in ONE_LETTER_WORDS if word in words]
    least = min_length or (1 if singles else 2)
    lengths = [n for n in words.lengths if n >= least]
    if not lengths:
        raise InputError(f"{words.name} has no words of {counted(least, 'letter')} or more.")
    model = WordModel(words)
    most = len(tiles) // lengths[0]
    if singles:  # Every tile that cannot be a word by itself shares its word with another.
        most = (len(tiles) + sum(c in singles or c in BLANK_TILES for c in tiles)) // 2
    most = min(max(most, 1), max_words or len(tiles))
    slots = model.slots(most, [n for n in lengths if n <= len(tiles)] or lengths, optional=True)
    model.interchangeable(slots)
    if singles:
        model.ban_words([c for c in words.alphabet if c not in singles], slots)
    model.use_tiles(tiles, slots)
    model.minimise_words(slots)
    return model
