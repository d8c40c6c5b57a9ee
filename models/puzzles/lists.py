"""The words that a crossword is filled from."""

from collections.abc import Iterable
from dataclasses import replace
from decimal import Decimal

from lexact.support.errors import InputError
from lexact.wordlists import WordList, WordSource, load_words, plain_forms
from lexact.wordlists.cleaning import USUAL_SCORE


def join_lists(*lists: WordSource, exclude: Iterable[WordSource] = ()) -> WordList:
    """Crossword lists as one, in which a later list's score wins, less the lists in `exclude`.

    Beside a list with scores, each word of a list without any scores 50.

    >>> joined = join_lists({"as": 50, "at": 40, "to": 50}, {"as": 10}, exclude=[["to"]])
    >>> joined.words, int(joined.counts["as"])
    (('as', 'at'), 10)
    """
    if not lists or isinstance(exclude, str):
        raise InputError("Give one or more word lists, and for `exclude` a list of word lists.")
    parts, dropped = ([load_words(x, scored=True) for x in some] for some in (lists, exclude))
    if len(parts) == 1 and not dropped:
        return parts[0]
    scores: dict[str, Decimal] = {}
    for part in parts:
        scores |= part.counts or dict.fromkeys(part, Decimal(USUAL_SCORE))
    # Words that differ only in final forms are one word.
    spelt = {plain_forms(word): word for part in parts for word in part}
    name = " + ".join(part.name for part in parts)
    for part in dropped:
        if spelt.keys().isdisjoint(map(plain_forms, part)):
            raise InputError(f"{part.name} excludes nothing: {name} has none of its words.")
    banned = {plain_forms(word) for part in dropped for word in part}
    if not (words := tuple(sorted(word for plain, word in spelt.items() if plain not in banned))):
        raise InputError(f"Every word of {name} is excluded. Exclude fewer.")
    return WordList(
        " - ".join([name, *(part.name for part in dropped)]),
        words,
        {word: scores[word] for word in words} if any(part.counts for part in parts) else None,
        notices=tuple(notice for part in parts for notice in part.notices),
        ignores_accents=all(part.ignores_accents for part in parts),
    )


def usable_words(words: WordList, least: Decimal | None, given: list[str]) -> WordList:
    """The words that score `least` or more, and the given entries, which score 0 if unlisted."""
    scores = words.counts or dict.fromkeys(words, Decimal(0))
    kept = dict(scores) if least is None else {w: s for w, s in scores.items() if s >= least}
    listed = {} if "".join(given).isascii() else {plain_forms(word): word for word in words}
    for entry in given:
        word = listed.setdefault(plain_forms(entry), entry)
        kept[word] = scores.get(word, Decimal(0))
    if not kept:
        raise InputError(f"No word of {words.name} scores {least} or more. Ask for less.")
    return replace(words, words=tuple(sorted(kept)), counts=kept)
