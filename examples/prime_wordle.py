"""Wordle on five-digit primes. Run `lexact solve prime_wordle.py --time-limit 60`."""

from math import isqrt

from lexact.optimal import Game, colour_table, colours


def prime_wordle(digits: int) -> Game:
    numbers = range(10 ** (digits - 1), 10**digits)
    primes = [str(n) for n in numbers if n > 1 and all(n % d for d in range(2, isqrt(n) + 1))]
    # Five digits make 70 million replies, so the game gives its feedback in bulk too.
    return Game(primes, feedback=colours, feedback_table=colour_table, max_guesses=6)


game = prime_wordle(5)
