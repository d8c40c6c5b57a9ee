"""The JSON file of a strategy for several boards."""

import json
from collections.abc import Iterable
from typing import Any

from lexact.support.errors import InputError
from lexact.support.files import PathLike
from lexact.support.text import counted

from ..rules.notation import Guess, text_of
from ..trees.read import StrategyError
from ..trees.replay import strategy_text
from ..trees.write import check_format
from .game import Boards
from .position import BoardsPosition
from .states import Sets, State
from .strategy import BoardsStrategy, Decisions

FORMAT, VERSION = "lexact-boards-strategy", 2
SHOWN_SECRETS = 4


def text_of_strategy(strategy: BoardsStrategy, format: str) -> str:
    """The whole file, with a line for each set and each decision."""
    game, decisions = strategy.game, strategy.decisions
    check_format(game, format)
    if strategy.turn:  # Only what can be reached from here.
        whole, turn = decisions, strategy.turn
        decisions = Decisions(whole.sets, whole.opening[turn:])
        start = whole.sets.state_of(strategy.position)
        decisions.tally(0, start, lambda later, state: whole.guess(turn + later, state))
    numbers = dict.fromkeys(number for _, state in decisions.table for number in state)
    place_of = {number: place for place, number in enumerate(numbers)}
    head = {
        "format": FORMAT,
        "version": VERSION,
        "game": game.name,
        "boards": game.board_count,
        "distinct": game.distinct,
        "max_guesses": game.max_guesses,
        "lists": [listing._asdict() for listing in game.listings()],
        "moves": [[*map(text_of, move)] for move in strategy.moves],
        "opening": [*map(text_of, decisions.opening)],
    }
    tables: dict[str, Iterable[object]] = {
        "sets": ([*map(text_of, decisions.sets.members[number])] for number in numbers),
        "decisions": (
            [turn, [place_of[number] for number in state], text_of(guess)]
            for (turn, state), guess in decisions.table.items()
        ),
    }
    compact = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode
    members = [f'"{key}": {compact(value)}' for key, value in head.items()]
    members += [
        f'"{k}": [\n' + ",\n".join(map(compact, rows)) + "\n]" for k, rows in tables.items()
    ]
    return "{\n" + ",\n".join(members) + "\n}\n"


def load(path: PathLike, position: BoardsPosition) -> BoardsStrategy:
    return strategy_of(_document(strategy_text(path), position.game), position)


def strategy_of(document: dict[str, Any], position: BoardsPosition) -> BoardsStrategy:
    """Play a file's strategy against every tuple. A fault raises `StrategyError`."""
    game = position.game
    try:
        for move in () if position.moves else _rows(document, "moves", [str, str]):
            position = position.after(move)
        if position.is_over:
            raise InputError("The game is over after the moves, so there is nothing to play.")
        sets = Sets(position)
        opening = [*map(game.find_guess, _rows(document, "opening", str))]
        table = _table(document, position, sets)
    except InputError as fault:
        raise StrategyError(str(fault)) from fault

    def choose(turn: int, state: State) -> Guess:
        if (turn, state) not in table:
            left = " / ".join(_shown(sets.members[number]) for number in state)
            after = counted(turn, "guess", "guesses")
            raise StrategyError(f"There is no decision for {left} after {after}.")
        return table[turn, state]

    strategy = BoardsStrategy.completed(position, Decisions(sets, opening), choose)
    if position.guesses_left is not None and (
        late := sum(strategy.distribution()[position.guesses_left :])
    ):
        games = counted(late, "game takes", "games take")
        raise StrategyError(
            f"{games} more than {counted(game.max_guesses or 0, 'guess', 'guesses')}."
        )
    return strategy


def _document(text: str, game: Boards) -> dict[str, Any]:
    try:
        document = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise StrategyError(
            f"A strategy for several boards is JSON, and this file is not: {error}."
        ) from error
    match document:
        case {"format": name, "version": int(version)} if name == FORMAT and version > VERSION:
            raise InputError(
                f"The strategy has format version {version}, and this Lexact reads up to "
                f"{VERSION}. Upgrade Lexact."
            )
        case {"format": name, "version": 1 | 2, "boards": int(count)} if name == FORMAT:
            if count != game.board_count:
                raise StrategyError(f"It is for {counted(count, 'board')}, not {game.board_count}.")
            # The reverse is fine: tuples of secrets that differ are among all tuples.
            if document.get("distinct") and not game.distinct:
                raise StrategyError("It is for secrets that all differ. Add --distinct.")
            return dict(document)
    raise StrategyError(f'The file lacks "format": "{FORMAT}", "version" or "boards".')


def _rows(document: dict[str, Any], key: str, kind: type | list[type]) -> list[Any]:
    """A list whose rows each have a type, or a list of types."""
    rows = document.get(key, [])
    if not isinstance(rows, list):
        raise InputError(f'"{key}" has to be a list.')
    for place, row in enumerate(rows):
        is_record = isinstance(kind, list) and isinstance(row, list)
        if ([*map(type, row)] if is_record else type(row)) != kind:
            wanted = (
                f"[{', '.join(k.__name__ for k in kind)}]"
                if isinstance(kind, list)
                else kind.__name__
            )
            raise InputError(f'Entry {place} of "{key}" has to be {wanted}.')
    return rows


def _table(
    document: dict[str, Any], position: BoardsPosition, sets: Sets
) -> dict[tuple[int, State], Guess]:
    game, place_of = position.game, {secret: i for i, secret in enumerate(sets.secret_weights)}
    numbers = []
    for place, texts in enumerate(_rows(document, "sets", list)):
        members = {game.find_guess(str(text)) for text in texts}
        if len(members) < 2 or not members <= place_of.keys():
            raise InputError(f"Set {place} has to be two or more of the possible secrets.")
        numbers.append(sets.number(tuple(sorted(members, key=place_of.__getitem__))))
    table: dict[tuple[int, State], Guess] = {}
    for place, (turn, listed, text) in enumerate(_rows(document, "decisions", [int, list, str])):
        if not all(type(index) is int and 0 <= index < len(numbers) for index in listed):
            raise InputError(f'Decision {place} names a set that is not in "sets".')
        guess, state = game.find_guess(text), tuple(sorted(numbers[index] for index in listed))
        if table.setdefault((turn, state), guess) != guess:
            raise InputError(f"Decision {place} contradicts an earlier one for the same position.")
    return table


def _shown(members: tuple[object, ...]) -> str:
    more = f" and {len(members) - SHOWN_SECRETS:,} more" if len(members) > SHOWN_SECRETS else ""
    return " ".join(map(text_of, members[:SHOWN_SECRETS])) + more
