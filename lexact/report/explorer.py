"""Strategies in the form that `explorer.js` reads."""

import shlex
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from lexact.optimal import Move, Position, Strategy
from lexact.optimal.advice.unlisted import others
from lexact.optimal.rules.claims import shown
from lexact.optimal.rules.ending import Identify
from lexact.optimal.rules.notation import Guess, Reply, Secret, text_of
from lexact.optimal.rules.objective import ONLY_TOTAL
from lexact.optimal.rules.question import Question
from lexact.wordlists import letters, plain_letters

from ..support.text import printable

COLOURS = "byg"
PIPES = ("/dev/stdin", "/dev/fd/", "/proc/self/fd/")  # A list from these cannot be read again.


def explorer_data(
    question: Question, strategies: Sequence[tuple[str, Strategy]], arguments: Sequence[str] | None
) -> dict[str, Any]:
    """Guesses and secrets are listed once, as shown, as typed and as tiles. Trees use numbers."""
    position, game = question.position, question.game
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
        "letters": [plain_letters(text_of(v)) for v in tiles] if game.has_colours else None,
        "offList": _off_list(question, nodes, arguments),
        "moves": [[number_of[guess], _text(reply)] for guess, reply in position.moves],
        "trees": [list(_rows(position, strategy, number_of)) for _, strategy in strategies],
    }


def _off_list(
    question: Question, nodes: list[Strategy], arguments: Sequence[str] | None
) -> dict[str, Any] | None:
    """The other words that may be the answer, and at each depth the way to play on to them."""
    position, game = question.position, question.game
    if not game.has_unlisted_secrets or not game.has_colours:
        return None
    known = dict.fromkeys([*game.guesses, *(others(position) or ())])
    unlisted = [word for word in known if word not in position.weights]
    for guess, reply in position.moves:
        unlisted = [word for word in unlisted if game.reply(guess, word) == reply]
    by_depth = {len(node.moves): (*node.moves, Move(node.guess, None)) for node in nodes}
    later = [question.at(replace(position, moves=by_depth[depth])) for depth in sorted(by_depth)]
    return {
        "words": list(map(plain_letters, unlisted)),
        "commands": [_hint_command(asked, arguments) for asked in later],
    }


def _hint_command(question: Question, arguments: Sequence[str] | None) -> tuple[str, str] | None:
    """What stands before and after the moves: in a shell, or without `arguments` in Python."""
    # An opening was checked against the listed answers alone, and another reply may forbid it.
    opening = () if question.game.restricts_guesses else question.opening
    objective = None if question.objectives == ONLY_TOTAL else str(question.objectives)
    if arguments is None:
        asked = {"opening": list(opening), "objective": objective}
        rest = "".join(f", {name}={value!r}" for name, value in asked.items() if value)
        return 'hint(game, "', f'"{rest})'
    options = [text for guess in opening for text in ("--opener", guess)]
    options += ["--objective", objective] if objective else []
    command = shlex.join(["lexact", "hint", *arguments, *options])
    is_piped = any(text == "-" or text.startswith(PIPES) for text in arguments)
    return None if is_piped or command != printable(command) else (f"{command} ", "")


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
