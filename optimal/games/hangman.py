"""Hangman, in which only the misses count."""

import string
from collections.abc import Iterator, Sequence
from typing import Any

from lexact.support.errors import InputError
from lexact.wordlists import WordList, WordSource, load_words, plain_letters, without_accents

from ..rules.game import Game, Listing, refuse_table
from ..rules.notation import Guess, Move, Reply, text_of
from ..rules.offer import Feature
from .words import GameOnWords, by_word, left_out, uses_counts, usual_length

BLANK = "_"
TYPED_BLANKS = str.maketrans(".-?*", BLANK * 4, " ")


def places_of(letter: str, word: str) -> str:
    """The word with every other letter blank.

    >>> places_of("e", "geese")
    '_ee_e'
    """
    return "".join([own if own == letter else BLANK for own in plain_letters(word)])


def misses(letter: str, reply: str) -> int:
    return int(letter not in reply)


class Hangman(GameOnWords):
    """The guesses are letters, and the game ends when the word is known."""

    has_colours = False

    def __init__(self, words: WordList, **rules: Any) -> None:
        alphabet = {letter for word in words for letter in plain_letters(word)}
        if not alphabet.isdisjoint(string.ascii_lowercase):  # A player may try any of them.
            alphabet.update(string.ascii_lowercase)
        rules = {"name": "hangman", "identify": True, "cost": misses, **rules}
        super().__init__(words, sorted(alphabet), feedback=places_of, **rules)
        self.answer_list = words

    def find_guess(self, given: Guess) -> Guess:
        is_marked = isinstance(given, str) and self.answer_list.ignores_accents
        return super().find_guess(without_accents(given) if is_marked else given)

    def own_reply(self, earlier: Sequence[Move], guess: Guess, typed: Reply) -> Reply:
        """The board as it stands may show the letters of earlier moves too."""
        board = plain_letters(self.answer_list.normalise(text_of(typed).translate(TYPED_BLANKS)))
        name, [length] = Move(guess, typed), self.answer_list.lengths
        if len(board) != length:
            raise InputError(
                f"The move {name} has {len(board)} places, and the words have {length}. "
                f"Write {BLANK} for each unknown letter, or set --length."
            )
        shown = {pair for move in earlier for pair in enumerate(plain_letters(move.reply))}
        for place, letter in enumerate(board):
            if letter not in (guess, BLANK) and (place, letter) not in shown:
                raise InputError(
                    f"The move {name} has {letter} in place {place + 1}, where no earlier move "
                    "put it. Give a move for each letter that was guessed."
                )
        return places_of(guess, "".join(board))

    def listings(self) -> tuple[Listing, Listing]:
        secrets, guesses = super().listings()
        excluded = len(self.answer_list) - secrets.size
        name = self.answer_list.name + (f" less {excluded:,}" if excluded else "")
        return secrets._replace(name=name), guesses._replace(name="letters")

    def _set_rules(self, mode: str, max_guesses: int | None) -> None:
        if mode != "normal":
            raise InputError(f"Hangman cannot have {Feature.MODES}: a letter is no candidate.")
        super()._set_rules(mode, max_guesses)


def hangman(
    answers: WordSource = "english",
    *,
    length: int | None = None,
    weighted: bool | None = None,
    ignore_accents: bool = False,
    **rules: Any,
) -> Game:
    """Guess letters until the word is known. A reply such as `_e__e` is where the letter stands.

    A miss costs 1 and a hit nothing, so six lives are the objective `within:5`. The arguments are
    those of `wordle`.

    >>> from lexact.optimal import solve
    >>> solve(hangman(["cat", "cot", "cut", "dog"])).value
    4
    """
    source = list(answers) if isinstance(answers, Iterator) else answers
    refuse_table(source)
    weighted = uses_counts(source, weighted, rules.get("weights"))
    whole = load_words(source, weighted=weighted, ignore_accents=ignore_accents)
    words = whole.select(usual_length(whole) if length is None else length)
    rules["weights"] = words.counts if weighted else by_word(source, words, rules.get("weights"))
    game = Hangman(words, **rules)
    game.notices += tuple(left_out(whole, words))
    return game
