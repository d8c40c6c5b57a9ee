"""Nogoods are true, and change no result."""

import random
from functools import cache

import pytest
from small_games import ANSWERS

from lexact.optimal import Position, mastermind, solve, wordle
from lexact.optimal.rules.objective import INFEASIBLE
from lexact.optimal.search.kernel import layout
from lexact.optimal.search.kernel.learning import find_core
from lexact.optimal.search.run.runner import Runner
from lexact.wordlists import load_words

WORDS = list(load_words("wordle-guesses"))
FAMILIES = [word for word in WORDS if word[2:] in ("lls", "sts", "cks", "ght")]


def family_game(seed, size, extra, cap):
    """Words that differ in a letter or two, with few other guesses to tell them apart."""
    rng = random.Random(seed)
    return wordle(rng.sample(FAMILIES, size), rng.sample(WORDS, extra), max_guesses=cap)


def parts_of(game, guess, secrets):
    parts = {}
    for secret in secrets:
        parts.setdefault(game.feedback(guess, secret), []).append(secret)
    return [tuple(part) for part in parts.values() if part != [guess]]


def searched(game, rates=(1,)):
    """An engine that has searched a game from its start, and the nogoods that it has learnt."""
    with Runner(Position.of(game), {"threads": 1}) as runner:
        runner.engine.cost(runner.engine.goal(rates), (), 0)
        return runner.engine, runner.engine.search_at(runner.engine.goal(), (), 0).work.nogoods


def sets_of(engine, nogoods, turns):
    rows = nogoods.secrets[turns - 2, 1 : nogoods.known[turns - 2] + 1].tolist()
    return [sorted({engine.indexed.secrets[secret] for secret in row}) for row in rows]


@pytest.mark.parametrize("mode", ["normal", "hard"])
def test_nogoods_change_no_outcome(mode, monkeypatch):
    """With three guesses left and more than a few candidates, against a search without nogoods."""
    rng, games = random.Random(3), []
    for size in (60, 120, 160, 240, 600, 1200):
        words = rng.sample(ANSWERS, size)
        games.append(wordle(words, ANSWERS[::40], mode=mode, max_guesses=3 if size < 300 else 4))
    found = [(solve(game).strategy, solve(game, objective="worst").strategy) for game in games]
    monkeypatch.setattr(layout, "SWITCHED_OFF", layout.NOGOODS)
    assert found == [(solve(g).strategy, solve(g, objective="worst").strategy) for g in games]
    assert {total is None for total, _ in found} == {True, False}


@pytest.mark.parametrize("room", [3, 65535])
def test_nogoods_for_three_guesses_change_no_outcome(room, monkeypatch):
    """With little room, the nogoods are forgotten again and again."""
    games = [family_game(seed, 40 + 4 * seed, 60, 4 + seed % 2) for seed in range(12)]
    monkeypatch.setattr("lexact.optimal.search.kernel.layout.MAX_NOGOODS", room)
    found = [solve(game).strategy for game in games]
    monkeypatch.setattr("lexact.optimal.search.kernel.layout.MAX_NOGOODS", 0)
    assert found == [solve(game).strategy for game in games]
    assert {strategy is None for strategy in found} == {True, False}


@pytest.mark.parametrize("turns", [2, 3])
def test_nogoods_are_lost(turns):
    @cache
    def can_win(game, secrets, left):
        return len(secrets) <= left or any(
            all(can_win(game, part, left - 1) for part in parts_of(game, guess, secrets))
            for guess in (game.guesses if left > 1 else ())
        )

    checked = 0
    for seed in range(4):
        game = family_game(seed, 70, 20, 4)
        for secrets in sets_of(*searched(game), turns)[-6:]:
            assert not can_win(game, tuple(secrets), turns)
            checked += 1
    assert checked > 12


def test_the_nogoods_that_a_guess_leaves_whole_are_counted():
    game = family_game(0, 70, 100, 4)
    engine, nogoods = searched(game)
    members, guesses = range(3, 70), engine.indexed.guesses
    inside = {engine.indexed.secrets[member] for member in members}
    sets = [secrets for secrets in sets_of(engine, nogoods, 3) if inside >= {*secrets}]
    counts = [sum(len({game.feedback(g, s) for s in own}) == 1 for own in sets) for g in guesses]
    assert engine.whole_nogoods(members, range(len(guesses))) == counts
    assert len({*counts}) > 2


@pytest.mark.parametrize(
    "switch",
    [
        *("NOGOODS", "NOGOODS_FOR_THREE", "UNEVEN", "SHARES"),
        *("CAP_FIRST", "MEMBERS_APART", "FEW_CODES", "GROUPING"),
    ],
)
def test_switching_off_a_speed_up_changes_no_strategy(switch, monkeypatch):
    games = [family_game(1, 60, 60, 4), family_game(2, 60, 60, 5), mastermind(4, 4)]
    games.append(wordle(ANSWERS[::20], weights=range(len(ANSWERS[::20]))))
    expected = [solve(game).strategy for game in games]
    monkeypatch.setattr(layout, "SWITCHED_OFF", getattr(layout, switch))
    assert [solve(game).strategy for game in games] == expected


def test_learning_stops_where_it_does_not_pay():
    """Few of Mastermind's guesses leave a nogood whole, so a later loss teaches nothing."""
    with Runner(Position.of(mastermind(4, 6, max_guesses=4)), {"threads": 1}) as runner:
        engine, goal = runner.engine, runner.engine.goal((0,))
        assert engine.cost(goal, (), 0) == INFEASIBLE
        search = engine.search_at(goal._replace(cap=3), (), 0)
        known = search.work.nogoods.known.tolist()
        assert known[0] > 0
        assert find_core(search, 0) == 0
        assert search.work.nogoods.known.tolist() == known
