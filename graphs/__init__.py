"""Words along the walks of lettered graphs.

A board is any networkx graph whose nodes have a `letter`.

>>> board = parse_board("ari/wep/iva nts/ola/cod")
>>> [found.word for found in find_words(board, ["title", "paper", "civic"])]
['civic', 'paper']
>>> trace(board, "rarer").reason
'it takes 3 visits to one tile, and the rules allow 2'
"""

from .board import lattice
from .cpsat.covering import Cover, cover_board
from .cpsat.placing import Placement, place_words
from .io.files import load_board
from .io.typed import parse_board
from .plot.picture import plot_board
from .rules import BOGGLE, RODS, STRANDS, Rules
from .search.tracing import Trace, trace
from .search.words import Found, find_words

__all__ = [
    "BOGGLE",
    "RODS",
    "STRANDS",
    "Cover",
    "Found",
    "Placement",
    "Rules",
    "Trace",
    "cover_board",
    "find_words",
    "lattice",
    "load_board",
    "parse_board",
    "place_words",
    "plot_board",
    "trace",
]
