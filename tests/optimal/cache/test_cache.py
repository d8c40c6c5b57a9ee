import json
import shutil
from pathlib import Path

import numpy as np
import pytest
from small_games import random_question

from lexact import InputError
from lexact.optimal import Game, colours, compare, mastermind, wordle
from lexact.optimal.cache import key
from lexact.optimal.cache.entry import digest_of
from lexact.optimal.cache.key import game_key

FAMILY = ["batch", "catch", "hatch", "latch", "match", "patch", "watch"]
SAMPLE = Path(__file__).parents[1] / "samples" / "optimum-v1.json"


def numbers(secrets=range(5), guesses=range(6), **rules):
    return Game(secrets, guesses, **{"feedback": lambda guess, secret: guess < secret, **rules})


def test_the_key_follows_all_that_the_answer_depends_on():
    def blind(guesses, secrets):
        return np.zeros((len(guesses), len(secrets)), int)

    games = [
        numbers(),
        numbers(max_guesses=3),
        numbers(mode="strict"),
        numbers(weights=[2, 1, 1, 1, 1]),
        numbers(weights=[1, 1, 1, 1, 2]),
        numbers(feedback=lambda g, s: g < s and (g, s) != (1, 4)),
        numbers(feedback=lambda g, s: g < s and s != 5, mode="strict"),
        numbers(legal=lambda guess, earlier, reply: guess != 5),
        numbers(legal=lambda guess, earlier, reply: guess != 5 or reply),
        numbers(guesses=None),
        numbers(identify=True),
        numbers(identify=True, guesses=range(4)),
        numbers(identify=True, guesses=range(5)),
        numbers(identify=lambda s: s // 2),
        numbers(identify=lambda s: s % 2),
        numbers(wins=lambda g, s: g == s),
        numbers(wins=lambda g, s: g == s or (g, s) == (5, 0)),
        numbers(wins=lambda g, s: g == s or (g, s) == (5, 1)),
        # Only the secret 4 gives the guess 4 this reply, and it does not win there.
        numbers(identify=True, feedback=int.__eq__, legal=lambda g, e, r: (e, r) != (4, True)),
        numbers(identify=True, feedback=int.__eq__, legal=lambda g, e, r: True),
        # These differ only in whether the guess 9 is legal after a reply that a secret gives.
        numbers(guesses=[0, 9], identify=True, mode="strict", feedback=lambda g, s: s == 4),
        numbers(guesses=[0, 9], identify=True, mode="strict", feedback=lambda g, s: s >= 4),
        wordle(FAMILY),
        wordle(FAMILY, mode="hard"),
        wordle(FAMILY, identify=True),
        wordle(FAMILY[1:], FAMILY),
        Game(["ab"], feedback=colours),
        Game(["ab"], feedback=colours, feedback_table=blind),
    ]
    assert len({game_key(game) for game in games}) == len(games)
    assert game_key(numbers(feedback=lambda g, s: s > g, name="renamed")) == game_key(games[0])


@pytest.mark.parametrize("seed", range(40))
def test_the_second_comparison_is_the_first_from_the_cache(seed, tmp_path):
    game, question = random_question(seed)
    try:
        first, second = (compare(game, [], **question, cache=tmp_path) for _ in range(2))
    except InputError:  # The opening is illegal, or there is nothing to play.
        assert not list(tmp_path.iterdir())
        return
    assert (first.cached, second.cached) == (False, first.optimal.reason is None)
    assert first == second


def test_each_question_has_its_own_file(tmp_path):
    questions = [{}, {"objective": "worst"}, {"opening": [0]}, {"opening": [0, 4]}]
    for is_known in (False, True):
        results = [compare(numbers(), [], **question, cache=tmp_path) for question in questions]
        assert [(r.optimum, r.cached) for r in results] == [(n, is_known) for n in (11, 3, 13, 14)]


def test_an_edit_to_what_the_feedback_reads_is_noticed(tmp_path):
    rules = {"tells": True}
    game = numbers(feedback=lambda guess, secret: rules["tells"] and guess < secret)
    assert compare(game, [], cache=tmp_path).optimum == 11
    rules["tells"] = False
    assert compare(game, [], cache=tmp_path).optimum == 15


def resealed(text, **fields):
    document = json.loads(text) | fields
    del document["checksum"]
    return json.dumps(document | {"checksum": digest_of(document)})


@pytest.mark.parametrize(
    "damage",
    [
        lambda text: "",
        lambda text: "[]",
        lambda text: text[:-20],
        lambda text: json.dumps(json.loads(text) | {"values": [15], "plan": [0, 1, 2, 3, 4]}),
        lambda text: resealed(text, version=2),
        lambda text: resealed(text, key="of another game"),
        lambda text: resealed(text, values=[10]),
        lambda text: resealed(text, values=None),
        lambda text: resealed(text, plan=[2, 0]),
        lambda text: resealed(text, plan=[99]),
        lambda text: resealed(text, plan=[5] * 5000),
        lambda text: resealed(text, plan=[*json.loads(text)["plan"], 0]),
    ],
)
def test_a_damaged_file_is_made_again(damage, tmp_path):
    compare(numbers(), [], cache=tmp_path)
    [file] = tmp_path.glob("optima/*")
    text = file.read_text()
    file.write_text(damage(text))
    result = compare(numbers(), [], cache=tmp_path)
    assert (result.optimum, result.cached, file.read_text()) == (11, False, text)


def test_only_proofs_are_kept_and_only_where_that_is_possible(tmp_path):
    assert compare(mastermind(), [], cache=tmp_path, time_limit=0).status == "stopped"
    assert not list(tmp_path.iterdir())
    (tmp_path / "file").touch()
    assert compare(numbers(), [], cache=tmp_path / "file").optimum == 11


def test_an_optimum_of_an_earlier_release_is_made_again_in_the_same_format(tmp_path):
    sample = json.loads(SAMPLE.read_text())
    (tmp_path / "optima").mkdir()
    old = Path(shutil.copy(SAMPLE, tmp_path / "optima" / f"{sample['key']}.json"))
    result = compare(mastermind(3, 3), [], cache=tmp_path)
    assert (result.cached, result.optimum, old.read_text()) == (False, 73, SAMPLE.read_text())
    [new] = set(old.parent.iterdir()) - {old}
    assert json.loads(new.read_text()) == json.loads(resealed(old.read_text(), key=new.stem))
    assert compare(mastermind(3, 3), [], cache=tmp_path).cached


def test_a_later_release_takes_no_proof_on_trust(tmp_path, monkeypatch):
    compare(numbers(), [], cache=tmp_path)
    monkeypatch.setattr(key, "__version__", "99.0.0")
    assert not compare(numbers(), [], cache=tmp_path).cached
