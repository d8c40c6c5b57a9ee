"""Board files, told apart by their content."""

import os
import re

from lexact.support.files import PathLike
from lexact.support.progress import Report, silent
from lexact.wordlists.decoding import read_text

from ..board import Board
from ..limits import check_limit
from .graphml import read_graphml
from .json_nodes import read_json
from .listed import listed_board
from .typed import parse_board

# A typed row may start with a bracket too, but then a letter follows.
JSON_LINE = re.compile(r"^[ \t]*(\{|\[(?!\s*[^\W\d]))", re.MULTILINE)
MARKDOWN_FENCE = re.compile(r"^```\w*$", re.MULTILINE)


def load_board(
    path: PathLike, *, diagonals: bool = False, directed: bool = False, progress: Report = silent
) -> Board:
    """Read typed layers, GraphML, JSON rows or nodes, or networkx's node-link JSON.

    `diagonals` applies to layers and rows. The others list their edges, and one that runs only one
    way is an error unless `directed`. Notices go to `progress`.
    """
    name, text = os.fspath(path), read_text(path, progress)
    check_limit("characters", len(text), name)
    text = MARKDOWN_FENCE.sub("", text)
    if text.lstrip().startswith("<"):
        return listed_board(read_graphml(text.lstrip(), name), name, directed, progress)
    content = read_json(text, name) if JSON_LINE.search(text) else text
    if isinstance(content, str):
        return parse_board(content, diagonals=diagonals, name=name, progress=progress)
    return listed_board(content, name, directed, progress)
