import random
from itertools import permutations

import pytest
from small_games import random_case, random_ending

from lexact import InputError
from lexact.optimal import Game, Interrupted, Position, best_opening, mastermind, solve, wordle
from lexact.optimal.rules.plain import plain_values


def totals(position, fixed, size):
    """The total of each set of guesses in its best legal order, by the plain recurrence."""
    game, best = position.game, {}
    free = [guess for guess in position.guesses if guess not in fixed]
    for rest in permutations(free, size - len(fixed)):
        try:
            line = position.legal_opening((*fixed, *rest))
        except InputError:
            continue
        if values := plain_values(game, position.moves, opening=line):
            best[frozenset(line)] = min(values[0], best.get(frozenset(line), values[0]))
    return best


def check(seed):
    rng = random.Random(-seed)
    game = random_case(seed, **(random_ending(rng) if rng.random() < 0.5 else {}))[0]
    position = Position.of(game.with_rules(mode="normal") if rng.random() < 0.4 else game)
    if rng.random() < 0.3 and (parts := position.split(rng.choice(game.guesses))):
        position = max(parts.values(), key=lambda part: part.count)
    if position.is_over or not position.guesses:
        return
    fixed = rng.sample(position.guesses, rng.choice([0, 0, 1]))
    size = len(fixed) + rng.choice([1, 2, 2, 3 if len(position.guesses) < 8 else 1 - len(fixed)])
    size, top = min(size, len(position.guesses)), rng.choice([None, None, 2, 7])
    best = totals(position, fixed, size)
    options = {"threads": rng.choice([1, 2]), "engine": rng.choice(["plain", "compiled"])}
    result = best_opening(position.game, size, position.moves, opening=fixed, top=top, **options)
    least = min(best.values(), default=None)
    status = "optimal" if best else "infeasible"
    assert (result.status, result.value, result.bound) == (status, least, least), seed
    if best:
        assert len(set(result.opening)) == size
        assert [*result.opening[: len(fixed)]] == fixed
        assert plain_values(position.game, position.moves, opening=result.opening) == [least]
    if top:
        assert [row.value for row in result.ranking] == sorted(best.values())[:top], seed
        assert len({frozenset(row.opening) for row in result.ranking}) == len(result.ranking)
        for line, value in result.ranking:
            assert plain_values(position.game, position.moves, opening=line) == [value]


@pytest.mark.parametrize("first", range(0, 120, 30))
def test_openings_match_brute_force(first):
    for seed in range(first, first + 30):
        check(seed)


@pytest.mark.slow
def test_many_more_openings_match_brute_force():
    for seed in range(120, 700):
        check(seed)


@pytest.mark.parametrize(("pegs", "colours", "total"), [(2, 3, 24), (2, 4, 48), (3, 3, 80)])
def test_mastermind(pegs, colours, total):
    assert best_opening(mastermind(pegs, colours), 2).value == total


def test_ties_do_not_depend_on_the_threads():
    game = wordle(["batch", "catch", "hatch", "latch", "match", "patch"], "wordle-answers")
    rankings = [best_opening(game, 2, top=5, threads=threads).ranking for threads in (1, 4)]
    assert rankings[0] == rankings[1]


def test_useless_guesses_count_against_the_cap():
    def game(cap):
        return Game([0], range(1, 5), feedback=lambda guess, secret: 0, max_guesses=cap)

    assert best_opening(game(5), 5, opening=[1, 2, 3, 4]).value == 5
    assert best_opening(game(4), 5, opening=[1, 2, 3, 4]).status == "infeasible"


def test_a_stopped_run_has_an_opening_and_a_bound():
    def interrupt(progress):
        if progress.stage == "Searching openings" and progress.detail:
            raise KeyboardInterrupt

    game = mastermind(4, 5)
    with pytest.raises(Interrupted) as stop:
        best_opening(game, 3, progress=interrupt)
    result = stop.value.result
    assert result.status == "stopped"
    assert 625 * 4 - 6 <= result.bound < result.value == solve(game, opening=result.opening).value
    assert "no opening of 3 guesses beats" in repr(result)
    late = best_opening(game, 2, time_limit=0)
    assert (late.status, late.value) == ("stopped", None)


def test_refusals():
    with pytest.raises(InputError, match="top 0"):
        best_opening(mastermind(2, 2), 2, top=0)
    with pytest.raises(InputError, match="costs"):
        best_opening(mastermind(2, 2, cost=lambda guess, reply: 2), 2)
    with pytest.raises(InputError, match="game is over"):
        best_opening(mastermind(2, 2, identify=True), 1, ["12:0,2"])


@pytest.mark.slow
def test_the_best_pairs_are_selbys(data):
    rows = [line.split() for line in (data / "wordle/best-pairs-2309.txt").open()][:5]
    game, expected = wordle("nyt-answers", "wordle-guesses"), set()
    for first, second, _, total in rows:
        pair = first.lower(), second.lower()
        assert solve(game, opening=pair).value == int(total)
        # He lists LARNT before SPICE, which is an answer, and so saves a guess by going first.
        turned = solve(game, opening=pair[::-1]).value
        expected.add((frozenset(pair), min(int(total), turned)))
    ranking = best_opening(game, 2, top=5).ranking
    assert {(frozenset(line), value) for line, value in ranking} == expected
