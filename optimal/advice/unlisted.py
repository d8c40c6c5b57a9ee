"""Real word games have words that our lists lack, as guesses and as answers."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cache, reduce

from lexact.support.errors import InputError
from lexact.support.progress import Progress, Report
from lexact.wordlists import WordList, letters, load_words

from ..games.words import WordGame
from ..multiboard.game import Boards
from ..rules.claims import shown
from ..rules.clues import Clues
from ..rules.game import Game, check_game
from ..rules.notation import Guess, Move, MoveLike, read_move
from ..rules.position import Position

ORDINARY_WORDS = {"wordle": "english", "wordle-nyt": "english", "sanuli": "finnish"}
UNPUBLISHED_ANSWERS = {"wordle-nyt", "sanuli"}
UNPUBLISHED_GUESSES = {"sanuli"}  # So any ordinary word may turn out to be allowed.


def position_in_play(game: Game, moves: Iterable[MoveLike]) -> Position:
    """The position after moves that were really played, in a game with any words that they need.

    A board on which no word of any list fits has no candidates.
    """
    check_game(game)
    played = [*map(read_move, moves.split() if isinstance(moves, str) else moves)]
    if _words_of(game) is None:
        return Position.of(game, played)
    game = admitting(game, [guess for guess, _ in played])
    position = _after(game, played)
    reserve = [
        word
        for board in position.boards.values()
        if not board.candidates and board.game.name in UNPUBLISHED_GUESSES
        for word in _other_ordinary_words(board)
    ]
    if not reserve:
        return position
    return _after(with_guesses(game, reserve), played)


def open_start(game: Game) -> Position:
    start = game.start()
    return start.with_boards({n: replace(b, open_ended=True) for n, b in start.boards.items()})


def admitting(game: Game, played: Iterable[Guess]) -> Game:
    """The game with those of the `played` words that it lacks and could have."""
    if (single := _words_of(game)) is None:
        return game
    unknown = [text for text in played if isinstance(text, str) and not _is_guess(single, text)]
    words = [single.answer_list.normalise(text.strip()) for text in unknown]
    length = len(letters(single.secrets[0]))
    return with_guesses(game, [w for w in words if _is_word(w, length, single.alphabet)])


def with_opening(game: Game, opening: Iterable[Guess], report: Report) -> tuple[Game, list[Guess]]:
    """A player's usual opening counts as played. Its words are admitted, with a notice."""
    check_game(game)
    words = opening.split() if isinstance(opening, str) else list(opening)
    wider = admitting(game, words)
    for notice in unlisted_notices(game, map(wider.find_guess, words)):
        report(Progress(notice))
    return wider, words


def with_guesses(game: Game, words: list[str]) -> Game:
    if not words or (single := _words_of(game)) is None:
        return game
    wider = single.with_guesses(words)
    return game.on(wider) if isinstance(game, Boards) else wider


def unlisted_notices(game: Game, played: Iterable[Guess]) -> list[str]:
    """A sentence for each word that was played and is no guess of the game."""
    return [
        f"{shown(word)} is not on the list of guesses. It is taken as played: check its spelling."
        for word in dict.fromkeys(played)
        if not _is_guess(game, word)
    ]


def ordinary_first(position: Position, words: Iterable[Guess]) -> tuple[Guess, ...]:
    """An answer that is off the list is still far more likely to be an ordinary word."""
    if not position.off_list or position.game.name not in ORDINARY_WORDS:
        return tuple(words)
    ordinary = _bundled(ORDINARY_WORDS[position.game.name])
    return tuple(sorted(words, key=lambda word: word not in ordinary))


def others(board: Position) -> list[str] | None:
    """The ordinary words that fit and are no candidates. None if the answers are published."""
    is_open = isinstance(board.game, WordGame) and board.game.name in UNPUBLISHED_ANSWERS
    return [*_other_ordinary_words(board)] if is_open else None


def clues(board: Position) -> str | None:
    """What is known of an answer that no listed word can be."""
    return None if board.candidates else Clues(board.moves).text(shown)


def _after(game: Game, moves: list[Move]) -> Position:
    return reduce(lambda position, move: position.after(move), moves, open_start(game))


def _other_ordinary_words(board: Position) -> Iterator[str]:
    game = board.game
    assert isinstance(game, WordGame)
    length, guesses = len(letters(game.secrets[0])), set(game.guesses)
    for word in _bundled(ORDINARY_WORDS[game.name]):
        is_allowed = word in guesses or game.name in UNPUBLISHED_GUESSES
        if len(word) == length and is_allowed and word not in board.weights:
            fits = all(game.reply(guess, word) == reply for guess, reply in board.moves)
            if fits and word not in game.refused:
                yield word


@cache
def _bundled(name: str) -> WordList:
    return load_words(name)


def _words_of(game: Game) -> WordGame | None:
    single = game.single if isinstance(game, Boards) else game
    return single if isinstance(single, WordGame) else None


def _is_guess(game: Game, given: Guess) -> bool:
    with suppress(InputError):
        game.find_guess(given)
        return True
    return False


def _is_word(text: str, length: int, alphabet: Iterable[str]) -> bool:
    with suppress(InputError):
        return text in load_words([text]).select(length, set(alphabet))
    return False
