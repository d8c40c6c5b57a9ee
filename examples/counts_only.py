"""Wordle that tells only how many tiles are green and yellow. Run `lexact solve counts_only.py`."""

from lexact.optimal import Game, colours
from lexact.wordlists import load_words


def counts(guess: str, secret: str) -> tuple[int, int]:
    reply = colours(guess, secret)
    return reply.count("g"), reply.count("y")


words = [word for word in load_words("wordle-answers") if word.startswith("m")]

game = Game(words, feedback=counts)
