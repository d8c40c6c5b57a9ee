import random
import threading
import time

import pytest
from small_games import random_case, random_question

from lexact import InputError
from lexact.optimal import Game, Interrupted, Position, compare, mastermind, permutation, wordle
from lexact.optimal.oneboard.losses import find_losses
from lexact.optimal.policies import entropy
from lexact.optimal.policies.greedy import GREEDY
from lexact.optimal.rules.plain import plain_value, plain_values

FAMILY = ["batch", "catch", "hatch", "latch", "match", "patch", "watch"]


def first_candidate(position):
    return position.candidates[0]


def dawdler(position):
    """Wastes two guesses on one word, where that is legal."""
    idle = position.game.guesses[-1]
    return idle if len(position.moves) < 2 and position.allows(idle) else position.candidates[-1]


def at_random(position):
    pool = position.guesses if len(position.moves) < 3 else position.candidates
    return random.Random(str(position.moves)).choice(pool or position.candidates)


def always_wins(policy, position):
    """No small game takes 30 guesses unless the policy goes round in circles."""
    guess = policy(position)
    if guess is None or not position.allows(guess) or len(position.moves) == 30:
        return False
    return all(always_wins(policy, part) for part in position.split(guess).values())


@pytest.mark.parametrize("seed", range(90))
def test_no_policy_beats_the_optimum_and_its_losses_add_up_to_its_gap(seed):
    game, _ = random_case(seed)
    policies = [*GREEDY.values(), first_candidate, dawdler, at_random]
    result = compare(game, policies, threads=1)
    assert result.optimum == plain_value(game)
    played = [report for report in result.policies if not report.fault]
    winning = [always_wins(policy, Position.of(game)) for policy in policies]
    assert [not report.fault for report in result.policies] == winning
    assert all(winning) or game.legal  # Only a game's own rule can ban a secret.
    if result.optimum is None:
        assert all(report.failures and report.gap is None for report in played)
        return
    strategies = [report.strategy for report in played]
    everything = find_losses(result.optimal, strategies, {"threads": 1})
    for report, losses in zip(played, everything, strict=True):
        assert report.losses == tuple(losses[:5])
        if report.failures:
            assert report.gap is None or report.gap > 0
            assert losses[0].loss is None
        else:
            assert report.gap == report.value - result.optimum == sum(x.loss for x in losses) >= 0
        for moves, _, guess, best, loss in losses[:2]:
            least = plain_value(game, moves)
            assert plain_value(game, moves, opener=best) == least
            assert plain_value(game, moves, opener=guess) == (loss and least + loss)


def first_useful(position):
    return next(filter(position.is_useful, position.guesses), None)


@pytest.mark.parametrize(
    "seed", [*range(40), *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(40, 300))]
)
def test_the_same_holds_with_endings_openings_and_objectives(seed):
    game, question = random_question(seed)
    start, opening = Position.of(game), question["opening"]
    first = question["objective"].split(",")[0]
    try:
        start.legal_opening(opening)
    except InputError:
        opening.clear()
    if start.is_over:
        with pytest.raises(InputError, match="nothing to compare"):
            compare(game, **question)
        return
    result = compare(game, [*GREEDY.values(), first_useful, at_random], **question, threads=1)
    best = plain_values(game, **question)
    assert result.optimal.values == best
    played = [report for report in result.policies if not report.fault]
    assert len(played) >= 5 or game.restricts_guesses or result.optimal.reason
    if best is None:
        assert all(report.failures and report.gap is None for report in played)
        return
    everything = find_losses(result.optimal, [report.strategy for report in played], {})
    for report, losses in zip(played, everything, strict=True):
        assert report.losses == tuple(losses[:5])
        fixed = [node for node in report.strategy.walk() if len(node.moves) < len(opening)]
        assert all(node.guess == opening[len(node.moves)] for node in fixed)
        if not report.failures:
            assert report.gaps >= [0] * len(best)
            assert [*map(abs, report.gaps)] == [
                abs(a - b) for a, b in zip(report.values, best, strict=True)
            ]
        if first == "worst":
            assert {loss.loss for loss in losses} == ({None} if report.gap else set())
        elif not report.failures:
            assert report.gap == sum(loss.loss for loss in losses)


def test_a_policy_that_wins_by_breaking_the_cap_has_no_gap():
    weights = [100, 1, 1, 1]
    game = Game(range(4), [9], feedback=lambda g, s: g == 9 and s, weights=weights, max_guesses=2)
    result = compare(game, [first_candidate])
    [report] = result.policies
    assert (result.optimum, report.value, report.gap, report.failures) == (206, 109, None, 2)
    assert (report.worst_case, report.distribution) == (4, [1, 1, 1, 1])
    assert report.losses == (((), 4, 0, 9, None),)


def test_the_shifts_are_optimal_on_permutations():
    result = compare(permutation(4))
    assert [(p.name, p.gap) for p in result.policies[-2:]] == [
        ("cyclic-shift", 0),
        ("left-shift", 0),
    ]


def spin(position):
    while True:
        pass


def leave(position):
    raise SystemExit(4)


@pytest.mark.parametrize(
    ("policy", "fault"),
    [
        (lambda position: "zzzzz", "At the start, its guess is illegal: zzzzz is not an allowed"),
        (lambda position: None, "it gave no guess."),
        (lambda position: (["batch"],), "illegal"),
        (lambda position: "blimp" if position.moves else "batch", "not legal after batch:bgggg"),
        (lambda position: "batch", "endless: it keeps playing batch"),
        (lambda position: 1 / 0, "raised ZeroDivisionError"),
        (leave, "raised SystemExit"),
        pytest.param(spin, "no guess in 0.2 s", marks=pytest.mark.slow),
    ],
)
def test_a_faulty_policy_is_reported_and_the_others_are_measured(policy, fault):
    game = wordle(FAMILY, ["blimp"], mode="hard", max_guesses=None)
    bad, good = compare(game, [policy, entropy], patience=0.2 if policy is spin else 60).policies
    assert fault in bad.fault
    assert (bad.value, bad.gap, bad.opener, bad.failures, good.gap) == (None, None, None, None, 0)
    for thread in threading.enumerate():
        if thread.name == "lexact-policy":
            thread.join(10)
            assert not thread.is_alive()


def test_a_policy_that_never_repeats_itself_can_be_endless_too():
    game = Game(range(2), range(1000), feedback=lambda guess, secret: 0)
    [report] = compare(game, [lambda position: len(position.moves) + 2]).policies
    assert "endless: 256 guesses" in report.fault


@pytest.mark.slow
def test_the_time_limit_covers_the_policies():
    def slow(position):
        time.sleep(0.05)
        return position.candidates[0]

    result = compare(mastermind(), [slow], time_limit=0.1)
    assert (result.status, result.optimum, result.policies[0].value) == ("stopped", None, None)


def test_ctrl_c_keeps_the_finished_policies():
    def interrupt(progress):
        if progress.stage == "Searching openers":
            raise KeyboardInterrupt

    with pytest.raises(Interrupted) as stop:
        compare(mastermind(), ["minimax"], progress=interrupt)
    result = stop.value.result
    assert (result.status, result.optimum) == ("stopped", None)
    assert (result.policies[0].value, result.policies[0].gap) == (5801, None)


def test_a_policy_sees_ordinary_positions():
    seen = []
    game = mastermind(2, 3)
    compare(game, [lambda position: seen.append(position) or position.candidates[0]])
    assert len({position.moves for position in seen}) == 9
    assert all(position == Position.of(game, position.moves) for position in seen)


@pytest.mark.parametrize("policy", ["best", 7, "sanuli-hybrid", "cyclic-shift", "entropy:fast"])
def test_policies_that_do_not_apply_are_refused(policy):
    with pytest.raises(InputError, match="polic"):
        compare(mastermind(2, 2), [policy])
