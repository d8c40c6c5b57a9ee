"""Stop `make` with one clear sentence where the dependencies do not install.

It has to run on old Pythons too, so it does without tomllib.
"""

import platform
import re
import sys
from pathlib import Path

project = (Path(__file__).parent.parent / "pyproject.toml").read_text("utf-8")
oldest, beyond = map(int, re.search(r'requires-python = ">=3\.(\d+),<3\.(\d+)"', project).groups())

if (platform.system(), platform.machine()) == ("Darwin", "x86_64"):
    sys.exit(
        "Lexact does not install on Intel Macs, for which Numba has no wheels. "
        "On Apple silicon, use an arm64 Python."
    )
if not (3, oldest) <= sys.version_info[:2] < (3, beyond):
    sys.exit(
        f"Lexact needs Python 3.{oldest} to 3.{beyond - 1}, and this is "
        f"{sys.version_info[0]}.{sys.version_info[1]}. "
        f"Choose another, as in: make PYTHON=python3.{beyond - 1}"
    )
