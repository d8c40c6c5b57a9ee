"""The proved checker beside `verify`, on honest certificates and on forged ones."""

import random
import runpy
from contextlib import suppress
from inspect import signature
from itertools import product
from pathlib import Path

import pytest
from small_games import family_game, peg_game, symmetric_word_game, word_game

from lexact import InputError
from lexact.optimal import mastermind, wordle

FOLDER = Path(__file__).parents[1] / "optimal" / "proof" / "check"
OTHERS = {
    name: value
    for module in ("forged_certificates", "forged_claims", "plain_checker")
    for name, value in runpy.run_path(str(FOLDER / f"test_{module}.py")).items()
}
alteration, with_symmetry = OTHERS["alteration"], OTHERS["with_symmetry"]


def deep_game(rng, **rules):
    """Large enough to need claims, and nogoods under the tight caps."""
    pool = ["".join(word) for word in product("abcdefg", repeat=3)]
    return wordle(rng.sample(pool, 50), rng.sample(pool, 12), **rules)


def code_game(rng, **rules):
    return mastermind(*rng.choice([(2, 6), (3, 4)]), **rules)


@pytest.mark.parametrize("mode", ["normal", "hard", "strict"])
@pytest.mark.parametrize("seeds", [range(12), pytest.param(range(12, 90), marks=pytest.mark.slow)])
def test_both_accept_just_the_same_files(honest, fault, statuses, mode, seeds):
    makers = [family_game, word_game, symmetric_word_game, deep_game]
    makers += [peg_game, code_game] * (mode != "hard")
    kinds = set()
    for seed in seeds:
        rng = random.Random(f"{mode}{seed}")
        game = makers[seed % len(makers)](rng, mode=mode, max_guesses=[None, 3, 4, 2, 5][seed % 5])
        for opening in ([], rng.choices(game.guesses, k=rng.choice([1, 1, 2]))):
            with suppress(InputError):  # The opening may be illegal.
                certificate = honest(game, opening=opening)
                assert (fault(certificate), statuses[-1]) == (None, 0), seed
                kinds.add((bool(opening), certificate.statement.values is None))
                for _ in range(4):
                    fault(certificate, **alteration(certificate, rng))
    assert len(kinds) == 4
    assert statuses.count(1) > len(seeds) > statuses.count(2)


FORGERIES = [
    ("a_needed_claim_raised_lowered_or_removed", {}),
    ("claims_out_of_range", {}),
    ("a_guess_number_does_not_count_from_the_end", {}),
    ("circular_claims", {}),
    ("the_opening_rule", {}),
    ("false_nogoods", {}),
    ("a_nogood_may_rest_on_earlier_ones_that_strike_out_every_guess", {}),
    ("false_symmetries", {}),
    ("a_symmetry_has_to_fix_the_state_that_uses_it", {}),
    ("symmetries_that_are_not_there", {}),
    ("symmetry_spares_guesses_only_under_its_rule_and_never_a_whole_orbit", {}),
    ("the_second_best_strategy_is_not_optimal", {"mode": "normal"}),
    ("the_second_best_strategy_is_not_optimal", {"mode": "hard"}),
    ("an_added_guess_that_allows_a_better_strategy", {}),
    ("changed_rules", {}),
    ("a_strategy_that_is_none", {}),
    ("a_winnable_game_is_never_called_lost", {}),
    *(("a_malformed_header_field", {"name": name}) for name in OTHERS["FALSE_FIELDS"]),
]


@pytest.mark.parametrize(("name", "given"), FORGERIES)
def test_it_refuses_the_forgeries_that_the_other_checkers_do(request, statuses, name, given):
    forge = OTHERS[f"test_{name}"]
    fixtures = signature(forge).parameters.keys() - given.keys()
    forge(**given, **{fixture: request.getfixturevalue(fixture) for fixture in fixtures})
    assert 1 in statuses
