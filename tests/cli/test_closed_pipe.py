"""A closed pipe is no error, and hides none."""

import errno
import os
import subprocess
import sys
from unittest.mock import Mock

import pytest

from lexact.cli import app, dispatch
from lexact.cli.output import terminal

PEGS = "mastermind --pegs 2 --colours 3"


@pytest.mark.parametrize("unbuffered", ["", "1"])
@pytest.mark.parametrize(
    ("command", "status"),
    [
        ("verify wrong.txt", 1),
        (f"score {PEGS} wrong.txt --json", 1),
        ("verify missing.cert", 2),
        (f"solve {PEGS} --time-limit 0", 3),
        (f"solve {PEGS} --time-limit 0 --tree /dev/stdout", 3),
        ("square --size 5 --time-limit 0 --count-only --json", 3),
        (f"solve {PEGS}", 0),
    ],
)
def test_a_closed_pipe_keeps_the_status(tmp_path, command, status, unbuffered):
    (tmp_path / "wrong.txt").write_text("11\n")
    reader, writer = os.pipe()
    os.close(reader)
    with open(writer, "wb") as closed:
        ran = subprocess.run(
            [sys.executable, "-m", "lexact", *command.split()],
            stdout=closed,
            stderr=closed,
            cwd=tmp_path,
            env=os.environ | {"PYTHONUNBUFFERED": unbuffered},
            check=False,
        )
    assert ran.returncode == status


def test_only_a_failed_write_on_windows_is_a_closed_pipe(monkeypatch):
    def status(is_windows, *file):
        error = OSError(errno.EINVAL, "Invalid argument", *file)
        monkeypatch.setattr(terminal, "IS_WINDOWS", is_windows)
        monkeypatch.setattr(dispatch, "dispatch", Mock(side_effect=error))
        return app.run([])

    assert status(True) == 0
    for case in ((False,), (True, "what?.txt")):
        with pytest.raises(OSError, match="Invalid argument"):
            status(*case)
