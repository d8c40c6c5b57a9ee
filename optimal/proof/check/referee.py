"""The checker's own reading of the rules.

A *place* is an index into the statement's guesses followed by its secrets.
"""

import sys
from collections.abc import Hashable, Iterable
from typing import Any

import numpy as np
import regex

from lexact.support.errors import InputError

from ...rules.game import Game
from ...rules.notation import Move, dashed, text_of
from .format import Array, Statement, require

MAX_LENGTH = 32
FINAL_FORMS = str.maketrans("ςךםןףץ", "σכמנפצ")
_BUILT_IN = {"colours": "colours", "black_and_white": "pegs", "right_places": "places"}


def feedback_of(game: Game) -> str:
    """Which built-in feedback a game uses with no function of its own, or `custom`."""
    return "custom" if game.legal or _function_of(game) else _tiles_of(game)


def _function_of(game: Game) -> Any:
    """The game's own `wins` or `identify`, in the form that names its faults, if it has one."""
    ending: Any = game.ending
    if ending.name == "identify":
        return ending.labels and ending.label
    return ending.wins if ending.name == "wins" else None


def _tiles_of(game: Game) -> str:
    module, name = (str(getattr(game.feedback, key, "")) for key in ("__module__", "__name__"))
    is_ours = all(m.startswith("lexact.optimal.") for m in (module, type(game).__module__))
    # A wrapper may have copied those names, so the function itself is compared too.
    if is_ours and getattr(sys.modules[module], name, None) is game.feedback:
        feedback = _BUILT_IN.get(name, "custom")
        if all(map(_is_digits if feedback == "places" else _is_text, game.guesses + game.secrets)):
            return feedback
    return "custom"


def _is_text(guess: Any) -> bool:
    return type(guess) is str and 0 < len(guess) <= MAX_LENGTH


def _is_digits(guess: Any) -> bool:
    is_short = type(guess) is tuple and 0 < len(guess) <= MAX_LENGTH
    return is_short and all(type(entry) is int and 0 <= entry <= 9 for entry in guess)


class Referee:
    """The rules that a statement names, or those of `game`, which it then has to be about.

    Built-in feedback is worked out here. Of a game's own code only the plain functions are called.
    """

    def __init__(self, statement: Statement, version: int, game: Game | None) -> None:
        self.statement, self.texts = statement, statement.guesses + statement.secrets
        self.feedback = self.tiles = statement.feedback
        self.has_own_rule = False
        self._function: Any = None
        if game:
            self._adopt(game)
        elif statement.feedback == "custom" or statement.ending == "wins":
            raise InputError(
                "This certificate is for a game with rules of its own. Give them with "
                "--game FILE.py, or in Python with game=."
            )
        self.is_hard = statement.mode == "hard" and not self.has_own_rule
        require(self.tiles == "colours" or not self.is_hard, "Hard mode needs Wordle's colours.")
        alphabet = set("".join(self.texts))
        merges = len({letter.translate(FINAL_FORMS) for letter in alphabet}) < len(alphabet)
        self.keeps_final_forms = version == 1 and self.tiles == "colours" and merges
        require(
            not (game and self.keeps_final_forms),
            "The certificate counts final forms as letters of their own, and the given game does "
            "not. Check it without the game.",
        )
        if self.tiles != "custom":
            self._spell()
        self._same = _numbered(self.texts)

    def replies(self, guesses: Array, secrets: Array) -> Array:
        """`[guess, secret]`: numbers from 0 up, equal in a row just where the replies are."""
        if self.tiles == "custom":
            return np.array([_numbered(self._move(g, s).reply for s in secrets) for g in guesses])
        length = len(self._spelt)
        most = (length + 1) ** 2 if self.tiles == "pegs" else 3**length
        codes = np.zeros((len(guesses), len(secrets)), np.min_scalar_type(most))
        for green, yellow in self._tiles(guesses, secrets):
            if self.tiles != "pegs":
                codes *= 3
            codes += green * codes.dtype.type(length + 1 if self.tiles == "pegs" else 2)
            codes += yellow
        return codes

    def reply_text(self, guess: int, secret: int) -> str:
        if self.tiles == "custom":
            return text_of(self._move(guess, secret).reply)
        row = "".join("byg"[2 * g.item() + y.item()] for g, y in self._tiles([guess], [secret]))
        return text_of((row.count("g"), row.count("y"))) if self.tiles == "pegs" else row

    def wins(self, guesses: Array, secrets: Array) -> Array:
        """`[guess, secret]`: whether the guess wins."""
        if self._function and self.statement.ending == "wins":
            wins, values = self._function, self._values
            return np.array([[wins(values[g], values[s]) for s in secrets] for g in guesses], bool)
        equal: Array = self._same[guesses, None] == self._same[secrets]
        return equal & (self.statement.ending == "equality")

    def labels(self, secrets: Array) -> Array:
        """Numbers that are equal where secrets need not be told apart, or none if all are won."""
        if self.statement.ending != "identify":
            return np.empty(0, np.int64)
        label = self._function
        return _numbered((label(self._values[s]) for s in secrets) if label else secrets)

    def allowed(self, guess: int, secret: int, others: Array) -> Array:
        """Which of `others` hard mode or the game's own rule leaves legal after a move."""
        if self.has_own_rule:
            move = self._move(guess, secret)
            return np.array([self._game.allows(self._values[i], move) for i in others], bool)
        legal = np.ones(len(others), bool)
        if self.is_hard:
            traits = self.traits(np.array([guess, secret, *others]))
            for trait in np.intersect1d(traits[0], traits[1]):
                legal &= (traits[2:] == trait).any(axis=1)
        return legal

    def traits(self, places: Array) -> Array:
        """`[place, k]`: each has "this letter here" and "an nth copy of this letter", numbered.

        Hard mode demands just those traits of a guess that the secret shares.
        """
        spelt = self._spelt[:, places].astype(np.int64)
        here = [letters * 2 * MAX_LENGTH + i for i, letters in enumerate(spelt)]
        copies = [
            letters * 2 * MAX_LENGTH + MAX_LENGTH + (spelt[:i] == letters).sum(axis=0)
            for i, letters in enumerate(spelt)
        ]
        numbers: Array = np.unique(here + copies, return_inverse=True)[1]
        return numbers.reshape(-1, len(places)).T.copy()

    def _adopt(self, game: Game) -> None:
        stated = self.statement
        spell = (
            text_of if set(self.texts) <= {*map(text_of, game.guesses + game.secrets)} else dashed
        )
        guesses, secrets = ({spell(v): v for v in vs} for vs in (game.guesses, game.secrets))
        weights = dict(
            zip(stated.secrets, stated.weights or [1] * len(stated.secrets), strict=True)
        )
        own_weights = {text: game.weights[secret] for text, secret in secrets.items()}
        for what, theirs, own in (
            ("secrets", sorted(stated.secrets), sorted(map(spell, game.secrets))),
            ("guesses", sorted(stated.guesses), sorted(map(spell, game.guesses))),
            ("weights", (weights, stated.weight_scale), (own_weights, game.weight_scale)),
            ("ending", stated.ending, game.ending.name),
            ("mode", stated.mode, game.mode),
            ("cap", str(stated.max_guesses or "none"), str(game.max_guesses or "none")),
        ):
            reason = f"The certificate and the given game differ in their {what}."
            if isinstance(own, str):
                reason += f" The certificate has {theirs}, and the game has {own}."
            require(theirs == own, reason)
        self._values = [guesses[t] for t in stated.guesses] + [secrets[t] for t in stated.secrets]
        # The checker applies strict mode itself.
        self._game = game.with_rules(mode="normal") if game.mode == "strict" else game
        self.feedback, self.tiles = feedback_of(game), _tiles_of(game)
        is_known = self.tiles != "custom" and not game.legal
        self.has_own_rule = self._game.restricts_guesses and not is_known
        self._function = _function_of(game)

    def _move(self, guess: int, secret: int) -> Move:
        played = self._values[guess]
        return Move(played, self._game.reply(played, self._values[secret]))

    def _spell(self) -> None:
        words: list[Any] = self.texts
        if self.tiles == "colours":
            folded = {} if self.keeps_final_forms else FINAL_FORMS
            graphemes = regex.compile(r"\X").findall
            words = [graphemes(word.translate(folded)) for word in words]
        require(
            all(0 < len(word) == len(words[0]) <= MAX_LENGTH for word in words),
            f"The guesses do not all have one length, from 1 to {MAX_LENGTH}.",
        )
        letters = _numbered(letter for word in words for letter in word)
        self._spelt = letters.reshape(len(words), -1).T.astype(np.min_scalar_type(letters.max()))

    def _tiles(self, guesses: Any, secrets: Any) -> Iterable[tuple[Array, Array]]:
        """For each place in the word, its greens and its yellows as `[guess, secret]`."""
        played, hidden = self._spelt[:, guesses, None], self._spelt.take(secrets, axis=1)[:, None]
        unmatched = played != hidden
        for place, letter in enumerate(played):
            # Yellow if the secret has more unmatched copies than the guess has further left.
            spare = np.zeros(unmatched[0].shape, np.int8)
            for other in range(len(played) * (self.tiles != "places")):
                spare += (hidden[other] == letter) & unmatched[other]
                if other < place:
                    twice = (played[other] == letter)[:, 0]
                    spare[twice] -= unmatched[other, twice]
            yield ~unmatched[place], unmatched[place] & (spare > 0)


def _numbered(values: Iterable[Hashable]) -> Array:
    numbers: dict[Hashable, int] = {}
    return np.array([numbers.setdefault(value, len(numbers)) for value in values], np.int64)
