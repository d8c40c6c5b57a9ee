"""The build of the proved checker fails if anything is assumed."""

import os
import shutil
import subprocess

import pytest

CASES = {
    "theorem fine : 1 = 1 := rfl\ndef down : Nat → Nat | 0 => 0 | n + 1 => down n": None,
    "set_option warningAsError false in theorem gap : False := sorry": "assumes sorryAx",
    "axiom given : False": "assumes given",
    "theorem run : 2 + 2 = 4 := by native_decide": "assumes",
    "unsafe def one := 1": "one is unsafe",
    '@[extern "other"] def same (n : Nat) := n': "same is unsafe, extern",
    "def two := 2\n@[implemented_by two] def one := 1": "one is unsafe, extern or implemented",
    "def one._unsafe_rec := 2\ndef one := 1": "replaces the code",
}


@pytest.mark.slow
@pytest.mark.parametrize("source", CASES)
def test_the_audit(root, tmp_path, source):
    path = os.pathsep.join([str(root / "build" / "lean" / "bin"), os.environ["PATH"]])
    lake = shutil.which("lake", path=path)
    if not lake:
        pytest.skip("Lean is not installed: run `make lean`")
    for name in ("Audit.lean", "lakefile.toml", "lean-toolchain"):
        shutil.copy(root / "formal" / name, tmp_path)
    (tmp_path / "Formal").mkdir()
    (tmp_path / "Formal" / "Main.lean").write_text(source, "utf-8")
    done = subprocess.run([lake, "build", "Audit"], cwd=tmp_path, capture_output=True, text=True)
    assert (done.returncode == 0) == (CASES[source] is None), done.stdout
    assert (CASES[source] or "") in done.stdout
