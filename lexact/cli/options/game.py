"""The arguments that choose a game, and those that say how its search runs."""

import os
import warnings
from collections.abc import Iterable
from dataclasses import asdict, dataclass, fields, replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from ... import InputError
from ...support.files import check_writable
from ...support.progress import Report
from ...support.text import counted
from ..output.terminal import notify
from .groups import option
from .lists import CountedListOptions

if TYPE_CHECKING:
    from lexact.optimal import Game, Position
    from lexact.optimal.games.words import WordGameMaker
    from lexact.optimal.search.run.options import RunOptions
    from lexact.wordlists import WordList

WORD_OPTIONS = (
    "answers",
    "guesses",
    "exclude",
    "past",
    "length",
    *(f.name for f in fields(CountedListOptions)),
)
PEG_OPTIONS = ("pegs", "colours")
# Each built-in game with its own options. `lexact.optimal` has a function of the same name.
GAMES = {
    "wordle": WORD_OPTIONS,
    "wordle-nyt": WORD_OPTIONS,
    "sanuli": WORD_OPTIONS,
    "dordle": WORD_OPTIONS,
    "quordle": WORD_OPTIONS,
    "neluli": WORD_OPTIONS,
    "hangman": tuple(name for name in WORD_OPTIONS if name not in ("guesses", "past")),
    "permutation": ("size",),
    "mastermind": PEG_OPTIONS,
    "bulls-and-cows": PEG_OPTIONS,
}

Moves = Annotated[
    list[str] | None,
    typer.Argument(metavar="MOVE", help="Moves already played, such as salet:bbygb."),
]
ObjectiveOption = Annotated[
    str,
    typer.Option(
        metavar="total|worst|within:R",
        help="What to optimise. In a list such as total,worst, later ones break ties.",
    ),
]
Opening = Annotated[
    list[str] | None,
    typer.Option(
        "--opener", metavar="GUESS", help="Play this first. Repeat it to fix more guesses."
    ),
]


@dataclass(frozen=True)
class GameOptions(CountedListOptions):
    """GAME, with its lists and rules."""

    game: Annotated[
        str, typer.Argument(metavar="GAME", help=f"{', '.join(GAMES)}, or your own FILE.py.")
    ]
    mode: Annotated[str | None, option("normal|hard|strict", "Which guesses stay legal.")] = None
    max_guesses: Annotated[str | None, option("N|none", "The cap on guesses.")] = None
    boards: Annotated[int | None, option("N", "Play each guess on N boards at once.")] = None
    distinct: Annotated[
        bool, typer.Option("--distinct", help="The secrets of the boards all differ.")
    ] = False
    identify: Annotated[
        bool, typer.Option("--identify", help="End when one candidate is left, with no last guess.")
    ] = False
    answers: Annotated[str | None, option("LIST", "The possible secrets.")] = None
    guesses: Annotated[str | None, option("LIST", "The words that may be guessed.")] = None
    past: Annotated[
        list[str] | None, option("LIST", "Past answers, which are less likely now. Repeatable.")
    ] = None
    exclude: Annotated[
        list[str] | None,
        option("LIST", "Words that are no secrets, but still guesses. Repeatable."),
    ] = None
    length: Annotated[int | None, option("N", "Letters in a word.")] = None
    size: Annotated[int | None, option("N", "Entries in a permutation.")] = None
    pegs: Annotated[int | None, option("N", "Pegs in a code.")] = None
    colours: Annotated[int | None, option("N", "Colours, or digits, to choose from.")] = None

    def build(self, has_moves: bool = False) -> "Game":
        """The game that these options describe. Moves may bring a large one within the limit."""
        from lexact.optimal.games.files import load_game
        from lexact.optimal.rules.weights import Notice

        from ... import optimal

        is_file = self.game.lower().endswith(".py")
        name = self.game.lower()
        if not is_file and name not in GAMES:
            raise InputError(f"There is no game {self.game}. Choose {', '.join(GAMES)} or FILE.py.")
        given = self._given(GAMES.get(name, ()))
        with warnings.catch_warnings(action="ignore", category=Notice):  # They are shown below.
            if is_file:
                game = load_game(self.game)
            elif name == "hangman":
                words = self.load_counted("english" if self.answers is None else self.answers)
                game = optimal.hangman(words, length=self.length, weighted=self.weighted)
            else:
                maker = getattr(optimal, name.replace("-", "_"))
                has_words = GAMES[name] is WORD_OPTIONS
                game = self._word_game(maker, has_moves) if has_words else maker(**given)
        for notice in game.notices:
            notify(notice)
        if self.identify:
            game = game.with_rules(identify=game.identify or True)
        if self.exclude:
            lists = map(self.load, self.exclude)
            game = game.without([word for own in lists for word in _answers(game, own, "excluded")])
        game = game.with_rules(mode=(self.mode or game.mode).lower())
        if self.boards not in (None, game.board_count):
            game = optimal.boards(game, self.boards)
        if self.distinct:
            game = _made_distinct(game)
        cap = game.max_guesses if self.max_guesses is None else _cap(self.max_guesses)
        return game.with_rules(max_guesses=cap)

    def position(self, moves: list[str] | None) -> "Position":
        """The game after the MOVEs."""
        from lexact.optimal import Position

        return _announced(Position.of(self.build(bool(moves)), moves or ()))

    def in_play(self, moves: list[str] | None, opening: Iterable[str]) -> tuple["Game", "Position"]:
        """The game, and where it stands after MOVEs that may have words that its lists lack."""
        from lexact.optimal.advice.unlisted import position_in_play, unlisted_notices, with_opening

        game, _ = with_opening(self.build(bool(moves)), opening, lambda p: notify(p.stage))
        position = position_in_play(game, moves or ())
        for notice in unlisted_notices(game, [move.guess for move in position.moves]):
            notify(notice)
        return game, _announced(position)

    def arguments(self) -> list[str]:
        """These options as they would be typed."""
        typed = [self.game]
        for name, value in asdict(self).items():
            for own in value if isinstance(value, list | tuple) else [value]:
                if name != "game" and own is not None and own is not False:
                    typed += [f"--{name.replace('_', '-')}", *([] if own is True else [str(own)])]
        return typed

    def check_outputs(self, *outputs: Path | None, also_read: Iterable[str] = ()) -> None:
        """Refuse a file that cannot be written, or would replace an input or another output."""
        lists = (self.answers, self.guesses, *(self.past or ()), *(self.exclude or ()))
        read = filter(None, (self.game, *lists, *also_read))
        inputs = map(os.path.expanduser, read)
        taken = {Path(name).resolve(): "an input" for name in inputs if os.path.isfile(name)}
        for path in filter(None, outputs):
            check_writable(path)
            if path.is_file() or not path.exists():
                if other := taken.get(path.resolve()):
                    raise InputError(f"{path} is the same file as {other}. Choose another name.")
                taken[path.resolve()] = "another output"

    def _given(self, own: tuple[str, ...]) -> dict[str, Any]:
        names = {name for options in GAMES.values() for name in options}
        given = {name: getattr(self, name) for name in sorted(names)}
        given = {name: v for name, v in given.items() if v is not None and v is not False}
        for name in given:
            if name not in own:
                flag = name.replace("_", "-")
                raise InputError(f"--{flag} does not apply to {self.game}. Leave it out.")
        return given

    def _word_game(self, maker: "WordGameMaker", has_moves: bool) -> "Game":
        single = getattr(maker, "single", maker)
        own_answers = self.answers is not None and not single.keeps_guesses
        source = maker.answers if self.answers is None else self.answers
        answers = self.load_counted(source)
        if not has_moves and not self.exclude:
            _check_answers(answers, self.length, single)
        guess_source = self.guesses if own_answers or self.guesses is not None else maker.guesses
        # The same source is read once, as standard input has to be.
        guesses = answers if guess_source in (None, source) else self.load(str(guess_source))
        pasts = [*map(self.load, self.past or ())]
        past = _joined(pasts) if pasts else None
        game = maker(answers, guesses, length=self.length, weighted=self.weighted, past=past)
        for own in pasts:
            _answers(game, own, "lowered the weight of")
        if own_answers and self.guesses is None and source != maker.guesses:
            usual = "LIST" if maker.guesses == maker.answers else maker.guesses
            notify(
                f"With --answers alone, only those {counted(len(game.guesses), 'word')} may be "
                f"guessed. Add --guesses {usual} to allow more."
            )
        return game


@dataclass(frozen=True)
class RunFlags:
    """How the search runs."""

    threads: Annotated[int | None, option("N", "Threads; by default one for each core.")] = None
    time_limit: Annotated[
        float | None, option("SECONDS", "Stop then, with the best so far and a proven bound.")
    ] = None
    memory: Annotated[str | None, option("SIZE", "Budget for tables and memo, such as 2G.")] = None
    engine: Annotated[
        str, option("auto|plain|compiled", "The search to use; by default plain for a small game.")
    ] = "auto"

    def options(self, progress: Report) -> "RunOptions":
        return {
            "threads": self.threads,
            "time_limit": self.time_limit,
            "memory": self.memory,
            "engine": self.engine,
            "progress": progress,
        }


@dataclass(frozen=True)
class LongRunFlags(RunFlags):
    """How a search that may take hours runs."""

    checkpoint: Annotated[
        str | None, option("DIR", "Record finished work there, and resume from it.")
    ] = None
    scheduler: Annotated[str | None, option("ADDRESS", "Search on this Dask cluster.")] = None

    def options(self, progress: Report) -> "RunOptions":
        return super().options(progress) | {
            "checkpoint": self.checkpoint,
            "scheduler": self.scheduler,
        }


def _check_answers(answers: "WordList", length: int | None, maker: "WordGameMaker") -> None:
    """Refuse too many before their game is made, which takes longer than reading them."""
    from lexact.optimal.games.words import usual_length
    from lexact.optimal.rules.limits import MAX_SECRETS, check_secrets

    if len(answers) > MAX_SECRETS:
        check_secrets(len(answers.select(length or usual_length(answers), maker.alphabet)))


def _announced(position: "Position") -> "Position":
    from lexact.optimal.rules.limits import check_secrets

    for number, board in position.boards.items():
        check_secrets(board.count)
        if board.off_list and board.candidates:
            moves_of = f"board {number}" if position.game.board_count > 1 else "these moves"
            notify(
                f"No listed answer fits {moves_of}. Going on with the other words that do: "
                f"{board.count:,} of them."
            )
    return position


def _answers(game: "Game", words: "WordList", verb: str) -> list[str]:
    """The answers that a list names, with a notice of what is done to them."""
    single: Any = game.start().boards[1].game
    listed: list[str] = single.answers_among(words)
    others = len(words) - len(listed)
    rest = f"; {counted(others, 'other word')} matched no answer" if others else ""
    notify(f"{words.name}: {verb} {counted(len(listed), 'answer')}{rest}.")
    return listed


def _joined(lists: list["WordList"]) -> "WordList":
    words = sorted({word for own in lists for word in own})
    return replace(lists[0], name=" or ".join(own.name for own in lists), words=tuple(words))


def _made_distinct(game: "Game") -> "Game":
    from lexact.optimal.multiboard.game import Boards

    if not isinstance(game, Boards):
        raise InputError("--distinct is for several boards. Add --boards N, or leave it out.")
    distinct = Boards(game.single, game.board_count, game.name, distinct=True)
    return distinct.with_rules(max_guesses=game.max_guesses)


def _cap(text: str) -> int | None:
    if text.strip().lower() == "none":
        return None
    try:
        return int(text)
    except ValueError:
        raise InputError(f"--max-guesses takes a number or none, not {text}.") from None
