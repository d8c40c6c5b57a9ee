"""Every command refuses a game with too many secrets, before any work."""

from itertools import islice, product

import pytest

REFUSAL = "65,536 secrets are over the limit of 65,535"


@pytest.mark.parametrize("command", ["solve", "rank", "hint", "play", "compare", "review 1 2"])
def test_a_file_with_too_many_secrets(lexact, tmp_path, command):
    file = tmp_path / "large.py"
    file.write_text(
        "from lexact.optimal import Game\ngame = Game(range(65536), feedback=lambda g, s: 1 / 0)"
    )
    name, *rest = command.split()
    assert REFUSAL in lexact(name, file, *rest).err


@pytest.mark.parametrize("game", ["wordle", "dordle"])
def test_too_many_answers_are_refused_before_their_game_is_made(lexact, tmp_path, game):
    file = tmp_path / "large.txt"
    file.write_text("\n".join(map("".join, islice(product("abcdefghij", repeat=5), 65536))))
    assert REFUSAL in lexact("solve", game, "--answers", file, "--guesses", "missing.txt").err
