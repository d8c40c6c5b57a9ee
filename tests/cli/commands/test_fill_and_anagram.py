"""`lexact fill` and `lexact anagram`."""

import re

import pytest

from lexact.models import search
from lexact.wordlists import load_words

MINI = "#..../...../...../...../....#"


def entries(rows):
    return re.findall("[^# ]{2,}", " ".join([*rows, *map("".join, zip(*rows, strict=True))]))


@pytest.fixture
def scored(tmp_path):
    path = tmp_path / "scored.txt"
    path.write_text("AS;50\nAT;40\nSO;50\nTO;20\nto;45\nAN;30\nNO;10\nice age;60\n")
    return path


def test_a_seed_picks_the_fill(lexact):
    first, again, other = (lexact("fill", MINI, "--seed", n, "--json").json for n in (1, 1, 2))
    assert first == again
    assert first["grid"] != other["grid"]
    assert (first["status"], first["score"], first["bound"]) == ("feasible", 0, None)
    words = entries(first["grid"])
    assert len(set(words)) == 10
    assert set(words) == set(first["entries"].values()) <= set(load_words("english"))


def test_the_best_fill_prints_as_a_grid(lexact, scored):
    ran = lexact("fill", "as/..", "--words", scored, "--best")
    assert (ran.status, ran.out) == (0, "a s\nt o\n")
    assert "Filled, with a score of 185, proven optimal." in ran.err
    assert lexact("fill", "......", "--words", scored, "--json").json["grid"] == ["iceage"]


def test_a_theme_entry_need_not_be_listed_or_score_enough(lexact, scored):
    def score(grid):
        ran = lexact("fill", grid, "--words", scored, "--min-score", 40, "--best", "--json")
        return ran.json["score"]

    assert (score("ZZZA/###."), score("an/##/.."), score("an/..")) == (50, 80, None)


@pytest.mark.parametrize(
    "text",
    [
        "\ufeffAS#\r\n..#\r\n\r\n",
        "a s #\n_ _ #\n",
        "A,S,#\n,,#\n",
        '"a";"s";"#"\n"";"";"#"\n',
        "a\ts\t#\n\t\t#\n",
        ",a,s,#,\n,.,.,#,\n,,,,\n",
        "```\nas#\n..#\n```\n",
        "  as■\n  ??■",
    ],
)
def test_a_grid_as_users_save_it(lexact, scored, tmp_path, text):
    (path := tmp_path / "grid").write_bytes(text.encode())
    ran = lexact("fill", path, "--words", scored, "--best", "--json")
    assert ran.json["grid"] == ["as#", "to#"]


@pytest.mark.parametrize(
    ("grid", "reason"),
    [
        ("../q.", "no word fits 3 Across, 'q.', at row 2, column 1"),
        ("../##/../.#/.#", "no word fits 2 Down, '...', at row 3, column 1"),
        ("as#as", "1 Across and 2 Across are both 'as'"),
        (
            "t./..",
            "1 Across and 1 Down cannot be filled together with no word twice and no similar "
            "entries",
        ),
    ],
)
def test_no_fill_says_why(lexact, scored, grid, reason):
    ran = lexact("fill", grid, "--words", scored)
    assert ran.status == 0
    assert f"No fill: {reason}." in ran.out


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("fill", "missing.txt"), "missing.txt"),
        (("fill", ".../.."), "Row 2 of the grid has 2 cells"),
        (("fill", "My grid/../.."), "Row 1 of the grid holds 'my'"),
        (("fill", "a,./,."), "Row 2 of the grid holds a blank"),
        (("fill", "1./.."), "holds '1'"),
        (("fill", "..#/##."), "row 2, column 3 is in no word"),
        (("fill", ".???/????/????/???."), "both . and ?"),
        (("fill", "#   \n    \n    \n   #\n"), "Write a dot"),
        (("fill", "cat\n   \n   "), "Write a dot"),
        (("fill", "..\n..\n\n..\n.."), "two grids"),
        (("fill", ".,.\n.,.\n,\n.,.\n.,."), "two grids"),
        (("fill", "../..", "--output", "fill.pdf"), ".puz, .ipuz or .txt"),
        (("fill", ""), "has 0 entries"),
        (("fill", "../..", "--best"), "has no scores"),
        (("fill", "../..", "--min-score", 50), "has no scores"),
        (("anagram", "!"), "1 to 256 letters"),
        (("anagram", "r2d2"), "the digit 2"),
        (("anagram", "cat", "--max-words", 0), "1 or more"),
    ],
)
def test_mistakes_are_named(lexact, arguments, message):
    ran = lexact(*arguments)
    assert (ran.status, message in ran.err) == (2, True)


def test_ctrl_c_and_the_time_limit_keep_the_json(lexact, monkeypatch):
    def press_ctrl_c(*_):
        raise KeyboardInterrupt

    for arguments in [
        ("fill", "/".join(["." * 9] * 9)),
        ("anagram", "abcdefghijklmnop", "--fewest"),
    ]:
        ran = lexact(*arguments, "--time-limit", 0, "--json")
        assert (ran.status, ran.json["status"] in ("stopped", "feasible")) == (3, True)
        with monkeypatch.context() as patch:
            patch.setattr(search.ModelSearch, "report", press_ctrl_c)
            ran = lexact(*arguments, "--json")
        assert (ran.status, ran.json["status"] in ("stopped", "feasible")) == (130, True)


def test_the_lowest_score_and_personal_lists(lexact, scored, tmp_path):
    def found(*options):
        keys = lexact("fill", "a./..", "--words", scored, *options, "--json").json
        return sorted(keys["scores"].values()), keys["lowest"], keys["min_score"]

    assert found() == ([40, 45, 50, 50], 40, None)
    assert "Lowest   40\nWeakest  at 40 (1 " in lexact("fill", "a./..", "--words", scored).err
    (mine := tmp_path / "mine.txt").write_text("to;5\n")
    assert found("--words", mine) == ([10, 30, 50, 50], 10, None)
    assert found("--exclude", mine, "--min-score", 0) == ([10, 30, 50, 50], 10, 0)
    assert lexact("fill", "../..", "--min-score", 0, "--allow-similar").status == 0


def test_no_fill_names_its_rules_and_marks_the_conflict(lexact, scored):
    ran = lexact("fill", "n.#..", "--words", scored, "--min-score", 20)
    assert "no word that scores 20 or more fits 1 Across, 'n.'" in ran.out
    assert "\nN * # . .\n" in ran.out
    keys = lexact("fill", "s.#s.#..", "--words", scored, "--min-score", 20, "--json").json
    assert keys["conflict"] == ["1 Across", "2 Across"]
    assert "with scores of 20 or more, no word twice and no similar entries" in keys["reason"]


def test_blanks_and_short_words(lexact):
    assert "planet" in lexact("anagram", "plan?t", "--max-words", 1).out.split()
    assert lexact("anagram", "a lynx").out == "a lynx\n"


def test_anagrams(lexact):
    ran = lexact("anagram", "Dirty", "room!", "--min-length", 2)
    assert len(ran.out.splitlines()) == 88
    assert {"dormitory", "dirty room"} <= set(ran.out.splitlines())
    assert "88 anagrams, and there are no others." in ran.err
    found = lexact("anagram", "dirty room", "--fewest", "--json").json
    assert (found["status"], found["value"], found["solutions"]) == ("optimal", 1, [["dormitory"]])
    found = lexact("anagram", "catñ", "--fewest", "--json").json
    assert (found["status"], found["value"], found["count"]) == ("infeasible", None, 0)
    assert "no word that can be made of the letters has ñ" in found["reason"]


@pytest.mark.slow
def test_real_grids(lexact, data):
    words = data / "crosswords/spreadthewordlist.dict"
    best = lexact("fill", MINI, "--words", words, "--min-score", 30, "--best", "--json").json
    assert (best["status"], best["score"], best["bound"]) == ("optimal", 500, 500)
    grid = data / "crosswords/ingrid_readme.txt"
    filled = lexact("fill", grid, "--words", words, "--min-score", 50, "--json").json
    assert re.fullmatch(grid.read_text().strip(), "\n".join(filled["grid"]))
    assert filled["score"] == 50 * len(set(entries(filled["grid"])) - {"cremebrulees"})
