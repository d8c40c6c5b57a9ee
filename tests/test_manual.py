"""The manual's `python` and `console` blocks are run, and its links lead somewhere."""

import re
import runpy
import shlex
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md")), ROOT / "results/README.md"]
BLOCK = re.compile(r"^```(python|console)\n(.*?)^```$", re.MULTILINE | re.DOTALL)


def names(page):
    return page.relative_to(ROOT).as_posix()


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


def prose(page):
    return re.sub(r"^```.*?^```$", "", page.read_text("utf-8"), flags=re.MULTILINE | re.DOTALL)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=names)
def test_links(page):
    text = re.sub(r"`[^`\n]*`", "", prose(page))
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text):
        target = page.parent / file if file else page
        assert target.exists(), file
        assert not anchor or anchor in anchors(target), f"{file}#{anchor}"


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text("utf-8")
    assert [names(page) for page in PAGES[1:] if f"({names(page)})" not in readme] == []


@pytest.mark.parametrize(
    "claim",
    [
        "only the 17,723 answers may be guessed and only equality wins",
        "| 73,795, optimal by the search, with no certificate |",
    ],
)
def test_both_tables_of_results_qualify_a_claim_alike(claim):
    for page in (PAGES[0], PAGES[-1]):
        assert claim in page.read_text("utf-8"), names(page)


@pytest.mark.slow
def test_the_generated_pages_are_current():
    pages = runpy.run_path(ROOT / "docs" / "generate.py")["pages"]()
    stale = [path.name for path, text in pages if path.read_text("utf-8") != text]
    assert stale == [], "run `make docs`"
