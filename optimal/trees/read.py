"""Parsing a strategy file, whatever its format, into one line of play for each secret."""

import csv
import json
import re
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from lexact.support.errors import InputError
from lexact.support.text import FORMULA_STARTS

from .write import JSON_FORMAT, JSON_VERSION

SELBY_REPLY = re.compile(r"(.+)#([0-9]{1,3})|(.*[^0-9])([0-9]{1,3})")
BLANK_OR_COMMENT = re.compile(r'[\s,;"]*|\s*#(\s.*)?')
FENCE = re.compile(r"^```\w* *$", re.MULTILINE)
COLUMN_TITLE = re.compile(r"(guess|turn|move|word|reply|result)[ _]?([0-9]+)", re.IGNORECASE)
UNKNOWN_FORMAT = (
    "The strategy is in an unknown format. Lexact reads json (with "
    f'"format": "{JSON_FORMAT}"), selby (guesses and replies) and paths (a line for each '
    "secret, with nothing but its guesses)."
)


class StrategyError(InputError):
    """A strategy file that could be opened, but is not a right strategy for the game."""

    def __init__(self, reason: str) -> None:
        # The reason quotes the file, in which a line may be of any length.
        super().__init__(reason if len(reason) <= 600 else f"{reason[:300]} ... {reason[-200:]}")


class Line(NamedTuple):
    """The guesses against one secret, and those replies that the file states."""

    place: str
    guesses: list[str]
    replies: list[str]


class Parsed(NamedTuple):
    format: str
    moves: list[tuple[str, str]]
    lines: Iterator[Line]


def parse_tree(text: str, guesses: Iterable[str] = ()) -> Parsed:
    """Tell the format by content, and split the text into lines of play of these guesses."""
    if text.lstrip().startswith("```"):  # Pasted from Markdown. The lines keep their numbers.
        text = FENCE.sub("", text)
    if re.match(r'\s*\{\s*(["}]|$)', text):
        return _parse_json(text)
    numbered = enumerate(re.split(r"\r\n?|\n", text), 1)
    rows = [(number, row) for number, row in numbered if not BLANK_OR_COMMENT.fullmatch(row)]
    if not rows:
        raise StrategyError("The file is empty.")
    if _is_selby(rows[0][1]):
        return Parsed("selby", [], _selby_lines(rows))
    return Parsed("paths", [], _path_lines(rows, set("".join(guesses))))


def _is_selby(first_row: str) -> bool:
    tokens = first_row.split()
    is_move = len(tokens) > 1 and not COLUMN_TITLE.fullmatch(tokens[1])
    reply = SELBY_REPLY.fullmatch(tokens[1]) if is_move else None
    return reply is not None and (reply[2] or reply[4]) == "1" and tokens[0][-1] not in ",;"


def _selby_lines(rows: list[tuple[int, str]]) -> Iterator[Line]:
    above: list[str] = []
    for number, row in rows:
        tokens = row.split()
        # A line ends with a reply, and its turn number says how many fields were left blank.
        blank = 2 * _reply_and_turn(tokens[-1], number)[1] - len(tokens)
        if not 0 <= blank <= len(above):
            raise StrategyError(f"Line {number}: its turn numbers do not follow the line above.")
        above = above[:blank] + tokens
        replies = [_reply_and_turn(token, number) for token in above[1::2]]
        if [turn for _, turn in replies] != list(range(1, len(replies) + 1)):
            raise StrategyError(f"Line {number}: its turn numbers do not count up from 1.")
        yield Line(f"Line {number}", above[::2], [reply for reply, _ in replies])


def _reply_and_turn(token: str, number: int) -> tuple[str, int]:
    match = SELBY_REPLY.fullmatch(token)
    if match is None:
        raise StrategyError(f"Line {number}: {token} is not a reply and its turn, such as BBYGB2.")
    return match[1] or match[3], int(match[2] or match[4])


def _path_lines(rows: list[tuple[int, str]], in_guesses: set[str]) -> Iterator[Line]:
    if hint := re.fullmatch(r"sep=([,;\t|])\s*", rows[0][1]):  # Spreadsheets read and write this.
        delimiter, rows = hint[1], rows[1:]
    else:
        # A mark that guesses hold comes last: `10,2;20,0` is parted by the semicolon.
        ordered = sorted(",;\t|", key=in_guesses.__contains__)
        marks = (mark for mark in ordered if any(mark in row for _, row in rows))
        delimiter = next(marks, " " if len(rows) > 1 else ",")
    for number, row in rows:
        try:
            cells = next(csv.reader([row], delimiter=delimiter, skipinitialspace=True))
        except csv.Error as error:
            raise StrategyError(f"Line {number}: {error}.") from error
        guesses = [_without_guard(cell.strip()) for cell in cells if cell.strip()]
        if guesses and not (number == rows[0][0] and _is_header(guesses, rows)):
            yield Line(f"Line {number}", guesses, [])


def _is_header(cells: list[str], rows: list[tuple[int, str]]) -> bool:
    """Such as `guess1,guess2`. Every real line has the opener, so the last line has to lack it."""
    return all(map(COLUMN_TITLE.fullmatch, cells)) and cells[0] not in rows[-1][1]


def _without_guard(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and cell[1:].startswith(FORMULA_STARTS) else cell


def _parse_json(text: str) -> Parsed:
    try:
        document = json.loads(text, object_pairs_hook=_without_repeats)
    except (ValueError, RecursionError) as error:
        raise StrategyError(f"The file is not valid JSON: {error}.") from error
    if document.get("format") != JSON_FORMAT:
        raise InputError(UNKNOWN_FORMAT)
    if type(document.get("version")) is not int:
        raise StrategyError('The file lacks a whole number as its "version".')
    if document["version"] < 1:
        raise StrategyError(f"There is no format version {document['version']}.")
    if document["version"] > JSON_VERSION:
        raise InputError(
            f"The strategy has format version {document['version']}, and this Lexact reads up to "
            f"{JSON_VERSION}. Upgrade Lexact."
        )
    match document.get("moves", []):
        case list(moves) if all(_is_pair(move) for move in moves):
            return Parsed("json", [(g, r) for g, r in moves], _json_lines(document.get("tree")))
    raise StrategyError('"moves" has to be a list of [guess, reply] pairs.')


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """A repeated reply would hide a branch from the replay."""
    members: dict[str, Any] = {}
    for key, value in pairs:
        if key in members:
            raise ValueError(f'"{key}" occurs twice in one object')
        members[key] = value
    return members


def _is_pair(move: Any) -> bool:
    return isinstance(move, list) and len(move) == 2 and all(isinstance(x, str) for x in move)


def _json_lines(tree: Any) -> Iterator[Line]:
    pending: list[tuple[Any, list[str], list[str]]] = [(tree, [], [])]
    while pending:
        node, guesses, replies = pending.pop()
        trail = " ".join(f"{guess}:{reply}" for guess, reply in zip(guesses, replies, strict=True))
        place = f"After {trail}" if trail else "At the root"
        branches = node.get("branches", {}) if isinstance(node, dict) else None
        if not isinstance(branches, dict) or not isinstance(node.get("guess"), str):
            raise StrategyError(f'{place}: a node needs a "guess", and "branches" is an object.')
        if not isinstance(node.get("wins", False), bool):
            raise StrategyError(f'{place}: "wins" has to be true or false.')
        guesses = [*guesses, node["guess"]]
        if node.get("wins") or not branches:
            yield Line(place, guesses, replies)
        pending += [(branches[reply], guesses, [*replies, reply]) for reply in reversed(branches)]
