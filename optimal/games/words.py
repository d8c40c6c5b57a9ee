"""Wordle and its relatives, for any alphabet."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence, Sized
from dataclasses import dataclass
from fractions import Fraction
from itertools import chain
from os import PathLike
from typing import Any, Self

from lexact.support.errors import InputError
from lexact.support.text import counted
from lexact.wordlists import WordList, WordSource, letters, load_words, plain_forms, without_accents
from lexact.wordlists.entries import examples
from lexact.wordlists.letters import composed, has_turkish_i, lower_case
from lexact.wordlists.sources import BUNDLED

from ..rules.colours import colours
from ..rules.game import Game, Listing, refuse_table
from ..rules.notation import Guess, Secret
from ..rules.weights import Labelled, paired

LENGTHS = range(2, 13)
USUAL_LENGTH = 5
PAST_WEIGHT = Fraction(1, 16)  # Of an answer that has been used, against what it would weigh.


def _colour_table(guesses: Sequence[str], secrets: Sequence[str]) -> Any:
    from ..tables.spelling import colour_table

    return colour_table(guesses, secrets)


class GameOnWords(Game):
    """A game whose secrets are the words of a list."""

    answer_list: WordList

    def without(self, secrets: Iterable[Secret] = (), *, guesses: Iterable[Guess] = ()) -> Self:
        return super().without(self._as_listed(secrets), guesses=self._as_listed(guesses))

    def answers_among(self, words: WordList) -> list[str]:
        """The secrets that a list names. One that names none was misread, or is the wrong list."""
        spellings = set(map(plain_forms, words))
        if found := [word for word in self.secrets if plain_forms(word) in spellings]:
            return found
        raise InputError(
            f"No word of {words.name} ({', '.join(examples(words))}) is an answer of {self.name}. "
            "Check how it is read with `lexact words`, or leave it out."
        )

    def _as_listed(self, words: Iterable[str]) -> list[str]:
        """Words in capitals, or the letters of one text, would match nothing and drop nothing."""
        if isinstance(words, str | PathLike):
            raise InputError(f"{words} is no list. Give one such as [...] or load_words(...).")
        return [self.answer_list.normalise(str(word)) for word in words]


class WordGame(GameOnWords):
    """A game with Wordle's replies, over words of one length."""

    has_colours = has_unlisted_secrets = True
    alphabet: Collection[str] = ()  # The letters that may be played, if the game limits them.
    added: frozenset[str] = frozenset()  # Guesses that a game in progress has brought in.
    refused: frozenset[str] = frozenset()  # Those that have been dropped.

    def __init__(self, answers: WordList, guesses: WordList, **rules: Any) -> None:
        # Lists differ on final forms. A guess with an answer's letters is that answer.
        spellings = {plain_forms(word): word for word in answers}
        words = [spellings.get(plain_forms(word), word) for word in guesses]
        super().__init__(answers, words, feedback=colours, feedback_table=_colour_table, **rules)
        self.answer_list, self.guess_list = answers, guesses

    @property
    def has_spelling_rule(self) -> bool:
        return self.legal is None

    def _with_secrets(self, guesses: Sequence[Guess]) -> Sequence[Guess]:
        return sorted({*guesses, *self.secrets})

    def without(self, secrets: Iterable[Secret] = (), *, guesses: Iterable[Guess] = ()) -> Self:
        refused = self.refused.union(self._as_listed(guesses))
        game = super().without(secrets, guesses=refused)
        game.refused = refused
        return game

    def with_guesses(self, words: Iterable[str]) -> Self:
        """The same game with more guesses."""
        game, new = super().without(), set(words) - set(self.guesses)
        game.added, game.refused = self.added | new, self.refused - new
        game._given_guesses = [*self.guesses, *sorted(new)]
        game._set_ending(self.wins, self.identify)
        return game

    def _discount(self, past: WordList) -> None:
        shares = dict.fromkeys(self.answers_among(past), PAST_WEIGHT)
        weights = {s: Fraction(w, self.weight_scale) for s, w in self.weights.items()}
        self._set_secrets(self.secrets, {s: w * shares.get(s, 1) for s, w in weights.items()})

    def find_guess(self, given: Guess) -> Guess:
        return super().find_guess(self._respelt(given))

    def find_secret(self, given: Secret) -> Secret:
        return super().find_secret(self._respelt(given))

    def _respelt(self, given: Any) -> Any:
        if not isinstance(given, str):
            return given
        # SİNİR can only be sinir, though a loose match would also find sınır.
        if has_turkish_i(given):
            word = self.answer_list.normalise(given)
            given = word if word in self.answer_list or word in self.guess_list else given
        return without_accents(given) if self.answer_list.ignores_accents else given

    def listings(self) -> tuple[Listing, Listing]:
        secrets, guesses = super().listings()
        listed = guesses.size - len(self.added)
        extended = " and the answers" if listed > len(self.guess_list) else ""
        extended += f" and {len(self.added):,} more" if self.added else ""
        excluded = len(self.answer_list) - secrets.size
        less = f" less {excluded:,}" if excluded else ""
        return (
            secrets._replace(name=self.answer_list.name + less),
            guesses._replace(name=self.guess_list.name + extended),
        )


@dataclass(frozen=True)
class WordGameMaker:
    """A named word game with its default lists. Call it to get the game."""

    name: str
    answers: str
    guesses: str
    alphabet: Collection[str] = ()
    keeps_guesses: bool = False  # Whether other answers leave the game's guesses as they are.

    def __call__(
        self,
        answers: WordSource | None = None,
        guesses: WordSource | None = None,
        *,
        length: int | None = None,
        weighted: bool | None = None,
        past: WordSource | None = None,
        ignore_accents: bool = False,
        mode: str = "normal",
        max_guesses: int | None = 6,
        **rules: Any,
    ) -> WordGame:
        """The game on these lists. With `answers` alone, those words are also the guesses, except
        in `wordle_nyt`, whose guesses are known.

        Without `length`, answers that all have one length set it, and otherwise it is 5.
        `weighted` takes the weights from the answers' counts, and is the default for
        `{word: count}` and for a list that was read with its counts. `ignore_accents` takes the
        marks off the words, and off what is typed. The words of `past` have been answers, and each
        weighs a sixteenth of what it would. `Game` takes the other `rules`.
        """
        source = self.answers if answers is None else answers
        source = list(source) if isinstance(source, Iterator) else source
        refuse_table(source)
        refuse_table(guesses)
        weighted = uses_counts(source, weighted, rules.get("weights"))
        ignore_accents |= any(
            isinstance(w, WordList) and w.ignores_accents for w in (source, guesses)
        )
        answer_list = load_words(source, weighted=weighted, ignore_accents=ignore_accents)
        length = usual_length(answer_list) if length is None else length
        if length not in LENGTHS:
            raise InputError(f"Words of {length} letters cannot be played. Choose 2 to 12 letters.")
        lists = [answer_list]
        if guesses is not None or answers is None or self.keeps_guesses:
            guesses = self.guesses if guesses is None else guesses
            lists.append(load_words(guesses, ignore_accents=ignore_accents))
        playable = [words.select(length, self.alphabet) for words in lists]
        given = rules.get("weights")
        rules["weights"] = playable[0].counts if weighted else by_word(source, playable[0], given)
        rules.setdefault("name", self.name)
        game = WordGame(playable[0], playable[-1], mode=mode, max_guesses=max_guesses, **rules)
        game.alphabet = self.alphabet
        game.notices += tuple(dict.fromkeys(chain.from_iterable(map(left_out, lists, playable))))
        if past is not None:
            game._discount(load_words(past, ignore_accents=ignore_accents))
        return game


def uses_counts(source: WordSource, weighted: bool | None, weights: Any) -> bool:
    """Whether the weights are the list's own counts. By default they are, if it has any."""
    if weighted and weights is not None:
        raise InputError("Give `weighted=True` or `weights`, not both.")
    has_counts = isinstance(source, Mapping) or getattr(source, "counts", None) is not None
    return has_counts and weights is None if weighted is None else weighted


def by_word(source: WordSource, playable: WordList, weights: Any) -> Any:
    """The weights under the normalised words, since reading a list sorts and respells it."""
    labels = weights.keys() if hasattr(weights, "keys") else ()
    if weights is None or all(word in labels for word in playable):
        return weights
    is_file = isinstance(source, str | PathLike) and playable.name not in BUNDLED
    if is_file and not any(isinstance(label, str) for label in labels):
        raise InputError(
            f"Lexact sorts the words of {playable.name}, so a list of weights could reach the "
            "wrong ones. Give {word: weight}, or weighted=True for the file's own counts."
        )
    in_order: Any = playable if isinstance(source, str | PathLike) else source
    if isinstance(source, WordList) and isinstance(weights, Sized) and len(weights) != len(source):
        in_order = playable
    pairs = paired(in_order, weights)
    turkish = any(has_turkish_i(str(word)) for word, _ in pairs)
    spellings = {plain_forms(word): word for word in playable}

    def respelt(label: object) -> str:
        word = playable.normalise(lower_case(composed(str(label)), turkish))
        return spellings.get(plain_forms(word), word)

    return Labelled([(respelt(label), value) for label, value in pairs])


def left_out(whole: WordList, playable: WordList) -> Iterator[str]:
    """What a game does not use of a list. That the bundled ones have other lengths is no news."""
    [length] = playable.lengths
    others = len(whole) - whole.lengths[length]
    if others and whole.name not in BUNDLED:
        shown = ", ".join(examples(word for word in whole if len(letters(word)) != length))
        yield f"{whole.name}: skipped {counted(others, 'word')} not of {length} letters ({shown})."
    yield from playable.notices[len(whole.notices) :]


def usual_length(words: WordList) -> int:
    return min(words.lengths) if len(words.lengths) == 1 else USUAL_LENGTH


wordle = WordGameMaker("wordle", "wordle-answers", "wordle-guesses")
wordle_nyt = WordGameMaker("wordle-nyt", "nyt-likely", "nyt-guesses", keeps_guesses=True)
sanuli = WordGameMaker("sanuli", "finnish-core", "finnish-core", "abcdefghijklmnopqrstuvwxyzäö")
