"""Find a number from 1 to 100, when a guess costs its own value.

Run `lexact solve costly_numbers.py --objective worst`.
"""

from lexact.optimal import Game


def compared(guess, secret):
    return "lower" if secret < guess else "higher" if secret > guess else "equal"


def numbers(n):
    return Game(range(1, n + 1), feedback=compared, cost=lambda guess, reply: guess, identify=True)


game = numbers(100)
