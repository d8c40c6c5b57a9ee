import pytest

from lexact.optimal.proof.check.format import read
from lexact.optimal.proof.write import file as writer

PEGS = ("mastermind", "--pegs", 3, "--colours", 4)
GAME = "from lexact.optimal import Game\ngame = Game(range(7), feedback=lambda g, s: {})\n"


def test_solve_then_verify(lexact, tmp_path):
    file = tmp_path / "proof"
    assert lexact("solve", *PEGS, "--certificate", file).status == 0
    ran = lexact("verify", file)
    assert ran.status == 0
    assert ran.out.startswith("Valid. The best strategy takes 206 guesses in total.\n")
    assert "every code of 3 from 4 symbols" in ran.out
    document = lexact("verify", file, "--json", "--threads", 2).json
    assert [document[key] for key in ("valid", "value", "reason")] == [True, 206, None]
    scope = [document[key] for key in ("objective", "opener", "moves", "mode", "max_guesses")]
    assert scope == ["total", None, [], "normal", None]

    honest = read(file)
    writer.write(file, honest._replace(statement=honest.statement._replace(values=[205])))
    ran = lexact("verify", file)
    assert (ran.status, ran.out.partition(" The")[0]) == (1, "Not valid.")
    ran = lexact("verify", file, "--json")
    assert (ran.status, ran.json["valid"], ran.json["value"]) == (1, False, None)
    assert lexact("verify", tmp_path / "missing").status == 2


def test_a_custom_game_comes_from_the_user(lexact, tmp_path):
    rules, file = tmp_path / "halves.py", tmp_path / "proof"
    rules.write_text(GAME.format("g < s"))
    lexact("solve", rules, "--certificate", file, "--max-guesses", 2)
    ran = lexact("verify", file)
    assert (ran.status, "--game FILE.py" in ran.err) == (2, True)
    ran = lexact("verify", file, "--game", rules, "--max-guesses", 2)
    assert (ran.status, ran.out.startswith("Valid. No strategy")) == (0, True)
    rules.write_text(GAME.format("s"))
    assert lexact("verify", file, "--game", rules, "--max-guesses", 2).status == 1


@pytest.mark.parametrize(
    ("flags", "difference"),
    [
        (["--max-guesses", 2], "cap. The certificate has 2, and the game has none."),
        (["--mode", "strict"], "mode. The certificate has strict, and the game has normal."),
        (["--identify"], "ending. The certificate has identify, and the game has equality."),
    ],
)
def test_the_rules_are_never_taken_from_the_certificate(lexact, tmp_path, flags, difference):
    rules, file = tmp_path / "halves.py", tmp_path / "proof"
    rules.write_text(GAME.format("g < s"))
    lexact("solve", rules, "--certificate", file, *flags)
    ran = lexact("verify", file, "--game", rules)
    assert (ran.status, difference in ran.out) == (1, True)
    assert lexact("verify", file, "--game", rules, *flags).status == 0
    lexact("solve", *PEGS, "--certificate", file)
    ran = lexact("verify", file, *flags)
    assert (ran.status, "--game FILE.py" in ran.err) == (2, True)


def test_a_stopped_search_keeps_the_old_certificate(lexact, tmp_path):
    (tmp_path / "proof").write_text("old")
    ran = lexact("solve", *PEGS, "--certificate", tmp_path / "proof", "--time-limit", 0)
    assert (ran.status, (tmp_path / "proof.old").read_text()) == (3, "old")
    assert "was not written" in ran.err


def test_a_failed_certificate_loses_no_result(lexact, tmp_path, monkeypatch):
    monkeypatch.setattr(writer, "MAX_BODY", 10)
    ran = lexact("solve", *PEGS, "--certificate", tmp_path / "proof", "--tree", tmp_path / "tree")
    assert (ran.status, "206" in ran.out, (tmp_path / "tree").exists()) == (2, True, True)


@pytest.mark.parametrize("flag", ["--certificate", "--html"])
def test_outputs_are_checked_before_the_work(lexact, tmp_path, flag):
    ran = lexact("solve", *PEGS, flag, tmp_path / "missing" / "file")
    assert (ran.status, ran.out) == (2, "")
    ran = lexact("solve", *PEGS, flag, tmp_path / "file", "--tree", tmp_path / "file")
    assert (ran.status, ran.out, "same file" in ran.err) == (2, "", True)


def test_the_page_names_a_fixed_opener(lexact, tmp_path):
    assert lexact("solve", *PEGS, "--opener", "111", "--html", tmp_path / "page").status == 0
    assert "with the opener 111" in (tmp_path / "page").read_text()


@pytest.mark.parametrize("format", ["json", "selby", "paths"])
def test_score_agrees_with_solve(lexact, tmp_path, format):
    file = tmp_path / "tree"
    for extra in (["--objective", "total"], ["112:10", "--objective", "within:2"]):
        solved = lexact("solve", *PEGS, *extra, "--tree", file, "--tree-format", format, "--json")
        scored = lexact("score", *PEGS, file, *extra, "--json")
        assert (scored.status, scored.json["valid"], scored.json["reason"]) == (0, True, None)
        for key in ("value", "worst_case", "distribution", "moves"):
            assert scored.json[key] == solved.json[key]


def test_a_wrong_tree_is_status_1_and_a_missing_one_status_2(lexact, tmp_path):
    (tmp_path / "tree").write_text("111\n111,999\n")
    ran = lexact("score", *PEGS, tmp_path / "tree")
    assert (ran.status, ran.out.startswith("Not valid. Line 2: 999")) == (1, True)
    document = lexact("score", *PEGS, tmp_path / "tree", "--json").json
    assert (document["valid"], document["value"], document["worst_case"]) == (False, None, None)
    assert lexact("score", *PEGS, tmp_path / "missing").status == 2


def test_selbys_trees(lexact, data):
    normal, hard = (data / "wordle" / f"salet-{mode}.tree" for mode in ("normal", "hard"))
    assert lexact("score", "wordle", normal).out.startswith("Valid. SALET: 7,920 guesses")
    assert lexact("score", "wordle", hard, "--mode", "hard", "--json").json["value"] == 8122
    ran = lexact("score", "wordle", normal, "--mode", "hard")
    assert (ran.status, "under hard mode" in ran.out) == (1, True)


def test_an_unknown_format_is_status_2(lexact, tmp_path):
    (tmp_path / "nested.js").write_text('export default {"guess":"112","map":{"30":"112"}}')
    ran = lexact("score", *PEGS, tmp_path / "nested.js")
    assert (ran.status, ran.out) == (2, "")
    assert "unknown format" in ran.err


@pytest.mark.parametrize("format", ["json", "selby"])
def test_score_with_identification_an_opening_and_two_objectives(lexact, tmp_path, format):
    tree = tmp_path / "tree"
    game = (*PEGS, "--identify", "--objective", "worst,total", "--opener", 123)
    solved = lexact(
        "solve", *game, "--opener", 114, "--tree", tree, "--tree-format", format, "--json"
    )
    scored = lexact("score", *game, "--opener", 114, tree, "--json").json
    assert (scored["valid"], scored["values"]) == (True, solved.json["values"])
    ran = lexact("score", *game, "--opener", 111, tree)
    assert ran.status == 1
    assert "it plays 114, but the opening has 111" in ran.out
