"""Replaying a file's lines of play under the game's rules, to get a checked tree."""

import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import chain, islice

from lexact.support.errors import InputError
from lexact.support.files import PathLike
from lexact.support.text import counted
from lexact.wordlists.decoding import decode, name_of, read_bytes

from ..rules.game import Game
from ..rules.notation import Guess, MoveLike, Reply, Secret, text_of
from ..rules.position import Position
from .read import UNKNOWN_FORMAT, Line, StrategyError, parse_tree
from .write import NO_PATHS

MAX_TURNS = 256
MAX_BYTES = 32 << 20
SYNTAX = frozenset("{}[]()<>:=")  # Of source code, YAML, XML and the like.
TELLING_LINES = 1000  # A file's format is judged by this many.


@dataclass
class Node:
    """A position that some line reaches, and the guess that is played there."""

    position: Position
    guess: Guess
    place: str  # The first line that played here.
    solved: tuple[Secret, ...]
    parts: dict[Reply, Position]
    branches: dict[Reply, "Node"] = field(default_factory=dict)


def load_tree(path: PathLike, game: Game, moves: Iterable[MoveLike] = ()) -> Node:
    """The strategy in a file. A fault in it raises `StrategyError`, which names the first."""
    start = Position.of(game, moves)
    parsed = parse_tree(strategy_text(path), map(text_of, game.guesses))
    if not start.moves:
        try:
            start = Position.of(game, parsed.moves)
        except InputError as fault:
            raise StrategyError(f'In "moves": {fault}') from fault
    if start.is_over:
        raise InputError("The game is over already, so it needs no strategy.")
    top: dict[Reply, Node] = {}
    solved: set[Secret] = set()
    for line in _checked_paths(game, parsed.lines) if parsed.format == "paths" else parsed.lines:
        try:
            own = line if parsed.format == "json" else _after_moves(start, line)
            solved.update(_replay(start, top, own))
        except InputError as fault:
            raise StrategyError(f"{line.place}: {fault}") from fault
    if missing := [secret for secret in start.candidates if secret not in solved]:
        # A tree with only one reply to its opener is probably meant for the middle of a game.
        partial = top and not start.moves and len(top[None].branches) == 1 and len(missing) > 1
        raise StrategyError(
            f"{counted(len(missing), 'secret is', 'secrets are')} never solved, "
            f"such as {text_of(missing[0])}."
            + (" If the tree starts after some moves, give those too." if partial else "")
        )
    return top[None]


def strategy_text(path: PathLike) -> str:
    # A pipe or a gzip file shows its size only once it is read.
    if not os.path.isfile(path) or os.path.getsize(path) <= MAX_BYTES:
        content = read_bytes(path)
        if len(content) <= MAX_BYTES:
            return decode(content, name_of(path)).text
    raise StrategyError(f"The file is over the limit of {MAX_BYTES >> 20} MB for a strategy.")


def _checked_paths(game: Game, lines: Iterator[Line]) -> Iterator[Line]:
    """Any text parses as paths. Another format has a title, or more than guesses on every line."""
    head = list(islice(lines, TELLING_LINES))
    first, *rows = [line.guesses for line in head] or [[]]
    syntax = SYNTAX.intersection("".join(first)).difference(*map(text_of, game.guesses))
    is_apart = rows and first[0] not in [row[0] for row in rows]
    has_title = (syntax or is_apart) and _guesses(game, first[:1]) is None
    odd = [row[-1] in row[:-1] or not _guesses(game, row[1:]) for row in rows if len(row) > 1]
    if has_title or (len(odd) > 1 and all(odd)):
        raise InputError(UNKNOWN_FORMAT)
    if not game.is_won_by_equality:
        raise InputError(NO_PATHS)
    return chain(head, lines)


def _guesses(game: Game, texts: list[str]) -> list[Guess] | None:
    with suppress(InputError):
        return [game.find_guess(text) for text in texts]
    return None


def _after_moves(start: Position, line: Line) -> Line:
    """The line without the moves already played, if it repeats them as Selby's solver does."""
    game, played = start.game, len(start.moves)
    earlier = [move.guess for move in start.moves]
    if len(line.guesses) <= played or _guesses(game, line.guesses[:played]) != earlier:
        return line
    for move, stated in zip(start.moves, line.replies, strict=False):
        if not game.matching_replies(stated, [move.reply]):
            raise InputError(f"it follows {text_of(move.guess)}:{stated}, but the move is {move}.")
    return Line(line.place, line.guesses[played:], line.replies[played:])


def _replay(start: Position, top: dict[Reply, Node], line: Line) -> Iterable[Secret]:
    """Add a line to the tree, whose root is `top[None]`. Return the secrets that it solves."""
    if len(line.guesses) > MAX_TURNS:
        raise InputError(f"it is over the limit of {MAX_TURNS} guesses.")
    follow = _follow_secret if start.game.is_won_by_equality else _follow_replies
    return follow(start, top, line)


def _follow_secret(start: Position, branches: dict[Reply, Node], line: Line) -> list[Secret]:
    """The last guess is the secret, so the line need not state its replies."""
    game, position, reply = start.game, start, None
    secret = game.find_guess(line.guesses[-1])
    if secret not in game.weights and secret in getattr(game, "answer_list", ()):
        return []  # The answer was excluded after the tree was written.
    if secret not in start.weights:
        raise InputError(f"it ends with {text_of(secret)}, which is not a possible secret.")
    for turn in range(len(line.guesses)):
        node = _node(position, branches, reply, line, turn, secret)
        reply = game.reply(node.guess, secret)
        for stated in line.replies[turn : turn + 1]:
            if game.matching_replies(stated, {reply, *node.parts}) != [reply]:
                raise InputError(
                    f"against {text_of(secret)}, the reply to {text_of(node.guess)} is "
                    f"{text_of(reply)}, not {stated}."
                )
        if secret not in node.solved:
            position, branches = node.parts[reply], node.branches
        elif turn + 1 < len(line.guesses):
            raise InputError(f"it goes on after winning with {text_of(secret)}.")
    return [secret]


def _follow_replies(start: Position, branches: dict[Reply, Node], line: Line) -> Iterator[Secret]:
    """The stated replies lead the way, and the game has to be able to end where the line does."""
    game, position, reply = start.game, start, None
    for turn in range(len(line.guesses)):
        is_new = reply not in branches
        node = _node(position, branches, reply, line, turn, position.candidates[0])
        yield from node.solved if is_new else ()
        if turn + 1 < len(line.guesses):
            stated = line.replies[turn]
            if not (matches := game.matching_replies(stated, node.parts)):
                raise InputError(f"no game goes on after {text_of(node.guess)}:{stated}.")
            reply, position, branches = matches[0], node.parts[matches[0]], node.branches
    endings = {game.reply(node.guess, secret) for secret in node.solved}
    last = line.replies[turn:]  # JSON leaves it out.
    if not (game.matching_replies(last[0], endings) if last else endings):
        raise InputError(f"no game ends with {':'.join([text_of(node.guess), *last])}.")


def _node(
    position: Position,
    branches: dict[Reply, Node],
    reply: Reply,
    line: Line,
    turn: int,
    secret: Secret,
) -> Node:
    """The node after `reply`, made if it is new, at which the line plays against `secret`."""
    guess = position.legal_guess(line.guesses[turn])
    if position.guesses_left == 0:
        raise InputError(f"{text_of(secret)} takes more than {position.game.max_guesses} guesses.")
    if reply not in branches:
        branches[reply] = Node(position, guess, line.place, *position.outcomes(guess))
    node = branches[reply]
    if node.guess != guess:
        raise InputError(
            f"guess {turn + 1} is {text_of(guess)}, but {node.place.lower()} plays "
            f"{text_of(node.guess)} after the same replies."
        )
    return node
