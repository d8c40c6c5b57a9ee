"""Reading a LIST for a command."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from lexact.cli.terminal import notify

if TYPE_CHECKING:
    from lexact.wordlists import WordList


@dataclass(frozen=True, kw_only=True)
class ListOptions:
    """How to read the lists of a command."""

    def load(self, source: str, *, weighted: bool = False) -> "WordList":
        """Read a list, and say on standard error what was skipped or assumed."""
        from lexact.wordlists import load_words

        words = load_words(source)
        for notice in words.notices:
            notify(notice)
        return words
