"""Exact solvers for word puzzles and guessing games."""

from lexact.support.errors import InputError
from lexact.support.progress import Progress

__version__ = "0.1.0"

__all__ = ["InputError", "Progress", "__version__"]
