"""The dialogue of `lexact play` on several boards."""

from itertools import zip_longest

from rich.text import Text

from lexact.optimal import Move
from lexact.optimal.advice.unlisted import admitting, open_start
from lexact.optimal.multiboard.position import WON, BoardsPosition
from lexact.optimal.rules import claims
from lexact.optimal.rules.colours import read_colours
from lexact.optimal.rules.notation import Guess, Reply, text_of

from ...support.text import counted
from ..output.terminal import say
from .assistant import Assistant, tiles

GAP = "  "


class BoardsAssistant(Assistant):
    """A reply has one part for each open board, and the boards are drawn side by side."""

    position: BoardsPosition

    def _prompt(self) -> str:
        if self.guess is None:
            return super()._prompt()
        numbers = "/".join(map(str, self.position.boards))
        noun = "Replies" if len(self.position.boards) > 1 else "Reply"
        return f"{noun} to {claims.shown(self.guess)} on {numbers}: "

    def _is_reply(self, line: str) -> bool:
        first = line.replace("/", " ").replace(":", " ").split()[:1]
        is_move = ":" in line or any(self._is_guess(w) or self._is_unlisted_word(w) for w in first)
        return not is_move and (
            len(self.position.each_reply(line)) > 1 or self._is_single_reply(line)
        )

    def _is_unlisted_word(self, text: str) -> bool:
        return read_colours(text) is None and admitting(self.game, [text]) is not self.game

    def _is_single_reply(self, line: str) -> bool:
        if self.game.has_colours:
            return read_colours(line) is not None
        single, guess = self.position.game.single, self._hint().guess
        secrets = (guess, *(s for board in self.position.boards.values() for s in board.candidates))
        return bool(single.matching_replies(line, {single.reply(guess, s) for s in secrets}))

    def _reply(self, guess: Guess, typed: str) -> None:
        self._finish_move(guess, self.position.each_reply(typed))

    def _won(self) -> None:
        self._finish_move(self._suggestion(), [WON] * len(self.position.boards))

    def _finish_move(self, guess: Guess, replies: list[Reply]) -> None:
        after = self._after((guess, replies))
        if after.is_over:
            self._board(list(after.moves))
            say(f"Solved in {counted(len(after.moves), 'guess', 'guesses')}.")
            self.is_over = True
        else:
            self._go_on(after)

    def _example(self) -> str:
        single = self.position.game.single
        secrets = (single.secrets[-1], single.secrets[len(single.secrets) // 2])
        return "/".join(text_of(single.reply(single.guesses[0], secret)) for secret in secrets) + (
            ", with one part for each open board"
        )

    def _board(self, moves: list[Move]) -> None:
        position = open_start(admitting(self.game, [move.guess for move in moves]))
        columns = {number: [Text(f"  Board {number}")] for number in position.boards}
        for move in moves:
            for number, reply in zip(position.boards, move.reply, strict=True):
                columns[number].append(tiles(Move(move.guess, reply)))
            position = position.after(move)
        print()
        if not moves:
            return
        width = max(cell.cell_len for column in columns.values() for cell in column)
        fitting = max((self._console.width + len(GAP)) // (width + len(GAP)), 1)
        # Rows of equal length, so that four boards that do not fit become two and two.
        rows = -(-len(columns) // fitting)
        abreast, listed = -(-len(columns) // rows), list(columns.values())
        for start in range(0, len(listed), abreast):
            for cells in zip_longest(*listed[start : start + abreast], fillvalue=Text()):
                line = Text(GAP).join(cell + " " * (width - cell.cell_len) for cell in cells)
                line.rstrip()
                self._console.print(line)
            print()
