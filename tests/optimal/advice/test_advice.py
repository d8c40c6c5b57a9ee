import json
import random
import shutil
from fractions import Fraction
from pathlib import Path

import pytest
from small_games import random_case

from lexact import InputError
from lexact.optimal import Position, hint, mastermind, review, wordle
from lexact.optimal.rules.plain import plain_value

FAMILY = ["batch", "catch", "hatch", "latch", "match", "patch", "watch"]
SAMPLE = Path(__file__).parents[1] / "samples" / "opening-v1.json"


def random_game_record(seed):
    """A game, a secret, and some legal guesses that stop at a win or at the cap."""
    game, rng = random_case(seed)[0], random.Random(seed)
    position, secret, guesses = Position.of(game), rng.choice(game.secrets), []
    while position.guesses and position.guesses_left != 0 and len(guesses) < 3:
        guesses.append(rng.choice(position.guesses))
        if guesses[-1] == secret:
            break
        position = position.after((guesses[-1], game.reply(guesses[-1], secret)))
    return game, secret, guesses


@pytest.mark.parametrize("seed", range(72))
def test_hints_agree_with_the_plain_recurrence(seed):
    game, secret, guesses = random_game_record(seed)
    moves = [(g, game.reply(g, secret)) for g in guesses[: seed // 6 % 3] if g != secret]
    result, least = hint(game, moves, threads=1), plain_value(game, moves)
    assert (result.value, result.status) == (least, "infeasible" if least is None else "optimal")
    judged = game if least is not None else game.with_rules(max_guesses=None)
    values = {
        guess: plain_value(judged, moves, opener=guess, objective=result.objective)
        for guess in result.position.guesses
    }
    assert all(values[guess] == value for guess, value in result.ranking)
    best = plain_value(judged, moves, objective=result.objective)
    if best is not None:
        assert result.ranking[0].value == best
        could_win = any(values.get(secret) == best for secret in result.position.candidates)
        assert (result.guess in result.position.candidates) == could_win


@pytest.mark.parametrize("seed", range(48))
def test_reviews_agree_with_the_plain_recurrence(seed):
    game, secret, guesses = random_game_record(seed)
    reviewed, moves = review(game, secret, guesses, threads=1).moves, []
    assert [move.guess for move in reviewed] == guesses
    for move in reviewed:
        assert move.certain == (plain_value(game, moves) is not None)
        judged = game if move.certain else game.with_rules(max_guesses=None)
        least, value = plain_value(judged, moves), plain_value(judged, moves, opener=move.guess)
        assert (move.best_value, move.value) == (least, value)
        if least is not None:
            assert plain_value(judged, moves, opener=move.best) == least
        weight = sum(Position.of(game, moves).weights.values()) or 1
        assert move.loss == (None if value is None else Fraction(value - least, weight))
        moves.append((move.guess, move.reply))


def test_the_best_try_saves_the_most_weight():
    game = wordle(FAMILY, weights=[1, 1, 1, 9, 1, 1, 1], max_guesses=2)
    result = hint(game, ["batch:bgggg"])
    assert (result.status, result.guess, result.value) == ("infeasible", "latch", None)
    assert (result.objective, result.ranking[0].value) == ("within:1", 9)


def test_a_stopped_hint_still_has_a_guess_and_is_not_cached(tmp_path):
    result = hint(mastermind(), time_limit=0, cache=tmp_path)
    assert (result.status, result.guess, result.value) == ("stopped", "1234", None)
    assert not list(tmp_path.rglob("*.json"))


def test_a_review_of_a_secret_that_is_not_listed():
    moves = review(wordle(FAMILY, ["natch", "blimp"]), "natch", [*FAMILY[:2], "natch"]).moves
    assert [move.reply for move in moves] == ["bgggg", "bgggg", "ggggg"]


@pytest.mark.parametrize(
    ("guesses", "cause"),
    [([], "nothing to review"), (["watch", "batch"], "won the game"), (FAMILY, "--max-guesses")],
)
def test_games_that_cannot_have_been_played(guesses, cause):
    with pytest.raises(InputError, match=cause):
        review(wordle(FAMILY), "watch", guesses)


def test_the_opening_is_searched_for_once(tmp_path):
    game = mastermind(3, 3)
    first = hint(game, cache=tmp_path)
    assert hint(game, cache=tmp_path, time_limit=0) == first
    assert hint(game, cache=tmp_path, time_limit=0, runners_up=1).ranking == first.ranking[:2]
    assert len(hint(game, cache=tmp_path, runners_up=7).ranking) == 8


@pytest.mark.parametrize(
    "damage",
    [
        lambda text: "",
        lambda text: text[:-20],
        lambda text: "[]",
        lambda text: "7",
        lambda text: "[" * 100_000,
        lambda text: "\udcff",
        lambda text: text.replace(", 73]", ", 72]"),
        lambda text: text.replace('"version": 1', '"version": 2'),
    ],
)
def test_a_damaged_opening_is_made_again(tmp_path, damage):
    game = mastermind(3, 3)
    first = hint(game, cache=tmp_path)
    [file] = tmp_path.rglob("*.json")
    intact = file.read_text()
    assert damage(intact) != intact
    file.write_text(damage(intact), errors="surrogateescape")
    assert hint(game, cache=tmp_path) == first
    assert file.read_text() == intact


def test_a_cache_that_cannot_be_written_is_done_without(tmp_path):
    (tmp_path / "file").touch()
    assert hint(mastermind(3, 3), cache=tmp_path / "file").value == 73


def test_an_opening_of_an_earlier_release_is_made_again_in_the_same_format(tmp_path):
    game, sample = mastermind(3, 3), json.loads(SAMPLE.read_text())
    (tmp_path / "openings").mkdir()
    old = Path(shutil.copy(SAMPLE, tmp_path / "openings" / f"{sample['key']}.json"))
    assert hint(game, cache=tmp_path, runners_up=1).ranking == [("112", 73), ("113", 73)]
    [new] = set(old.parent.iterdir()) - {old}
    written = json.loads(new.read_text())
    assert written == sample | {"key": new.stem, "checksum": written["checksum"]}
    assert old.read_text() == SAMPLE.read_text()
