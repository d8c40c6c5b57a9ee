"""Every command and every dependency, once.

`make test-lowest` runs this on the oldest ones, and `make test-newest` on the newest Python.
"""

import shlex

import openpyxl
import pytest

from lexact.cli.dispatch import COMMANDS
from lexact.optimal import mastermind, solve

pytestmark = pytest.mark.slow

PEGS = "mastermind --pegs 3 --colours 4"


@pytest.fixture(autouse=True)
def _own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(
    ("commands", "shown"),
    [
        (f"solve {PEGS} --certificate c --checkpoint run --html s.html; verify c", "206"),
        (f"solve {PEGS} --tree t; score {PEGS} t", "206"),
        (f"rank {PEGS} --top 2", "206"),
        (f"compare {PEGS} --html c.html", "206"),
        (f"review {PEGS} --secret 123 112 123", "112"),
        ("hint wordle salet:bbbbb", "609"),
        ("permutation --size 4", "x + 11x^2 + 11x^3 + x^4"),
        ("square --pattern ask/.i./..y --distinct-letters --engine cp-sat", "pie"),
        ("disjoint --include fjord", "gymps"),
        ("grid --check paper --plot paper.svg", "can be traced"),
        ("grid c../... --place cat", "CAT"),
        ("words lemmas:sv --length 4 --plain", "fisk"),
    ],
)
def test_a_command(lexact, commands, shown):
    for command in commands.split(";"):
        ran = lexact(*shlex.split(command))
        assert ran.status == 0, ran.err
    assert shown in ran.out


@pytest.mark.parametrize("command", COMMANDS)
def test_help_and_an_unknown_flag(lexact, command):
    assert lexact(command, "--help").out.startswith(f"Usage: lexact {command}")
    assert lexact(command, "--zzzz").status == 2


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("solve", "GAME"),
        ("score wordle", "TREE"),
        ("verify", "CERTIFICATE"),
        ("solve wordle --threads", "--threads"),
        ("solve wordle --threads many", "valid int"),
    ],
)
def test_wrong_usage_names_its_cause(lexact, command, cause):
    ran = lexact(*command.split())
    assert (ran.status, ran.out) == (2, "")
    assert cause in ran.err


def test_files_that_need_a_library(lexact, tmp_path):
    words = ["käärme", "lehmä", "päivä", "pöytä", "sää", "työ", "väri", "äiti"]
    (tmp_path / "a.txt").write_text("\n".join(words), "cp1252")
    (tmp_path / "a.xml").write_text(f"<a><w>{'</w><w>'.join(words)}</w></a>", "utf-8")
    (tmp_path / "a.js").write_text(f"const words = {words};", "utf-8")
    book = openpyxl.Workbook()
    for word in words:
        book.active.append([word])
    book.save(tmp_path / "a.xlsx")
    for name in ("a.txt", "a.xml", "a.js", "a.xlsx"):
        assert lexact("words", name, "--plain").out.split() == words


def test_a_cluster():
    from distributed import LocalCluster

    local = {"host": "127.0.0.1", "protocol": "tcp://", "dashboard_address": "127.0.0.1:0"}
    with LocalCluster(n_workers=1, **local) as cluster:
        assert solve(mastermind(3, 4), scheduler=cluster.scheduler_address).value == 206
