"""An opening may force a guess twice, although the second time tells nothing."""

import random
from itertools import product
from pathlib import Path

import pytest

from lexact import InputError
from lexact.optimal import Game, Position, verify, wordle
from lexact.optimal.rules.plain import plain_values

FALSE = Path(__file__).parents[2] / "samples" / "certificate-v2-false.cert"
WORDS = ["".join(word) for word in product("abcdefg", repeat=2)]


def test_a_repeated_guess_stays_legal_in_strict_mode(honest, fault, plainly_valid):
    game = Game(range(4), feedback=lambda guess, secret: guess < secret, mode="strict")
    verdict = verify(FALSE, game, threads=1)
    assert verdict.claim.startswith('No strategy that starts with "3", "3" solves')
    assert (verdict.valid, plainly_valid(FALSE, game)) == (False, False)
    certificate = honest(game, opening=[3, 3])
    assert (certificate.statement.values, fault(certificate, game)) == ([12], None)


def game_and_opening(rng, mode):
    """Each guess of the opening is legal whatever the replies."""
    rules = {"mode": mode, "max_guesses": rng.choice([None, None, 4, 5])}
    rules["identify"] = rng.random() < 0.2
    size = rng.randint(4, 8)
    if mode == "hard":
        game = wordle(rng.sample(WORDS, size), length=2, **rules)
    else:  # Guesses 0 and 1 get one reply from all secrets, so that strict mode lets them repeat.
        rows = [[rng.randrange(3 if g > 1 else 1) for _ in range(size)] for g in range(size)]
        game = Game(range(size), feedback=lambda guess, secret: rows[guess][secret], **rules)
    while True:
        one, other = rng.sample(game.guesses, 2)
        opening = rng.choice([[one, one], [one, one], [one, other, one], [other, one, one]])
        try:
            return game, Position.of(game).legal_opening(opening)
        except InputError:
            continue


@pytest.mark.parametrize("mode", ["normal", "hard", "strict"])
def test_repeated_openings_against_the_definition(honest, fault, mode):
    won = 0
    for seed in range(20):
        rng = random.Random(seed)
        game, opening = game_and_opening(rng, mode)
        question = {"opening": opening, "objective": rng.choice(["total", "worst", "within:3"])}
        certificate = honest(game, **question)
        assert certificate.statement.values == plain_values(game, **question), seed
        assert fault(certificate, game) is None, seed
        if certificate.statement.values and certificate.proofs:
            won += 1
            claims = certificate.proofs[-1].claims.copy()
            claims["bound"] = 2**61
            assert fault(certificate, game, values=None, claims=claims) is not None, seed
    assert won >= 8
