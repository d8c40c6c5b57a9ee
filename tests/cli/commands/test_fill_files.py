"""`lexact fill` on the files of constructors' tools."""

import json
from pathlib import Path

import puz
import pytest

from lexact import InputError
from lexact.models import Crossword

CLUES = ["First across", "First down", "Second down", "Last across"]
BARRED = {
    "kind": ["http://ipuz.org/crossword#1"],
    "dimensions": {"width": 4, "height": 1},
    "styles": {"bar": {"barred": "L"}},
    "puzzle": [[7, 0, {"cell": 9, "style": "bar"}, 0]],
    "solution": [["A", "S", {"value": "T"}, 0]],
    "clues": {"Across:Waagerecht": [{"number": 7, "clue": "Like"}, [9, "Old"]]},
}


def puzzle(solution="ASTO"):
    made = puz.Puzzle()
    made.width, made.height, made.solution, made.fill = 2, 2, solution, "----"
    made.title, made.author, made.clues = "Café $1$", "A setter", CLUES
    return made


@pytest.fixture
def fill(lexact, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("words.txt").write_text("as\nat\nso\nto\nstars\nstart\n")
    puzzle().save("in.puz")
    return lambda *arguments: lexact("fill", *arguments, "--words", "words.txt")


@pytest.mark.parametrize("suffix", [".puz", ".ipuz", ".txt"])
def test_a_rebus_circles_and_unchanged_clues_are_kept(fill, suffix):
    made = puzzle("SST-")
    made.rebus().add_rebus_squares(0, "STAR")
    made.markup().set_markup_squares(1, puz.GridMarkup.Circled)
    made.save("in.puz")
    assert fill("in.puz", "--output", f"out{suffix}").out == "[star] s\nt o\n"
    assert fill(f"out{suffix}", "--output", "again.puz").status == 0
    read = puz.read("again.puz")
    assert (read.title, read.author, read.solution) == ("Café $1$", "A setter", "SSTO")
    assert (read.clues, read.rebus().get_rebus_solution(0)) == ([*CLUES[:2], "", ""], "STAR")
    assert read.markup().get_markup_squares() == [1]
    assert fill("[star]s/t.", "--json").json["grid"] == ["[star]s", "to"]


def test_a_clue_in_text_stays_with_its_entry(fill):
    puzzle("-STO").save("in.puz")
    fill("in.puz", "--output", "out.txt")
    assert puz.read_text("out.txt").clues[2:] == CLUES[2:]


def test_empty_keeps_a_clue_only_if_its_word_returns(fill):
    puzzle("ASNO").save("in.puz")
    grids = set()
    for seed in range(8):
        ran = fill("in.puz", "--empty", "--seed", seed, "--output", "out.puz")
        grids.add(ran.out)
        kept = [CLUES[0], "", CLUES[2], ""] if ran.out == "a s\nt o\n" else [""] * 4
        assert puz.read("out.puz").clues == kept
    assert len(grids) == 2


def test_bars(fill):
    Path("in.ipuz").write_text(f"ipuz({json.dumps(BARRED)})")
    entries = fill("in.ipuz", "--output", "out.ipuz", "--json").json["entries"]
    assert entries == {"1 Across": "as", "2 Across": "to"}
    assert json.loads(Path("out.ipuz").read_text())["clues"]["Across"] == [[1, "Like"], [2, ""]]
    assert len(fill("out.ipuz", "--empty", "--json").json["entries"]) == 2
    assert "cannot hold the grid's bars" in fill("in.ipuz", "--output", "out.puz").err


@pytest.mark.parametrize("suffix", [".puz", ".ipuz", ".txt"])
@pytest.mark.parametrize("word", ["große", "ёжик", "kıyi", "φως"])
def test_other_alphabets(tmp_path, suffix, word):
    Crossword("." * len(word), [word]).fill().save(path := tmp_path / f"out{suffix}")
    assert Crossword(path, [word]).fill().entries == {"1 Across": word}


def test_no_input_is_overwritten(fill):
    before = Path("in.puz").read_bytes()
    Path("link.puz").hardlink_to("in.puz")
    for name in ("./in.puz", "link.puz", "words.txt"):
        ran = fill("in.puz", "--output", name)
        assert (ran.status, ran.out, "same file" in ran.err) == (2, "", True)
    with pytest.raises(InputError, match="same file"):
        Crossword("in.puz").fill().save("in.puz")
    assert Path("in.puz").read_bytes() == before


def test_a_locked_file_gives_only_its_blocks(fill):
    made = puzzle()
    made.lock_solution(1234)
    made.save("in.puz")
    assert "in.puz is locked" in fill("in.puz").err
    assert fill("in.puz", "--empty").status == 0


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("cut.puz", puzzle().tobytes()[:60]),
        ("bits", puzzle().tobytes().replace(b"ASTO", b"ASTA")),
        ("page.puz", b"<html>"),
        ("cut.ipuz", json.dumps(BARRED).encode()[:50]),
        ("list.ipuz", b"[1]"),
        ("short.ipuz", json.dumps(BARRED | {"puzzle": [[1, 0]]}).encode()),
        ("sudoku.ipuz", json.dumps(BARRED | {"kind": ["http://ipuz.org/sudoku#1"]}).encode()),
        ("size.txt", b"<ACROSS PUZZLE>\n<SIZE>\n3x3\n<GRID>\nAS\nTO\n"),
        ("clues.txt", b"<ACROSS PUZZLE V2>\n<SIZE>\n2x2\n<GRID>\nAS\nTO\n<ACROSS>\nOne\n"),
    ],
)
def test_a_damaged_file_gets_one_line(fill, name, content):
    Path(name).write_bytes(content)
    ran = fill(name)
    assert (ran.status, f"{name} is damaged" in ran.err, len(ran.err) < 250) == (2, True, True)


def test_pictures(fill):
    fill("in.puz", "--plot", "fill.svg")
    picture = Path("fill.svg").read_text()
    assert all(f">{text}</text>" in picture for text in [*"ASTO123", "Café $1$"])
    Path("out.puz").write_text("earlier")
    fill("q./..", "--plot", "none.svg", "--output", "out.puz")
    assert Path("none.svg").read_text().count("#ffc9b8") == 2
    assert (Path("out.puz").exists(), Path("out.puz.old").read_text()) == (False, "earlier")


def test_real_files(fill, data):
    folder = data / "puzzle-files"
    for name, read in [("washpost.puz", puz.read), ("text_format_v1.txt", puz.read_text)]:
        before = read(folder / name)
        for output, reread in [("out.puz", puz.read), ("out.txt", puz.read_text)]:
            assert fill(folder / name, "--output", output).status == 0
            after = reread(output)
            assert (after.title, after.solution) == (before.title, before.solution)
            assert after.clues == before.clues
    for output in ("out.puz", "out.ipuz", "out.txt"):
        assert fill(folder / "test.ipuz", "--output", output).status == 0
        assert fill(output, "--json").json["entries"]["6 Across"] == "ijxyzlm"
    assert puz.read("out.puz").clues[0].endswith("αβγδε")
    assert "is locked" in fill(folder / "nyt_sun_rebus.puz").err
    assert len(Crossword(folder / "nyt_sun_rebus.puz", empty=True)._entries) == 140
