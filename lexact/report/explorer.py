"""Strategies in the form that `explorer.js` reads."""

import shlex
from collections.abc import Iterator, Sequence
from typing import Any

from lexact.optimal import Game, Move, Position, Strategy
from lexact.optimal.games.words import WordGame, sanuli, wordle, wordle_nyt
from lexact.optimal.rules.claims import shown
from lexact.optimal.rules.ending import Identify
from lexact.optimal.rules.notation import Guess, Reply, Secret, text_of
from lexact.wordlists import letters

from ..support.text import printable

COLOURS = "byg"


def explorer_data(position: Position, strategies: Sequence[tuple[str, Strategy]]) -> dict[str, Any]:
    """Guesses and secrets are listed once, as shown, as typed and as tiles. Trees use numbers."""
    game = position.game
    nodes = [node for _, strategy in strategies for node in strategy.walk()]
    guesses = [*(move.guess for move in position.moves), *(node.guess for node in nodes)]
    tiles = {value: _tiles(value) for value in dict.fromkeys([*guesses, *position.candidates])}
    number_of = {value: number for number, value in enumerate(tiles)}
    colours = _colours(position, nodes, tiles)
    return {
        "colours": colours,
        "cap": game.max_guesses,
        "ending": game.ending.name,
        "weighted": game.weighted and any(position.weights.values()),
        "names": [[printable(shown(v)), _text(v), tiles[v] if colours else None] for v in tiles],
        "hint": _hint_command(game),
        "moves": [[number_of[guess], _text(reply)] for guess, reply in position.moves],
        "trees": [list(_rows(position, strategy, number_of)) for _, strategy in strategies],
    }


def _hint_command(game: Game) -> str | None:
    """The start of the command that plays on if a word game's answer is not on its list."""
    if not isinstance(game, WordGame) or game.legal or game.wins or callable(game.identify):
        return None
    maker = next((m for m in (wordle_nyt, sanuli) if m.name == game.name), wordle)
    words = ["lexact", "hint", maker.name]
    if (game.answer_list.name, game.guess_list.name) != (maker.answers, maker.guesses):
        words += ["--answers", game.answer_list.name, "--guesses", game.guess_list.name]
    for flag, value, default in (
        ("--length", len(letters(game.secrets[0])), 5),
        ("--mode", game.mode, "normal"),
        ("--max-guesses", game.max_guesses or "none", 6),
    ):
        words += [flag, str(value)] if value != default else []
    words += [
        flag for flag, on in (("--weighted", game.weighted), ("--identify", game.identify)) if on
    ]
    return printable(shlex.join(words))


def _rows(position: Position, strategy: Strategy, number_of: dict[Any, int]) -> Iterator[list[Any]]:
    """Depth first, each with its depth and the reply that leads there.

    Then comes the guess to play, or where the game ends, its secrets, their weight and their label.
    """
    # Weights can be too large for JavaScript's numbers, but their ratios are not.
    heaviest, ending = max(position.weights.values()) or 1, position.game.ending
    for node in strategy.walk():
        depth = len(node.moves) - len(strategy.moves)
        yield [depth, _text(node.moves[-1].reply) if depth else None, number_of[node.guess]]
        for reply, secrets in _ends(node).items():
            weight = sum(position.weights[secret] for secret in secrets) / heaviest
            row = [depth + 1, _text(reply), [number_of[secret] for secret in secrets], weight]
            if isinstance(ending, Identify) and ending.labels:
                row.append(_text(ending.label(secrets[0])))
            yield row


def _ends(node: Strategy) -> dict[Reply, list[Secret]]:
    """The secrets against which a node's guess ends the game, by their replies."""
    ends: dict[Reply, list[Secret]] = {}
    for secret in node.solved:
        ends.setdefault(node.game.reply(node.guess, secret), []).append(secret)
    return dict(sorted(ends.items(), key=lambda end: text_of(end[0])))


def _text(value: Any) -> str:
    return printable(text_of(value))


def _tiles(guess: Guess) -> list[str]:
    symbols = map(shown, guess) if isinstance(guess, tuple) else letters(shown(guess))
    return [printable(symbol) for symbol in symbols]


def _colours(position: Position, nodes: list[Strategy], tiles: dict[Guess, list[str]]) -> str:
    """The colours that a tile can take. None unless replies colour each tile and tell the end."""
    moves, used = list(position.moves), set(COLOURS if position.game.has_colours else "bg")
    for node in nodes:
        ends = _ends(node)
        if ends.keys() & node.branches.keys():
            return ""
        moves += [Move(node.guess, reply) for reply in (*ends, *node.branches)]
    for guess, reply in moves:
        if not isinstance(reply, str) or len(reply) != len(tiles[guess]):
            return ""
        used.update(reply)
    return "".join(colour for colour in COLOURS if colour in used) if used <= {*COLOURS} else ""
