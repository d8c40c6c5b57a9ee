"""Mini Nerdle: guess an equation of six characters. Run `lexact solve mini_nerdle.py`."""

from fractions import Fraction
from itertools import product
from operator import add, mul, sub

from lexact.optimal import Game, colours

OPERATIONS = {"+": add, "-": sub, "*": mul, "/": Fraction}

sums = (
    f"{a}{sign}{b}={operation(a, b)}"
    for a, b, (sign, operation) in product(range(1, 100), range(1, 100), OPERATIONS.items())
)
equations = [text for text in sums if len(text) == 6 and text.partition("=")[2].isdigit()]

game = Game(equations, feedback=colours, max_guesses=6)
