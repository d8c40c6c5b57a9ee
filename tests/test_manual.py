"""The manual's `python` and `console` blocks are run, and its links lead somewhere."""

import re
import shlex
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^```(python|console)\n(.*?)^```$", re.MULTILINE | re.DOTALL)


def names(page):
    return page.name


@pytest.mark.parametrize(
    "page", [p for p in PAGES if BLOCK.search(p.read_text("utf-8"))], ids=names
)
def test_examples(page, lexact, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    namespace = {"__name__": "manual"}
    for language, code in BLOCK.findall(page.read_text("utf-8")):
        if language == "python":
            if file := re.match(r"# (\S+\.py)\n", code):
                Path(file[1]).write_text(code, "utf-8")
            exec(compile(code, page.name, "exec"), namespace)
            continue
        for session in re.split(r"^\$ lexact ", code, flags=re.MULTILINE)[1:]:
            command, *shown = session.splitlines()
            ran = lexact(*shlex.split(command, comments=True))
            assert ran.status == 0, (command, ran.err)
            printed = {line.strip() for line in (ran.out + ran.err).splitlines()}
            assert not {line.strip() for line in shown} - printed - {"...", ""}, (command, ran.out)


@pytest.mark.parametrize("page", PAGES, ids=names)
def test_links(page):
    prose = re.sub(r"^```.*?^```$|`[^`\n]*`", "", page.read_text("utf-8"), flags=re.M | re.S)
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", prose)
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text("utf-8")
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in readme] == []
