"""No output replaces what a command reads, and no earlier file passes for a new one."""

import os
import py_compile
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

PEGS = ("mastermind", "--pegs", 2, "--colours", 3)
PYTHON = shlex.quote(sys.executable)
FILES = {
    "p.py": "def choose(position):\n    return position.candidates[0]\n",
    "importer.py": "from output_test_helper import choose\n",
    "output_test_helper.py": "def choose(position):\n    return position.candidates[0]\n",
    "game.py": "import pathlib, lexact.optimal\n"
    "game = lexact.optimal.wordle(pathlib.Path('words.txt').read_text().split())\n",
    "words.txt": "crane\nheron\n",
}


@pytest.fixture(autouse=True)
def _files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", [*sys.path])
    for name, text in FILES.items():
        Path(name).write_text(text)
    py_compile.compile("output_test_helper.py")


@pytest.mark.parametrize(
    ("arguments", "output"),
    [
        (("compare", *PEGS, "--policy", "p.py:choose", "--html"), "p.py"),
        (("compare", *PEGS, "--policy", f"exec:{PYTHON} p.py", "--html"), "p.py"),
        (("compare", *PEGS, "--policy", f"exec:{PYTHON} -m p", "--html"), "p.py"),
        (
            ("compare", *PEGS, "--policy", f"exec:{PYTHON} p.py --in=words.txt", "--html"),
            "words.txt",
        ),
        (("compare", *PEGS, "--policy", "importer.py:choose", "--html"), "output_test_helper.py"),
        (("compare", "game.py", "--html"), "words.txt"),
        (("solve", "game.py", "--tree"), "words.txt"),
        (("solve", "game.py", "--certificate"), "words.txt"),
        (("solve", "game.py", "--html"), "words.txt"),
    ],
)
def test_what_is_read_is_not_replaced(lexact, arguments, output):
    ran = lexact(*arguments, output)
    assert (ran.status, Path(output).read_text()) == (2, FILES[output])
    assert "the same file as an input" in ran.err


def test_a_checkpoint_is_not_replaced(lexact):
    lexact("solve", *PEGS, "--checkpoint", "first")
    names = os.listdir("first")
    assert names
    for name in names:
        Path(f"new {name}").mkdir()
        for folder in ("first", f"new {name}"):
            ran = lexact("solve", *PEGS, "--checkpoint", folder, "--tree", Path(folder, name))
            assert (ran.status, "the same file" in ran.err) == (2, True)
            assert lexact("solve", *PEGS, "--checkpoint", folder).status == 0


@pytest.mark.parametrize("stream", ["stdin", "stdout"])
def test_a_redirected_stream_is_not_replaced(stream):
    command = [sys.executable, "-m", "lexact", "solve", "wordle", "--answers", "-"]
    with open("words.txt", "r+") as file:
        streams = {"stdin": subprocess.DEVNULL, "stderr": subprocess.PIPE, stream: file}
        ran = subprocess.run([*command, "--tree", "words.txt"], check=False, **streams)
    assert (ran.returncode, Path("words.txt").read_text()) == (2, FILES["words.txt"])
    assert b"the same file as standard" in ran.stderr


def test_an_earlier_output_is_replaced(lexact):
    outputs = ("--tree", "t", "--certificate", "c", "--html", "h")
    assert [lexact("solve", *PEGS, *outputs).status for _ in range(2)] == [0, 0]
    assert not list(Path().glob("*.old"))


@pytest.mark.parametrize(
    "arguments",
    [
        ("--max-guesses", 1, "--tree"),
        ("--time-limit", 0, "--tree"),
        ("--time-limit", 0, "--certificate"),
    ],
)
def test_an_earlier_file_is_set_aside(lexact, arguments):
    for kept in ("out.old", "out.old2"):
        Path("out").write_text(kept)
        assert f"{kept}." in lexact("solve", *PEGS, *arguments, "out").err
    assert "earlier" not in lexact("solve", *PEGS, *arguments, "out").err
    files = {file.name: file.read_text() for file in Path().glob("out*") if file.suffix != ".py"}
    assert files == {"out.old": "out.old", "out.old2": "out.old2"}


def test_a_page_tells_of_this_run(lexact):
    lexact("solve", *PEGS, "--html", "page")
    lexact("solve", *PEGS, "--max-guesses", 1, "--html", "page")
    assert "Proven infeasible" in Path("page").read_text("utf-8")
