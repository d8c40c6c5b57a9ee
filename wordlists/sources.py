"""Where words come from: a bundled name, a file, standard input or a Python collection."""

import os
import sys
from collections.abc import Iterable
from importlib import resources
from pathlib import Path
from typing import TypeAlias

from lexact.support.errors import InputError
from lexact.wordlists.letters import normalise
from lexact.wordlists.wordlist import WordList

WordSource: TypeAlias = WordList | str | os.PathLike[str] | Iterable[str]

BUNDLED = ("wordle-answers", "wordle-guesses", "nyt-answers", "nyt-guesses", "english", "finnish")


def load_words(source: WordSource) -> WordList:
    """Read a list of one word a line, or the first column of a tab-separated table."""
    if isinstance(source, WordList):
        return source
    if isinstance(source, str) and source in BUNDLED:
        text = resources.files("lexact.wordlists.data").joinpath(f"{source}.txt").read_text("utf-8")
        return WordList(source, tuple(text.split()))
    if isinstance(source, str | os.PathLike):
        name = os.fspath(source)
        entries: Iterable[str] = (line.split("\t")[0] for line in _read(name).splitlines())
    else:
        name, entries = "the given words", source
    words = sorted({word for word in map(normalise, entries) if word.isalpha()})
    if not words:
        raise InputError(f"{name} holds no words. Give a list with one word a line.")
    return WordList(name, tuple(words))


def _read(name: str) -> str:
    try:
        data = sys.stdin.buffer.read() if name == "-" else Path(name).read_bytes()
        return data.decode("utf-8-sig")
    except FileNotFoundError:
        raise InputError(
            f"There is no list or file called {name}. Give a path, or one of {', '.join(BUNDLED)}."
        ) from None
    except (OSError, UnicodeDecodeError) as error:
        raise InputError(f"Cannot read {name}: {error}.") from error
