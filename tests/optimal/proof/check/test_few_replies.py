"""The checker's shortcuts for few replies, against the same checker without them."""

import numpy as np
import pytest
from small_games import matrix_game

from lexact.optimal.proof.check import states, tables
from lexact.optimal.proof.check.bounds import bound_children
from lexact.optimal.proof.check.checker import priced_tables
from lexact.optimal.proof.check.format import INFINITE, VERSION
from lexact.optimal.proof.check.listing import list_doubtful
from lexact.optimal.proof.check.referee import Referee
from lexact.optimal.proof.check.scores import new_scratch, top_score
from lexact.optimal.proof.check.start import start_of
from lexact.optimal.proof.check.workers import Workers
from lexact.support.jit import uncached
from lexact.support.progress import silent
from lexact.support.references import by_reference

SECRETS, GUESSES = 400, 1560
SLOW = [pytest.param(replies, marks=pytest.mark.slow) for replies in (7, 16, 23, 31)]


@uncached
def fill_totals(table, claims, scratch, state, bound, totals):
    top = top_score(table, scratch, state)
    for guess in range(len(totals)):
        _, totals[guess] = bound_children(table, claims, scratch, state, top, guess, bound, 2)


@pytest.mark.parametrize("replies", [15, 24, *SLOW])
def test_the_shortcuts_change_no_bound(honest, replies):
    rng = np.random.default_rng(replies)
    raw = rng.random((GUESSES, SECRETS)) ** rng.integers(1, 9, (GUESSES, 1)) * replies
    game = matrix_game(raw.astype(int)).with_rules(max_guesses=1)
    referee = Referee(honest(game).statement, VERSION, game)
    with Workers(1, silent) as workers:
        table = tables.build_tables(start_of(referee), referee, workers)
    assert (table.has_few_replies, table.branching) == (True, replies)
    claims, sifted, dropped = by_reference(states.new_store(1, 0, SECRETS + 1)), 0, 0
    for cap, rates, size in [
        *((None, [1], size) for size in (5, 2 * replies + 4, 90)),
        (3, [0], 3 * replies),
        (4, [0, 0, 1, 0], 80),
        (None, [1], 330),  # Some parts are too large to count in a byte.
    ]:
        fast = priced_tables(table, cap, np.array(rates))
        plain = fast._replace(has_few_replies=False, is_uniform=False)
        state = np.array([0, *np.sort(rng.choice(SECRETS, size, replace=False))], np.uint32)
        expected, totals = np.empty((2, 200), np.int64)
        fill_totals(plain, claims, new_scratch(plain, 1), state, INFINITE, expected)
        scratch, found = new_scratch(fast, 1), np.empty(GUESSES, np.int64)
        for bound in INFINITE, expected.min() + 1, np.sort(expected)[50]:
            fill_totals(fast, claims, scratch, state, bound, totals)
            assert (np.minimum(totals, bound) == np.minimum(expected, bound)).all()
            assert (totals <= expected).all()
            listed = found[: list_doubtful(fast, scratch, state, bound, fast.everyone, found)]
            useful = (table.codes[:200, state[1:]] != table.codes[:200, state[1:2]]).any(axis=1)
            assert {*np.flatnonzero(useful & (expected < bound))} <= {*listed}
            room = new_scratch(plain, 1), state, bound, fast.everyone, found
            dropped += list_doubtful(plain, *room) - len(listed)
        sifted += scratch.sieve.counts[1] > 0
    assert dropped > 0
    assert sifted > 0 or replies == 7  # There too many guesses share the best score.
