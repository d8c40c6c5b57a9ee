"""Files that look like lines of words, and are something else."""

import pytest

from lexact import InputError
from lexact.wordlists import load_words

DEFINED = {
    "lower case": "adobe a brick dried under the sun\nbrine salty water\ncrane tall wading bird",
    "commas": "ADOBE brick, dried, hard\nBRINE salty water, pickle\nCRANE tall wading bird",
    "dashes": "adobe - sun dried brick\nbrine - salty water\ncrane - tall bird",
    "one word": "ADOBE brick\nBRINE water\nCRANE bird",
    "references": "ADOBE brick, dried [n -S]\nBRINE <brined=v> [v]\nCRANE <craned=v> [v]",
    "two words": "ADOBE dried brick\nBRINE salty water\nCRANE large wader",
}


@pytest.mark.parametrize("form", DEFINED)
def test_definitions_are_never_read_as_words(read, form):
    with pytest.raises(InputError, match="--column 1"):
        read(DEFINED[form])
    assert read(DEFINED[form], column=1).words == ("adobe", "brine", "crane")


def test_a_scrabble_list_with_definitions(lexact, samples):
    asked = ("words", samples / "definitions.txt", "--length", 5, "--plain")
    assert (lexact(*asked).status, "--column 1" in lexact(*asked).err) == (2, True)
    assert lexact(*asked, "--column", 1).out.split() == ["adobe", "brine", "crane", "dowel"]


def test_tables_and_wrapped_lists_are_no_definitions(read):
    rows = "CRANE noun sg 12\nHERON noun sg 7\nSTORK noun plural 3\nROBIN name sg 1\n"
    assert read(rows).words == ("crane", "heron", "robin", "stork")
    assert len(read("apple banana cherry\ndate fig\ngrape kiwi lemon mango\nnut olive\n")) == 11


def test_definitions_after_a_colon(read):
    text = "adobe: brick, dried\nbrine: water, salty\ncrane: a tall bird"
    assert read(text).words == ("adobe", "brine", "crane")


def test_apostrophes_are_no_quotes_among_unquoted_words(read, samples):
    words = load_words(samples / "apostrophes.txt")
    assert (words.words, words.skipped[0].count) == (("batlh", "ghoti", "qapla"), 2)
    for text in ("owl,3\n‘n’,2\ncrane,1\n", "owl 'n' crane", "'n'\nowl\ncrane"):
        assert (read(text).words, read(text).skipped[0].count) == (("crane", "owl"), 1)
    assert read("word,count\n'owl',3\n'crane',1\n").words == ("crane", "owl")


def test_yaml_is_refused_by_name(read, samples):
    with pytest.raises(InputError, match="YAML is not read"):
        load_words(samples / "lists.yml")
    assert read("---\n- crane\n- owl\n", "birds.yml").words == ("crane", "owl")


@pytest.mark.parametrize(
    ("content", "name", "kind"),
    [
        ("birds:\n- word: crane\n  count: 5\n", "list", "YAML"),
        ("answers: [crane, heron]\nguesses: [aahed, aalii]\n", "list", "YAML"),
        ("answers: crane heron\nguesses: aahed aalii\n", "list.yaml", "YAML"),
        ("INSERT INTO words VALUES\n('crane'),\n('heron');\n", "list", "SQL"),
        ("BIRDS = %w[\ncrane\nheron\n]\n", "birds.rb", "Ruby"),
        ("package birds\nvar all = strings.Fields(`\ncrane\nheron\n`)\n", "birds.go", "Go"),
        ("defmodule W do\n@all ~w(\ncrane\nheron\n)\nend\n", "birds.ex", "Elixir"),
        (b"{\\rtf1 crane}", "list", "RTF"),
        (b"crane", "list.XLS", "xls file is not read"),
        (b"SQLite format 3\0", "list", "SQLite"),
    ],
)
def test_a_format_that_is_not_read_is_named(read, content, name, kind):
    with pytest.raises(InputError, match=kind):
        read(content, name)
