"""Reading, normalising and naming word lists."""

from lexact.wordlists.letters import letters, normalise
from lexact.wordlists.sources import WordSource, load_words
from lexact.wordlists.wordlist import WordList

__all__ = ["WordList", "WordSource", "letters", "load_words", "normalise"]
