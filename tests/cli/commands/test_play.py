import io
import os
import subprocess
import sys

import pexpect
import pytest

ANSWERS = ["batch", "catch", "hatch", "latch", "match", "patch", "watch"]


@pytest.fixture
def family(tmp_path):
    (tmp_path / "answers.txt").write_text("\n".join(ANSWERS))
    (tmp_path / "guesses.txt").write_text("blimp\nclomp\nnatch")
    lists = ("--answers", tmp_path / "answers.txt", "--guesses", tmp_path / "guesses.txt")
    return ["play", "wordle", *map(str, lists)]


@pytest.fixture
def typing(lexact, monkeypatch):
    def play(arguments, *lines):
        monkeypatch.setattr("sys.stdin", io.StringIO("".join(f"{line}\n" for line in lines)))
        return lexact(*arguments)

    return play


def in_terminal(arguments):
    plain = {name: value for name, value in os.environ.items() if name != "NO_COLOR"}
    command = ["-m", "lexact", *arguments]
    environment = plain | {"TERM": "xterm-256color"}
    return pexpect.spawn(sys.executable, command, env=environment, encoding="utf-8", timeout=180)


def test_a_game_in_a_terminal_with_a_typo(family):
    with in_terminal(family) as child:
        for prompt, line in [
            ("Guess 1 [BLIMP]: ", ""),
            ("Reply to BLIMP: ", "gbbbb"),
            ("Guess 2 [BATCH]: ", "undo"),
            ("Guess 1 [BLIMP]: ", "clomp"),
            ("Reply to CLOMP: ", "ybbbb"),
        ]:
            child.expect_exact(prompt)
            child.sendline(line)
        child.expect(r"\x1b\[1;30;43m C \x1b\[0m\x1b\[1;37;100m L ")
        child.expect_exact("3 candidates: BATCH HATCH WATCH")
        child.expect_exact("]: ")
        child.sendline("watch ggggg")
        child.expect(r"\x1b\[1;30;42m W ")
        child.expect_exact("Solved in 2 guesses.")
        child.expect(pexpect.EOF)
    assert child.exitstatus == 0


@pytest.mark.parametrize(("key", "status"), [("c", 130), ("d", 0)])
def test_leaving_by_a_control_key(family, typing, key, status):
    typing(family)
    with in_terminal(family) as child:
        child.expect_exact("Guess 1 [BLIMP]: ")
        child.sendcontrol(key)
        child.expect(pexpect.EOF)
    assert child.exitstatus == status
    assert "Traceback" not in child.before


def test_the_second_start_loads_no_solver(family, typing):
    first = typing(family).out
    code = f"import sys; from lexact.cli.app import run; run({family}); print(*sys.modules)"
    out = subprocess.check_output([sys.executable, "-c", code], text=True, input="")
    assert out.startswith(first)
    assert not {"numba", "numpy"} & set(out.split())


@pytest.mark.parametrize(
    "lines",
    [
        ["", "bybbb"],
        ["bybbb"],
        ["BLIMP", "", "01000"],
        ["blimp:bybbb"],
        ["blimp ⬛🟨⬛⬛⬛"],
        ["blimp:black_large_square::large_yellow_square:" + ":black_large_square:" * 3],
        ["clomp", "undo", "/undo", "blimp .y..."],
    ],
)
def test_ways_to_enter_a_move(family, typing, lines):
    assert "Guess 2 [LATCH]" in typing(family, *lines).out


def test_mistakes_cost_nothing(family, typing):
    ran = typing(family, "zzzz", ":", "", "bybb", "ggggy", "what", "bybbb", "batch ggggg", "won")
    assert (ran.status, len(ran.err.splitlines())) == (0, 6)
    assert "BATCH cannot be the secret after blimp:bybbb" in ran.err
    assert ran.out.endswith("Solved in 2 guesses.\n")


def test_a_secret_off_the_list(family, typing):
    ran = typing(family, "bbbbb", *(f"{word}:bgggg" for word in ("catch", "hatch", "watch")), "won")
    assert "No listed answer fits" in ran.err
    assert "N  A  T  C  H   ggggg" in ran.out


def test_running_out_of_guesses(family, typing):
    out = typing([*family, "--max-guesses", 1], "bgggg", "list").out
    assert "No win is certain in 1 guess." in out
    assert out.endswith("No guesses are left.\n")


def test_a_guess_that_spells_a_command(typing, tmp_path):
    (tmp_path / "words").write_text("undo\nquit\nlist")
    out = typing(["play", "wordle", "--answers", tmp_path / "words"], "quit", "/quit").out
    assert "/undo, refused, /list, won, help, /quit" in out
    assert out.endswith("Reply to QUIT: /quit\n")


def test_a_game_whose_winning_reply_looks_like_others(typing, tmp_path):
    (tmp_path / "game.py").write_text(
        "from lexact.optimal import Game\ngame = Game(range(7), feedback=lambda g, s: g < s)"
    )
    out = typing(["play", tmp_path / "game.py"], "false", "0", "won").out
    assert "3 candidates: 0 1 2" in out
    assert out.endswith("Solved in 2 guesses.\n")
