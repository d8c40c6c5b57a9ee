"""Writing a strategy's lines of play as text."""

import json
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, TypeAlias

from lexact.support.errors import InputError
from lexact.support.text import csv_text

from ..rules.game import Game
from ..rules.notation import Move, Reply, Secret, text_of
from ..rules.offer import Feature

FORMATS = ("json", "selby", "paths")
JSON_FORMAT, JSON_VERSION = "lexact-strategy", 1
NO_PATHS = (
    "A line of guesses tells its secret only if the game is won by guessing the secret, "
    "so the paths format cannot hold this game. Use json or selby."
)

# For each secret, the moves that are played against it.
Plays: TypeAlias = Mapping[Secret, list[Move]]


def check_format(game: Game, format: str) -> None:
    """Refuse a format that does not exist, or in which this game's guesses would be lost."""
    if format not in FORMATS:
        raise InputError(f"There is no tree format {format}. Choose {', '.join(FORMATS)}.")
    if format != "json":
        game.offer.require(Feature.LINE_FORMATS)
    texts = {text_of(guess) for guess in game.guesses}
    if len(texts) < len(game.guesses):
        raise InputError("Two guesses of this game print alike, so no file could tell them apart.")
    if format == "selby":
        for text in texts:
            _token(text)
    if format == "paths":
        if not game.is_won_by_equality:
            raise InputError(NO_PATHS)
        for text in texts:
            if not text or text != text.strip() or "\n" in text or "\r" in text:
                raise InputError(f"A line of guesses cannot hold {text!r}. Use json.")


def tree_text(game: Game, moves: Sequence[Move], plays: Plays, format: str) -> str:
    """The whole file, for a strategy that starts after `moves`."""
    check_format(game, format)
    plays = dict(sorted(plays.items(), key=lambda play: _texts(play[1])))
    if format != "json":
        # A reader drops the earlier moves from the start of a line, so one that opens with the
        # same guesses needs them written out.
        earlier = [move.guess for move in moves]
        paths = [
            [*moves, *path] if [move.guess for move in path[: len(moves)]] == earlier else path
            for path in plays.values()
        ]
        if format == "selby":
            return "".join(_selby_lines(paths))
        return csv_text([text_of(move.guess) for move in path] for path in paths)
    document = {
        "format": JSON_FORMAT,
        "version": JSON_VERSION,
        "game": game.name,
        "mode": game.mode,
        "max_guesses": game.max_guesses,
        "ending": game.ending.name,
        "lists": [listing._asdict() for listing in game.listings()],
        "moves": _texts(moves),
        "tree": _json_node(game, plays),
    }
    return json.dumps(document, ensure_ascii=False, indent=1) + "\n"


def _texts(moves: Sequence[Move]) -> list[tuple[str, str]]:
    return [(text_of(guess), text_of(reply)) for guess, reply in moves]


def _json_node(game: Game, plays: Plays) -> dict[str, Any]:
    """The `guess` that starts all the plays, whether it `wins`, and any `branches`."""
    onward: dict[Reply, dict[Secret, list[Move]]] = {}
    ends: dict[str, list[str]] = {}
    for secret, (first, *rest) in plays.items():
        if rest:
            onward.setdefault(first.reply, {})[secret] = rest
        else:
            ends.setdefault(text_of(first.reply), []).append(text_of(secret))
    node: dict[str, Any] = {"guess": text_of(first.guess), "wins": bool(ends)}
    if ends and not game.is_won_by_equality:
        node["ends"] = ends
    branches = {text_of(reply): _json_node(game, rests) for reply, rests in onward.items()}
    if len(branches) < len(onward):
        remedy = "Save it as paths" if game.is_won_by_equality else "Make them differ"
        raise InputError(f"Two replies to {node['guess']} print alike. {remedy}.")
    return node | {"branches": branches} if branches else node


def _selby_lines(paths: list[list[Move]]) -> Iterator[str]:
    """A line for each secret, with what it shares with the line above left blank."""
    above: list[str] = []
    for path in paths:
        tokens = []
        for turn, (guess, reply) in enumerate(path, 1):
            text = _token(text_of(reply))
            text = text.upper() if set(text) <= set("byg") else text
            tokens += [_token(text_of(guess)), f"{text}{'#' * (text[-1] in '0123456789#')}{turn}"]
        if tokens == above:  # Several secrets may end with the same moves.
            continue
        shared = 0
        while shared < min(len(above), len(tokens) - 1) and tokens[shared] == above[shared]:
            shared += 1
        yield " ".join([*(" " * len(token) for token in tokens[:shared]), *tokens[shared:]]) + "\n"
        above = tokens


def _token(text: str) -> str:
    if text.split() != [text]:
        raise InputError(
            f"Selby's format cannot hold {text!r}, as spaces part its fields. Use json."
        )
    return text
