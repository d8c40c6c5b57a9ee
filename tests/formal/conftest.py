import runpy
from pathlib import Path

import pytest

from lexact.optimal import verify

ROOT = Path(__file__).parents[2]
SHARED = runpy.run_path(str(ROOT / "tests" / "optimal" / "proof" / "conftest.py"))
honest, fault = SHARED["honest"], SHARED["fault"]


@pytest.fixture(scope="session")
def proved():
    """The exit status of the proved checker for a file, and what it prints."""
    front = runpy.run_path(str(ROOT / "formal" / "unpack.py"))
    if not front["PROGRAM"].exists():
        pytest.skip("the proved checker is not built: run `make formal`")
    return front["check"]


@pytest.fixture
def statuses():
    return []


@pytest.fixture
def plainly_valid(proved, statuses):
    """Puts the proved checker in the plain one's place, so that `fault` holds it to `verify`."""

    def is_valid(file, game=None):
        status, message = (2, "") if game else proved(file)
        assert status in (0, 1, 2), message
        statuses.append(status)
        return verify(file, game, threads=1).valid if status == 2 else status == 0

    return is_valid
