"""Words along the walks of lettered graphs.

A board is any networkx graph whose nodes have a `letter`.

>>> board = parse_board("ari/wep/iva nts/ola/cod")
>>> [found.word for found in find_words(board, ["title", "paper", "civic"])]
['civic', 'paper']
>>> trace(board, "rarer").reason
'it takes 3 visits to one tile, and the rules allow 2'
"""

from lexact.graphs.board import lattice
from lexact.graphs.files import load_board
from lexact.graphs.place import Placement, place_words
from lexact.graphs.plot import plot_board
from lexact.graphs.rules import BOGGLE, RODS, Rules
from lexact.graphs.search import Found, find_words
from lexact.graphs.tracing import Trace, trace
from lexact.graphs.typed import parse_board

__all__ = [
    "BOGGLE",
    "RODS",
    "Found",
    "Placement",
    "Rules",
    "Trace",
    "find_words",
    "lattice",
    "load_board",
    "parse_board",
    "place_words",
    "plot_board",
    "trace",
]
