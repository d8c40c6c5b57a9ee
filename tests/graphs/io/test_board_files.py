import contextlib
import json
import unicodedata
from pathlib import Path

import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexact import InputError
from lexact.graphs import load_board, parse_board
from lexact.graphs.io.typed import board_text
from lexact.graphs.limits import LIMITS
from lexact.graphs.spelling import Spelling

SAMPLES = Path(__file__).parents[1] / "samples"
RODS = "ari/wep/iva nts/ola/cod"
JSON, GRAPHML = ((SAMPLES / f"cafe.{kind}").read_text("utf-8") for kind in ("json", "graphml"))
NODE_LINK = json.dumps(nx.node_link_data(load_board(SAMPLES / "cafe.json"), edges="edges"))
NODE_LINK += "\n"
CAFE = (
    {"n1": "c", "n2": "a", "n3": "f", "n4": "é", "n5": "qu"},
    {frozenset(edge.split()) for edge in ("n1 n2", "n2 n3", "n3 n4", "n2 n5")},
)
tiles_of = Spelling().tiles


def content(board):
    return tiles_of(board), set(map(frozenset, board.edges))


@pytest.fixture
def load(tmp_path):
    def loaded(text, **options):
        (tmp_path / "board").write_bytes(text.encode())
        return load_board(tmp_path / "board", **options)

    return loaded


@pytest.mark.parametrize(
    "text",
    [
        (SAMPLES / "rods.txt").read_text(),
        "  ARI / wep/ iva \t Nts /ola/cod/ ",
        "\ufeffari/wep/iva\r\nnts/ola/cod\r\n",
        "ari/\nwep/\niva\n\nnts/\nola/\ncod",
        "\n\nari \r w ep\riva\r \r\rnts\rola\rcod\r\r",
        "A R I\nW E P\nI V A\n\nN\u00a0T\tS\nO L A\nC O D",
        "a,r,i\nw,e,p\ni,v,a\n,,\nn,t,s\no,l,a\nc,o,d",
        "# Front\nari\nwep\niva\n\n# Back\nnts\nola\ncod\n# The end",
        'sep=;\n"a";"r";"i";\nw;e;p;\ni;v;a;\n;;;\nn;t;s;\no;l;a;\nc;o;d;',
        "ari  nts\nwep  ola\niva  cod",
        "[a]ri/wep/iva nts/ola/co( d )",
    ],
)
def test_typed_boards_as_people_write_them(load, text):
    assert content(load(text)) == content(parse_board(text)) == content(parse_board(RODS))


@pytest.mark.parametrize(
    "text", ["(qu)e\u0301./-ab", "[Qu]É./-AB", "Qu é .\n- a b", "qu é . / - a b"]
)
def test_long_tiles_blanks_and_holes(text):
    expected = {(1, 1): "qu", (1, 2): "é", (1, 3): ".", (2, 2): "a", (2, 3): "b"}
    assert tiles_of(parse_board(text)) == expected
    assert board_text(expected) == "(qu)é./-ab"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("ari/we/iva", r"Row 2 of the board has 2 tiles \(we\), but other rows have 3"),
        ("ar/wep/iva", "Row 1 of the board has 2 tiles"),
        ("ari/wep/iva nts/olaa/cod", "Layer 2, row 2 of the board has 4 tiles"),
        ("ari/wep/iva nts/ola", "Layer 2 of the board has 2 rows, but other layers have 3"),
        ("ab/cd efg/hij", "Layer 2, row 1 of the board has 3 tiles"),
        (",a,b\nc,d,", "The row c,d, of the board has empty cells"),
        ("ab//cd", "Row 2 of the board has 0 tiles"),
        ("ab/cd/qui", r"Write \(qu\)"),
        ("ab/c4", "Row 2, column 2 of the board holds '4'"),
        ("ab/(qu", r"Row 2, column 1 of the board holds '\('"),
        ("ab/c()", "Row 2, column 2 of the board has no letter"),
        ("ab\ncd\n# Back\nef\ngh", "Line 3 of the board stands between two rows"),
        ("ab\ncd\n--\nef\ngh", "Line 3 of the board stands between two rows"),
        pytest.param("/" * 1_000_001, "limit of 1,000,000 typed characters", id="long"),
        ("", "no tiles"),
        ("--/--", "no tiles"),
        (f"({'a' * 17})", "limit of 16 letters on one tile"),
        pytest.param("a" * 100_001, "limit of 100,000 tiles", id="many tiles"),
        pytest.param("?" * 200_000, "limit of 100,000 tiles", id="many symbols"),
    ],
)
def test_typed_mistakes_name_the_place(text, message):
    with pytest.raises(InputError, match=message):
        parse_board(text)


@pytest.mark.parametrize("text", [JSON, GRAPHML, NODE_LINK], ids=["json", "graphml", "node-link"])
@pytest.mark.parametrize(
    "change",
    [
        str,
        lambda text: "\ufeff\r\n" + text.replace("\n", "\r\n"),
        lambda text: f"```text\n{text}```\n",
        lambda text: unicodedata.normalize("NFD", text),
        lambda text: text.replace("qu", " QU ").replace('"n5"', '" n5"', 1),
        lambda text: text.replace('"n1", "n3"', '"N1", "n3"').replace('ce="n1"', 'ce="N1"'),
        lambda text: text.replace("neighbours", "Neighbors").replace('me="letter', 'me="Label'),
    ],
)
def test_listed_boards_as_people_write_them(load, text, change):
    assert content(load(change(text))) == CAFE


@pytest.mark.parametrize(
    "rows",
    [
        {"theme": "Farm", "Grid": [["H", "E", "Qu"], ["P", "-", " g "]], "num_words": 2},
        [["h", "e", "qu"], ["p", "-", "g"]],
        {"grid": ["HE(QU)", "P-G"]},
        ["h e qu", "p - g"],
    ],
)
def test_rows_in_json(load, rows):
    board = load(json.dumps(rows, indent=1), diagonals=True)
    assert content(board) == content(parse_board("he(qu)/p-g", diagonals=True))


def test_a_flat_list_of_letters_is_one_line_and_lists_of_one_are_a_column(load):
    assert content(load(json.dumps(list("abcdefghi")))) == content(parse_board("abc/def/ghi"))
    assert content(load('[["a"], ["b"]]')) == content(parse_board("a/b"))


def test_json_ids_may_be_numbers_and_nodes_may_have_positions(load):
    nodes = [
        {"id": 0, "letter": "a", "neighbours": ["1"], "x": 1, "y": 2.5},
        {"id": 1, "letter": "b", "neighbours": [0, 0]},
    ]
    board = load(json.dumps({"nodes": nodes}))
    assert list(board.edges) == [(0, 1)]
    assert board.nodes[0] == {"letter": "a", "x": 1, "y": 2.5}


@pytest.mark.parametrize("key", ["edges", "links"])
@pytest.mark.parametrize("kind", [nx.Graph, nx.DiGraph, nx.MultiGraph])
def test_node_link_json_written_by_networkx(load, key, kind):
    board = parse_board(RODS)
    assert content(load(json.dumps(nx.node_link_data(kind(board), edges=key)))) == content(board)


YED = (
    '<data key="g"><y:ShapeNode xmlns:y="http://www.yworks.com/xml/graphml">{}</y:ShapeNode></data>'
)


@pytest.mark.parametrize(
    "text",
    [
        GRAPHML.replace(' xmlns="http://graphml.graphdrawing.org/xmlns"', ""),
        GRAPHML.replace(' attr.name="letter" attr.type="string"', "").replace("d0", "letter"),
        GRAPHML.replace('key="d0"', 'key="Letter"'),
        GRAPHML.replace('<data key="d0">f</data>', "<port/>").replace(
            'string"/>', 'string"><default>f</default></key>'
        ),
        GRAPHML.replace('<data key="d0">f</data>', YED.format("<y:NodeLabel>F</y:NodeLabel>")),
    ],
    ids=["no namespace", "bare key", "undeclared key", "default", "yEd"],
)
def test_graphml_from_editors_and_by_hand(load, text):
    assert content(load(text)) == CAFE


@pytest.mark.parametrize("side", [3, 4, 5, 6])
@pytest.mark.parametrize("separator", ["", " ", ","])
def test_one_line_of_a_square_number_of_tiles_is_a_square(load, side, separator):
    tiles, notices = ["(qu)", *"abcdefghijklmnopqrstuvwxyzäöåéèáàóò"][: side * side], []
    rows = ("".join(tiles[start : start + side]) for start in range(0, len(tiles), side))
    board = load(separator.join(tiles) + "\n", progress=notices.append)
    assert content(board) == content(parse_board("/".join(rows)))
    assert f"read as a {side}x{side} board" in notices[0].stage


def test_a_square_that_an_empty_line_cuts_into_layers_is_announced(load):
    notices = []
    load("ari\nwep\niva\n\nnts\nola\ncod", progress=notices.append)
    assert not notices
    load("cats\norea\n\ndogl\ninep", progress=notices.append)
    assert "read as 2 layers" in notices[0].stage


def test_a_slash_keeps_one_row():
    tiles = {(1, column): letter for column, letter in enumerate("abcdefghi", 1)}
    assert board_text(tiles) == "abcdefghi/"
    assert tiles_of(parse_board("abcdefghi/")) == tiles


def test_graphml_written_by_networkx(tmp_path):
    board = parse_board(RODS)
    nx.write_graphml(board, tmp_path / "rods.graphml")
    assert content(load_board(tmp_path / "rods.graphml")) == content(nx.relabel_nodes(board, str))


@pytest.mark.parametrize(
    "text",
    [
        JSON.replace('["n2", "n4"]', '["n4"]'),
        GRAPHML.replace('target="n3"', 'target="n3" directed="true"'),
        GRAPHML.replace('"undirected"', '"directed"').replace(
            'source="n1" ', 'source="n1" directed="false" '
        ),
    ],
)
def test_one_way_edges_must_be_meant(load, text):
    with pytest.raises(InputError, match="n2 leads to n3, but n3 does not lead to n2"):
        load(text)
    board = load(text, directed=True)
    assert set(board.edges) & {("n2", "n3"), ("n3", "n2"), ("n2", "n1")} == {
        ("n2", "n3"),
        ("n2", "n1"),
    }


def test_a_loop_is_announced_and_left_out(load):
    notices = []
    board = load(JSON.replace('["n3"]', '["n3", "n4"]'), progress=notices.append)
    assert content(board) == CAFE
    assert "loops at n4" in notices[0].stage


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (JSON.replace('["n3"]', '["n3", "n9"]'), "joins node n4 to n9, but no node has the id n9"),
        (JSON.replace('"id": "n5"', '"id": "n1"'), "two nodes with the id n1"),
        (JSON.replace('"id": "n3", ', ""), "Entry 3 of .* has no id"),
        (JSON.replace('"letter": "f", ', ""), "Node n3 of .* has no letter"),
        (JSON.replace('"f"', "7"), "Node n3 of .* holds 7"),
        (JSON.replace('["n3"]', '"n3"'), "Node n4 of .* has no list of neighbours"),
        (JSON.replace('["n3"]', "[null]"), "Node n4 of .* has null as an id"),
        (JSON.replace('"f",', '"f", "letter": "g",'), 'gives "letter" twice'),
        (JSON.replace('"f",', '"f"'), "not valid JSON at line 4"),
        (f"// My board\n{JSON}", "not valid JSON at line 1"),
        (NODE_LINK.replace('"target": "n5"', '"target": "n9"'), "no node has the id n9"),
        (NODE_LINK.replace('"id": "n5"', '"id": "n1"'), "two nodes with the id n1"),
        (NODE_LINK.replace('"target": "n5"', '"to": "n5"'), '"edges" in .* has to list objects'),
        (NODE_LINK.replace('"directed": false', '"directed": true'), "one-way edge"),
        (NODE_LINK.replace('"graph"', '"links"'), 'both "edges" and "links"'),
        (GRAPHML.replace('id="n5"', 'id="n1"'), "two nodes with the id n1"),
        ('[["a", "b"], ["c", null]]', "Row 2, column 2 of .* has no letter"),
        ('[["a", "b"], ["c", "d"], ["e"]]', "Row 3 of .* has 1 tile"),
        ('{"words": ["hen", "pig"]}', 'rows under "grid"'),
        ("[]", "has no nodes"),
        ("{}", "no list of nodes"),
        (f"[{'9' * 5000}]", "number that is too long"),
        ("[" * 100_000, "limit of 32 levels of nesting"),
        (GRAPHML.replace('target="n5"', 'target="n9"'), "joins node n2 to n9"),
        (GRAPHML.replace(' target="n3"', ""), "<edge> number 2 of .* has no target"),
        (GRAPHML.replace('<data key="d0">f</data>', ""), "Node n3 of .* has no letter"),
        (GRAPHML.replace("</graph>", ""), "not valid XML: .* line 15"),
        (GRAPHML.replace("</graph>", "<hyperedge/></graph>"), "plain nodes and edges"),
        ("<html></html>", "must be GraphML"),
        ("<a>" * 100_000, "limit of 32 levels of nesting"),
    ],
    ids=lambda value: value[-25:],
)
def test_listed_mistakes_name_the_place(load, text, message):
    with pytest.raises(InputError, match=message):
        load(text)


def test_a_file_past_the_size_limit(load, monkeypatch):
    monkeypatch.setitem(LIMITS, "characters", len(JSON) - 1)
    with pytest.raises(InputError, match=r"limit of \d+ characters"):
        load(JSON)


def test_xml_expands_no_entity_and_loads_no_dtd(load, tmp_path):
    def with_doctype(doctype, letter):
        return GRAPHML.replace("?>", f"?><!DOCTYPE graphml {doctype}>").replace(
            ">f<", f">{letter}<"
        )

    (tmp_path / "letter.txt").write_text("f")
    (tmp_path / "letters.dtd").write_text('<!ENTITY f "f">')
    for entity in ('"f"', f'SYSTEM "{(tmp_path / "letter.txt").as_uri()}"'):
        with pytest.raises(InputError, match="declares entities"):
            load(with_doctype(f"[<!ENTITY f {entity}>]", "&f;"))
    outside = f'SYSTEM "{(tmp_path / "letters.dtd").as_uri()}"'
    assert content(load(with_doctype(outside, "f"))) == CAFE
    with pytest.raises(InputError, match="undefined entity"):
        load(with_doctype(outside, "&f;"))


@given(
    sample=st.sampled_from([RODS, "a b\nc d", JSON, GRAPHML, NODE_LINK]),
    at=st.floats(0, 1),
    cut=st.integers(0, 12),
    noise=st.binary(max_size=4) | st.text('[]{}<>"/(), \n.-1a\\&', max_size=4).map(str.encode),
)
def test_damaged_files_give_a_board_or_a_clear_error(tmp_path_factory, sample, at, cut, noise):
    path, whole = tmp_path_factory.getbasetemp() / "damaged", sample.encode()
    start = int(at * len(whole))
    path.write_bytes(whole[:start] + noise + whole[start + cut :])
    with contextlib.suppress(InputError):
        assert tiles_of(load_board(path))
