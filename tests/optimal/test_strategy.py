import json
from pathlib import Path

import pytest
from small_games import ANSWERS, random_case

from lexact import InputError
from lexact.optimal import Game, Strategy, solve, wordle

SAMPLE = Path(__file__).parent / "samples" / "strategy-v1.json"
WORDS = ["batch", "catch", "hatch", "latch", "match", "climb"]


def test_walking_and_replaying():
    game = wordle(ANSWERS[::20])
    result = solve(game)
    strategy = result.strategy
    assert sum(len(strategy.play(secret)) for secret in game.secrets) == result.value
    assert sum(node.wins for node in strategy.walk()) == sum(result.distribution) == 116
    first, second, *_ = strategy.play(max(strategy.lengths(), key=strategy.lengths().get))
    assert strategy[first.reply].guess == second.guess


@pytest.mark.parametrize("format", ["json", "selby", "paths"])
def test_every_format_round_trips(tmp_path, format):
    for seed in range(36):
        game, objective = random_case(seed)
        if strategy := solve(game, objective=objective).strategy:
            strategy.save(tmp_path / "tree", format)
            assert Strategy.load(tmp_path / "tree", game) == strategy, seed


def test_json_remembers_the_moves_before_it(tmp_path):
    strategy = solve(wordle(), ["salet:ybbgb"]).strategy
    strategy.save(tmp_path / "tree")
    assert Strategy.load(tmp_path / "tree", wordle()) == strategy


def test_version_1_still_opens():
    strategy = Strategy.load(SAMPLE, wordle(WORDS))
    assert (strategy.guess, strategy.distribution()) == ("climb", [1, 5])


def test_a_newer_version_is_refused(tmp_path):
    (tmp_path / "tree").write_text(json.dumps(json.loads(SAMPLE.read_text()) | {"version": 99}))
    with pytest.raises(InputError, match="Upgrade"):
        Strategy.load(tmp_path / "tree", wordle(WORDS))


def test_selbys_own_file_is_written_back_exactly(data, tmp_path):
    original = data / "wordle" / "salet-normal.tree"
    Strategy.load(original, wordle()).save(tmp_path / "tree", "selby")
    assert (tmp_path / "tree").read_text() == original.read_text()


def test_paths_do_not_become_formulas(tmp_path):
    game = Game(["=1+1", "@a", "-2,3"], feedback=lambda guess, secret: secret)
    strategy = solve(game).strategy
    strategy.save(tmp_path / "tree", "paths")
    assert (tmp_path / "tree").read_text() == "'=1+1,\"'-2,3\"\n'=1+1\n'=1+1,'@a\n"
    assert Strategy.load(tmp_path / "tree", game) == strategy
