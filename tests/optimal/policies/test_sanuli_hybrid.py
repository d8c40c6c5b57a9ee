import random

import pytest
from small_games import family_game, word_game

from lexact import InputError
from lexact.optimal import Position, sanuli, wordle
from lexact.optimal.policies import SanuliHybrid, entropy, minimax
from lexact.optimal.policies.hybrid import doubles_a_letter, is_harmony_open, is_shape_known
from lexact.optimal.policies.playout import play_out
from lexact.optimal.rules.plain import plain_value


@pytest.fixture(scope="module")
def after_kasti():
    return list(Position.of(sanuli("finnish")).split("kasti").values())


def test_the_stages_change_at_their_thresholds(after_kasti):
    position = next(p for p in after_kasti if len(p.candidates) > 9 and entropy(p) != minimax(p))
    size = len(position.candidates)
    assert SanuliHybrid(minimax_from=size)(position) == minimax(position)
    assert SanuliHybrid(minimax_from=size - 1)(position) == entropy(position)

    position = next(
        p for p in after_kasti if len(p.candidates) == 4 and minimax(p) not in p.weights
    )
    assert SanuliHybrid()(position) in position.candidates
    assert SanuliHybrid(exact_from=3)(position) == minimax(position)


@pytest.mark.parametrize("seed", range(40))
def test_the_endgame_is_optimal_among_candidates(seed):
    rng = random.Random(seed)
    words = (family_game, word_game)[seed % 2](rng).secrets
    weights = [rng.choice((1, 2, 30)) for _ in words]
    game = wordle(words, weights=weights, mode="strict", max_guesses=rng.choice([None, 3, 4, 5]))
    lengths = play_out(Position.of(game), SanuliHybrid(exact_from=10)).lengths()
    total = sum(game.weights[word] * length for word, length in lengths.items())
    fits = max(lengths.values()) <= (game.max_guesses or len(words))
    assert (total if fits else None) == plain_value(game)


def test_the_triggers():
    assert is_harmony_open(["pöllö", "pullo"])
    assert not is_harmony_open(["pullo", "lyyra", "neiti"])
    assert not is_harmony_open(["pöllö", "neiti"])
    assert is_shape_known(["kissa", "laiva", "apina"])
    assert is_shape_known(["kulta", "kilta", "kelpa"])
    assert not is_shape_known(["kulta", "kelpa", "kissa"])
    assert doubles_a_letter("pöllö")
    assert not doubles_a_letter("apina")


def test_the_harmony_probe_is_the_best_second_guess_with_a_front_vowel(after_kasti):
    probing, plain, changed = SanuliHybrid(harmony=True), SanuliHybrid(), 0
    for position in after_kasti:
        size = len(position.candidates)
        expected = plain(position)
        if size > 4 and is_harmony_open(position.candidates):
            ranking = (minimax if size <= 20 else entropy).rank(position)
            expected = next(word for word, _ in ranking if set(word) & set("äöy"))
            changed += expected != plain(position)
            later = max(position.split("kasti").values(), key=lambda p: len(p.candidates))
            assert probing(later) == plain(later)
        assert probing(position) == expected
    assert changed


def test_the_duplicate_probe_is_the_best_guess_with_a_doubled_letter():
    answers = ["halli", "kalli", "malli", "palli", "ralli"]
    position = Position.of(sanuli(answers, ["harmi", "mummo", "pappi", "hippa"]))
    assert SanuliHybrid()(position) == "harmi"
    assert SanuliHybrid(duplicate=True)(position) == "hippa"


def test_a_probe_that_tells_nothing_is_not_played():
    position = Position.of(sanuli(["halpa", "kalpa", "malpa", "salpa", "valpa"], ["töttö"]))
    assert SanuliHybrid(duplicate=True)(position) == "halpa"


def test_settings_as_text():
    policy = SanuliHybrid(minimax_from=30, exact_from=0, harmony=True)
    assert policy.name == "sanuli-hybrid:minimax-from=30,exact-from=0,harmony=on"
    assert SanuliHybrid.parse(policy.name.partition(":")[2] + ",duplicate=off") == policy
    for wrong in ("harmony", "harmony=2", "exact-from=on", "exact-from=-1", "speed=3"):
        with pytest.raises(InputError, match="no setting"):
            SanuliHybrid.parse(wrong)
