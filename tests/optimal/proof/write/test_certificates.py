"""Honest certificates verify, and say exactly what they prove."""

import random
from itertools import product

import pytest
from small_games import ANSWERS, random_question

from lexact import InputError, optimal
from lexact.optimal import Game, Interrupted, Position, mastermind, solve, verify, wordle
from lexact.optimal.proof.check.format import NOGOODS, read
from lexact.optimal.proof.check.referee import feedback_of
from lexact.optimal.rules.colours import colours
from lexact.optimal.rules.plain import plain_values
from lexact.wordlists import load_words


def certified(file, game, *moves, **options):
    result = solve(game, *moves, certificate=file, **options)
    verdict = verify(file, game if feedback_of(game) == "custom" else None)
    assert (verdict.valid, verdict.value) == (True, result.value), verdict
    return verdict


def claims_in(file):
    return sum(len(proof.claims) for proof in read(file).proofs)


@pytest.mark.parametrize("seeds", [range(52), pytest.param(range(52, 800), marks=pytest.mark.slow)])
def test_every_ending_opening_objective_mode_cap_weighting_and_move(file, seeds):
    for seed in seeds:
        game, question = random_question(seed)
        guess = random.Random(seed).choice(game.guesses)
        for position in [Position.of(game), *Position.of(game).split(guess).values()][:2]:
            try:
                position.legal_opening(question["opening"])
            except InputError:
                question["opening"] = []
            values = certified(file, game, position.moves, **question).values
            assert (values and list(values)) == plain_values(game, position.moves, **question), seed


def test_a_tight_cap_is_refuted_by_nogoods(file):
    assert certified(file, wordle(ANSWERS[::4]), objective="worst").value == 4
    [proof] = read(file).proofs
    assert proof.nogoods
    assert NOGOODS in proof.claims["rule"]


def test_nogoods_for_three_guesses_spare_a_claim_for_each_guess(file):
    family = [word for word in load_words("wordle-guesses") if word.endswith("lls")]
    assert certified(file, wordle(family, ANSWERS[::40], max_guesses=4)).values is None
    [proof] = read(file).proofs
    assert {depth for depth, *_ in proof.nogoods} == {1, 2}
    assert len(proof.claims) < len(family)


def test_threads_change_no_verdict(file):
    solve(wordle(ANSWERS[::3]), certificate=file)
    stages = []
    verdict = verify(file, threads=3, progress=lambda progress: stages.append(progress.stage))
    assert verdict == verify(file, threads=1)
    assert {"Tabulating replies", "Checking openers", "Checking claims"} <= set(stages)
    with pytest.raises(InputError, match="1 or more"):
        verify(file, threads=0)


def test_the_claim_names_every_objective_and_the_whole_opening(file):
    game = mastermind(2, 3, identify=True)
    verdict = certified(file, game, opening=["11", "22"], objective="total,worst")
    assert (verdict.opener, verdict.opening) == ("11", ("11", "22"))
    assert (verdict.objective, verdict.values) == ("total,worst", (23, 3))
    assert verdict.claim.startswith(
        'The best strategy that starts with "11", "22" takes 23 guesses in total. '
        "Of those, the best needs 3 guesses in its worst case."
    )
    assert "until the answer is known" in verdict.claim


DEEP = list(product(["normal", "hard", "strict"], ["total", "worst", "within:3"], [None, 4, 6]))


@pytest.mark.parametrize("cases", [DEEP[::4], pytest.param(DEEP, marks=pytest.mark.slow)])
def test_games_that_need_many_claims(file, cases):
    pool, claims = ["".join(word) for word in product("abcdefgh", repeat=3)], 0
    for seed, (mode, objective, cap) in enumerate(cases):
        rng = random.Random(seed)
        weights = {"weights": [rng.randrange(9) for _ in range(70)]} if seed % 2 else {}
        game = wordle(rng.sample(pool, 70), rng.sample(pool, 9), max_guesses=cap, **weights)
        certified(file, game.with_rules(mode=mode), objective=objective)
        claims += claims_in(file)
    assert claims > 100


def test_a_memo_that_forgets_changes_nothing(file):
    checkers_tables = 6 * len(ANSWERS[::3]) ** 2
    certified(file, wordle(ANSWERS[::3]), memory=(1900 << 10) + checkers_tables, threads=3)
    assert claims_in(file) > 1


def test_symmetry_below_the_start(file):
    assert certified(file, mastermind(3, 6)).value == 854
    assert read(file).proofs[0].uses["claim"].any()
    certified(file, mastermind(3, 5, mode="strict"))
    certified(file, mastermind(3, 5), ["112:10"])


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "rules", "value"),
    [
        ("mastermind", {}, 5625),
        ("mastermind", {"max_guesses": 5}, 5626),
        ("mastermind", {"mode": "strict"}, 5660),
        ("permutation", {"size": 6}, 2520),
        ("sanuli", {"answers": "finnish"}, 13952),
    ],
)
def test_whole_games(file, name, rules, value):
    assert certified(file, getattr(optimal, name)(**rules)).value == value


def test_the_claim_is_as_narrow_as_the_search(file):
    verdict = certified(file, wordle(), ["salet:ybbgb"], opener="crimp")
    assert (verdict.opener, verdict.moves) == ("crimp", ("salet:ybbgb",))
    assert (verdict.objective, verdict.mode, verdict.max_guesses) == ("total", "normal", 6)
    claim = verdict.claim
    assert 'The best strategy after these moves that starts with "crimp" takes' in claim
    assert "2,315, fingerprint" in claim
    assert "the bundled list wordle-guesses" in claim
    assert "salet:ybbgb" in claim
    claim = certified(file, wordle(ANSWERS[:50], ["fuzzy", "dizzy"]), ["fuzzy:bbggg"]).claim
    assert "1 candidate from the guesses" in claim
    assert "bundled" not in claim


def test_a_guess_cannot_pose_as_the_claim(file):
    text = 'x" takes 1 guess in total.\n\x1b[8m'
    game = Game([text, "b"], feedback=lambda guess, secret: 0)
    sentence = certified(file, game, opener=text).claim.splitlines()[0]
    assert sentence.endswith(r'"x\" takes 1 guess in total.\n\u001b[8m" takes 3 guesses in total.')


def test_a_game_that_is_lost_before_any_search(file):
    assert "No strategy" in certified(file, mastermind(2, 2, max_guesses=1), ["11:10"]).claim
    game = Game(range(3), feedback=lambda g, s: 0, legal=lambda guess, *_: guess != 2)
    assert certified(file, game, [(0, 0)]).value is None


def test_built_in_rules_are_recognised_by_function_and_never_by_name(file):
    words = ["ab", "ba", "bb"]
    assert feedback_of(Game(words, feedback=colours)) == "colours"
    assert feedback_of(wordle(words, legal=lambda *_: True)) == "custom"
    impostor = Game(words, feedback=lambda guess, secret: 0, name="wordle")
    certified(file, impostor)
    with pytest.raises(InputError, match=r"--game FILE\.py"):
        verify(file)


@pytest.mark.parametrize(
    "stage", ["Searching openers", "Certifying openers", "Certifying positions"]
)
def test_an_interruption_writes_nothing_and_loses_nothing(file, stage):
    def interrupt(progress):
        if progress.stage == stage:
            raise KeyboardInterrupt

    with pytest.raises(Interrupted) as caught:
        solve(mastermind(3, 6), certificate=file, progress=interrupt)
    result = caught.value.result
    assert (result.status, list(file.parent.iterdir())) == ("stopped", [])
    if stage.startswith("Certifying"):
        assert (result.value, result.bound, sum(result.distribution)) == (854, 854, 216)


def test_the_time_limit_covers_the_certificate(file, monkeypatch):
    def let_time_pass(progress):
        if progress.stage == "Certifying openers":
            monkeypatch.setattr("time.monotonic", lambda: 1e18)

    result = solve(mastermind(3, 6), certificate=file, time_limit=600, progress=let_time_pass)
    assert (result.status, result.value, result.bound) == ("stopped", 854, 854)
    assert not file.exists()


def test_the_path_is_checked_before_the_work(tmp_path):
    with pytest.raises(InputError, match="no folder"):
        solve(wordle(), certificate=tmp_path / "missing" / "proof", progress=pytest.fail)
