import json
from pathlib import Path

import networkx as nx
import pytest
from small_boards import svg_texts

SAMPLES = Path(__file__).parents[2] / "graphs" / "samples"
STRANDS = ("--rules", "strands", "--cover")


@pytest.fixture
def listed(tmp_path):
    def written(*words):
        (tmp_path / "words.txt").write_text("\n".join(words), "utf-8")
        return "--words", tmp_path / "words.txt"

    return written


def test_the_default_is_the_rod_puzzle(lexact):
    ran = lexact("grid")
    assert (ran.status, ran.err) == (0, "")
    assert "CIVIC  C(2,3,1) I(1,3,1) V(1,3,2) I(1,3,1) C(2,3,1)" in ran.out
    assert "45 words, score 45: genius." in ran.out
    assert "genius" not in lexact("grid", "--visits", 3).out


@pytest.mark.parametrize("board", [(), ("ARI/WEP/IVA", "nts/ola/cod"), (SAMPLES / "rods.txt",)])
def test_json(lexact, board):
    result = lexact("grid", *board, "--json").json
    assert (result["count"], result["score"], len(result["words"])) == (45, 45, 45)
    tiles = {tuple(node["id"]): node["letter"] for node in result["nodes"]}
    spelled = ["".join(tiles[tuple(n)] for n in result["walks"][w]) for w in result["words"]]
    assert spelled == result["words"]
    assert result["board"] == "ari/wep/iva nts/ola/cod"


@pytest.mark.parametrize(
    ("options", "words", "score"),
    [
        ((), ["tatar"], 1),
        (("--rules", "Boggle"), ["art", "quart", "rat"], 4),
        (("--rules", "boggle", "--no-diagonals"), ["rat"], 1),
        (("--diagonals",), ["quart", "tatar"], 2),
        (("--length", "2-3"), ["at", "rat"], 2),
        (("--length", "3+", "--visits", 1), ["rat"], 1),
        (("--length", 7, "--visits", "none"), ["tatatat"], 1),
    ],
)
def test_rules(lexact, listed, options, words, score):
    given = listed("at", "art", "rat", "quart", "tatar", "tatatat")
    result = lexact("grid", "(qu)t/ra", *given, *options, "--json").json
    assert (result["words"], result["score"]) == (words, score)


def test_all_walks(lexact, listed):
    arguments = ("grid", *listed("paper"), "--all-walks")
    assert [len(w) for w in lexact(*arguments, "--json").json["all_walks"]["paper"]] == [5, 5]
    assert lexact(*arguments).out.count("PAPER") == 2
    assert lexact(*arguments, "--check", "paper").out.count("R(1,1,2)") == 2


@pytest.mark.parametrize(
    ("word", "traceable", "counts", "line"),
    [
        ("PAPER", True, True, "PAPER can be traced: P(1,2,3) A(1,3,3) P(1,2,3) E(1,2,2) R(1,1,2)"),
        ("wonts", True, False, "WONTS does not count: it is not in"),
        ("pap", True, False, "PAP does not count: the rules ask for 5 letters."),
        ("viola", False, False, "VIOLA cannot be traced: no walk that spells VI can go on to O."),
    ],
)
def test_check(lexact, listed, word, traceable, counts, line):
    arguments = ("grid", *listed("paper", "pap", "viola"), "--check", word)
    ran, check = lexact(*arguments), lexact(*arguments, "--json").json["check"]
    assert (ran.status, check["traceable"], check["counts"]) == (0, traceable, counts)
    assert line in ran.out


def test_a_turkish_list_makes_the_board_turkish(lexact, listed):
    result = lexact("grid", "KI/-R", *listed("kır"), "--length", 3, "--check", "KIR", "--json").json
    assert (result["words"], result["check"]["counts"]) == (["kır"], True)


def test_sixteen_letters_on_one_line(lexact, listed, tmp_path):
    (tmp_path / "board.txt").write_text("catsoreadoglinep\n")
    words = listed("cat", "core", "dog", "rod", "sea", "gore", "line")
    for board in (tmp_path / "board.txt", "CATSOREADOGLINEP"):
        ran = lexact("grid", board, "--rules", "boggle", *words, "--json")
        assert ran.json["words"] == ["cat", "core", "dog", "gore", "rod", "sea"]
        assert "read as a 4x4 board" in ran.err


def test_accents_can_be_ignored_on_the_board_in_the_list_and_in_typed_words(lexact, listed):
    arguments = ("grid", "VÉR/-OA", *listed("verão"), "--check", "verâo", "--json")
    assert lexact(*arguments).json["words"] == []
    result = lexact(*arguments, "--ignore-accents").json
    assert (result["words"], result["check"]["counts"]) == (["verao"], True)


def test_a_checked_word_may_be_typed_without_its_final_form(lexact, listed):
    result = lexact("grid", "ΛΟΓ/-ΣΟ", *listed("λογος"), "--check", "λογοσ", "--json").json
    assert (result["words"], result["check"]["counts"]) == (["λογος"], True)


def test_cells_of_a_saved_graph_are_not_taken_for_a_typed_board(lexact, listed, tmp_path):
    board = nx.grid_2d_graph(2, 2)
    nx.set_node_attributes(board, dict(zip(board, "cast", strict=True)), "letter")
    (tmp_path / "board.json").write_text(json.dumps(nx.node_link_data(board, edges="edges")))
    result = lexact("grid", tmp_path / "board.json", *listed("cat"), "--length", 3, "--json").json
    assert (result["walks"], result["board"]) == ({"cat": [[0, 0], [0, 1], [1, 1]]}, None)


def test_cover(lexact, listed, tmp_path):
    arguments = ("grid", "cat/gni", *listed("cat", "ing", "cating"), "--length", "3+", "--cover")
    assert lexact(*arguments, "--json").json["status"] == "feasible"
    ran = lexact(*arguments, "--fewest", "--json")
    assert (ran.status, ran.json["status"], ran.json["words"]) == (0, "optimal", ["cating"])
    assert "Covered with 1 word, proven to be the fewest." in lexact(*arguments, "--fewest").out
    stopped = lexact(*arguments, "--time-limit", 0, "--json")
    assert (stopped.status, stopped.json["status"], stopped.json["words"]) == (3, "stopped", None)


def test_a_cover_with_one_word_twice_lists_and_draws_both_walks(lexact, listed, tmp_path):
    arguments = ("cat/cat", *listed("cat"), "--length", 3, "--cover", "--plot", tmp_path / "a.svg")
    result = lexact("grid", *arguments, "--json").json
    assert (result["words"], list(result["walks"])) == (["cat", "cat"], ["cat", "cat#2"])
    assert sorted(result["walks"].values()) == [[[y, x] for x in (1, 2, 3)] for y in (1, 2)]
    assert svg_texts(tmp_path / "a.svg") == sorted([*"CATCAT123123", "CAT, CAT"])


def test_a_cover_visits_a_tile_once_unless_told_otherwise(lexact, listed, tmp_path):
    arguments = ("grid", "civ/", *listed("civic"), "--cover")
    ran = lexact(*arguments, "--plot", tmp_path / "a.svg")
    assert (ran.status, ran.out[:17]) == (0, "Proven infeasible")
    assert "No word passes C(1,1) I(1,2) V(1,3)." in ran.out
    assert not (tmp_path / "a.svg").exists()
    assert lexact(*arguments, "--visits", 2, "--json").json["words"] == ["civic"]


def test_rows_in_json(lexact, listed, tmp_path):
    (tmp_path / "rows.json").write_text('{"theme":"Farm","grid":[["H","E","N"],["P","I","G"]]}')
    arguments = (tmp_path / "rows.json", "--rules", "boggle", "--cover", *listed("hen", "pig"))
    assert lexact("grid", *arguments, "--json").json["words"] == ["hen", "pig"]


def test_a_word_of_strands_does_not_cross_itself(lexact, listed):
    arguments = ("grid", "ac/db", *listed("abcd", "acdb"), "--rules")
    assert lexact(*arguments, "boggle", "--json").json["words"] == ["abcd", "acdb"]
    result = lexact(*arguments, "strands", "--json").json
    assert (result["words"], result["crossing"]) == (["acdb"], False)
    assert "would cross itself" in lexact(*arguments, "strands", "--check", "abcd").out
    assert "no two steps crossing" in lexact(*arguments, "strands", "--place", "abcd").out
    square = ("grid", "aa/aa", *listed("aaaa"), "--rules", "strands", "--all-walks", "--json")
    assert len(lexact(*square).json["all_walks"]["aaaa"]) == 16


@pytest.mark.parametrize(
    ("options", "line"),
    [
        (("--count", 3, "--spangram"), "3 words including a spangram.\nSpangram: FRUIT."),
        (("--count", 2), "no set of 2 words uses every tile exactly once."),
        (("--count", 10**30, "--all"), "Proven infeasible"),
        (("--all",), "EAST FRUIT PIES\nFRUIT PIES TEAS\n\n2 sets of words, and there are no"),
        (("--all", "--fewest"), "2 sets of 3 words, proven to be the fewest, and there are no"),
    ],
)
def test_strands(lexact, listed, options, line):
    words = listed("fruit", "east", "teas", "pies")
    ran = lexact("grid", "fruit/eapi-/tsse-", *words, *STRANDS, *options)
    assert (ran.status, ran.err) == (0, "")
    assert line in ran.out


def test_every_set_in_json(lexact, listed):
    arguments = ("grid", "ea/ts", *listed("east", "teas", "seat"), *STRANDS, "--all", "--json")
    result = lexact(*arguments).json
    assert (result["solutions"], result["complete"]) == ([["east"], ["teas"]], True)
    assert result["solution_walks"][0] == [[[1, 1], [1, 2], [2, 2], [2, 1]]]
    stopped = lexact(*arguments, "--time-limit", 0)
    assert (stopped.status, stopped.json["solutions"], stopped.json["complete"]) == (3, [], False)


def test_one_way_edges(lexact, listed, tmp_path):
    nodes = [{"id": c, "letter": c, "neighbours": list(n)} for c, n in ("no", ("o", ""))]
    (tmp_path / "no.json").write_text(json.dumps(nodes))
    arguments = ("grid", tmp_path / "no.json", *listed("no", "on"), "--length", 2, "--json")
    ran = lexact(*arguments)
    assert (ran.status, ran.out) == (2, "")
    assert "n leads to o, but o does not lead to n" in ran.err
    assert lexact(*arguments, "--directed").json["walks"] == {"no": ["n", "o"]}


def test_place(lexact, listed):
    words = listed("paper", "civic")
    arguments = ("grid", "p../.../... .../.../..c", *words, "--place", "PAPER, civic")
    result = lexact(*arguments, "--json").json
    assert (result["status"], list(result["placed"])) == ("placed", ["paper", "civic"])
    assert result["board"][0] + result["board"][-1] == "pc"
    assert lexact("grid", result["board"], *words, "--json").json["count"] == 2
    assert f"Placed 2 words: {result['board']}" in lexact(*arguments).out


def test_place_without_a_filling(lexact, listed, tmp_path):
    arguments = ("grid", "../..", *listed("paper"), "--place")
    ran = lexact(*arguments, "abcde", "--plot", tmp_path / "none.png")
    assert (ran.status, ran.out[:17]) == (0, "Proven infeasible")
    assert not (tmp_path / "none.png").exists()
    stopped = lexact(*arguments, "abcd,bada", "--time-limit", 1e-9, "--json")
    assert (stopped.status, stopped.json["status"], stopped.json["count"]) == (3, "stopped", None)


@pytest.mark.parametrize(
    ("arguments", "notice"),
    [
        (("pa./..r",), "3 blanks"),
        (("qa/bc", "--rules", "boggle"), "write (qu)"),
        (("myboard",), "no file myboard"),
    ],
)
def test_notices(lexact, listed, arguments, notice):
    ran = lexact("grid", *arguments, *listed("paper"))
    assert (ran.status, ran.out[:7]) == (0, "0 words")
    assert notice in ran.err


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("ab/c",), "Row 2"),
        (("",), "no tiles"),
        (("boards/missing.txt",), "There is no file boards/missing.txt"),
        (("--rules", "chess"), "Choose rods, boggle or strands"),
        (("--length", "five"), "--length takes"),
        (("--length", 0), "at least 1 letter"),
        (("--length", 9), "no words of 9 letters, only of 5"),
        (("--visits", "two"), "--visits takes"),
        (("--check", "\x1b[31m"), "not a word"),
        (("--check", ""), "not a word"),
        (("--place", ","), "no words to place"),
        (("--time-limit", 5), "only to --place"),
        (("--place", "cat", "--time-limit", "nan"), "leaves no time"),
        (("--fewest",), "Add --cover"),
        (("--count", 0), "Add --cover"),
        (("--spangram",), "Add --cover"),
        (("--all",), "Add --cover"),
        (("--cover", "--count", 0), "cannot have 0"),
        (("--cover", "--count", 2, "--fewest"), "not for both"),
        ((SAMPLES / "cafe.json", "--rules", "strands"), "no rows and columns to tell which steps"),
        ((SAMPLES / "cafe.json", "--cover", "--spangram"), "to tell where its sides are"),
        (("--cover", "--check", "cat"), "does not combine"),
        (("--cover", "--length", 9), "no words of 9 letters"),
        (("--cover", "--time-limit", -1), "time limit"),
        (("--plot", "board.gif"), ".png or .svg"),
        (("--plot", "missing/board.png"), "no folder"),
    ],
)
def test_bad_input(lexact, listed, arguments, message):
    ran = lexact("grid", *arguments, *listed("paper"))
    assert (ran.status, ran.out) == (2, "")
    assert message in ran.err
    assert len(ran.err.splitlines()) <= 2
    assert "\x1b" not in ran.err


def test_the_picture_shows_every_ball_and_numbers_the_walk(lexact, listed, tmp_path):
    for name in ("a.svg", "a.PNG"):
        ran = lexact("grid", *listed("paper"), "--check", "paper", "--plot", tmp_path / name)
        assert (ran.status, ran.err) == (0, "")
    expected = [*"ARIWEPIVANTSOLACOD", "1,3", "2", "4", "5", "PAPER"]
    assert svg_texts(tmp_path / "a.svg") == sorted(expected)
    assert (tmp_path / "a.PNG").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize("task", [("--place", "cat"), ("--cover",)])
def test_an_earlier_picture_is_set_aside_if_there_is_nothing_to_draw(
    lexact, listed, tmp_path, task
):
    picture = tmp_path / "board.svg"
    picture.write_text("earlier")
    ran = lexact("grid", "do/g.", "--length", 3, *listed("dog"), *task, "--plot", picture)
    assert (ran.status, picture.exists()) == (0, False)
    assert "was not written. The earlier file is now" in ran.err
    assert (tmp_path / "board.svg.old").read_text() == "earlier"


@pytest.mark.parametrize(("content", "reader"), [("cat/dog", ()), ("crane", ("--words",))])
def test_a_picture_never_replaces_an_input(lexact, tmp_path, content, reader):
    path = tmp_path / "input.svg"
    path.write_text(content)
    ran = lexact("grid", *reader, path, "--plot", path)
    assert (ran.status, path.read_text()) == (2, content)
    assert "the same file as an input" in ran.err


def test_a_board_files_guessed_encoding_is_announced(lexact, tmp_path):
    (tmp_path / "board.txt").write_bytes("käfig\ncrane\n".encode("cp1252"))
    assert "guessed the encoding" in lexact("grid", tmp_path / "board.txt").err
