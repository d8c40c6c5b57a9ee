"""The dialogue of `lexact play`."""

import sys
from contextlib import suppress
from dataclasses import replace

from rich.console import Console
from rich.text import Text

from lexact.optimal import Game, Move, Position
from lexact.optimal.advice.hints import advise
from lexact.optimal.advice.results import Hint
from lexact.optimal.advice.unlisted import admitting, position_in_play, unlisted_notices
from lexact.optimal.rules import claims
from lexact.optimal.rules.colours import read_colours
from lexact.optimal.rules.notation import Guess, MoveLike, Reply, text_of
from lexact.optimal.rules.question import Question
from lexact.wordlists import letters

from ... import InputError
from ...support.cache import cache_folder
from ...support.text import printable
from ..options.game import RunFlags
from ..output.terminal import Exit, notify, progress_bar, say
from .hint import candidate_lines

COMMANDS = ("undo", "refused", "list", "won", "help", "quit")
TILES = {"g": "bold black on green", "y": "bold black on yellow", "b": "bold white on bright_black"}
SHOWN_CANDIDATES = 8


class Assistant:
    """A game in progress. `guess` is the one that waits for its reply, if any does.

    `listed` is the game on its lists, less what was refused. The position's may have more words.
    """

    def __init__(self, listed: Game, start: Question, run: RunFlags) -> None:
        self.listed = listed
        self._start, self.position, self.run = start, start.position, run
        self.guess: Guess = None
        self.is_over = False
        self._hints: dict[tuple[Game, tuple[Move, ...]], Hint] = {}
        self._before_refusals: list[tuple[Game, Position]] = []
        self._console = Console(highlight=False, soft_wrap=True)

    @property
    def game(self) -> Game:
        return self.position.game

    def play(self) -> Exit:
        """Talk until the game is won or lost, or the player leaves."""
        if sys.stdin.isatty():
            with suppress(ImportError):
                import readline  # noqa: F401  Importing it gives `input` its line editing.
        say(*claims.setting_lines(self.position), "")
        self._help()
        self._show()
        while not self.is_over:
            try:
                line = input(printable(self._prompt())).strip()
            except EOFError:
                print()
                break
            except KeyboardInterrupt:
                print()  # The shell's prompt gets a line of its own.
                raise
            except UnicodeDecodeError:
                notify(f"That was not {sys.stdin.encoding} text. Type it again.")
                continue
            if not sys.stdin.isatty():
                say(line)
            try:
                self._take(line)
            except InputError as error:
                notify(str(error))
        return Exit.PROVEN

    def _prompt(self) -> str:
        if self.guess is not None:
            return f"Reply to {claims.shown(self.guess)}: "
        suggestion = (
            f" [{claims.shown(self._hint().guess)}]" if self._hint().guess is not None else ""
        )
        return f"Guess {len(self.position.moves) + 1}{suggestion}: "

    def _take(self, line: str) -> None:
        command = line.lower().removeprefix("/")
        # In a game of four-letter words, UNDO is a guess, and /undo the command.
        if command in COMMANDS and not (self.guess is None and self._is_guess(line)):
            getattr(self, f"_{command}")()
        elif self.guess is not None:
            if line:
                self._reply(self.guess, line)
        elif not line or self._is_guess(line):
            self.guess = self.position.legal_guess(line or self._suggestion())
        elif self._is_reply(line):
            self._reply(self._suggestion(), line)
        else:
            typed, *reply = line.replace(":", " ", 1).split(maxsplit=1) or [line]
            guess = self._accepted(typed)
            if reply:
                self._reply(guess, reply[0])
            else:
                self.guess = guess

    def _suggestion(self) -> Guess:
        """The guess that waits for its reply, or else the best one."""
        guess = self._hint().guess if self.guess is None else self.guess
        if guess is None:
            raise InputError("There is no suggestion. Type the word that you play.")
        return guess

    def _accepted(self, typed: str) -> Guess:
        """A legal guess, which in a word game need not be on any list."""
        guess = replace(self.position, game=admitting(self.game, [typed])).legal_guess(typed)
        for notice in unlisted_notices(self.game, [guess]):
            notify(notice)
        return guess

    def _after(self, move: MoveLike) -> Position:
        return position_in_play(self.listed, [*self.position.moves, move])

    def _is_guess(self, line: str) -> bool:
        with suppress(InputError):
            self.game.find_guess(line)
            return not line.startswith("/")
        return False

    def _is_reply(self, line: str) -> bool:
        if self.game.has_colours:
            return read_colours(line) is not None
        guess = self._hint().guess
        with suppress(InputError):
            line = self.game.own_reply(self.position.moves, guess, line)
        replies = {*self._winning_replies(guess), *self._other_replies(guess)}
        return bool(self.game.matching_replies(line, replies))

    def _winning_replies(self, guess: Guess) -> list[Reply]:
        # A guess that is no candidate can still be a word game's secret. `_win` checks that.
        secrets = [guess] if self.game.is_won_by_equality else self.position.candidates
        beaten = (secret for secret in secrets if self.game.ending.wins(guess, secret))
        return list(dict.fromkeys(self.game.reply(guess, secret) for secret in beaten))

    def _other_replies(self, guess: Guess) -> list[Reply]:
        return list(self.game.ending.unwon(guess, self.position.candidates, self.game.reply))

    def _reply(self, guess: Guess, typed: str) -> None:
        winning = self.game.matching_replies(typed, self._winning_replies(guess))
        # In some games other secrets give the winning reply too, and then the player says `won`.
        if winning and not self.game.matching_replies(typed, self._other_replies(guess)):
            self._win(guess, winning)
        else:
            self._go_on(self._after((guess, typed)))

    def _go_on(self, after: Position) -> None:
        if after.off_list and after.count and not self.position.off_list:
            notify("No listed answer fits. Going on with other words; undo if it is a typo.")
        self.position, self.guess = after, None
        self._show()

    def _win(self, guess: Guess, replies: list[Reply]) -> None:
        moves = self.position.moves
        if not replies:
            raise InputError(f"{claims.shown(guess)} cannot win here. Type its reply.")
        for move in moves if self.game.is_won_by_equality else ():
            if self.game.reply(move.guess, guess) != move.reply:
                raise InputError(
                    f"{claims.shown(guess)} cannot be the secret after {move}. "
                    "If that was a typo, undo it."
                )
        self._board([*moves, Move(guess, replies[0] if len(replies) == 1 else "won")])
        say(f"Solved in {claims.effort(self.game, moves, [Move(guess, r) for r in replies])}.")
        self.is_over = True

    def _won(self) -> None:
        guess = self._suggestion()
        self._win(guess, self._winning_replies(guess))

    def _refused(self) -> None:
        guess = self._suggestion()
        try:
            listed = self.listed.without(guesses=[guess])
            after = position_in_play(listed, self.position.moves)
        except InputError:
            raise InputError(
                f"Without {claims.shown(guess)}, nothing fits the moves. "
                "If a reply was a typo, undo it."
            ) from None
        say(f"Dropped {claims.shown(guess)}.")
        self._before_refusals.append((self.listed, self.position))
        self.listed = listed
        self._go_on(after)

    def _undo(self) -> None:
        if self.guess is not None:
            self.guess = None
        elif self._before_refusals and self._before_refusals[-1][1].moves == self.position.moves:
            self.listed, position = self._before_refusals.pop()
            self._go_on(position)
        elif self.position.moves:
            self.position = position_in_play(self.listed, self.position.moves[:-1])
            self._show()
        else:
            raise InputError("There is nothing to undo.")

    def _list(self) -> None:
        say(*candidate_lines(self.position, None) or self._hint().verdict())

    def _quit(self) -> None:
        self.is_over = True

    def _help(self) -> None:
        key = " (g green, y yellow, b grey)" if self.game.has_colours else ""
        commands = (f"/{name}" if self._is_guess(name) else name for name in COMMANDS)
        say(
            "Press Enter to play the suggestion, or type any other guess.",
            f"Then type its reply, such as {self._example()}{key}.",
            "If the game does not accept a guess, say refused.",
            f"Commands: {', '.join(commands)}.",
        )

    def _example(self) -> str:
        return text_of(self.game.reply(self.game.guesses[0], self.game.secrets[-1]))

    def _hint(self) -> Hint:
        key = self.listed, self.position.moves
        if key not in self._hints:
            with progress_bar() as progress:
                self._hints[key] = advise(
                    self._question(), 1, cache_folder(), self.run.options(progress)
                )
        return self._hints[key]

    def _question(self) -> Question:
        question, earlier = self._start.at(self.position), self._start.position.moves
        is_refused = not set(question.opening) <= set(self.game.guesses)
        is_undone = self.position.moves[: len(earlier)] != earlier
        return replace(question, opening=()) if is_refused or is_undone else question

    def _show(self) -> None:
        position = self.position
        self._board(list(position.moves))
        say(*candidate_lines(position, SHOWN_CANDIDATES))
        if position.is_over:
            outcome = "Identified" if self.game.identify else "Solved"
            say(f"{outcome} in {claims.effort(self.game, position.moves)}.")
        elif position.guesses_left == 0:
            say("No guesses are left.")
        else:
            say(*self._hint().verdict())
        # Where no listed word fits there is no suggestion, but the player may know a word.
        self.is_over = position.guesses_left == 0 or (
            self._hint().guess is None and position.count > 0
        )

    def _board(self, moves: list[Move]) -> None:
        print()
        for move in moves:
            self._console.print(tiles(move))
        if moves:
            print()


def tiles(move: Move) -> Text:
    """A move as coloured tiles, with the reply in letters too, so that colour is never needed."""
    text, reply = printable(claims.shown(move.guess)), printable(text_of(move.reply))
    cells = letters(text)
    if len(cells) == len(reply) and set(reply) <= TILES.keys():
        styled = [(f" {cell} ", TILES[colour]) for cell, colour in zip(cells, reply, strict=True)]
    else:
        styled = [(f" {text} ", "reverse")]
    return Text.assemble("  ", *styled, f"  {reply}")
