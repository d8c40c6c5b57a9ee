"""Where a game stands after some moves."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, reduce
from itertools import zip_longest

from lexact.support.errors import InputError

from .clues import Clues
from .colours import read_colours, unknown_tiles
from .game import Game, check_game
from .notation import UNTOLD, Guess, Move, MoveLike, Reply, Secret, loosely, read_move, text_of


@dataclass(frozen=True)
class Position:
    """The secrets that still fit after some moves. `off_list` ones are guesses, not answers.

    An `open_ended` position takes any reply that some spelling gives, so it may have no candidates.
    """

    game: Game
    moves: tuple[Move, ...]
    candidates: tuple[Secret, ...] = field(repr=False)
    off_list: bool = False
    open_ended: bool = field(default=False, repr=False, compare=False)

    @classmethod
    def of(cls, game: Game, moves: Iterable[MoveLike] = ()) -> "Position":
        """The position after `moves`, each `"guess:reply"` or a pair."""
        check_game(game)
        position = game.start()
        for move in moves.split() if isinstance(moves, str) else moves:
            position = position.after(move)
        return position

    @property
    def guesses_left(self) -> int | None:
        cap = self.game.max_guesses
        return None if cap is None else max(cap - len(self.moves), 0)

    @property
    def boards(self) -> Mapping[int, "Position"]:
        """The position of each open board, by its number."""
        return {1: self}

    def with_boards(self, boards: Mapping[int, "Position"]) -> "Position":
        """The same moves with these open boards."""
        return boards[1]

    @property
    def example(self) -> Secret:
        """A candidate, or if there is none a spelling that fits the moves."""
        return self.candidates[0] if self.candidates else Clues(self.moves).example()

    @property
    def known(self) -> list[Secret]:
        """Guesses that need no search, as no other can beat them. Only several boards have any."""
        return []

    @property
    def count(self) -> int:
        """How many candidates there are."""
        return len(self.candidates)

    @property
    def weight(self) -> int:
        """Of all the candidates, times `weight_scale`."""
        return sum(self.weights.values())

    @property
    def weight_scale(self) -> int:
        return self.game.weight_scale

    @cached_property
    def is_over(self) -> bool:
        """Whether a game of identification has ended. No position follows a guess that wins."""
        return self.game.ending.is_over(self.candidates)

    @cached_property
    def guesses(self) -> tuple[Guess, ...]:
        """The legal guesses, in the game's order."""
        if not self.moves or not self.game.restricts_guesses:
            return self.game.guesses
        return tuple(filter(self.allows, self.game.guesses))

    @cached_property
    def weights(self) -> Mapping[Secret, int]:
        """The candidates' weights, times the game's `weight_scale`."""
        if self.off_list:
            return dict.fromkeys(self.candidates, self.game.weight_scale)
        return {secret: self.game.weights[secret] for secret in self.candidates}

    def allows(self, guess: Guess) -> bool:
        """Whether the moves so far leave a guess legal."""
        return all(self.game.allows(guess, move) for move in self.moves)

    def legal_guess(self, given: Guess) -> Guess:
        """The guess that a value or a text stands for, which has to be legal here."""
        guess = self.game.find_guess(given)
        for move in self.moves:
            if not self.game.allows(guess, move):
                rule = "the game's rule" if self.game.legal else f"{self.game.mode} mode"
                raise InputError(f"{text_of(guess)} is not legal after {move} under {rule}.")
        return guess

    def legal_opening(self, given: Iterable[Guess]) -> tuple[Guess, ...]:
        """The guesses that values or texts stand for, each legal whatever the earlier replies."""
        opening = tuple(map(self.legal_guess, given.split() if isinstance(given, str) else given))
        if not self.game.restricts_guesses:
            return opening
        for turn in range(1, len(opening)):
            for position in self.reached(opening[:turn]):
                try:
                    position.legal_guess(opening[turn])
                except InputError as error:
                    raise InputError(f"{error} An opening has to suit every reply.") from None
        return opening

    def reached(self, opening: Iterable[Guess]) -> list["Position"]:
        """Every position in which the game goes on after these guesses."""
        positions = [self]
        for guess in opening:
            positions = [part for position in positions for part in position.split(guess).values()]
        return positions

    def outcomes(self, guess: Guess) -> tuple[tuple[Secret, ...], dict[Reply, "Position"]]:
        """The candidates against which `guess` ends the game, and the position after each reply."""
        solved, parts = self.game.ending.partition(guess, self.candidates, self.game.reply)
        return tuple(solved), {reply: self._child(guess, reply, p) for reply, p in parts.items()}

    def split(self, guess: Guess) -> dict[Reply, "Position"]:
        """The position after each reply to `guess` that does not end the game."""
        return self.outcomes(guess)[1]

    def is_useful(self, guess: Guess) -> bool:
        """Whether a guess may end the game or tells some candidates apart."""
        solved, parts = self.outcomes(guess)
        return bool(solved) or len(parts) > 1

    def after(self, move: MoveLike) -> "Position":
        """The position after one more move. If no answer fits it, the guesses that do take over."""
        typed_guess, typed_reply = read_move(move)
        if self.is_over:
            raise InputError(
                f"The game is over before {Move(typed_guess, typed_reply)}. Leave it out."
            )
        guess = self.legal_guess(typed_guess)
        typed_reply = self.game.own_reply(self.moves, guess, typed_reply)
        known: Counter[Reply] = Counter()
        for position in self.readings():
            parts = self.game.ending.unwon(guess, position.candidates, self.game.reply)
            for reply in self.game.matching_replies(typed_reply, parts):
                if not self._spells_another(guess, typed_reply, reply):
                    return position._child(guess, reply, parts[reply])
            known = known or Counter({reply: len(part) for reply, part in parts.items()})
        if unlisted := self._unlisted(guess, typed_reply):
            if self.open_ended:
                return unlisted
            raise InputError(
                f"No listed word fits {' '.join(map(str, unlisted.moves))}. Check the replies. "
                "If they are right, `hint` and `play` go on from here."
            )
        raise self._misfit(guess, typed_reply, known)

    def move_against(self, guess: Guess, secret: Secret) -> Move:
        return Move(guess, self.game.reply(guess, secret))

    def is_reply(self, typed: Reply, move: Move) -> bool:
        own = self.game.own_reply(self.moves, move.guess, typed)
        return bool(self.game.matching_replies(own, [move.reply]))

    def secret_behind(self, played: Sequence[Move]) -> Secret:
        """The last guess, or any secret that gives the typed replies, since only those matter."""
        game, (guess, typed) = self.game, played[-1]
        if any(reply is UNTOLD for _, reply in played):
            if game.is_won_by_equality or (
                guess in game.weights and game.ending.wins(guess, guess)
            ):
                return guess
            raise InputError(
                "The last guess is not the secret here. Give --secret, or every reply."
            )
        position = reduce(Position.after, played[:-1], self)
        for secret in (
            (*position.candidates, guess) if game.is_won_by_equality else position.candidates
        ):
            if position.is_reply(typed, position.move_against(guess, secret)):
                return secret
        return position.after(played[-1]).example

    def _spells_another(self, guess: Guess, typed: Reply, reply: Reply) -> bool:
        """`12` may stand for `(12,)`, but not if the game has the reply `(1, 2)` elsewhere."""
        if typed == reply or text_of(typed) == text_of(reply) or self.game.has_colours:
            return False
        replies = {self.game.reply(guess, secret) for secret in self.game.secrets}
        return text_of(typed).strip() in map(text_of, replies - {reply})

    def _child(self, guess: Guess, reply: Reply, part: list[Secret]) -> "Position":
        return Position(
            self.game, (*self.moves, Move(guess, reply)), (*part,), self.off_list, self.open_ended
        )

    def _unlisted(self, guess: Guess, typed: Reply) -> "Position | None":
        """The position after a reply that no listed word gives, if some other spelling does."""
        reply = read_colours(text_of(typed)) if self.game.has_unlisted_secrets else None
        if not reply or set(reply) == {"g"} or len(reply) != len(self.game.reply(guess, guess)):
            return None
        after = replace(self._child(guess, reply, []), off_list=True)
        return after if after.example else None

    def readings(self) -> Iterable["Position"]:
        """This position, and then the one in which any guess that fits may be the secret."""
        yield self
        if self.game.has_unlisted_secrets and not (self.off_list and self.candidates):
            fitting = (
                word
                for word in self.game.guesses
                if all(self.game.reply(guess, word) == reply for guess, reply in self.moves)
            )
            yield replace(self, candidates=tuple(fitting), off_list=True)

    def _misfit(self, guess: Guess, typed: Reply, possible: Counter[Reply]) -> InputError:
        name = Move(guess, typed)
        game = self.game
        secrets = [guess] if game.is_won_by_equality else self.candidates
        won = {game.reply(guess, secret) for secret in secrets if game.ending.wins(guess, secret)}
        if game.matching_replies(typed, won):
            return InputError(f"The move {name} has won the game. Leave it out to see the rest.")
        if game.has_colours and (unknown := unknown_tiles(text_of(typed))):
            return InputError(
                f"The move {name} has unknown tiles: {' and '.join(unknown)}. "
                "Write g for green, y for yellow and b for grey."
            )
        if not self.candidates:
            return InputError(f"The move {name} is impossible: no spelling gives all the replies.")
        if not possible:
            left = text_of(guess) if game.is_won_by_equality else "what it wins against"
            return InputError(f"The move {name} is impossible: only {left} was left.")

        def distance(reply: Reply) -> tuple[int, int]:
            pairs = zip_longest(self.game.read_reply(typed), loosely(text_of(reply)))
            return sum(a != b for a, b in pairs), -possible[reply]

        context = " that fits the earlier moves" if self.moves else ""
        return InputError(
            f"The move {name} is impossible: no secret{context} gives that reply. "
            f"The nearest possible reply is {Move(guess, min(possible, key=distance))}."
        )
