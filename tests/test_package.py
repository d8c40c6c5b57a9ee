"""The package as users get it."""

import doctest
import email
import importlib
import json
import os
import re
import runpy
import shutil
import subprocess
import sys
import tomllib
import zipfile
from contextlib import nullcontext

import pytest

FOLDERS = ("lexact", "wordlists", "models", "graphs", "optimal")
PUBLIC = [
    "lexact",
    *(f"lexact.{name}" for name in (*FOLDERS[1:], "report", "testing")),
    *(f"lexact.optimal.{name}" for name in ("policies", "permutations")),
]


def installed_names(root):
    for folder in FOLDERS:
        for path in (root / folder).rglob("*"):
            if path.is_file() and "__pycache__" not in path.parts:
                name = path.relative_to(root).as_posix()
                yield name if folder == "lexact" else f"lexact/{name}"


@pytest.fixture(scope="module")
def source(root, tmp_path_factory):
    copy = tmp_path_factory.mktemp("source")
    for folder in FOLDERS:
        shutil.copytree(root / folder, copy / folder, ignore=shutil.ignore_patterns("__pycache__"))
    for file in ("pyproject.toml", "README.md", "LICENSE", "Makefile"):
        shutil.copy(root / file, copy)
    return copy


@pytest.fixture(scope="module")
def wheel(source):
    build = [sys.executable, "-m", "build", "--wheel", "--no-isolation"]
    subprocess.run(build, cwd=source, check=True, capture_output=True)
    return next((source / "dist").glob("*.whl"))


@pytest.mark.slow
def test_the_wheel_holds_every_module_and_data_file(root, wheel):
    held = {name for name in zipfile.ZipFile(wheel).namelist() if ".dist-info/" not in name}
    assert held == set(installed_names(root))


@pytest.mark.slow
def test_the_wheel_gives_the_terms_of_its_word_lists(wheel):
    [info] = [path for path in zipfile.Path(wheel).iterdir() if path.name.endswith(".dist-info")]
    metadata = email.message_from_bytes((info / "METADATA").read_bytes())
    assert metadata["License-Expression"] == "MIT AND CC-BY-SA-4.0 AND LicenseRef-SCOWL"
    notice = (info / "licenses/wordlists/data/NOTICE").read_text("utf-8")
    lists = re.findall(r"wordlists/data/(\S+\.txt)", " ".join(zipfile.ZipFile(wheel).namelist()))
    assert lists
    assert [
        name for name in (*lists, "CC BY-SA 4.0", "LicenseRef-SCOWL") if name not in notice
    ] == []


@pytest.mark.parametrize(
    ("minor", "system", "machine", "refusal"),
    [
        (10, "Linux", "x86_64", "needs Python 3.11 to 3.14, and this is 3.10"),
        (11, "Linux", "x86_64", None),
        (14, "Darwin", "arm64", None),
        (14, "Darwin", "x86_64", "Intel Macs"),
        (15, "Linux", "x86_64", "needs Python 3.11 to 3.14, and this is 3.15"),
    ],
)
def test_where_it_installs(root, monkeypatch, minor, system, machine, refusal):
    expected = pytest.raises(SystemExit, match=refusal) if refusal else nullcontext()
    with expected, monkeypatch.context() as patch:
        patch.setattr("platform.system", lambda: system)
        patch.setattr("platform.machine", lambda: machine)
        patch.setattr("sys.version_info", (3, minor, 0))
        runpy.run_path(str(root / ".ci/supported.py"))


def test_make_refuses_before_it_installs(root, tmp_path):
    (tmp_path / "sitecustomize.py").write_text("import sys; sys.version_info = (3, 99, 0)")
    command = ["make", "demo", f"VENV={tmp_path}/venv", f"PYTHON={sys.executable}"]
    env = os.environ | {"PYTHONPATH": str(tmp_path)}
    done = subprocess.run(command, cwd=root, env=env, capture_output=True, text=True, check=False)
    assert done.returncode != 0
    assert "and this is 3.99" in done.stderr
    assert not (tmp_path / "venv").exists()


def test_the_readme_and_ci_follow_the_declared_pythons(root):
    declared = tomllib.loads((root / "pyproject.toml").read_text("utf-8"))["project"]
    oldest, beyond = map(int, re.findall(r"3\.(\d+)", declared["requires-python"]))
    assert f"Python 3.{oldest} to 3.{beyond - 1}" in (root / "README.md").read_text("utf-8")
    assert f"NEWEST_VERSION := 3.{beyond - 1}\n" in (root / "Makefile").read_text("utf-8")


@pytest.mark.parametrize("package", PUBLIC)
def test_every_public_name_is_there(package):
    module = importlib.import_module(package)
    assert [name for name in module.__all__ if not hasattr(module, name)] == []


def test_docstring_examples(root):
    attempted = 0
    for name in installed_names(root):
        path = root / name if (root / name).exists() else root / name.removeprefix("lexact/")
        if name.endswith(".py") and ">>> " in path.read_text("utf-8"):
            module = name.removesuffix(".py").removesuffix("/__init__").replace("/", ".")
            outcome = doctest.testmod(importlib.import_module(module))
            assert not outcome.failed, module
            attempted += outcome.attempted
    assert attempted


@pytest.mark.slow
def test_the_wheel_runs_the_main_job_from_another_folder(wheel, tmp_path):
    site = tmp_path / "site"
    zipfile.ZipFile(wheel).extractall(site)
    (tmp_path / "models.py").write_text("raise SystemExit('the package must not import this')")
    fresh = {"PYTHONPATH": str(site), "NUMBA_CACHE_DIR": str(tmp_path / "compiled")}
    run = {"cwd": tmp_path, "env": os.environ | fresh, "text": True}
    where = "import lexact.optimal as o; print(o.__file__)"
    assert subprocess.check_output([sys.executable, "-c", where], **run).startswith(str(site))
    command = [sys.executable, "-m", "lexact", "solve", "wordle", "--json"]
    done = subprocess.run(command, capture_output=True, check=True, **run)
    assert json.loads(done.stdout)["value"] == 7920
    assert "Compiling" in done.stderr


@pytest.mark.slow
def test_the_type_check_sees_across_folders(source):
    planted = source / "optimal" / "planted.py"
    planted.write_text("from lexact.wordlists import normalise\n\nnumber: int = normalise('a')\n")
    command = ["make", "typecheck", f"VENV={sys.prefix}", "-o", f"{sys.prefix}/.installed-dev"]
    done = subprocess.run(command, cwd=source, capture_output=True, text=True, check=False)
    planted.unlink()
    assert done.returncode != 0
    assert "planted.py:3: error: Incompatible types" in done.stdout
