"""Tuples have one spelling that reads back exactly, and files with dashes still open."""

import random
import shutil
from itertools import product
from pathlib import Path

import pytest

from lexact import InputError
from lexact.optimal import Game, Position, Strategy, boards, solve, verify
from lexact.optimal.games.files import load_game
from lexact.optimal.permutations.components import read_strategy, strategy_text
from lexact.optimal.rules.notation import Names, text_of

DASHES = Path(__file__).parents[1] / "samples" / "dashes"
ITEMS = [0, 1, 2, 12, -1, -2, 1.5, "up", "a", "b", "a-b", "a,b", "(a)", "", None]


def offsets(guess, secret):
    return secret[0] - guess[0], secret[1] - guess[1]


GRID = Game(list(product((0, 10, 20), (0, 2, 4))), feedback=offsets)


def random_tuple(rng, depth=2):
    def item():
        if depth and rng.random() < 0.25:
            return rng.choice([tuple, tuple, frozenset])(random_tuple(rng, depth - 1))
        return rng.choice(ITEMS)

    return tuple(item() for _ in range(rng.randrange(4)))


def test_every_tuple_reads_back():
    rng = random.Random(0)
    values = list(dict.fromkeys(random_tuple(rng) for _ in range(5000)))
    names = Names(values)
    assert [names.matching(text_of(value)) for value in values] == [[value] for value in values]


@pytest.mark.parametrize(
    "move", ["10,2:10,-2", "(10, 2):(10, -2)", "[10,2]:10 -2", "10-2:10--2", ((10, 2), [10, -2])]
)
def test_a_sign_is_kept(move):
    position = Position.of(GRID, [move])
    assert (position.candidates, str(position.moves[0])) == (((20, 0),), "10,2:10,-2")


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("-1,0,1", [(-1, 0, 1)]),
        ("DOWN, east, 0", [("down", "east", 0)]),
        ("('down', 'east', 0)", [("down", "east", 0)]),
        ("((1, 2), (3, 4))", [((1, 2), (3, 4))]),
        ("12,34", [(12, 34)]),
        ("1,2,3", [(1, 2, 3)]),
        ("123", [(1, 2, 3)]),
        ("1,23", []),
        ("1,0,1", []),
        ("12,-34", []),
    ],
)
def test_typed_tuples(typed, meant):
    replies = [(-1, 0, 1), ("down", "east", 0), ((1, 2), (3, 4)), (12, 34), (1, 2, 3)]
    assert GRID.matching_replies(typed, replies) == meant


def test_an_impossible_reply_is_not_read_as_another():
    replies = {1: (1, 2), 2: (12,), 3: (12,)}
    game = Game(range(4), feedback=lambda g, s: replies.get(s) if g == 0 else s > 1)
    assert Position.of(game, ["1:True", "0:(12,)"]).candidates == (2, 3)
    with pytest.raises(InputError, match="impossible"):
        Position.of(game, ["1:True", "0:12"])


@pytest.mark.parametrize("format", ["json", "selby", "paths"])
def test_strategy_files(format, tmp_path):
    game = load_game(DASHES / "offsets.py")
    stored = Strategy.load(DASHES / f"strategy.{format}", game)
    assert (stored.guess, sum(stored.lengths().values())) == ((10, 2), 20)
    stored.save(tmp_path / "tree", format)
    assert "10,-2" in (tmp_path / "tree").read_text()
    assert Strategy.load(tmp_path / "tree", game) == stored


@pytest.mark.parametrize("mark", ";\t|")
def test_paths_with_another_separator_need_no_quotes(mark, tmp_path):
    lines = ["10,2" + (mark + text_of(s)) * (s != (10, 2)) for s in GRID.secrets]
    (tmp_path / "tree").write_text("\n".join(lines))
    assert Strategy.load(tmp_path / "tree", GRID).distribution() == [1, 8]


def test_strategies_for_boards(tmp_path):
    game = boards(load_game(DASHES / "offsets.py"), 2)
    stored = Strategy.load(DASHES / "boards.json", game)
    assert sum(turn * count for turn, count in enumerate(stored.distribution(), 1)) == 217
    stored.save(tmp_path / "tree")
    assert Strategy.load(tmp_path / "tree", game).distribution() == stored.distribution()


def test_certificates(tmp_path):
    game = load_game(DASHES / "offsets.py")
    solve(game, opener="10,2", certificate=tmp_path / "new", threads=1)
    files = DASHES / "v1.cert", DASHES / "v2.cert", tmp_path / "new"
    verdicts = [verify(file, game, threads=1) for file in files]
    assert [(v.value, v.opener) for v in verdicts] == [(20, "10-2"), (20, "10-2"), (20, "10,2")]


def test_a_checkpoint(tmp_path):
    game, stages = load_game(DASHES / "offsets.py"), []
    folder = shutil.copytree(DASHES / "checkpoint", tmp_path / "old")
    assert solve(game, checkpoint=folder, threads=1, progress=stages.append).value == 17
    assert any(progress.stage.startswith("Resuming from") for progress in stages)


def test_long_components_of_a_permutation_strategy():
    components = (*read_strategy("cyclic-shift", 9), (10, *range(1, 10)))
    assert read_strategy(strategy_text(components), 10) == components
