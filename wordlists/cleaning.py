"""From entries as they were written to distinct words, with an account of the rest."""

import re
import string
from collections import defaultdict
from collections.abc import Iterable
from decimal import Decimal
from itertools import compress
from operator import eq, not_

from lexact.support.errors import InputError

from . import limits
from .entries import Entries, Request, examples, excerpt
from .letters import composed, has_turkish_i, is_word, lower_case, plain_forms, without_accents
from .tables.counts import EXACTLY, read_counts
from .wordlist import Skipped, WordList

# A third of Turkish words have İ or ı. A stray name among thousands must not change every I.
TURKISH_SHARE = 0.01
NOT_A_WORD = "with more than letters"
CAPITALISED = "with a capital first"
USUAL_SCORE = "50"  # What crossword programs give an entry without one.
_PLAIN = f"{string.ascii_letters}\n".encode()
_IN_PHRASES = re.compile("[ \xa0'’\"“”.,:!?-]")


def clean(entries: Entries, request: Request) -> WordList:
    """The list that the entries make. No words at all is an error."""
    written, joined = _trimmed(entries, request)
    text = _respelt(written, joined, request)
    words = written.copy() if text == joined else text.split("\n")
    odd = [] if text.replace("\n", "").isalpha() else _not_words(words)
    if request.scored:
        odd = _join_phrases(words, odd, request)
    rejected = {NOT_A_WORD: _drop(words, written, odd)}
    if request.skip_capitalised:
        rejected[CAPITALISED] = _drop(words, written, _capitalised(words, written, request))
    skipped = tuple(
        Skipped(why, len(all_), examples(all_)) for why, all_ in rejected.items() if all_
    )
    if not any(words):
        held = "; ".join(map(str, skipped))
        raise InputError(
            f"{request.name} holds no words{f', only {held}' if held else ''}. "
            "Give a list with one word a line."
        )
    for skip in skipped:
        request.note(f"skipped {skip}.")
    if plain_forms(text) != text:
        # Words that differ only in final forms are one. The spelling with them sorts first.
        spellings = {plain_forms(word): word for word in sorted(words, reverse=True)}
        words = [spellings[plain_forms(word)] for word in words]
    has_counts = request.weighted or (request.scored and entries.counts is not None)
    counts = _merged_counts(words, entries, request) if has_counts else None
    distinct, notices = _distinct(words, request, has_counts), tuple(request.notices)
    return WordList(request.name, distinct, counts, notices, skipped, request.ignore_accents)


def _trimmed(entries: Entries, request: Request) -> tuple[list[str], str]:
    """The entries in NFC and trimmed, and the same as one text, which is quicker to work on."""
    texts = entries.texts
    limits.check_limit(request.name, len(texts), limits.MAX_ENTRIES, "entries")
    joined = "\n".join(texts)
    longest = max(map(len, texts), default=0)
    if longest > limits.MAX_WORD_LENGTH or joined.count("\n") >= len(texts):
        texts = [_one_short_line(entries, row, request) for row in range(len(texts))]
        joined = "\n".join(texts)
    if joined.isascii() and not joined.encode().translate(None, _PLAIN):
        return texts, joined
    tidy = composed(joined)
    trimmed = list(map(str.strip, texts if tidy == joined else tidy.split("\n")))
    return trimmed, tidy if trimmed == texts else "\n".join(trimmed)


def _one_short_line(entries: Entries, row: int, request: Request) -> str:
    text, limit = entries.texts[row].strip().replace("\n", " "), limits.MAX_WORD_LENGTH
    if len(text) <= limit:
        return text
    if is_word(text[: limit + 1]):
        raise request.error(
            f"{excerpt(text)} is over the limit of {limit} letters in a word. "
            "Put one word on each line.",
            entries.place(row),
        )
    return text[: limit + 1] + "..."


def _respelt(written: list[str], joined: str, request: Request) -> str:
    """The entries in lower case, and without accents if that was asked for."""
    turkish = False
    if has_turkish_i(joined) and "I" in joined:
        different = set(written)
        turkish = sum(map(has_turkish_i, different)) >= TURKISH_SHARE * len(different)
        if turkish:
            request.note("read I as the capital of ı, since İ or ı marks the list as Turkish.")
    lowered = lower_case(joined, turkish)
    return without_accents(lowered) if request.ignore_accents else lowered


def _join_phrases(words: list[str], rows: list[int], request: Request) -> list[int]:
    """Write `ice age` as a crossword does, and return the rows that are still no words."""
    entries = {row: entry for row in rows if is_word(entry := _IN_PHRASES.sub("", words[row]))}
    request.note_each("joined", [words[row] for row in entries], "phrase")
    for row, entry in entries.items():
        words[row] = entry
    return [row for row in rows if row not in entries]


def _drop(words: list[str], written: list[str], rows: Iterable[int]) -> list[str]:
    """Blank these rows of `words`, and return them as they were written."""
    dropped = []
    for row in rows:
        words[row] = ""
        dropped.append(written[row])
    return dropped


def _not_words(words: list[str]) -> list[int]:
    doubtful = compress(range(len(words)), map(not_, map(str.isalpha, words)))
    return [row for row in doubtful if words[row] and not is_word(words[row])]


def _capitalised(words: list[str], written: list[str], request: Request) -> Iterable[int]:
    rows = [row for row, word in enumerate(words) if word and written[row][0].istitle()]
    if rows and all(map(str.isupper, compress(written, words))):
        request.note("the whole list is in capitals, so --skip-capitalised skipped nothing.")
        return ()
    return rows


def _distinct(words: list[str], request: Request, has_counts: bool) -> tuple[str, ...]:
    """The words in order, each once.

    Each prefix is sorted by itself, on fresh copies that lie together in memory. One sort of
    millions of scattered strings would miss the processor's cache at every comparison.
    """
    by_prefix = defaultdict(list)
    for word in filter(None, words):
        by_prefix[word[:2]].append(word)
    distinct, repeats = list[str](), list[str]()
    for prefix in sorted(by_prefix):
        group = sorted("\n".join(by_prefix.pop(prefix)).split("\n"))
        repeats += (twins := list(compress(group, map(eq, group, group[1:]))))
        distinct += dict.fromkeys(group) if twins else group
    merging = ", keeping the highest score" if request.scored else ", adding up the counts"
    request.note_each("merged", repeats, "duplicate", merging if has_counts else "")
    return tuple(distinct)


def _merged_counts(words: list[str], entries: Entries, request: Request) -> dict[str, Decimal]:
    """A word that is listed twice, as corpora list `Crane` and `crane`, gets both counts.

    Scores do not add up: the highest holds.
    """
    if entries.counts is None:
        raise no_counts(request.name)
    rows = list(compress(range(len(words)), words))
    if request.scored:
        unscored = [words[row] for row in rows if not entries.counts[row].strip()]
        request.note_each(f"gave the score {USUAL_SCORE} to", unscored, "unscored word")
        entries.counts = [text if text.strip() else USUAL_SCORE for text in entries.counts]
    counts: dict[str, Decimal] = {}
    merge = EXACTLY.max if request.scored else EXACTLY.add
    for word, count in zip(filter(None, words), read_counts(entries, rows, request), strict=True):
        counts[word] = merge(counts[word], count) if word in counts else count
    return counts


def no_counts(name: str) -> InputError:
    return InputError(
        f"{name} has no counts to use as weights. Give a list with a count column, "
        "or leave out --weighted."
    )
