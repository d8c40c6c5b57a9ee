from itertools import product

from lexact.optimal import Game


def offsets(guess, secret):
    return secret[0] - guess[0], (secret[1] > guess[1]) - (secret[1] < guess[1])


# A set, so that the order of the secrets rests on their texts too.
game = Game({*product((-10, 1, 10), (-2, 0, 2))}, feedback=offsets)
